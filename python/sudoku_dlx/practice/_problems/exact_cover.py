"""The problem "exact-cover": Algorithm X."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from random import Random
from reprlib import repr as brief
from typing import Any

from sudoku_dlx._core.values import whole_number
from sudoku_dlx._core.wording import listed, printable
from sudoku_dlx.practice._judge.problem import REPLAY_LINES, watched_seconds
from sudoku_dlx.practice._judge.search import Search
from sudoku_dlx.practice._run.results import Defect
from sudoku_dlx.practice._run.routine_call import Played, RoutineCall

from . import matrices
from .matrices import Matrix
from .matrix_problem import MatrixProblem
from .sudoku import cases

_STARTER = '''\
def exact_cover(items: int, options: list[list[int]]) -> list[int] | None:
    """Return the indexes of options that together hold each item exactly once, or None.

    The items are 0 to items - 1, and an option is a list of them. For 3 items and the options
    [[0, 1], [1, 2], [2]], the answer is [0, 2], in any order.
    """
    raise NotImplementedError
'''
# It takes two of its options, so no answer is right by chance.
_PROBE = Matrix(3, ((0, 1), (1, 2), (2,)))


def _play(function: Any, matrix: Matrix, log: list[Any]) -> None:
    """Log None, the numbers of the options, or how any other answer is written."""
    answer = function(*matrix.fresh())
    numbers = list(map(whole_number, answer)) if isinstance(answer, list | tuple) else [None]
    plain = printable(brief(answer)) if None in numbers else numbers
    log.append(None if answer is None else plain)


class Covering(MatrixProblem[Matrix]):
    key, place_in_course, starter = "exact-cover", 3, (_STARTER, "exact_cover")
    costly_tiers = ("Langford pairs", "pentominoes", "Sudoku")
    example, answers_with_options = matrices.KNUTHS, True
    next_step = (
        "Next, solve problem 37 with it. Make an option of each digit that a cell may hold, "
        "with four items: the cell, and that digit in its row, its column and its box."
    )

    @classmethod
    def find(cls, search: Search) -> "Covering | None":
        """Many a Sudoku solver has an exact_cover of its own, which takes something else."""
        is_asked = search.request.problem is not None
        for function in sorted(search.functions[::-1], key=lambda it: it.name != "exact_cover"):
            is_named, required = function.name == "exact_cover", function.signature.required
            if function.owner or function.is_class or len(required) != 2:
                continue
            problem = cls(search.runner, function, search.request.timeout)
            is_stated = is_named and required == ("items", "options")
            if is_stated or (is_asked and function == search.named):
                return problem
            if is_named or is_asked:
                attempt = problem.attempt(_PROBE, REPLAY_LINES)
                if not attempt.defect and not attempt.was_cut:
                    return problem
                search.tried.append(f"{function.name} found no cover of three items.")
        search.wanted += ["function exact_cover(items, options)"] * is_asked
        return None

    @classmethod
    def assume(cls, search: Search) -> "Covering | None":
        named = [it for it in search.functions if it.label == "exact_cover"]
        if named and search.request.problem and len(named[0].signature.required) == 2:
            return cls(search.runner, named[0], search.request.timeout)
        return None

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

    def job(self, case: Matrix, most_lines: int = 0) -> RoutineCall:
        return RoutineCall(self.function.name, _play, case, most_lines)

    def judge(self, case: Matrix, played: Played) -> Defect | None:
        return _defect(case, played.log[0]) if played.log else None

    def answer_text(self, case: Matrix, played: Played) -> str:
        return "".join(f"It returned {it}." for it in played.log)

    def with_step(self, case: Matrix, defect: Defect) -> Defect:
        job = replace(self.job(case, REPLAY_LINES), is_close=True)
        played = None if defect.step else self.runner.run(job, watched_seconds()).result
        if not played:
            return defect
        if step := played.route.loop_step():
            return replace(defect, step=step, progress="stuck")
        again, route = self.judge(case, played), played.route
        if not again or not route.end:
            return defect
        step = route.step(route.end, again.deed, is_whole_story=True, variables=route.variables)
        return replace(defect, step=step)

    def reference_call(self, case: Matrix) -> Callable[[], object]:
        return case.solve

    def size(self, case: Matrix) -> int:
        return case.size()

    def shrink(self, case: Matrix, still_fails: Callable[[Matrix], bool]) -> None:
        while smaller := next(
            (it for it, _ in case.smaller() if it.options and still_fails(it)), None
        ):
            case = smaller


def _defect(matrix: Matrix, answer: list[int] | str | None) -> Defect | None:
    def wrong(variety: str, deed: str, *items: int) -> Defect:
        cover = matrix.solve()
        return Defect("wrong-answer", variety, deed, got=answer, expected=cover, items=items)

    if answer is None:
        if (cover := matrix.solve()) is None:
            return None
        return wrong("none", f"returned None, but {brief(cover)} is an exact cover.")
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
