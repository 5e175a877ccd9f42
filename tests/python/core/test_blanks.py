"""NaN, pd.NA and -1 as blanks, and the type that blanks are filled with."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from boards import CLASHING, EXAMPLE, HARD, SOLVED
from sudoku_dlx import BoardError, ConflictError, Grid, Status, solve, solve_many, solve_sudoku

NAN = float("nan")


def cells(blank, given=int, line=EXAMPLE):
    return [blank if cell == "." else given(cell) for cell in line]


def nested(flat):
    return [flat[at : at + 9] for at in range(0, 81, 9)]


def columns(table):
    return {f"c{at}": list(column) for at, column in enumerate(zip(*table, strict=True))}


FLAT = [
    cells(-1),
    cells(NAN),
    cells(pd.NA),
    cells(NAN, float),
    cells(NAN, str),
    cells("-1", str),
    cells(np.int8(-1), np.int8),
    cells(np.float32(NAN), np.float32),
    *(np.array(cells(-1), kind) for kind in ("i1", ">i2", "i4", "i8", "f4", "O")),
    *(np.array(cells(NAN), kind) for kind in ("f2", "f4", ">f8", "O")),
    pd.Series(cells(None), dtype="Int8"),
    pa.chunked_array([cells(None)]),
]


@pytest.mark.parametrize("flat", FLAT, ids=range(len(FLAT)))
def test_the_only_kind_of_blank(flat):
    assert Grid(flat) == Grid(EXAMPLE)
    if isinstance(flat, list | np.ndarray):
        assert Grid(nested(flat)) == Grid(EXAMPLE)
    batch = flat[None] if isinstance(flat, np.ndarray) else [flat]
    assert solve_many(batch)[0].givens == Grid(EXAMPLE)


TABLES = {
    "pandas": pd.DataFrame,
    **{
        dtype: lambda data, dtype=dtype: pd.DataFrame(data, dtype=dtype)
        for dtype in ("Int64", "UInt8", "Float32", "int8[pyarrow]", "string")
    },
    "polars": lambda data: pytest.importorskip("polars").DataFrame(data),
    "table": pa.table,
    "record batch": pa.record_batch,
}


@pytest.mark.parametrize("blank", [None, 0])
@pytest.mark.parametrize("make", TABLES.values(), ids=TABLES)
def test_tables(make, blank):
    assert Grid(make(columns(nested(cells(blank))))) == Grid(EXAMPLE)
    # Some columns hold no digit, and so have no type.
    batch = solve_many(make(columns([cells(blank), cells(blank, line=HARD)])))
    assert [solution.givens for solution in batch] == [Grid(EXAMPLE), Grid(HARD)]


def test_a_table_of_other_columns_is_refused():
    with pytest.raises(TypeError, match="pass the table's puzzle column"):
        solve_many(pa.table({"puzzle": [EXAMPLE]}))


def test_a_missing_row():
    batch = solve_many(pd.Series([None], dtype="string"))
    assert str(batch.error(0)) == "the puzzle is missing"


@pytest.mark.parametrize("at", [2, 40 + 2, 78])
@pytest.mark.parametrize(
    ("usual", "odd"), [(0, -1), (0, NAN), (-1, 0), (NAN, 0), (NAN, -1), (-1, NAN)]
)
def test_a_stray_blank_is_pointed_at(usual, odd, at):
    flat = cells(usual)
    flat[at] = odd
    row, col = divmod(at, 9)
    rest = f" is {odd}, expected a digit from 1 to 9, or {usual}, which marks"
    with pytest.raises(BoardError, match=rf"^board\[{row}\]\[{col}\]{rest}"):
        solve(nested(flat))
    # Each row of a batch has its own kind of blank.
    batch = solve_many(np.array([cells(odd), flat, cells(usual)]))
    assert batch.status == [Status.SOLVED, Status.MALFORMED, Status.SOLVED]
    assert str(batch.error(1)).lower().startswith(f"r{row + 1}c{col + 1}{rest}")


@pytest.mark.parametrize(("usual", "odd"), [(".", pd.NA), (None, NAN), (None, -1), (pd.NA, "")])
def test_other_mixtures(usual, odd):
    flat = cells(usual)
    flat[2] = odd
    with pytest.raises(BoardError, match=rf"^board\[2\] is {odd!r}, .* or {usual!r}, which"):
        Grid(flat)


@pytest.mark.parametrize("bad", [-2, -1.5, float("inf"), 255, np.True_])
def test_no_other_number_is_a_blank(bad):
    with pytest.raises(BoardError, match=r"^board\[2\] is"):
        Grid(np.array(cells(bad), object))
    if bad is not np.True_:
        assert str(solve_many(np.array([cells(bad)])).error(0)).startswith("r1c3 is")


def test_floats_in_lists_pass_only_beside_nan():
    with pytest.raises(BoardError, match=r"^board\[0\] is 5.0"):
        Grid(cells(0, float))


def test_other_sizes():
    assert Grid([[1, -1, -1, -1]] + [[-1] * 4] * 3).to_line() == "1" + "." * 15


@pytest.mark.parametrize(
    ("flat", "filling"),
    [
        (cells(-1), int),
        (cells(NAN), int),
        (cells(NAN, float), int),
        (cells(pd.NA), int),
        (cells(NAN, str), str),
        (cells(-1, str), str),
        *((cells(blank, str.encode), str.encode) for blank in (b".", b"", None, ".", 0)),
        (cells(b".", str), str),
    ],
)
def test_a_board_is_filled_with_one_type(flat, filling):
    in_rows, in_array, flat = nested(flat), np.array(flat, object), list(flat)
    for puzzle in (in_rows, in_array, flat):
        solve_sudoku(puzzle)
    expected = cells(None, filling, SOLVED)
    assert repr(in_rows) == repr(nested(expected))
    assert repr(flat) == repr(in_array.tolist()) == repr(expected)


@pytest.mark.parametrize("blank", [-1, NAN])
def test_an_array_is_filled_or_left_alone(blank):
    array = np.array(nested(cells(blank)))
    solve_sudoku(array)
    assert Grid(array) == Grid(SOLVED)
    array = np.array(cells(blank, line=CLASHING))
    with pytest.raises(ConflictError):
        solve_sudoku(array)
    np.testing.assert_array_equal(array, cells(blank, line=CLASHING))
