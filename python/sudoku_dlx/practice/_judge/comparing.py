"""Running solvers beside the ladder."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from sudoku_dlx._batch.columns import Columns
from sudoku_dlx._core.pickling import CheckedFields
from sudoku_dlx._core.progress import progress_bar
from sudoku_dlx._native import solve_sudoku
from sudoku_dlx.practice import ladder
from sudoku_dlx.practice._report.charts import comparison_html, comparison_text
from sudoku_dlx.practice._run.runner import Runner
from sudoku_dlx.practice._run.running import check_timeout, running

from . import cases

_LADDER = (
    ladder.backtracking,
    ladder.sets,
    ladder.bit_masks,
    ladder.fewest_candidates,
    ladder.dancing_links,
)
# A solver gives up on a set after this many time-outs.
_MOST_TIMEOUTS = 2
# Watching slows a solver down by up to this much.
_WATCHING_COST = 10
_NAMES = ("solver", "set", "boards", "solved", "seconds", "placements")


@dataclass(frozen=True, repr=False)
class Comparison(CheckedFields):
    """How each solver did on each set. It prints as a table, and draws a chart in a notebook."""

    _rows: tuple[tuple[str, str, int, int, float, int | None], ...]

    def to_columns(self) -> Columns:
        """Return solver, set, boards, solved, seconds and placements, with a row for each pair.

        `seconds` is the mean for a board, where a time-out counts as its limit. `placements` is the
        mean over the boards solved, or None if none was, or the solver's search cannot be seen.
        """
        return Columns({name: [row[at] for row in self._rows] for at, name in enumerate(_NAMES)})

    def __repr__(self) -> str:
        return comparison_text(self._rows)

    def _repr_html_(self) -> str:
        return comparison_html(self._rows)


def compare(*solutions: object, seed: int = 0, timeout: float = 2.0) -> Comparison:
    """Run solvers beside the ladder and the Rust solver, on sets from easy to the hardest known.

    Each solution is anything that check takes. `seed` picks the boards, and `timeout` is the
    seconds allowed for each. It takes about half a minute, and shows its progress.
    """
    check_timeout(timeout)
    sets, rows = cases.comparison_sets(seed), []
    names: list[str] = []
    solvers = [*solutions, *_LADDER, solve_sudoku]
    with progress_bar(len(solvers) * sum(map(len, sets.values()))) as report:
        done = 0
        for solver in solvers:
            for name, lines in sets.items():
                with running(solver, 37) as runner:
                    loaded = runner.load(timeout)
                    if loaded.fault:
                        raise ValueError(f"{solver}: {loaded.fault.message}")
                    rows.append((name, len(lines), *_measure(runner, lines, timeout)))
                done += len(lines)
                report(done)
            own = len(names) < len(solutions)
            names.append(
                loaded.judged[37]
                if own
                else "solve_sudoku (Rust)"
                if solver is solve_sudoku
                else f"ladder.{loaded.judged[37]}"
            )
    labels = (name for name in _distinct(names) for _ in sets)
    return Comparison(tuple((label, *row) for label, row in zip(labels, rows, strict=True)))


def _measure(runner: Runner, lines: list[str], timeout: float) -> tuple[int, float, int | None]:
    """The boards solved, the mean seconds and the mean placements."""
    seconds, watched, timeouts = [], [], 0
    for line in lines:
        attempt = runner.attempt(37, line, timeout)
        seconds.append(attempt.seconds)
        if not attempt.fault:
            watched.append(runner.watch(line, 0, _WATCHING_COST * timeout))
        elif attempt.fault.is_runaway and (timeouts := timeouts + 1) == _MOST_TIMEOUTS:
            break
    is_seen = watched and not any(it.wrote_only_at_end or it.attempt.fault for it in watched)
    return (
        len(watched),
        fmean(seconds),
        round(fmean(it.placements for it in watched)) if is_seen else None,
    )


def _distinct(names: list[str]) -> Iterator[str]:
    for index, name in enumerate(names):
        earlier = names[:index].count(name)
        yield f"{name} ({earlier + 1})" if earlier else name
