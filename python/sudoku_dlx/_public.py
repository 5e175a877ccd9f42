"""Naming classes after the place they are imported from."""

from collections.abc import Callable
from typing import TypeVar

Class = TypeVar("Class", bound=type)


def exported_from(module: str) -> Callable[[Class], Class]:
    """Make tracebacks and pickles use a class's public path, so that private modules can move."""

    def rename(cls: Class) -> Class:
        cls.__module__ = module
        return cls

    return rename
