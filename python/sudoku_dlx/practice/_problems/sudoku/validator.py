"""Problem 36: is a board valid?"""

from collections.abc import Sequence
from dataclasses import replace

from sudoku_dlx._checking import conflicts
from sudoku_dlx._native import is_valid_sudoku
from sudoku_dlx.practice._judge.problem import Attempt, Attempts
from sudoku_dlx.practice._run.results import Defect

from . import cases, causes
from .board_call import Seen
from .board_problem import PROBE_SECONDS, BoardProblem
from .evidence import with_test_of_board
from .finding import Fit
from .reading import Question
from .wording import name, positions

_LEETCODE_ACCEPTS = "Its verdicts were right, so LeetCode would accept it."
_ONE_DIGIT = "1" + "." * 80
_ONLY_LOOKS = "a validator only looks."
_STARTER = '''\
class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        """Return whether no digit repeats in a row, a column or one of the nine 3x3 boxes.

        The board is nine lists of nine strings: "1" to "9", or "." for a blank. Only the digits
        that are there count, so a valid board need not have a solution.
        """
        raise NotImplementedError
'''
# Two that are valid, and then a clash in a row, in a column and in a box.
_PROBES = (
    _ONE_DIGIT,
    cases.EXAMPLE,
    *(cases.changed("." * 81, {0: "5", other: "5"}) for other in (4, 36, 10)),
)
_PROBE_LINES = 300_000
_BATCH = 100


