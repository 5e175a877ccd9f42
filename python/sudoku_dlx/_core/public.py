"""Naming classes and functions by their public paths, so that private modules can move."""

from collections.abc import Callable
from typing import TypeVar

_Definition = TypeVar("_Definition", bound=Callable[..., object])
_SUBPACKAGES = ("sudoku_dlx.exact_cover", "sudoku_dlx.practice")


def public(definition: _Definition) -> _Definition:
    """Make tracebacks and pickles name a class or function by the package that exports it."""
    home = definition.__module__
    definition.__module__ = next((it for it in _SUBPACKAGES if home.startswith(it)), "sudoku_dlx")
    return definition
