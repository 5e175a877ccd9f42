"""Refusing pickles that cannot be opened."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from numbers import Integral, Real
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict


@contextmanager
def opening(name: str) -> Iterator[None]:
    """Report whatever goes wrong in unpacking a state as one ValueError."""
    try:
        yield
    except _NewerFormatError:
        raise ValueError(f"this pickled {name} is from a newer sudoku-dlx") from None
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError) as error:
        raise ValueError(f"this pickled {name} is damaged") from error


def parts_of(state: Iterable[Any], version: int) -> list[Any]:
    """Return what follows a state's format version. Call it within `opening`."""
    found, *parts = state
    if found > version:
        raise _NewerFormatError
    if found != version:
        raise ValueError(f"there is no format {found!r}")
    return parts


def require(value: object, annotation: Any) -> None:
    """Check a value against a type annotation, all the way down. Call it within `opening`."""
    if not _tester(annotation)(value):
        raise TypeError(f"expected {annotation}")


class CheckedFields:
    """A base for dataclasses, whose fields are checked against their types when unpickled."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        record: Any = self
        with opening(type(self).__name__):
            vars(self).update(state)
            for field in fields(record):
                require(getattr(self, field.name), field.type)
            self._check()

    def _check(self) -> None:
        """Raise ValueError if the fields make no sense, though their types are right."""


@cache
def _tester(annotation: Any) -> Callable[[Any], bool]:
    """Lists and tuples pass for each other, as the constructors take either."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if annotation is Any or annotation is object:
        return lambda _: True
    if origin is Literal:
        return lambda value: value in parts
    if is_typeddict(annotation):
        members = {key: _tester(kind) for key, kind in get_type_hints(annotation).items()}
        return lambda value: all(test(value[key]) for key, test in members.items())
    if hasattr(annotation, "_fields"):
        return _tester(tuple[tuple(get_type_hints(annotation).values())])  # type: ignore[misc]
    if origin is None:
        kind = Real if annotation is float else Integral if annotation is int else annotation
        return lambda value: type(value) is annotation or isinstance(value, kind)
    tests = [_tester(part) for part in parts if part is not ...]
    if origin in (Union, UnionType):
        return lambda value: any(test(value) for test in tests)
    if origin is tuple and ... not in parts:
        return lambda value: (
            isinstance(value, list | tuple)
            and len(value) == len(tests)
            and all(test(item) for test, item in zip(tests, value, strict=True))
        )
    if origin is dict:
        return lambda value: (
            isinstance(value, dict)
            and all(map(tests[0], value))
            and all(map(tests[1], value.values()))
        )
    if origin not in (list, tuple, Sequence):
        raise NotImplementedError(f"no test for {annotation}")
    if parts[0] is Any:
        return lambda value: isinstance(value, Sequence)
    return lambda value: isinstance(value, list | tuple | range) and all(map(tests[0], value))


class _NewerFormatError(Exception):
    pass
