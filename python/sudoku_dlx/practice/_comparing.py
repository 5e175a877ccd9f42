"""Running solvers beside the ladder."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from sudoku_dlx._batch.columns import Columns
from sudoku_dlx._core.pickling import CheckedFields
from sudoku_dlx._core.progress import progress_bar
from sudoku_dlx._core.public import public
from sudoku_dlx._core.wording import printable
from sudoku_dlx._native import solve_sudoku

from ._judge.choosing import choose
from ._planning import checked_request
from ._problems.sudoku import cases
from ._problems.sudoku.advice import NEXT, shows_its_search
from ._problems.sudoku.solver import Solver
from ._report.charts import comparison_html, comparison_text
from ._run.placement import runner_for
from ._watching import record

_LADDER = tuple(NEXT)
# Watching slows a solver down by up to this much.
_WATCHING_COST = 10
_NAMES = ("solver", "set", "boards", "solved", "seconds", "placements")


@public
@dataclass(frozen=True, repr=False)
class Comparison(CheckedFields):
    """How each solver did on each set. It prints as a table, and draws a chart in a notebook."""

    _rows: tuple[tuple[str, str, int, int, float, int | None], ...]
    # The solver and the set of each row in which an answer was wrong.
    _wrong: tuple[tuple[str, str], ...] = ()

    def to_columns(self) -> Columns:
        """Return solver, set, boards, solved, seconds and placements, with a row for each pair.

        The last two are means over all the boards. One that ran out of time counts as its share,
        so `seconds` is a lower bound if `solved` is below `boards`. `placements` is then None, as
        it is where the solver's search cannot be seen.
        """
        return Columns({name: [row[at] for row in self._rows] for at, name in enumerate(_NAMES)})

    def __repr__(self) -> str:
        return comparison_text(self._rows, self._wrong)

    def _repr_html_(self) -> str:
        return comparison_html(self._rows, self._wrong)


@public
def compare(
    *solutions: object, seed: int = 0, timeout: float = 2.0, shape: str | None = None
) -> Comparison:
    """Run solvers beside the ladder and the Rust solver, on sets from easy to the hardest known.

    Each solution, and `shape`, is as in check. `seed` picks the boards, and `timeout` is the
    seconds allowed for each set, in equal shares for its five boards. It takes about 20 seconds,
    and shows its progress.
    """
    checked_request(37, None, shape, timeout)
    sets, names, rows = cases.comparison_sets(seed), [], []
    entrants = [(solution, shape, "") for solution in solutions]
    entrants += [(rung, "leetcode", "ladder.") for rung in _LADDER]
    entrants.append((solve_sudoku, "leetcode", ""))
    with progress_bar(len(entrants) * sum(map(len, sets.values()))) as report:
        done = 0
        for solution, its_shape, prefix in entrants:
            with runner_for(solution) as runner:
                choice = choose(runner, [Solver], checked_request(37, None, its_shape, timeout))
                if not isinstance(solver := next(iter(choice.problems), None), Solver):
                    fault = choice.defect and choice.defect.message
                    raise ValueError(printable(f"{solution}: {fault}"))
                is_seen = shows_its_search(solver)
                for name, lines in sets.items():
                    rows.append((name, len(lines), *_measure(solver, lines, is_seen)))
                    report(done := done + len(lines))
            names.append(prefix + solver.label)
    names[-1] += " (Rust)"
    labels = (name for name in _distinct(names) for _ in sets)
    labelled = [(label, *row) for label, row in zip(labels, rows, strict=True)]
    return Comparison(tuple(it[:-1] for it in labelled), tuple(it[:2] for it in labelled if it[-1]))


def _measure(
    solver: Solver, lines: list[str], is_seen: bool
) -> tuple[int, float, int | None, bool]:
    """The boards solved, the mean seconds and placements, and whether any answer was wrong."""
    limit = solver.timeout / len(lines)
    attempts = [solver.judged(line, solver.call(line, None, limit)) for line in lines]
    defects, placements = [it.defect for it in attempts if it.defect], []
    for line in lines if is_seen and not defects else ():
        defect, seen = record(solver, line, 0, limit * _WATCHING_COST)
        # A count that was cut short must not pass for a whole one.
        if defect:
            break
        placements.append(seen.search_log().placements)
    return (
        len(lines) - len(defects),
        # A busy machine must not lift one lower bound above another.
        fmean(min(it.seconds, limit) for it in attempts),
        round(fmean(placements)) if len(placements) == len(lines) else None,
        any(it.kind != "timeout" for it in defects),
    )


def _distinct(names: list[str]) -> Iterator[str]:
    for index, name in enumerate(names):
        earlier = names[:index].count(name)
        yield f"{name} ({earlier + 1})" if earlier else name
