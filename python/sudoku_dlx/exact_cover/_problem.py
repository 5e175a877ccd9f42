"""A problem, and the searches that it offers."""

import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import pairwise
from numbers import Real
from typing import Any

from sudoku_dlx._core.pickling import opening, parts_of, require
from sudoku_dlx._core.public import public
from sudoku_dlx._core.wording import counted
from sudoku_dlx._native import Cover
from sudoku_dlx._trace.tracing import Trace, recorded

from ._amounts import Costs, Times, costs_of
from ._dlx_text import holds_only, parse_dlx
from ._items import Items, packed, unpacked
from ._matrix import options_of_matrix
from ._numbering import number_problem

# Format 1 had no multiplicities and no items.
_PICKLE_VERSION = 2
# The most options or items that a notebook draws.
_LARGEST_PICTURE = 100


@public
class ExactCover:
    """An exact-cover problem. It is immutable, picklable, and can be searched any number of times.

    `options` is a sequence of item collections, or a mapping from a label to one. Items are any
    hashables. `primary` defaults to every item that is not in `secondary`; pass it to have mistyped
    items caught. Colored(item, color) colours a secondary item. `times` maps a primary item to how
    often it is held, as n or (low, high), if that is not once. A faulty problem raises ValueError.
    """

    def __init__(
        self,
        options: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
        times: Times | None = None,
    ) -> None:
        if (
            isinstance(primary, Mapping)
            and times is None
            and any(map(_is_amount, primary.values()))
        ):
            warnings.warn(
                "the values of primary are ignored, and each item is held once; "
                "to say how often, pass times=",
                stacklevel=2,
            )
        if hasattr(options, "columns"):
            warnings.warn(
                "the rows of a table are not read as options; for 0s and 1s, use from_matrix",
                stacklevel=2,
            )
        self._labels: list[Any] | None = list(options) if isinstance(options, Mapping) else None
        named = options.items() if isinstance(options, Mapping) else enumerate(options)
        self._items: Items
        self._cover, self._items = number_problem(named, primary, secondary, times)

    @classmethod
    def from_matrix(cls, matrix: Any, *, secondary: Iterable[int] = ()) -> "ExactCover":
        """Make each row of 0s and 1s an option. `secondary` lists column indexes."""
        options, width = options_of_matrix(matrix)
        optional = dict.fromkeys(secondary)
        for column in optional:
            if column not in range(width):
                raise ValueError(f"secondary column {column!r} is not one of the {width} columns")
        primary = (column for column in range(width) if column not in optional)
        return cls(options, primary=primary, secondary=optional)

    @classmethod
    def from_dlx(cls, text: str) -> "ExactCover":
        """Read Knuth's format: a line of items, with | before the secondary ones, then options.

        A primary item written 2|name is held twice, and 2:3|name two or three times. Each option is
        a line, where item:color gives a colour. A leading | marks a comment, as does //. An option
        with no primary item is ignored with a warning, and the others keep their indexes.
        """
        times, secondary, options = parse_dlx(text)
        if not options:
            warnings.warn("found no options; from_dlx takes text, not a file's name", stacklevel=2)
        optional = set(secondary)
        ignored = {line for line, entries in options if holds_only(entries, optional)}
        kept = {index: option for index, option in enumerate(options) if option[0] not in ignored}
        cover, items = number_problem(kept.values(), times, secondary, times, "the option on line")
        if ignored:
            message = f"the option on line {min(ignored)} holds no primary item, and is ignored"
            others = f" (the first of {len(ignored):,})" if len(ignored) > 1 else ""
            warnings.warn(message + others, stacklevel=2)
        return cls._of(cover, list(kept) if ignored else None, items)

    def solutions(self) -> Iterator[list[Any]]:
        """Yield each solution when it is asked for, as option indexes or labels in their order."""
        return map(self._named, self._cover.solutions())

    def solve(self, *, timeout: float | None = None) -> list[Any] | None:
        """Return the first solution, or None. Raises TimeoutError after `timeout` seconds."""
        solution = self._cover.solve(timeout)
        return None if solution is None else self._named(solution)

    def count(
        self, *, limit: int | None = None, threads: int | None = None, timeout: float | None = None
    ) -> int:
        """Return the number of solutions, or `limit` if there are that many.

        The count is exact at any size, and repeated subproblems are counted once where that pays.
        It uses every core unless `threads` says otherwise, and raises TimeoutError after `timeout`
        seconds.
        """
        return self._cover.count(limit, threads, timeout)

    def cheapest(self, costs: Costs, *, timeout: float | None = None) -> list[Any] | None:
        """Return a solution of least total cost, or None if there is no solution.

        `costs` has a number of 0 or more for each option, as a sequence or a mapping by label.
        Whole costs are exact at any size. Raises TimeoutError after `timeout` seconds.
        """
        labels = range(self._cover.sizes()[0]) if self._labels is None else self._labels
        solution = self._cover.cheapest(*costs_of(costs, labels), timeout)
        return None if solution is None else self._named(solution)

    def trace(self, *, limit: int = 100_000, timeout: float | None = None) -> Trace:
        """Record the search for the first solution. A notebook plays it, with its links if small.

        The trace keeps the first `limit` moves. One that outlasts `timeout` seconds is returned.
        """
        options, primary, secondary = self._cover.sizes()
        labels = range(options) if self._labels is None else self._labels
        items, colors = unpacked(self._items, primary + secondary)
        quotas = self._cover.quotas() or ()
        return recorded(
            self._cover.trace(limit, timeout),
            labels,
            items=items,
            primary=primary,
            least=tuple(low for low, _ in quotas),
            most=[high for _, high in quotas],
            colors=tuple(colors),
        )

    def split(self, parts: int) -> "list[ExactCover]":
        """Return at most `parts` problems whose solutions partition this one's."""
        return [self._of(cover, self._labels, self._items) for cover in self._cover.split(parts)]

    def __repr__(self) -> str:
        options, primary, secondary = self._cover.sizes()
        items = f"{primary:,} primary and {secondary:,} secondary items"
        return f"<ExactCover: {options:,} options, {items}>"

    def _repr_html_(self) -> str | None:
        from sudoku_dlx._display.html import captioned
        from sudoku_dlx._display.labels import labels_of
        from sudoku_dlx._display.matrix import matrix_key, matrix_of, matrix_svg, with_times

        options, primary, secondary = self._cover.sizes()
        if not options or max(options, primary + secondary) > _LARGEST_PICTURE:
            return None
        _, _, ends, held, colors, *_ = self._cover.arguments()
        entries = list(zip(held, colors, strict=True))
        (items, names), quotas = unpacked(self._items, primary + secondary), self._cover.quotas()
        matrix = matrix_of(
            with_times(labels_of(items), quotas or (), options),
            labels_of(self._named(list(range(options)))),
            [entries[start:end] for start, end in pairwise([0, *ends])],
            primary,
        )
        caption = f"A row for each of {counted(options, 'option')}, and a column for each item."
        key = matrix_key(secondary > 0, bool(quotas), labels_of(names))
        return captioned(matrix_svg(matrix), " ".join([caption, *key]))

    def __getstate__(self) -> tuple[Any, ...]:
        return _PICKLE_VERSION, self._labels, self._cover.arguments(), packed(self._items)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        with opening("ExactCover"):
            if state[0] == 1:
                _, labels, arguments = state
                state = _PICKLE_VERSION, labels, (*arguments, None), None
            labels, arguments, items = parts_of(state, _PICKLE_VERSION)
            cover = Cover(*arguments)
            require(labels, list | None)
            if labels is not None and not len(labels) == len(set(labels)) == cover.sizes()[0]:
                raise ValueError("expected a label for each option")
            require(items, bytes | None)
        self._labels, self._cover, self._items = labels, cover, items

    @classmethod
    def _of(cls, cover: Cover, labels: list[Any] | None, items: Items) -> "ExactCover":
        problem = cls.__new__(cls)
        problem._cover, problem._labels, problem._items = cover, labels, items
        return problem

    def _named(self, solution: list[int]) -> list[Any]:
        return solution if self._labels is None else [self._labels[index] for index in solution]


def _is_amount(value: object) -> bool:
    """Whether a value in `primary` looks meant to say how often its item is held."""
    return (isinstance(value, Real) and value != 1) or isinstance(value, tuple | list | range)
