from itertools import islice

import pytest

from boards import CLASHING, EMPTY, EXAMPLE, SOLVED, TWO_SOLUTIONS, UNSOLVABLE, run_python, solves
from sudoku_dlx import (
    ConflictError,
    UnsolvableError,
    conflicts,
    count_solutions,
    has_unique_solution,
    solutions,
    solve,
)


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [(EXAMPLE, 1), (SOLVED, 1), (TWO_SOLUTIONS, 2), (CLASHING, 0), (UNSOLVABLE, 0)],
)
def test_counting(puzzle, count, engine):
    found = [grid.to_line() for grid in solutions(puzzle, engine=engine)]
    assert len(set(found)) == len(found) == count_solutions(puzzle, engine=engine) == count
    assert all(solves(solution, puzzle) for solution in found)
    assert has_unique_solution(puzzle) is (count == 1)


def test_solve_raises_when_there_is_no_solution(engine):
    with pytest.raises(ConflictError, match="r1c1 and r4c1"):
        solve(CLASHING, engine=engine)
    with pytest.raises(UnsolvableError, match="no solution"):
        solve(UNSOLVABLE, engine=engine)


def test_solutions_are_lazy_and_start_with_solves_answer(engine):
    first = list(islice(solutions(EMPTY, engine=engine), 100))
    assert len(set(first)) == 100
    assert first[0] == solve(EMPTY, engine=engine)


def test_limits_and_timeouts(engine):
    assert count_solutions(EMPTY, limit=50_000, engine=engine) == 50_000
    assert count_solutions(EMPTY, limit=0, engine=engine) == 0
    assert count_solutions(TWO_SOLUTIONS, limit=10**30, timeout=float("inf"), engine=engine) == 2
    with pytest.raises(TimeoutError):
        count_solutions(EMPTY, timeout=0.02, engine=engine)
    for wrong in ({"limit": -1}, {"timeout": -1}, {"timeout": float("nan")}):
        with pytest.raises(ValueError, match="or more"):
            count_solutions(EXAMPLE, **wrong)
    with pytest.raises(TypeError, match="limit must be an integer"):
        count_solutions(EXAMPLE, limit=2.5)


def test_conflicts():
    assert conflicts(EXAMPLE) == []
    (conflict,) = conflicts("." * 72 + "7...7...7")
    assert (conflict.digit, conflict.unit, conflict.index) == (7, "row", 8)
    assert conflict.cells == ((8, 0), (8, 4), (8, 8))
    assert str(conflict) == "7 repeats in row 9, at r9c1 and r9c5 and r9c9"


def test_each_engine_picks_the_same_solution_on_every_machine():
    code = """
from sudoku_dlx import *
for grid in solve("." * 81, engine="dlx"), solve("." * 81), solve_many(["." * 81])[0]:
    print(grid.to_line())
"""
    assert run_python(code).split() == [
        "123456879879123456456879123312745968968312745745968312231584697697231584584697231",
        "143586279279143685586279143412967538835412967967835412321698754754321896698754321",
        "123456789465798231789132465231579846574863912896214357312647598647985123958321674",
    ]
