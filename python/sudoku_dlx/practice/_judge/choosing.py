"""Choosing what to judge in a program, and in which shape, by trying it on easy boards."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from importlib.util import find_spec
from itertools import groupby
from typing import Any

from sudoku_dlx._core.wording import listed
from sudoku_dlx.practice._loading import UnknownProblemError
from sudoku_dlx.practice._run.results import Defect, Entry, Loaded
from sudoku_dlx.practice._run.runner import Runner
from sudoku_dlx.practice._run.shapes import LEETCODE, SHAPES, Shape

from .board_problem import BoardProblem, Fit
from .problem import Problem
from .problems import Key, find_on_matrices
from .solver import Solver
from .validator import Validator

SHAPE_NAMES = tuple(dict.fromkeys(shape.name for shape in SHAPES))
_Kind = type[BoardProblem]
# LeetCode's name for each, and then Python's spelling of it.
_NAMES: dict[_Kind, tuple[str, str]] = {
    Solver: ("solveSudoku", "solve_sudoku"),
    Validator: ("isValidSudoku", "is_valid_sudoku"),
}
_WORDS = {Solver: "solve", Validator: "valid"}
# These do something else, and may do it to a screen or a file.
_NEVER = re.compile(
    "print|show|display|draw|save|write|load|read|input|main|test|generat|play", re.I
)
_MOST_TRIED, _MOST_TIMEOUTS = 8, 4


@dataclass
class Choice:
    """What will be judged. There is nothing if there is a `defect`."""

    runner: Runner
    problems: list[Problem[Any]] = field(default_factory=list)
    left_out: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    defect: Defect | None = None
    printed: str = ""

    def solver(self) -> Solver | None:
        return next((it for it in self.problems if isinstance(it, Solver)), None)


def check_shape(shape: str | None) -> None:
    if shape is not None and shape not in SHAPE_NAMES:
        raise ValueError(f"shape must be one of {listed(map(repr, SHAPE_NAMES))}, not {shape!r}")


def choose(runner: Runner, problem: Key | None, shape: str | None, timeout: float) -> Choice:
    """Load a program. Raises TypeError or ValueError if it has nothing to judge."""
    loaded = runner.load(timeout)
    if loaded.defect and loaded.defect.is_runaway:
        # Whatever hangs or crashes below the last definition is taken for trial code.
        loaded = runner.load(timeout, skips_foot=True)
    if loaded.defect:
        unloaded = replace(loaded.defect, preface="The file did not load.")
        return Choice(runner, defect=unloaded, printed=loaded.printed)
    kinds = [kind for kind in _NAMES if problem in (None, kind.key)]
    chooser = _Chooser(runner, loaded, shape, timeout)
    problems, rivals = chooser.by_leetcodes_names(kinds)
    if not problems and (defect := _misspelling(loaded.entries, kinds)):
        return Choice(runner, defect=defect, notes=loaded.notes)
    on_matrices = find_on_matrices(runner, loaded, problem, timeout)
    # A solver of boards may be built on those, and is then what matters.
    problems = problems or chooser.by_trial(kinds, is_optional=bool(on_matrices))
    if not problems:
        return Choice(runner, on_matrices, loaded.hidden[:3], loaded.notes)
    problems.sort(key=lambda it: it.key)
    notes = [habit for it in problems for habit in it.habits()]
    if notes and not shape:
        notes.append(
            "That was found by trial. To choose another shape, pass shape= (or --shape); to choose "
            "another function, pass just that one, or name it solve_sudoku or is_valid_sudoku."
        )
    return Choice(runner, [*problems], (*loaded.hidden[:3], *rivals), (*notes, *loaded.notes))


def other_shape(problem: BoardProblem) -> Shape | None:
    """A shape in which code that was held to LeetCode's does all that is asked of it."""
    chooser = _Chooser(problem.runner, Loaded(), None, problem.timeout)
    fit, found = chooser.best(type(problem), [problem.entry])
    return found.shape if fit.right == len(found.probes) and found.shape != LEETCODE else None