class Validator(BoardProblem):
    key, place_in_course, starter = 36, 0, (_STARTER, "Solution")
    wants_grid, reference = False, is_valid_sudoku
    usual_names = ("isValidSudoku", "is_valid_sudoku", "is_valid")
    sign_of_work = "took a valid board with blanks and refused an invalid one"
    # Enough for the usual validators to finish every tier, which may prove a cause.
    lines_once_wrong = 5_000_000
    tiers = staticmethod(cases.validator_tiers)
    next_step = (
        "Next is problem 37: use this test to fill the blanks one at a time, and take a digit "
        "back when it leads nowhere. ladder.backtracking shows how."
    )

    @staticmethod
    def is_free(case: str) -> bool:
        return is_valid_sudoku(case)

    def simplest(self, line: str) -> str:
        return "." * 81

    def fit(self) -> Fit:
        """Code that takes this shape's blank for a digit gives every board the same verdict."""
        right, defects, lines, fills = [], [], 0, False
        for line in _PROBES:
            outcome = self.runner.run(self.job(line, _PROBE_LINES), PROBE_SECONDS)
            attempt, seen = self.judged(line, outcome), outcome.result
            self.earlier += [attempt] * (not attempt.was_cut)
            defects.append(outcome.defect)
            lines += attempt.lines
            fills |= bool(seen and line == _ONE_DIGIT and {*"123456789"} <= {*(seen.cells or ())})
            if seen and not outcome.defect and seen.verdict == is_valid_sudoku(line):
                right.append(line)
            elif not right or attempt.was_cut or (outcome.defect and outcome.defect.is_runaway):
                break
        is_perfect, defect = len(right) == len(_PROBES), next(filter(None, defects), None)
        responds, obstacle = not all(map(is_valid_sudoku, right)), self.obstacle_in(defect)
        # Code for rows takes any flatter board for one long row, and so refuses a fuller one.
        responds &= self.board_shape.form in ("rows", "array") or cases.EXAMPLE in right
        return Fit(
            is_perfect,
            responds,
            is_whole=is_perfect,
            defect=defect,
            gives_up=bool(defect),
            obstacle=obstacle,
            lines=lines,
            fills=fills,
        )

    def attempts(self, cases: Sequence[str], most_lines: int) -> list[Attempt[str]]:
        """Its cases are many and much alike, so the lines of one stand for those of the next."""
        first = self.attempt(cases[0], min(most_lines, _PROBE_LINES))
        rest = cases[1 : min(_BATCH, most_lines // (1 + first.lines)) if most_lines else _BATCH]
        if not rest or first.was_cut or (first.defect and first.defect.error):
            return [first]
        outcomes = self.runner.run_some([self.job(line) for line in rest], self.timeout)
        others = map(self.judged, rest, outcomes)
        return [first, *(replace(it, lines=first.lines) if most_lines else it for it in others)]

    def answer_text(self, line: str, seen: Seen) -> str:
        return f"It returned {seen.returned}."

    def judge(self, line: str, seen: Seen) -> Defect | None:
        is_valid = is_valid_sudoku(line)
        defect = _change(line, seen)
        if not defect and seen.verdict != is_valid:
            defect = _misjudgement(line, seen)
        return defect and replace(defect, got=seen.verdict, expected=is_valid)

    def with_step(self, case: str, defect: Defect) -> Defect:
        if defect.step:
            return defect
        seen = self.replay(case).result
        if not seen or not seen.on_board:
            return defect
        if loop := seen.route.loop_step():
            return replace(defect, step=loop, progress="stuck")
        again = None if seen.was_cut else self.judge(case, seen)
        if not again or again.kind != defect.kind:
            return defect
        route = seen.route
        spot = route.end
        if again.kind == "changed-input":
            writes = seen.on_board.writes
            spot = next((it[2] for it in writes[::-1] if divmod(it[0], 9) in again.cells[:1]), None)
        step = spot and route.step(spot, again.deed, is_whole_story=True)
        if step and again.kind == "wrong-answer":
            filled = [cell for cell in range(81) if case[cell] != "."]
            clashing = [9 * row + col for row, col in again.cells[:2]]
            reading = self.reading(case, Question(None))
            step = with_test_of_board(step, reading, clashing or filled * (len(filled) <= 2))
        step = step or (route.end and route.step(route.end, "returned with the board changed."))
        variables = route.variables if spot in (None, route.end) else {}
        return replace(defect, step=step and step._replace(variables=variables))

    def with_cause(
        self, case: str, defect: Defect, alike: Attempts[str], every: Attempts[str]
    ) -> Defect:
        if defect.kind == "wrong-answer":
            cause = causes.of_validator(every, self.function.divides, self.board_shape)
            return replace(defect, cause=cause)
        defects = [it.defect for it in every if it.defect]
        are_right = all(it.got == it.expected is not None for it in defects)
        if defect.kind == "changed-input" and are_right:
            return replace(defect, remark=_LEETCODE_ACCEPTS)
        return defect


def _change(line: str, seen: Seen) -> Defect | None:
    cells = seen.cells
    if cells is None:
        return Defect("changed-input", None, f"changed the board's shape; {_ONLY_LOOKS}")
    if not seen.mistyped and cells == list(line):
        return None
    at, *others = (at for at in range(81) if cells[at] != line[at] or at in seen.mistyped)
    now = cells[at] if at in seen.mistyped else repr(cells[at])
    deed = f"changed {name(at)} from {line[at]!r} to {now}; {_ONLY_LOOKS}"
    return Defect("changed-input", None, deed, positions([at, *others]))


def _misjudgement(line: str, seen: Seen) -> Defect:
    if seen.verdict is None:
        deed = f"returned {seen.returned}, expected True or False."
        return Defect("wrong-type", seen.returned_type, deed)
    if not (clashes := conflicts(line)):
        deed = "returned False, but no digit repeats in any row, column or box."
        return Defect("wrong-answer", "alarm", deed, remark=_mistaken_pair(line))
    first = clashes[0]
    places = " and ".join(name(9 * row + col) for row, col in first.cells)
    deed = f"returned True, but {first.digit} repeats in a {first.unit}, at {places}."
    offending = tuple(sorted({cell for clash in clashes for cell in clash.cells}))
    return Defect("wrong-answer", frozenset(clash.unit for clash in clashes), deed, offending)


def _mistaken_pair(line: str) -> str:
    filled = [cell for cell in range(81) if line[cell] != "."]
    if len(filled) != 2 or line[filled[0]] != line[filled[1]]:
        return ""
    return f"The only digits are the {line[filled[0]]}s at {' and '.join(map(name, filled))}."
