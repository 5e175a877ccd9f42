"""The work that each engine does on a puzzle, which is the same on every machine."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from harness import print_table, puzzle_set
from pair import SETS
from sudoku_dlx import _native


def means(efforts: Iterable[Sequence[int]]) -> list[str]:
    return [f"{fmean(column):.1f}" for column in zip(*efforts, strict=True)]


def rows() -> Iterator[Sequence[object]]:
    for name, count in ({"kaggle": 2559} | SETS).items():
        puzzles = puzzle_set(name, count)
        nodes = [_native.effort(puzzle, "dlx")[2] for puzzle in puzzles]
        auto = means(_native.effort(puzzle, "auto")[:2] for puzzle in puzzles)
        batch = means(_native.batch_effort(puzzle, False) for puzzle in puzzles)
        yield name, f"{nodes.count(0) / len(nodes):.0%}", f"{fmean(nodes):.1f}", *auto, *batch


def main() -> None:
    header = ("Set", "Nothing to link", "Dancing links: nodes")
    vectors = ('`"auto"`: sweeps', "guesses", "`solve_many`: sweeps", "guesses")
    print_table("Means for a puzzle", (*header, *vectors), rows())