class _Chooser:
    def __init__(self, runner: Runner, loaded: Loaded, shape: str | None, timeout: float) -> None:
        self._runner, self._loaded, self._timeout, self._shape = runner, loaded, timeout, shape
        shapes = [it for it in SHAPES if shape in (None, it.name)]
        if not find_spec("numpy"):
            shapes = [it for it in shapes if it.name != "array"]
        if not shapes:
            raise ValueError('the shape "array" needs NumPy, which is not installed')
        self._shapes = sorted(shapes, key=lambda it: (it != LEETCODE, not self._has_sample(it)))
        self._timeouts = 0

    def by_leetcodes_names(self, kinds: Sequence[_Kind]) -> tuple[list[BoardProblem], list[str]]:
        """Return the methods of Solution, or else of the last such class, and its rivals."""
        found: dict[str, list[tuple[_Kind, Entry]]] = {}
        for entry in self._loaded.entries:
            for kind in kinds:
                is_plain = (entry.arguments, entry.made_with, entry.holders) == ((None,), (), ())
                if entry.owner and entry.name == _NAMES[kind][0] and is_plain:
                    found.setdefault(entry.owner, []).append((kind, entry))
        if not found:
            return [], []
        owner = "Solution" if "Solution" in found else [*found][-1]
        problems = [
            self.best(kind, [entry])[1]
            if self._shape
            else kind(self._runner, entry, self._timeout, LEETCODE)
            for kind, entry in found[owner]
        ]
        for problem in problems:
            problem.is_held = not self._shape
        return problems, [name for name in found if name != owner]

    def by_trial(self, kinds: Sequence[_Kind], *, is_optional: bool) -> list[BoardProblem]:
        entries, label = self._loaded.entries, self._loaded.label
        is_lone = len({entry.label for entry in entries}) == 1 and not entries[0].owner
        if is_optional:
            kinds = [it for it in kinds if any(_is_named_for(it, entry) for entry in entries)]
        if is_lone and len(kinds) > 1:
            kinds = [it for it in kinds if _WORDS[it] in entries[0].name.lower()] or kinds
        found: list[BoardProblem] = []
        for kind in kinds:
            tried = list(entries) if is_lone else self._plausible(kind, is_second=bool(found))
            if tried and not (is_lone and found):
                fit, best = self.best(kind, tried)
                best = self._outermost(best, tried)
                best.is_unsure = not (fit.responds or _shows_leetcodes(fit, best))
                is_meant = len(kinds) == 1 if is_lone else _is_named_for(kind, best.entry)
                found += [best] * (fit.responds or (is_meant and not is_optional))
        if is_optional:
            return found
        if not found and is_lone:
            raise UnknownProblemError(entries[0].name)
        if not found:
            notes = [note.rstrip(".") for note in self._loaded.notes]
            missing = " or ".join(_NAMES[kind][0] for kind in reversed(kinds))
            raise TypeError(
                f"found no {missing} in {label}, and nothing else there that works on a board; "
                f"expected a class, function or file with one{''.join(f'. {it}' for it in notes)}"
            )
        return found

    def best(self, kind: _Kind, entries: Sequence[Entry]) -> tuple[Fit, BoardProblem]:
        """One that is named for the problem and responds is judged, though a helper do better."""
        tried: list[tuple[Fit, BoardProblem]] = []
        for _, group in groupby(entries, key=lambda entry: entry.label):
            ways = list(group)
            for shape, entry in ((shape, entry) for shape in self._shapes for entry in ways):
                problem = kind(self._runner, entry, self._timeout, shape)
                tried.append((problem.fit(), problem))
                self._timeouts += problem.runaways
                if tried[-1][0].right == len(kind.probes) or self._timeouts >= _MOST_TIMEOUTS:
                    return max(tried, key=self._merit)
            if _is_named_for(kind, ways[0]) and any(fit.responds for fit, _ in tried):
                break
        return max(tried, key=self._merit)

    def _outermost(self, best: BoardProblem, entries: Sequence[Entry]) -> BoardProblem:
        """A test of one kind of unit works as a validator, and would hide its caller's slip."""
        if not isinstance(best, Validator) or best.entry.name in _NAMES[Validator]:
            return best
        for entry in entries:
            is_caller = best.entry.name in entry.calls and entry.name != best.entry.name
            if (
                is_caller
                and not _is_named_for(Solver, entry)
                and entry.arguments == best.entry.arguments
            ):
                return Validator(self._runner, entry, self._timeout, best.shape)
        return best

    def _merit(self, pair: tuple[Fit, BoardProblem]) -> tuple[int, ...]:
        fit, problem = pair
        is_named = _is_named_for(type(problem), problem.entry)
        has_sample = self._has_sample(problem.shape)
        return (
            fit.right,
            _shows_leetcodes(fit, problem),
            fit.responds,
            is_named,
            *fit[2:],
            has_sample,
        )

    def _has_sample(self, shape: Shape) -> bool:
        return shape.name in self._loaded.sample_shapes

    def _plausible(self, kind: _Kind, *, is_second: bool) -> list[Entry]:
        """The likeliest first. Beside a solver, a validator must have LeetCode's name."""
        taken = {name for other in _NAMES if other is not kind for name in _NAMES[other]}
        entries = [
            entry
            for entry in reversed(self._loaded.entries)
            if entry.name not in taken
            and (entry.owner or entry.holders or None in entry.arguments)
            and (_WORDS[kind] in entry.name.lower() or not _NEVER.search(entry.name))
            and (kind is Solver or not {*entry.arguments, *entry.made_with} - {None})
            and (not is_second or entry.name in _NAMES[kind])
        ]
        called = {name for entry in entries for name in entry.calls - {entry.name}}
        labels = sorted(
            {entry.label: entry for entry in entries}.values(),
            key=lambda it: (
                it.name not in _NAMES[kind],
                not _is_named_for(kind, it),
                it.name in called,
            ),
        )[:_MOST_TRIED]
        return [way for it in labels for way in reversed(entries) if way.label == it.label]


def _shows_leetcodes(fit: Fit, problem: BoardProblem) -> bool:
    """LeetCode's name and its blank say more than a wrong answer in another shape."""
    has_its_name = problem.entry.name == _NAMES[type(problem)][0]
    return has_its_name and problem.shape == LEETCODE and fit.knows_the_blank > 0


def _is_named_for(kind: _Kind, entry: Entry) -> bool:
    """Neither is_solved nor the class Solver is."""
    return _WORDS[kind] in entry.name.lower() and not re.search("(?i:solved)|Solver", entry.name)


def _misspelling(entries: Iterable[Entry], kinds: Sequence[_Kind]) -> Defect | None:
    """What LeetCode would make of a Solution whose method it cannot call."""
    names = {it.name.lower(): it.name for it in entries if it.owner == "Solution"}
    for wanted, other in (_NAMES[kind] for kind in kinds):
        if {wanted, other}.isdisjoint(names.values()):
            for close in get_close_matches(wanted.lower(), names, n=1, cutoff=0.85):
                deed = f"has no method {wanted} in Solution, but has {names[close]}."
                return Defect("exception", None, deed, remark=f"Probably {wanted} was meant.")
    return None
