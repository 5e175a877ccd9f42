"""Type aliases that the stub and the Python modules share."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias


class ArrayLike(Protocol):
    """A NumPy array, a Grid, or anything else that NumPy can convert."""

    def __array__(self) -> Any: ...


Puzzle: TypeAlias = str | bytes | Sequence[Any] | ArrayLike
Engine: TypeAlias = Literal["auto", "dlx"]
