"""What problems 36 and 37 share: their cases are boards, which code may want in any shape."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Literal

from sudoku_dlx._core.pickling import require
from sudoku_dlx._core.wording import listed
from sudoku_dlx._native import Grid
from sudoku_dlx.practice._judge.findings import Failure
from sudoku_dlx.practice._judge.problem import REPLAY_LINES, Attempt, Problem, watched_seconds
from sudoku_dlx.practice._judge.search import Search
from sudoku_dlx.practice._run.crashes import DIVISION
from sudoku_dlx.practice._run.results import Defect, Function, Outcome
from sudoku_dlx.practice._run.runner import Runner

from .board_call import BoardCall, Seen, Watching
from .cases import EXAMPLE, changed
from .finding import NAMES, SCRIPT, Finder, Fit, leetcodes_method, misspelling, plain_way
from .pictures import boards_of
from .reading import Question, Reading
from .samples import line_in
from .shapes import LEETCODE, SHAPES, Board, BoardShape
from .way import Way

_REPLAY = Watching(most_writes=200_000, most_lines=REPLAY_LINES, is_close=True)
PROBE_SECONDS = 2.0
BLANKS = "It treats blanks as digits: skip each cell that holds {!r}."
_ADAPTER = """\
To have it judged, add one of these to call your own code, and pass its name as function=
(or --function):

def solve_sudoku(board):  # nine lists of nine ints, with 0 for a blank
    return your_solver(board)  # the solved board

def is_valid_sudoku(board):  # likewise
    return your_validator(board)  # True if no digit repeats, whether or not there are blanks"""
_Finder = Finder["BoardProblem"]


