"""Matrices of 0s and 1s."""

from reprlib import repr as brief
from typing import Any


def options_of_matrix(matrix: Any) -> tuple[list[list[int]], int]:
    """Return the columns that each row holds, and the number of columns."""
    if hasattr(matrix, "__array__"):
        matrix = matrix.__array__()
        if matrix.ndim != 2:
            raise ValueError(f"the matrix has {matrix.ndim} dimensions, expected 2")
    width = matrix.shape[1] if hasattr(matrix, "shape") else None
    options = []
    for index, row in enumerate(matrix):
        try:
            cells = row.tolist() if hasattr(row, "tolist") else list(row)
        except TypeError:
            raise TypeError(f"matrix[{index}] is {brief(row)}, expected a row") from None
        width = len(cells) if width is None else width
        if len(cells) != width:
            raise ValueError(f"matrix[{index}] has {len(cells)} columns, expected {width}")
        columns = [column for column, cell in enumerate(cells) if cell != 0]
        for column in columns:
            if cells[column] != 1:
                found = brief(cells[column])
                raise ValueError(f"matrix[{index}][{column}] is {found}, expected 0 or 1")
        options.append(columns)
    return options, width or 0
