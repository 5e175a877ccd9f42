"""Finding how some code wants its board, by trying it on easy ones.

Any way that gets them all right is taken. Failing that, the code is judged only in a way to which
it responds, since a wrong verdict from a wrong call is worse than none.
"""

from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from importlib.util import find_spec
from itertools import islice
from typing import Generic, NamedTuple, Protocol, TypeVar

from sudoku_dlx._checking import conflicts
from sudoku_dlx.practice._judge.search import Search
from sudoku_dlx.practice._run.results import Defect, Function

from . import ways
from .samples import Samples, line_in
from .shapes import LEETCODE, OWN_BOARD, SHAPES, TYPED, ZEROS, BoardShape, shapes_of
from .way import BOARD, Way

# LeetCode's name for each problem's method.
NAMES = {37: "solveSudoku", 36: "isValidSudoku"}
SCRIPT = Function(None, "the script", recurses=True)
# These bound the search of a large file, or of one that loops on every board.
_MOST_TRIALS, _MOST_LINES, _MOST_TIMEOUTS = 4000, 1_500_000, 2
_SURVEY_SECONDS = 10.0
# What code raises when it is handed something that it did not expect.
_MISMATCHES = ("TypeError", "AttributeError", "KeyError", "FileNotFoundError")


class Fit(NamedTuple):
    """How some easy boards went."""

    is_perfect: bool = False
    # Whether it was seen to work on the problem, rightly or not.
    responds: bool = False
    # Whether it was seen to do all that an answer must, and so is no mere helper.
    is_whole: bool = False
    # How it ended on the first board, and whether it plainly gave up there.
    defect: Defect | None = None
    gives_up: bool = False
    # Why its answers say nothing, if they do not.
    obstacle: str = ""
    lines: int = 0
    # Whether a would-be validator filled in a board, which shows that it knows the shape.
    fills: bool = False

    @property
    def is_mismatch(self) -> bool:
        return self.defect is not None and self.defect.error in _MISMATCHES


class Candidate(Protocol):
    function: Function
    way: Way
    board_shape: BoardShape

    def fit(self) -> Fit: ...


_Problem = TypeVar("_Problem", bound=Candidate)
Maker = Callable[[Function, Way, BoardShape], _Problem]


def leetcodes_method(search: Search, key: int) -> Function | None:
    """That of Solution, if it can be called as LeetCode calls it."""
    methods = (it for it in search.functions if (it.owner, it.name) == ("Solution", NAMES[key]))
    return next(filter(_takes_only_a_board, methods), None)


def misspelling(search: Search, key: int) -> Defect | None:
    """What LeetCode would make of a Solution whose method it cannot call."""
    names = {it.name.lower(): it.name for it in search.functions if it.owner == "Solution"}
    for close in get_close_matches(NAMES[key].lower(), names, n=1, cutoff=0.85):
        if names[close] != NAMES[key] and "_" not in close and not search.request.function:
            deed = f"has no method {NAMES[key]} in Solution, but has {names[close]}."
            return Defect("exception", None, deed, remark=f"Probably {NAMES[key]} was meant.")
    return None


def plain_way(function: Function) -> Way:
    return Way(function.owner, function.name, (BOARD,))


def _takes_only_a_board(function: Function) -> bool:
    required, has_optional, _ = function.signature
    is_made_bare = not (function.constructor and function.constructor.required)
    return is_made_bare and (len(required) == 1 or (has_optional and not required))


