"""Naming classes and functions by their public paths, so that private modules can move."""

import sys
from types import FunctionType


def publish(package: str) -> None:
    """Make tracebacks and pickles name what a package exports by the package."""
    names = vars(sys.modules[package])
    for name in names["__all__"]:
        value = names[name]
        if isinstance(value, type | FunctionType) and value.__module__ != package:
            value.__module__ = package
