"""The problem "exact-cover": Algorithm X."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from reprlib import repr as brief
from typing import Any

from sudoku_dlx._core.values import whole_number
from sudoku_dlx._core.wording import listed, printable
from sudoku_dlx.practice._run.results import Defect, WrongStep
from sudoku_dlx.practice._run.scripted_call import ScriptedCall

from . import cases, matrices
from .matrices import Matrix
from .problem import REPLAY_LINES, Attempt, Problem, loop_step, watched_seconds


def _play(function: Any, matrix: Matrix, log: list[Any]) -> None:
    """Log None, the numbers of the options, or how any other answer is written."""
    answer = function(*matrix.fresh())
    numbers = list(map(whole_number, answer)) if isinstance(answer, list | tuple) else [None]
    log.append(
        answer if answer is None else printable(brief(answer)) if None in numbers else numbers
    )


class Covering(Problem[Matrix]):
    key = "exact-cover"

    @staticmethod
    def tiers(seed: int) -> dict[str, list[Matrix]]:
        random = Random(seed)
        loose = (matrices.scattered(random, 5 + at % 8, has_cover=False) for at in range(1000))
        tilings = (matrices.pentominoes(random, 4 + at % 3) for at in range(1000))
        boards = cases.EXAMPLE, *cases.NEEDING_GUESSES[1:]
        return {
            "tiny matrices": list(matrices.tiny()),
            "example": [matrices.KNUTHS],
            "small matrices": [
                matrices.scattered(random, 4 + at % 9, has_cover=True) for at in range(45)
            ],
            "no solution": list(islice(filter(Covering.is_free, loose), 30)),
            "Langford pairs": list(map(matrices.langford, range(3, 9))),
            "pentominoes": [next(tilings), *islice(filter(Matrix.solve, tilings), 3)],
            "Sudoku": list(map(matrices.sudoku, boards)),
        }

    @staticmethod
    def shown(case: Matrix) -> tuple[int, list[list[int]]]:
        return case.fresh()

    @staticmethod
    def is_free(case: Matrix) -> bool:
        return case.solve() is None

    def attempt(self, case: Matrix) -> Attempt[Matrix]:
        outcome = self.runner.run(ScriptedCall(self.entry.name, _play, case), self.timeout)
        played = outcome.result
        defect = outcome.defect or (_defect(case, played.log[0]) if played else None)
        return Attempt(case, defect, outcome.seconds, outcome.printed)

    def with_step(self, case: Matrix, defect: Defect) -> Defect:
        job = ScriptedCall(self.entry.name, _play, case, REPLAY_LINES, is_close=True)
        played = None if defect.step else self.runner.run(job, watched_seconds()).result
        if not played:
            return defect
        if step := loop_step(played.path, played.excerpts):
            return replace(defect, step=step, progress="stuck")
        if defect.kind == "timeout" and (played.was_cut or played.log):
            defect = replace(defect, progress="working")
        again, spot = played.log and _defect(case, played.log[0]), played.path.end
        if not again or not spot:
            return defect
        return replace(
            defect,
            step=WrongStep(
                f"Line {spot[1]} {again.deed}", played.excerpts[spot], is_whole_story=True
            ),
        )

    def time_reference(self, cases: Sequence[Matrix]) -> float:
        start = time.perf_counter()
        for case in cases:
            case.solve()
        return time.perf_counter() - start

    def size(self, case: Matrix) -> int:
        return case.size()

    def shrink(self, case: Matrix, still_fails: Callable[[Matrix], bool]) -> None:
        while smaller := next(
            (it for it, _ in case.smaller() if it.options and still_fails(it)), None
        ):
            case = smaller

    def advice(self) -> str:
        return (
            "Next, solve problem 37 with it. Make an option of each digit that a cell may hold, "
            "with four items: the cell, and that digit in its row, its column and its box."
        )


def _defect(matrix: Matrix, answer: list[int] | str | None) -> Defect | None:
    def wrong(variety: str, deed: str, *items: int) -> Defect:
        return Defect(
            "wrong-answer", variety, deed, got=answer, expected=matrix.solve(), items=items
        )

    if answer is None:
        cover = matrix.solve()
        return (
            None
            if cover is None
            else wrong("none", f"returned None, but {brief(cover)} is an exact cover.")
        )
    if isinstance(answer, str):
        deed = f"returned {answer}, expected a list of the options' indexes, or None."
        return Defect("wrong-type", None, deed)
    returned = f"returned {brief(answer)}, but"
    for option in answer:
        if option not in range(len(matrix.options)):
            return wrong("index", f"{returned} there is no option {option}.")
    holders = [[at for at in answer if item in matrix.options[at]] for item in range(matrix.items)]
    for item, options in enumerate(holders):
        if len(options) > 1:
            twice = f"item {item} is covered twice, by options {listed(map(str, options[:2]))}"
            among = Matrix(matrix.items, tuple(matrix.options[at] for at in answer)).solve()
            part = f" Its part {brief([answer[at] for at in among])} is a cover." if among else ""
            return wrong("twice", f"{returned} {twice}.{part}", item)
    for item, options in enumerate(holders):
        if not options:
            none = " There is no cover, so the answer is None." * (matrix.solve() is None)
            return wrong("missed", f"{returned} item {item} is missed.{none}", item)
    return None
