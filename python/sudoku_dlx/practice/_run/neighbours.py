"""Letting a file import the modules beside it, but not its classmates'."""

import importlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from .code import is_learners
from .files import Submission


def search_path(place: Submission) -> list[str]:
    """This process's, with students' folders last, so that no random.py stands in for Python's."""
    folders = {os.path.realpath(place.path.parent), *map(os.path.dirname, place.handed_in)}
    return sorted(map(os.path.abspath, sys.path), key=lambda it: os.path.realpath(it) in folders)


@contextmanager
def importing_beside(place: Submission) -> Iterator[None]:
    """Meanwhile a file can import its neighbours, as they are now, and leaves no trace of that."""
    known, path, finders = set(sys.modules), sys.path.copy(), sys.meta_path.copy()
    was_tidy, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path[:] = [str(place.path.parent), *search_path(place)]
    if place.handed_in:
        sys.meta_path[:] = [_OwnModules(place) if it is PathFinder else it for it in finders]
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path[:], sys.meta_path[:], sys.dont_write_bytecode = path, finders, was_tidy
        for name in sys.modules.keys() - known:
            if is_learners(getattr(sys.modules[name], "__file__", None) or "<frozen"):
                del sys.modules[name]


class _OwnModules:
    """Python's search of sys.path, passing over classmates' files however they came to be on it."""

    def __init__(self, place: Submission) -> None:
        self._place = place

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if not self._is_classmates(spec):
            return spec
        folders = [
            folder
            for folder in (sys.path if path is None else path)
            if not self._is_classmates(PathFinder.find_spec(name, [folder], target))
        ]
        if spec := PathFinder.find_spec(name, folders, target):
            return spec
        raise ImportError(f"{name} is another student's file", name=name)

    def __getattr__(self, name: str) -> object:
        # Such as find_distributions and invalidate_caches.
        return getattr(PathFinder, name)

    def _is_classmates(self, spec: ModuleSpec | None) -> bool:
        return bool(spec and spec.origin and self._place.is_classmates(spec.origin))
