"""Naming classes and functions by their public paths, so that private modules can move."""

import sys
from collections.abc import Callable, Iterable, Mapping
from types import FunctionType, ModuleType


def publish(package: str, moved: Mapping[str, Iterable[Callable[..., object]]]) -> None:
    """Make tracebacks and pickles name what a package exports by the package.

    Released versions pickled some names by their private modules. `moved` maps each such module
    to what it held, so that the pickles still open.
    """
    names = vars(sys.modules[package])
    for name in names["__all__"]:
        value = names[name]
        if isinstance(value, type | FunctionType) and value.__module__ != package:
            value.__module__ = package
    for module, held in moved.items():
        path = f"{package}.{module}"
        old_home = sys.modules.setdefault(path, ModuleType(path))
        vars(old_home).update({value.__name__: value for value in held})