class BoardProblem(Problem[str]):
    key: ClassVar[Literal[36, 37]]
    wants_grid: ClassVar[bool]
    reference: ClassVar[Callable[[Any], object]]
    # Whole names that say which problem a function answers, once it is known how to call it.
    usual_names: ClassVar[tuple[str, ...]]
    # What it takes to be seen to work on the problem.
    sign_of_work: ClassVar[str]
    to_paste = "To paste into LeetCode's test box"
    builds_on = ("links", "exact-cover")
    example, case_tests = EXAMPLE, (line_in,)
    pictures = staticmethod(boards_of)

    def __init__(
        self, runner: Runner, function: Function, timeout: float, way: Way, shape: BoardShape
    ) -> None:
        super().__init__(runner, function, timeout)
        self.way, self.board_shape = way, shape
        # Whether LeetCode's contract binds it: to return a bool, or to fill the board in place.
        self.is_bound = False
        # Whether it has been seen to search on a board of its own.
        self.works_on_copy = False

    @classmethod
    def find(cls, search: Search) -> "BoardProblem | None":
        if method := leetcodes_method(search, cls.key):
            rivals = (it for it in search.functions if it.name == method.name and it != method)
            search.left_out += [it.owner or it.name for it in rivals]
            if search.request.shape in (None, "leetcode"):
                return cls._bound(search, method)
            finder = cls._finder(search)
            return finder.best([method], with_scripts=False) or finder.likeliest(method)
        asked = [key for key in NAMES if search.request.problem in (None, key)]
        if any(leetcodes_method(search, key) for key in asked):
            return None
        search.defect = search.defect or misspelling(search, cls.key)
        return None if search.defect else cls._by_trial(search)

    @classmethod
    def _by_trial(cls, search: Search) -> "BoardProblem | None":
        taken = [*(it.owner or it.name for it in search.found.values()), *NAMES.values()]
        taken.remove(NAMES[cls.key])
        functions = [it for it in search.functions if {it.owner, it.name}.isdisjoint(taken)]
        if not cls.wants_grid and search.request.problem is None:
            # Beside what may be a solver, a validator is a helper unless it is named as an answer.
            usual = cls.usual_names[:2]
            functions = [it for it in functions if it.name in usual or not _has_solver(search, it)]
        finder = search.kept[cls.key] = cls._finder(search)
        for function in reversed(functions):
            is_named = function.name == NAMES[cls.key] and search.request.shape is None
            if is_named and (bound := cls._bound(search, function)).fit().responds:
                return bound
        is_whole_file = search.loaded.is_file and not search.request.function
        found = finder.best(functions, with_scripts=cls.wants_grid and is_whole_file)
        if not found:
            search.wanted.append(NAMES[cls.key])
            search.adapter = _ADAPTER
            busy = {it.function for fit, it in finder.tried if fit.responds or fit.obstacle}
            idle = (it.function.label for _, it in finder.tried if it.function not in busy)
            if names := list(dict.fromkeys(idle)):
                trials = f"In the trials of {listed(names[:8])}"
                search.tried.append(f"{trials}, nothing {cls.sign_of_work}.")
            return None
        if found.board_shape != LEETCODE and not any(fit.is_perfect for fit, _ in finder.tried):
            found = cls._written_for_leetcode(search, finder) or found
        found.alternatives = finder.other_guesses(found)
        search.notes += finder.notes(found)
        if found.function.owner == "Solution":
            search.warnings.append(f"LeetCode will look for {NAMES[cls.key]}, and not find it.")
        return found

    @classmethod
    def assume(cls, search: Search) -> "BoardProblem | None":
        finder: _Finder | None = search.kept.get(cls.key)
        request, function = search.request, search.named
        if not finder or not finder.tried:
            return None
        outermost = {it.function for _, it in finder.tried if not search.callers_of(it.function)}
        if not function and request.shape and len(outermost := outermost - {SCRIPT}) == 1:
            (function,) = outermost
        is_told_how = request.function or request.shape
        if function and (request.problem or (is_told_how and function.name in cls.usual_names)):
            found = finder.likeliest(function)
        elif not search.doubts:
            found = cls._written_for_leetcode(search, finder) or cls._own_call_that_fails(finder)
        else:
            found = None
        if found and not found.is_bound:
            if not request.shape and all(found is not it for _, it in finder.own_calls):
                search.warnings.append(
                    f"{found.label} did no work on an easy board in any usual shape, so it was "
                    f"given {found.board_shape.words}. If it wants another, write a function "
                    "that converts a board."
                )
            found.alternatives = finder.other_guesses(found)
        return found

    @classmethod
    def _written_for_leetcode(cls, search: Search, finder: _Finder) -> "BoardProblem | None":
        for fit, tried in finder.tried:
            function = tried.function
            is_at_home = not fit.is_mismatch
            is_leetcodes = function.name == NAMES[cls.key] and "." in function.symbols
            if is_leetcodes and tried.way.is_plain and tried.board_shape == LEETCODE and is_at_home:
                return cls._bound(search, function)
        return None

    @classmethod
    def _own_call_that_fails(cls, finder: _Finder) -> "BoardProblem | None":
        for fit, tried in finder.own_calls:
            is_search = cls.wants_grid and tried.function.recurses
            if fit.gives_up and (is_search or tried.function.name in cls.usual_names[:2]):
                return tried
        return None

    @classmethod
    def _bound(cls, search: Search, function: Function) -> "BoardProblem":
        way = plain_way(function)
        problem = cls(search.runner, function, search.request.timeout, way, LEETCODE)
        problem.is_bound = True
        return problem

    @classmethod
    def _finder(cls, search: Search) -> _Finder:
        def make(function: Function, way: Way, shape: BoardShape) -> BoardProblem:
            way = way._replace(reads=tuple(sorted(function.globals)))
            problem = cls(search.runner, function, search.request.timeout, way, shape)
            problem.is_bound = search.request.shape == "leetcode"
            return problem

        return Finder(search, make, may_guess=cls.wants_grid)

    @property
    def shape(self) -> str:
        return self.board_shape.name

    @classmethod
    def own_cases(cls, boards: Sequence[str], *, is_alone: bool) -> list[str]:
        return list(boards)

    @staticmethod
    def shown(case: Sequence[str]) -> Board:
        return [list(case[at : at + 9]) for at in range(0, 81, 9)]

    @staticmethod
    def check_stored(failure: Failure) -> None:
        require(failure.board, Board)
        require((failure.got, failure.expected), tuple[bool | Board | None, ...])
        moment = failure._moment and list(failure._moment[0])
        for board in (failure.board, failure.expected, moment):
            if isinstance(board, list):
                Grid(board, box=(3, 3))
        if isinstance(failure.got, list) and [*map(len, failure.got)] != [9] * 9:
            raise ValueError("expected nine rows of nine")

    @abstractmethod
    def simplest(self, line: str) -> str:
        """Return the board to shrink toward. Every board on the way is legal."""

    @abstractmethod
    def fit(self) -> Fit:
        """Try the code on some easy boards."""

    def habits(self) -> list[str]:
        way, words = self.way, self.board_shape.words
        if self.board_shape == LEETCODE and way.is_plain:
            return []
        habits = [f"It was given each board as {words}{way.words()} (shape={self.shape!r})."]
        habits += [f"The call was {way.call_text()}."] * way.has_other_arguments
        return habits + ["The file's globals were made afresh for each board."] * way.is_fresh

    def remarks(self, failures: Sequence[Failure]) -> list[str]:
        if not self.is_bound or all(it.kind == "timeout" for it in failures) or self.fit().responds:
            return []
        for shape in SHAPES[1:]:
            other = type(self)(self.runner, self.function, self.timeout, self.way, shape)
            if shape.name != "array" and other.fit().is_perfect:
                return [
                    f"{self.label} has LeetCode's name, so it was given LeetCode's boards. It does "
                    f'work on {shape.words}: to judge that, pass shape="{shape.name}" '
                    f"(or --shape {shape.name})."
                ]
        return []

    def constants(self) -> Sequence[object]:
        digits = ["123456789"] * (self.board_shape.digit is str)
        return self.board_shape.blank, 3, 9, *digits

    def job(self, case: str, most_lines: int = 0) -> BoardCall:
        watching = Watching(most_lines=most_lines, records=False) if most_lines else None
        return BoardCall(self.way, self.board_shape, case, self.wants_grid, self.is_bound, watching)

    def call(self, line: str, watching: Watching | None, timeout: float) -> Outcome[Seen]:
        return self.runner.run(replace(self.job(line), watching=watching), timeout)

    def replay(self, line: str) -> Outcome[Seen]:
        return self.watch(line, _REPLAY)

    def reading(self, line: str, question: Question) -> Reading:
        seen = self.watch(line, _REPLAY._replace(question=question)).result
        return (seen and seen.reading) or Reading([], {}, {})

    def watch(self, line: str, watching: Watching) -> Outcome[Seen]:
        return self.call(line, watching, watched_seconds())

    def judged(self, case: str, outcome: Outcome[Seen]) -> Attempt[str]:
        defect = outcome.defect
        if defect and defect.is_about_float and self.function.divides:
            defect = replace(defect, cause=defect.cause or DIVISION)
        if defect and defect.deed.endswith(("int() with base 10: '.'", "KeyError: '.'")):
            defect = replace(defect, cause=BLANKS.format("."))
        return super().judged(case, replace(outcome, defect=defect) if defect else outcome)

    def obstacle_in(self, defect: Defect | None) -> str:
        """Why an exception says nothing of the code, if it does not."""
        if defect and defect.lack:
            return f"needs {defect.lack}"
        is_outside = defect and defect.is_about_surroundings and not self.is_bound
        return defect.deed.rstrip(".") if defect and is_outside else ""

    def reference_call(self, case: str) -> Callable[[], object]:
        return partial(type(self).reference, self.shown(case))

    def size(self, case: str) -> int:
        return len(self._extras(case))

    def shrink(self, case: str, still_fails: Callable[[str], bool]) -> None:
        """Simplify ever shorter runs of cells."""
        for length in (32, 16, 8, 4, 2, 1, 1, 1):
            extras = self._extras(case)
            for start in range(0, len(extras), length):
                smaller = changed(case, dict(extras[start : start + length]))
                # LeetCode gives a solver no full boards.
                if "." in smaller and still_fails(smaller):
                    case = smaller

    def _extras(self, line: str) -> list[tuple[int, str]]:
        simplest = enumerate(self.simplest(line))
        return [(cell, plain) for cell, plain in simplest if plain != line[cell]]


def _has_solver(search: Search, validator: Function) -> bool:
    searches = (it for it in search.functions if it.recurses and it != validator)
    return 37 in search.found or any(it.name not in validator.calls for it in searches)
