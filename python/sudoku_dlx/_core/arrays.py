"""Handing results to NumPy, which is imported only when NumPy itself asks for them."""

from typing import Any


def array_of(data: bytearray, shape: tuple[int, ...], dtype: Any, copy: bool | None) -> Any:
    """Finish an `__array__` method, given a fresh copy of the values."""
    import numpy as np

    if copy is False:
        raise ValueError("these values cannot be given to NumPy without a copy")
    array = np.frombuffer(data, np.uint8).reshape(shape)
    return array if dtype is None else array.astype(dtype, copy=False)
