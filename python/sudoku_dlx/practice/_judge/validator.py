"""Problem 36: is a board valid?"""

from collections.abc import Sequence
from dataclasses import replace

from sudoku_dlx._checking import conflicts
from sudoku_dlx._native import is_valid_sudoku
from sudoku_dlx.practice._run.board_call import Seen
from sudoku_dlx.practice._run.results import Defect, WrongStep

from . import cases, causes
from .board_problem import BoardProblem
from .problem import Attempt, loop_step
from .wording import name, positions

_LEETCODE_ACCEPTS = "Its verdicts were right, so LeetCode would accept it."
_ONE_DIGIT = "1" + "." * 80
_ONLY_LOOKS = "a validator only looks."


class Validator(BoardProblem):
    key, wants_grid, reference = 36, False, is_valid_sudoku
    # Two that are valid, and then a clash in a row, in a column and in a box.
    probes = (
        cases.EXAMPLE,
        _ONE_DIGIT,
        *(cases.changed("." * 81, {0: "5", other: "5"}) for other in (4, 36, 10)),
    )
    tiers = staticmethod(cases.validator_tiers)

    @staticmethod
    def is_free(case: str) -> bool:
        return is_valid_sudoku(case)

    def simplest(self, line: str) -> str:
        return "." * 81

    def weigh(self, probed: Sequence[tuple[str, Seen]]) -> tuple[int, bool]:
        """Code that takes this shape's blank for a digit gives every board the same verdict.

        Any more is a perfect fit, since a wrong validator may do better on a wrong shape by luck.
        """
        right = [line for line, seen in probed if seen.verdict == is_valid_sudoku(line)]
        responds = _ONE_DIGIT in right and not all(map(is_valid_sudoku, right))
        return len(self.probes) * responds, responds

    def judge(self, line: str, seen: Seen) -> Defect | None:
        is_valid = is_valid_sudoku(line)
        defect = _change(line, seen) or (
            None if seen.verdict == is_valid else _misjudgement(line, seen)
        )
        return defect and replace(defect, got=seen.verdict, expected=is_valid)

    def with_step(self, case: str, defect: Defect) -> Defect:
        if defect.step:
            return defect
        seen = self.replay(case).result
        if not seen or not seen.path or not seen.on_board:
            return defect
        if loop := loop_step(seen.path, seen.excerpts):
            return replace(defect, step=loop, progress="stuck")
        again = None if seen.was_cut else self.judge(case, seen)
        if not again or again.kind != defect.kind:
            return defect
        spot = seen.path.end
        if again.kind == "changed-input":
            writes = seen.on_board.writes
            spot = next((it[2] for it in writes[::-1] if divmod(it[0], 9) in again.cells[:1]), None)
        step = spot and WrongStep(
            f"Line {spot[1]} {again.deed}", seen.excerpts[spot], is_whole_story=True
        )
        return replace(defect, step=step or _at_end(seen))

    def with_cause(
        self,
        case: str,
        defect: Defect,
        alike: Sequence[Attempt[str]],
        every: Sequence[Attempt[str]],
    ) -> Defect:
        if defect.kind == "wrong-answer":
            return replace(defect, cause=causes.of_validator(every, self.entry.divides, self.shape))
        defects = [it.defect for it in every if it.defect]
        if defect.kind == "changed-input" and all(
            it.got == it.expected is not None for it in defects
        ):
            return replace(defect, remark=_LEETCODE_ACCEPTS)
        return defect

    def advice(self) -> str | None:
        return (
            "Next is problem 37: use this test to fill the blanks one at a time, and take a digit "
            "back when it leads nowhere. ladder.backtracking shows how."
        )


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


def _at_end(seen: Seen) -> WrongStep | None:
    spot = seen.path.end if seen.path else None
    return spot and WrongStep(
        f"Line {spot[1]} returned with the board changed.", seen.excerpts[spot]
    )