class Finder(Generic[_Problem]):
    """The trials of one program on one problem."""

    def __init__(self, search: Search, make: Maker[_Problem], *, may_guess: bool) -> None:
        self._search, self._make, self._may_guess = search, make, may_guess
        self.samples = search.runner.run(Samples(), _SURVEY_SECONDS).result or Samples()
        self.tried: list[tuple[Fit, _Problem]] = []
        # Those that are the program's own call on its own board.
        self.own_calls: list[tuple[Fit, _Problem]] = []
        self._lines = self._timeouts = 0
        own = {name for _, names in self.samples.puzzles.values() for name in names}
        own = own.union(*map(shapes_of, self.samples.written))
        asked = search.request.shape
        if asked == "array" and not find_spec("numpy"):
            raise ValueError('the shape "array" needs NumPy, which is not installed')
        shapes = [it for it in SHAPES if asked in (None, it.name)]
        self._shapes = [it for it in shapes if it.name != "array" or find_spec("numpy")]
        if may_guess:
            # A validator gets lists first, since one for lists may respond to text by luck.
            self._shapes.sort(key=lambda it: it.name not in own)

    def best(self, functions: Sequence[Function], *, with_scripts: bool) -> _Problem | None:
        """`functions` are in the order of their definitions."""
        callers = {it: len(self._search.callers_of(it)) for it in functions}
        ordered = sorted(functions[::-1], key=callers.__getitem__)
        trials = islice(self._trials(ordered, with_scripts), _MOST_TRIALS)
        for function, way, shape, is_own in trials:
            is_spent = self._lines > _MOST_LINES or self._timeouts >= _MOST_TIMEOUTS
            if (is_spent and shape != OWN_BOARD) or self._is_pointless(way, shape):
                continue
            fit, candidate = self._try(function, way, shape)
            self.own_calls += [(fit, candidate)] * is_own
            if fit.is_perfect:
                return candidate
        return self._responding()

    def likeliest(self, function: Function) -> _Problem | None:
        """For code that must be judged though it responds to nothing: the way that got furthest."""
        knows_dot = "." in function.symbols

        def merit(pair: tuple[Fit, _Problem]) -> tuple[int, ...]:
            fit, (way, shape) = pair[0], (pair[1].way, pair[1].board_shape)
            is_own = any(pair[1] is other for _, other in self.own_calls)
            if self._search.request.shape:
                # Of the shapes with that name, the usual one comes first.
                is_at_home = not fit.is_mismatch
                return is_own, not way.is_guess, is_at_home, knows_dot and shape.blank == "."
            is_leetcodes = knows_dot and shape == LEETCODE
            return is_own, not way.is_guess, is_leetcodes, fit.lines // 50, shape.form == "rows"

        tried = [pair for pair in self.tried if pair[1].function == function]
        return max(tried, key=merit)[1] if tried else None

    def other_guesses(self, chosen: _Problem) -> list[_Problem]:
        if not chosen.way.is_guess:
            return []
        own, guesses = chosen.way._replace(reads=()), ways.guessed(chosen.function, self.samples)
        tried = [self._try(chosen.function, it, chosen.board_shape) for it in guesses if it != own]
        tried.sort(key=lambda it: not it[0].is_perfect)
        return [it for fit, it in tried if fit.responds]

    def notes(self, chosen: _Problem) -> Iterator[str]:
        own = [*(line for line, _ in self.samples.puzzles.values()), *self.samples.written]
        for clash in [it for board in own for it in conflicts(line_in(board) or "." * 81)][:1]:
            places = " and ".join(f"[{row}][{col}]" for row, col in clash.cells)
            yield f"Its own board repeats a {clash.digit} in a {clash.unit}, at {places}."
        callers = self._search.callers_of(chosen.function)
        responding = (it.function for fit, it in self.tried if fit.responds)
        for name in dict.fromkeys(it.label for it in responding if it in callers):
            yield f'{name} calls it, but gave no answer. To judge that, pass function="{name}".'

    def _trials(
        self, functions: Sequence[Function], with_scripts: bool
    ) -> Iterator[tuple[Function, Way, BoardShape, bool]]:
        samples, callers_of = self.samples, self._search.callers_of
        for function in functions:
            for way, own_shapes in ways.stated(function, samples):
                for shape in self._shapes:
                    if self._may_guess or not way.has_other_arguments:
                        yield function, way, shape, shape.name in own_shapes
        if with_scripts:
            shapes = [OWN_BOARD] * bool(samples.written) + [*TYPED] * samples.reads_input
            asked = self._search.request.shape
            yield from ((SCRIPT, Way(), it, False) for it in shapes if asked in (None, it.name))
        for function in functions:
            is_likely = function.recurses or (function.has_while and not callers_of(function))
            is_likely = is_likely or function == self._search.named or not callers_of(function)
            # A helper of code that responds needs no guessing at.
            if is_likely and not self._responds(function, *callers_of(function)):
                others = self._search.loaded.functions
                for way in ways.indirect(function, others, samples):
                    yield from ((function, way, shape, False) for shape in self._shapes)
                for shape in self._shapes if self._may_guess else ():
                    for way in ways.guessed(function, samples):
                        yield function, way, shape, False

    def _try(self, function: Function, way: Way, shape: BoardShape) -> tuple[Fit, _Problem]:
        fit = (candidate := self._make(function, way, shape)).fit()
        is_kept = self._search.loaded.is_file and way.name and not (way.holders or way.is_fresh)
        if fit.responds and not fit.is_perfect and is_kept:
            # A file that was written to run once may keep its tables in globals.
            fresh = self._make(function, way._replace(is_fresh=True), shape)
            fit, candidate = max((fit, candidate), (fresh.fit(), fresh), key=lambda it: it[0][:3])
        self._lines += fit.lines
        self._timeouts += bool(fit.defect and fit.defect.error in ("timeout", "ended"))
        self.tried.append((fit, candidate))
        return fit, candidate

    def _responds(self, *functions: Function) -> bool:
        return any(fit.is_whole and it.function in functions for fit, it in self.tried)

    def _is_pointless(self, way: Way, shape: BoardShape) -> bool:
        earlier = self.tried[-len(self._shapes) :]
        earlier = [(fit, it) for fit, it in earlier if it.way._replace(reads=()) == way]
        if shape.name == "array" and len(self._shapes) > 1 and not self.samples.has_numpy:
            # Importing NumPy takes longer than all the other trials.
            return not any(fit.is_mismatch for fit, it in earlier if it.board_shape == ZEROS)
        # A wrong validator may do better on a wrong shape by luck.
        return not self._may_guess and any(fit.responds or fit.fills for fit, _ in earlier)

    def _obstacles(self) -> Iterator[tuple[Fit, _Problem]]:
        """A script that reads one form of input to its end may well run out of another."""
        has_read = any(it.board_shape in TYPED and not fit.defect for fit, it in self.tried)
        for fit, it in self.tried:
            ran_out = fit.defect and fit.defect.error in ("EOFError", "AsksForInput")
            if fit.obstacle and not (has_read and ran_out and it.board_shape in TYPED):
                yield fit, it

    def _responding(self) -> _Problem | None:
        """The outermost code that responds, unless it may be only a part of the answer."""
        search = self._search
        if obstacles := list(self._obstacles()):
            search.doubts += [f"{it.function.label} {met.obstacle}." for met, it in obstacles[:1]]
        responding = [(fit, it) for fit, it in self.tried if fit.responds]
        if not responding:
            return None
        # Its functions may lack tables that the file makes as it reads its input.
        reads_it = all(it.board_shape != OWN_BOARD for _, it in responding)
        is_typed = [pair for pair in responding if pair[1].board_shape in TYPED and reads_it]
        fit, best = max(is_typed or responding, key=lambda pair: pair[0].is_whole)
        if best.function == search.named:
            return best
        callers = search.callers_of(best.function)
        has_caller = any(it.signature.required or it.owner for it in callers)
        functions = (it.function for _, it in responding)
        rivals = {it for it in functions if it.name not in best.function.calls}
        is_part = has_caller or len(rivals - {SCRIPT, best.function}) > 0
        # A trial that got further and then met an obstacle may have had the right shape.
        is_unseen = any(
            met.lines >= fit.lines
            if it.function == best.function
            else it.function in (*callers, SCRIPT)
            for met, it in obstacles
        )
        if (is_part and not fit.is_whole) or is_unseen:
            search.doubts.append(f"{best.function.label} may be only a part of the answer.")
            return None
        return best
