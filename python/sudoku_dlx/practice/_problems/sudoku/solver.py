"""Problem 37: fill a board."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from sudoku_dlx._checking import conflicts
from sudoku_dlx._core.wording import counted, printable
from sudoku_dlx._native import (
    Grid,
    count_solutions,
    find_candidates,
    has_unique_solution,
    solve,
    solve_sudoku,
)
from sudoku_dlx.practice._judge.findings import Tier
from sudoku_dlx.practice._judge.problem import Attempts
from sudoku_dlx.practice._run.results import Defect, Outcome

from . import cases, causes
from .advice import advise
from .board_call import Outlet, Seen, ShallowCall, Watching, completes
from .board_problem import PROBE_SECONDS, BoardProblem
from .finding import Fit
from .first_step import first_wrong_step
from .wording import name, positions

_STARTER = '''\
class Solution:
    def solveSudoku(self, board: list[list[str]]) -> None:
        """Fill the blanks, so that each row, column and 3x3 box holds "1" to "9" once.

        The board is nine lists of nine strings, with "." for a blank. Write into those lists, and
        return nothing. There is exactly one solution.
        """
        raise NotImplementedError
'''
_PROBES = (cases.HALF_DONE, cases.ONE_BLANK, cases.NEEDS_A_GUESS)
_PROBE = Watching(most_writes=200, most_lines=150_000, is_quoted=False)
_CLOSE_PROBE = _PROBE._replace(most_lines=15_000, is_close=True)
# No solver gets through the first probe in fewer lines.
_FEWEST_LINES = 200
# Far more than any search of a dozen blanks needs.
_AMPLE_LINES = 2_000_000
_DIGITS = frozenset("123456789")
_IN_PLACE = "write into the board you were given, for instance with board[:] = solved"
_STILL_SEARCHING = "It was still searching."
_EASY_SEVENTEEN = (
    f'The tier "{cases.SEVENTEEN}" is one easy puzzle of that kind, shuffled. Others take far '
    "longer: practice.compare tries a fair sample."
)
_OUTLETS: dict[Outlet, str] = {
    "returned": "the grid that it returns",
    "stored": "the grid that it keeps",
    "printed": "the grid that it prints",
}


class Solver(BoardProblem):
    key, place_in_course, starter = 37, 1, (_STARTER, "Solution")
    wants_grid, reference = True, solve_sudoku
    usual_names = ("solveSudoku", "solve_sudoku", "solve")
    sign_of_work = "wrote a fitting digit in a blank"
    costly_tiers = ("half filled", "needs guessing", cases.SEVENTEEN, cases.AGAINST_BACKTRACKING)
    tiers = staticmethod(cases.solver_tiers)
    # Where it was seen to give its answer, if not in the board.
    outlet: Outlet | None = None

    @classmethod
    def own_cases(cls, boards: Sequence[str], *, is_alone: bool) -> list[str]:
        """A board with no solution is fair for a validator only."""
        usable = [line for line in boards if count_solutions(line, limit=1)]
        if is_alone and len(usable) < len(boards):
            index = next(index for index, line in enumerate(boards) if line not in usable)
            raise ValueError(f"boards[{index}] has no solution, and problem 37 promises one")
        return usable

    def simplest(self, line: str) -> str:
        return solve(line).to_line()

    def fit(self) -> Fit:
        fits = [self._probe(_PROBES[0])]
        is_worth_more = fits[0].responds or fits[0].lines >= _FEWEST_LINES
        for line in _PROBES[1:] if is_worth_more else ():
            if not ((defect := fits[-1].defect) and defect.is_runaway):
                fits.append(self._probe(line))
        return Fit(
            is_perfect=all(it.is_perfect for it in fits),
            responds=any(it.responds for it in fits),
            is_whole=any(it.responds and (it.is_whole or self.function.recurses) for it in fits),
            defect=next((it.defect for it in fits if it.defect), None),
            gives_up=fits[0].gives_up,
            obstacle=next((it.obstacle for it in fits if it.obstacle), ""),
            lines=sum(it.lines for it in fits),
        )

    def _probe(self, line: str) -> Fit:
        """The cheapest way to watch comes first, since most ways to call it fail at once."""
        is_rows = self.board_shape.form == "rows"
        outcome = self.call(line, _PROBE._replace(records=is_rows), PROBE_SECONDS)
        attempt, seen = self.judged(line, outcome), outcome.result or Seen(None)
        lines, closely = attempt.lines, seen
        is_right = not attempt.defect and not attempt.was_cut
        is_runaway = outcome.defect and outcome.defect.is_runaway
        if not is_right and not is_runaway and not seen.search_log().placements and lines > 50:
            closely = self.call(line, _CLOSE_PROBE, PROBE_SECONDS).result or seen
            lines += 5 * closely.route.lines_run
        is_stuck = bool(closely.route.loop)
        if attempt.was_cut and not is_stuck and not seen.search_log().placements:
            # It may only be slow to set itself up.
            outcome = self.runner.run(ShallowCall(**vars(self.job(line))), PROBE_SECONDS / 2)
            attempt, seen = self.judged(line, outcome), outcome.result or seen
            is_right = not attempt.defect
        self.earlier += [attempt] * (not attempt.was_cut and not is_runaway)
        self._note_outlet(line, seen)
        self.works_on_copy |= bool(closely.on_copy and closely.on_copy.placements)
        obstacle = self.obstacle_in(outcome.defect)
        if seen.has_printed_solution and self.function.lack:
            # The call was ended at the print, so it may not yet have reached what it lacks.
            is_right, obstacle = False, f"needs {self.function.lack}"
        if not is_right and self._hides_its_answer(line, outcome, closely):
            obstacle = obstacle or "solved a board, but gave the answer in no form that can be read"
        has_failed = bool(outcome.defect) or is_stuck or seen.returned == "False"
        return Fit(
            is_perfect=is_right,
            responds=is_right or (not obstacle and any(_fitting_digits(line, seen, closely))),
            is_whole=closely.search_log().backtracks > 0,
            defect=outcome.defect,
            gives_up=has_failed or attempt.lines < _FEWEST_LINES,
            obstacle=obstacle,
            lines=lines,
        )

    def _note_outlet(self, line: str, seen: Seen) -> None:
        if outlet := self._outlet_of(line, seen):
            self.outlet = self.outlet or outlet
            self.works_on_copy |= outlet != "printed" or self.board_shape.form != "rows"

    def _outlet_of(self, line: str, seen: Seen) -> Outlet | None:
        """A grid without the givens is no answer, not even a wrong one."""
        if self.is_bound:
            return None
        solving = [outlet for outlet, grid in seen.grids.items() if completes(grid, line)]
        begun = [outlet for outlet, grid in seen.grids.items() if re.fullmatch(line, grid)]
        offered = solving or begun * ("".join(seen.cells or line) == line)
        found = (it for it in _OUTLETS if it in offered)
        return "printed" if seen.has_printed_solution else next(found, None)

    def _hides_its_answer(self, line: str, outcome: Outcome[Seen], closely: Seen) -> bool:
        """Whether it reached the solution, and then printed or returned something unknown."""
        seen, log = outcome.result or closely, closely.search_log()
        is_kept = completes(log.final, line) or completes(seen.grids.get("local"), line)
        if self.is_bound or outcome.defect or seen.was_cut or not (is_kept or log.was_ever_solved):
            return False
        printed = iter(outcome.printed)
        has_all_digits = all(digit in printed for digit in self.simplest(line))
        is_silent = seen.returned in ("None", "True", "False") or "returned" in seen.grids
        return has_all_digits or not is_silent or (is_kept and bool(outcome.printed))

    def habits(self) -> list[str]:
        judged_by = [f"It was judged by {_OUTLETS[self.outlet]}."] if self.outlet else []
        return [*super().habits(), *judged_by]

    def answer_text(self, line: str, seen: Seen) -> str:
        outlet = self.outlet if self.outlet in seen.grids else None
        cells = seen.grids[outlet] if outlet else seen.cells or ()
        grid = [cell if cell in _DIGITS else "." for cell in cells]
        where = _OUTLETS[outlet].capitalize() if outlet else "The board afterwards"
        return f"It returned {seen.returned}." + (f" {where}:\n{Grid(grid)}" if grid else "")

    def judge(self, line: str, seen: Seen) -> Defect | None:
        cells = self.answer(line, seen)
        defect = self._defect(line, seen, cells)
        if not defect:
            return None
        got = self.shown(list(map(printable, cells))) if cells else None
        return replace(defect, got=got, expected=self.shown(self.simplest(line)))

    def answer(self, line: str, seen: Seen) -> list[str] | None:
        outlet = self._outlet_of(line, seen)
        return list(seen.grids[outlet]) if outlet in seen.grids else seen.cells

    def with_step(self, case: str, defect: Defect) -> Defect:
        outcome = self.replay(case)
        seen, again = outcome.result, self.judged(case, outcome).defect
        if not seen or (again and again.kind == "timeout"):
            return defect
        if defect.kind == "timeout" and not seen.route.loop:
            return self._unfinished(seen, defect)
        if not again and not seen.route.loop:
            return defect
        answer = None if outcome.defect else self.answer(case, seen)
        look_into = partial(self.reading, case)
        step = first_wrong_step(case, seen, answer, outcome.defect, look_into) or defect.step
        if seen.route.loop:
            left = seen.search_log().final
            blanks = counted(left.count("."), "blank")
            remark = f"It had stopped making progress, with {blanks} left."
            stuck = replace(defect, remark=remark, step=step, progress="stuck")
            return replace(stuck, got=self.shown(left), expected=self.shown(self.simplest(case)))
        if defect.kind == "wrong-answer" and seen.solved_only_a_copy(case):
            defect = replace(self._solved_a_copy(), got=defect.got, expected=defect.expected)
        return replace(defect, step=step)

    def _unfinished(self, seen: Seen, defect: Defect) -> Defect:
        """Code that is not shown to be stuck is only slow, unless it cannot make even one guess."""
        easy = self.watch(cases.NEEDS_A_GUESS, Watching(most_lines=_AMPLE_LINES, records=False))
        # On a slow machine the seconds run out before the lines.
        if (easy.result and easy.result.was_cut) or (easy.defect and easy.defect.kind == "timeout"):
            blanks = cases.NEEDS_A_GUESS.count(".")
            remark = f"Nor did it finish a board of only {blanks} blanks that needs one guess."
            step = seen.route.unfinished_step()
            return replace(defect, remark=remark, step=step, progress="idle")
        if seen.search_log().backtracks:
            return replace(defect, remark=_STILL_SEARCHING, progress="working")
        return defect

    def with_cause(
        self, case: str, defect: Defect, alike: Attempts[str], every: Attempts[str]
    ) -> Defect:
        if defect.kind != "wrong-answer" and defect.progress not in ("stuck", "idle"):
            return defect
        if defect.step and defect.step.trace and defect.step.trace.backtracks:
            # It both writes and guesses, so there is nothing more to prove.
            return defect
        # A board as it came, since a shrunk one may leave nothing to write.
        lines = [case] if defect.kind == "timeout" else [it.case for it in alike[-8:]]
        line = min(lines, key=lambda it: (not causes.has_single(it), self.size(it)))
        seen = self.replay(line).result
        if seen and seen.was_cut and defect.kind != "timeout":
            # Its writes alone cost far less to follow.
            seen = self.watch(line, Watching(200_000, _AMPLE_LINES)).result
        is_idle = seen and seen.does_nothing(line) and len(alike) == len(every)
        busier = self.replay(cases.HALF_DONE).result if is_idle else None
        if busier and busier.does_nothing(cases.HALF_DONE):
            return replace(defect, remark="It never writes to the board, or returns anything.")
        return replace(defect, cause=causes.of_solver(line, seen) if seen else None)

    def advice(self, *, is_slow: bool) -> str | None:
        return advise(self, is_slow=is_slow)

    def caveats(self, tiers: Sequence[Tier]) -> list[str]:
        passed = any(it.name == cases.SEVENTEEN and it.cases and not it.failed for it in tiers)
        return [_EASY_SEVENTEEN] * passed

    def _defect(self, line: str, seen: Seen, cells: list[str] | None) -> Defect | None:
        solved = {outlet for outlet, grid in seen.grids.items() if completes(grid, line)}
        is_solved = completes("".join(cells or ""), line)
        if not self.is_bound and (is_solved or seen.has_printed_solution or solved - {"local"}):
            return None
        if cells is None:
            deed = "left a board that is no longer nine lists of nine."
            return Defect("wrong-type", "shape", deed)
        if seen.mistyped and cells is seen.cells:
            at = seen.mistyped[0]
            kind = "strings, such as '5'" if self.board_shape.digit is str else "ints"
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
        if self.outlet not in (None, *seen.grids) and cells == list(line):
            deed = f"returned {seen.returned}, and gave no grid, though the board has a solution."
            return Defect("wrong-answer", "none", deed)
        return _wrong_cells(line, cells)

    def _solved_a_copy(self) -> Defect:
        advice = _IN_PLACE if self.is_bound else "hand it back from every call"
        deed = f"solved a copy, or rebound the name of the board; {advice}."
        return Defect("not-in-place", "rebound", deed)


def _fitting_digits(line: str, *calls: Seen) -> Iterator[bool]:
    """For each digit that was put in a blank while the givens stood, whether no peer holds it."""
    allowed = find_candidates(line)
    for seen in calls:
        grids = ["".join(seen.cells or ()), *seen.grids.values()]
        written = [it for grid in grids if re.fullmatch(line, grid) for it in enumerate(grid)]
        for log in filter(None, (seen.on_board, seen.on_copy)):
            writes = takewhile(lambda it: line[it[0]] == ".", log.writes)
            written += [(cell, str(digit)) for cell, digit, *_ in writes]
        yield from (
            it in _DIGITS and allowed[cell] >> (int(it) - 1) & 1 == 1 for cell, it in written
        )


def _wrong_cells(line: str, cells: list[str]) -> Defect:
    """Where there are several solutions, any full board with no clash is right."""
    if has_unique_solution(line):
        solution = solve(line).to_line()
        wrong = [at for at in range(81) if cells[at] != solution[at]]
        filled = [at for at in wrong if cells[at] != "."]
        at = (filled or wrong)[0]
        did = f"put {cells[at]!r:.40} in {name(at)}" if filled else f"left {name(at)} blank"
        deed = f"{did}, which must be {solution[at]!r}."
        variety = "digit" if filled else "blank"
        return Defect("wrong-answer", variety, deed, positions(filled or wrong))
    if unfilled := [at for at in range(81) if cells[at] not in _DIGITS]:
        deed = f"left {cells[unfilled[0]]!r:.40} in {name(unfilled[0])}, expected a digit."
        return Defect("wrong-answer", "blank", deed, positions(unfilled))
    clash = conflicts("".join(cells))[0]
    deed = f"filled the board, but {clash.digit} repeats in a {clash.unit}."
    return Defect("wrong-answer", "digit", deed, clash.cells)
