"""Problem 37: fill a board."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sudoku_dlx._checking import conflicts
from sudoku_dlx._core.wording import counted, printable
from sudoku_dlx._native import has_unique_solution, shuffle, solve, solve_sudoku
from sudoku_dlx.practice._run.board_call import Outlet, Seen, Watching, completes
from sudoku_dlx.practice._run.results import Defect
from sudoku_dlx.practice._run.shapes import LEETCODE

from . import cases, causes
from .advice import advise
from .board_problem import BoardProblem
from .first_step import first_wrong_step
from .problem import REPLAY_LINES, Attempt
from .wording import name, positions

# Not LeetCode's example, which is what many a program holds in a global.
_EASY = shuffle(cases.EXAMPLE, seed=0).to_line()
_SOLVED = solve(_EASY).to_line()
# The 1s and 3s of four cells can swap, so only a guess will finish it.
_NEEDS_A_GUESS = cases.changed(solve(cases.EXAMPLE).to_line(), dict.fromkeys((32, 35, 41, 44), "."))
_DIGITS = frozenset("123456789")
_IN_PLACE = "write into the board you were given, for instance with board[:] = solved"
_MANY_BOARDS = 1000
_STILL_SEARCHING = "It was still searching."
_OUTLETS: dict[Outlet, str] = {
    "returned": "the grid that it returns",
    "stored": "the grid that it keeps",
    "printed": "the grid that it prints",
}


class Solver(BoardProblem):
    key, wants_grid, reference = 37, True, solve_sudoku
    probes = (_SOLVED.replace("5", ".", 1), _SOLVED[:36] + _EASY[36:])
    tiers = staticmethod(cases.solver_tiers)
    # Where it was seen to give its answer, if not in the board.
    outlet: Outlet | None = None
    _undoes_its_answer = False

    def simplest(self, line: str) -> str:
        return solve(line).to_line()

    def weigh(self, probed: Sequence[tuple[str, Seen]]) -> tuple[int, bool]:
        right, responds = 0, False
        for line, seen in probed:
            left, logs = "".join(seen.cells or line), filter(None, (seen.on_board, seen.on_copy))
            solving = [outlet for outlet, grid in seen.grids.items() if completes(grid, line)]
            right += bool(solving) or completes(left, line)
            # A grid without the givens is no answer, not even a wrong one.
            begun = [it for it, grid in seen.grids.items() if re.fullmatch(line, grid)]
            outlets = [outlet for outlet in _OUTLETS if outlet in (solving or begun)]
            if outlets and self.shape != LEETCODE and (solving or left == line):
                self.outlet, self.works_on_copy = outlets[0], outlets[0] != "printed"
                self._undoes_its_answer = left == line and bool(
                    seen.on_board and seen.on_board.was_ever_solved
                )
            responds |= bool(right or outlets) or any(log.placements for log in logs)
        return right, responds

    def habits(self) -> list[str]:
        habits = super().habits()
        if self.outlet:
            habits.append(f"It was judged by {_OUTLETS[self.outlet]}.")
        if self._undoes_its_answer:
            habits.append(
                "It goes on searching after it finds the solution, and leaves the board as it was."
            )
        return habits

    def judge(self, line: str, seen: Seen) -> Defect | None:
        cells = self.answer(seen)
        defect = self._defect(line, seen, cells)
        if not defect:
            return None
        got = (
            [list(map(printable, cells[at : at + 9])) for at in range(0, 81, 9)] if cells else None
        )
        return replace(defect, got=got, expected=self.shown(self.simplest(line)))

    def answer(self, seen: Seen) -> list[str] | None:
        grid = self.outlet and seen.grids.get(self.outlet)
        return list(grid) if grid else seen.cells

    def with_step(self, case: str, defect: Defect) -> Defect:
        if defect.kind == "timeout":
            # A quick look spares most slow searches a replay.
            look = self.watch(case, Watching(0, _MANY_BOARDS, REPLAY_LINES, self.works_on_copy))
            if not look.result or (look.defect and look.defect.kind == "timeout"):
                return defect
            if look.result.search().placements > _MANY_BOARDS and not look.result.was_circling:
                return replace(defect, remark=_STILL_SEARCHING, progress="working")
        outcome = self.replay(case)
        seen, again = outcome.result, self.judged(case, outcome).defect
        if not seen or not seen.path or (again and again.kind == "timeout"):
            return defect
        # A loop that picks cells at random never repeats itself exactly.
        if seen.path.idle_at and not seen.path.loop and self._never_ends_without_singles():
            seen.path.loop = seen.path.idle_at
        if defect.kind == "timeout" and not seen.path.loop:
            is_unseen = seen.path.idle_at is not None
            return (
                defect
                if is_unseen
                else replace(defect, remark=_STILL_SEARCHING, progress="working")
            )
        if not again:
            return defect
        answer = None if outcome.defect else self.answer(seen)
        step = first_wrong_step(case, seen, answer, outcome.defect) or defect.step
        if seen.path.loop and seen.on_board:
            left = seen.on_board.final
            blanks = counted(left.count("."), "blank")
            return replace(
                defect,
                remark=f"It had stopped making progress, with {blanks} left.",
                got=self.shown(left),
                expected=self.shown(self.simplest(case)),
                step=step,
                progress="stuck",
            )
        if defect.kind == "wrong-answer" and seen.solved_only_a_copy(case):
            defect = replace(self._solved_a_copy(), got=defect.got, expected=defect.expected)
        return replace(defect, step=step)

    def with_cause(
        self,
        case: str,
        defect: Defect,
        alike: Sequence[Attempt[str]],
        every: Sequence[Attempt[str]],
    ) -> Defect:
        if defect.kind != "wrong-answer" and defect.progress != "stuck":
            return defect
        # A board as it came, since a shrunk one may leave nothing to write.
        line = case if defect.kind == "timeout" else alike[-1].case
        seen = self.replay(line).result
        is_idle = seen and seen.does_nothing(line) and len(alike) == len(every)
        if (
            is_idle
            and (busier := self.replay(self.probes[-1]).result)
            and busier.does_nothing(self.probes[-1])
        ):
            return replace(defect, remark="It never writes to the board, or returns anything.")
        return replace(defect, cause=causes.of_solver(self, case, line, seen, alike, defect.step))

    def advice(self) -> str | None:
        return advise(self)

    def _never_ends_without_singles(self) -> bool:
        outcome = self.watch(_NEEDS_A_GUESS, Watching(most_lines=5 * REPLAY_LINES))
        # On a slow machine the seconds run out before the lines.
        is_timed_out = outcome.defect and outcome.defect.kind == "timeout"
        return bool(is_timed_out or (outcome.result and outcome.result.was_cut))

    def _defect(self, line: str, seen: Seen, cells: list[str] | None) -> Defect | None:
        solved = {outlet for outlet, grid in seen.grids.items() if completes(grid, line)}
        is_solved = completes("".join(cells or ""), line)
        if self.shape != LEETCODE and (is_solved or solved - {"local"}):
            return None
        if cells is None:
            return Defect(
                "wrong-type", "shape", "left a board that is no longer nine lists of nine."
            )
        if seen.mistyped and cells is seen.cells:
            at, kind = (
                seen.mistyped[0],
                "strings, such as '5'" if self.shape.digit is str else "ints",
            )
            deed = f"left {cells[at]} in {name(at)}; cells must be {kind}."
            return Defect("wrong-type", "cell", deed, positions(seen.mistyped))
        if is_solved:
            return None
        if givens := [at for at in range(81) if line[at] not in (".", cells[at])]:
            at = givens[0]
            deed = f"changed the given {name(at)} from {line[at]!r} to {cells[at]!r}."
            return Defect("changed-input", None, deed, positions(givens))
        if "returned" in solved:
            deed = f"returned the solution instead of filling the board in place; {_IN_PLACE}."
            return Defect("not-in-place", "returned", deed)
        if solved:
            return self._solved_a_copy()
        if self.outlet and self.outlet not in seen.grids:
            deed = f"returned {seen.returned}, and gave no grid, though the board has a solution."
            return Defect("wrong-answer", "none", deed)
        return _wrong_cells(line, cells)

    def _solved_a_copy(self) -> Defect:
        advice = _IN_PLACE if self.shape == LEETCODE else "hand it back from every call"
        deed = f"solved a copy, or rebound the name of the board; {advice}."
        return Defect("not-in-place", "rebound", deed)


def _wrong_cells(line: str, cells: list[str]) -> Defect:
    """Where there are several solutions, any full board with no clash is right."""
    if has_unique_solution(line):
        solution = solve(line).to_line()
        wrong = [at for at in range(81) if cells[at] != solution[at]]
        filled = [at for at in wrong if cells[at] != "."]
        at = (filled or wrong)[0]
        did = f"put {cells[at]!r:.40} in {name(at)}" if filled else f"left {name(at)} blank"
        deed = f"{did}, which must be {solution[at]!r}."
        return Defect(
            "wrong-answer", "digit" if filled else "blank", deed, positions(filled or wrong)
        )
    if unfilled := [at for at in range(81) if cells[at] not in _DIGITS]:
        deed = f"left {cells[unfilled[0]]!r:.40} in {name(unfilled[0])}, expected a digit."
        return Defect("wrong-answer", "blank", deed, positions(unfilled))
    clash = conflicts("".join(cells))[0]
    deed = f"filled the board, but {clash.digit} repeats in a {clash.unit}."
    return Defect("wrong-answer", "digit", deed, clash.cells)
