"""Importing a package's names on their first use. This imports nothing itself, to start quickly."""

import sys


def on_first_use(package: str, modules: dict[str, str]) -> None:
    """`modules` has the names that each module gives the package, with spaces between them.

    One that gives none is itself a name of the package.
    """
    names = vars(sys.modules[package])

    def find(name: str) -> object:
        for module, given in modules.items():
            if name in (given.split() or [module]):
                __import__(path := f"{package}.{module}")
                names[name] = getattr(sys.modules[path], name) if given else sys.modules[path]
                return names[name]
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    names.update(__getattr__=find, __dir__=lambda: sorted({*names, *names["__all__"]}))
