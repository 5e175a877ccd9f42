import os
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from boards import (
    CLASHING,
    EMPTY,
    EXAMPLE,
    HARD,
    SOLVED,
    TWO_SOLUTIONS,
    UNSOLVABLE,
    board,
    int_board,
    run_python,
    solves,
)
from sudoku_dlx import (
    BoardError,
    ConflictError,
    Grid,
    MultipleSolutionsError,
    Status,
    UnsolvableError,
    shuffle,
    solve_many,
)

MIXED = [EXAMPLE, TWO_SOLUTIONS, UNSOLVABLE, CLASHING, EXAMPLE[:79]]


def test_each_row_gets_its_status_and_reason():
    batch = solve_many(MIXED, unique=True)
    assert list(batch.status) == list(Status)
    assert np.asarray(batch.status).tolist() == [0, 1, 2, 3, 4]
    errors = [type(None), MultipleSolutionsError, UnsolvableError, ConflictError, BoardError]
    assert [type(batch.error(row)) for row in range(5)] == errors
    assert "found 79 cells, expected 81" in str(batch.error(-1))
    assert repr(batch) == (
        "<Batch of 5: 1 solved, 1 multiple, 1 unsolvable, 1 conflict, 1 malformed>"
    )
    assert solve_many(MIXED).status[1] is Status.SOLVED


def test_views_of_a_batch():
    batch = solve_many(MIXED, unique=True)
    assert batch[0] == Grid(SOLVED)
    assert batch[0].givens == Grid(EXAMPLE)
    assert list(batch)[2:] == batch[2:] == [None] * 3
    assert solves(batch[1].to_line(), TWO_SOLUTIONS)
    assert batch.to_lines() == [SOLVED, batch[1].to_line(), None, None, None]
    array = np.asarray(batch)
    assert (array.shape, array.dtype) == ((5, 9, 9), np.uint8)
    assert array[0].tolist() == int_board(SOLVED)
    assert not array[2:].any()
    with pytest.raises(IndexError):
        batch[5]


@pytest.mark.parametrize("nothing", [[], iter(()), np.zeros((0, 81)), pd.Series([], dtype=str)])
def test_an_empty_batch(nothing):
    batch = solve_many(nothing)
    assert (len(batch), np.asarray(batch).shape, batch.to_lines()) == (0, (0, 9, 9), [])


def test_items_of_any_form():
    good = [board(EXAMPLE), Grid(EXAMPLE), EXAMPLE.encode(), f" {EXAMPLE}\n", int_board(EXAMPLE)]
    bad = [None, float("nan"), 53007, "", object(), "\ud800", [[0] * 4] * 4]
    batch = solve_many(item for item in good + bad)
    assert batch.to_lines() == [SOLVED] * len(good) + [None] * len(bad)
    assert batch.status.count(Status.MALFORMED) == len(bad)
    assert "only 9x9" in str(batch.error(-1))


@pytest.mark.parametrize(
    "column",
    [
        lambda cells: pd.Series(cells, index=range(len(cells), 0, -1)),
        lambda cells: pd.Series(cells, dtype="string"),
        lambda cells: pytest.importorskip("polars").Series(cells),
        pa.array,
        lambda cells: np.array(cells, object),
        lambda cells: np.array([cell or "" for cell in cells]),
    ],
)
def test_columns(column):
    assert solve_many(column([EXAMPLE, None] * 9000)).to_lines() == [SOLVED, None] * 9000


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("kind", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"])
def test_arrays_of_any_type_and_layout(kind, order):
    puzzles = np.array([int_board(EXAMPLE), int_board(CLASHING)], order + kind)
    unaligned = np.frombuffer(b"\0" + puzzles.tobytes(), puzzles.dtype, offset=1)
    for array in (
        puzzles,
        puzzles.reshape(2, 81),
        np.asfortranarray(puzzles),
        np.repeat(puzzles[::-1, ::-1], 2, axis=2)[::-1, ::-1, ::2],
        unaligned.reshape(2, 81),
    ):
        assert solve_many(array).to_lines() == [SOLVED, None]


@pytest.mark.parametrize(
    ("kind", "value"),
    [("u1", 10), ("i1", -1), ("i2", 260), ("i8", 2**32 + 4), ("f8", 4.5), ("f4", np.nan)],
)
def test_a_value_out_of_range_is_never_wrapped(kind, value):
    puzzles = np.array([int_board(EXAMPLE)] * 2, kind)
    puzzles[0, 0, 2] = value
    batch = solve_many(puzzles)
    assert batch.status == [Status.MALFORMED, Status.SOLVED]
    assert f"r1c3 is {value}," in str(batch.error(0)).lower()


def test_tables_and_masks():
    cells = np.reshape(int_board(EXAMPLE), (1, 81))
    masked = np.ma.array(np.where(cells, cells, 7), mask=cells == 0)
    assert solve_many(pd.DataFrame(cells)).to_lines() == solve_many(masked).to_lines() == [SOLVED]
    assert solve_many(cells > 0).status == [Status.MALFORMED]


def test_wrong_calls():
    for one in (EXAMPLE, Grid(EXAMPLE), pd.DataFrame({"puzzle": [EXAMPLE]}), None):
        with pytest.raises(TypeError):
            solve_many(one)
    with pytest.raises(BoardError, match=r"only 9x9.*not \(3, 4, 4\)"):
        solve_many(np.zeros((3, 4, 4)))
    with pytest.raises(ValueError, match="threads must be 1 or more"):
        solve_many([], threads=0)
    with pytest.raises(ZeroDivisionError):
        solve_many((EXAMPLE * (1 // (5000 - n) + 1) for n in range(9000)), threads=2)


def test_any_thread_count_and_many_callers_give_the_same_result():
    puzzles = [shuffle(line, seed=n) for n in range(900) for line in (HARD, EMPTY, TWO_SOLUTIONS)]
    with ThreadPoolExecutor(6) as pool:
        batches = pool.map(lambda n: solve_many(puzzles, threads=n), [1, 2, 3, 8, 10**30, None])
        first, *others = [batch.to_lines() for batch in batches]
    assert all(solves(line, puzzle.to_line()) for line, puzzle in zip(first, puzzles, strict=True))
    assert all(other == first for other in others)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_after_a_threaded_call():
    code = f"""
import os
from sudoku_dlx import solve_many
solve_many([{HARD!r}] * 1000, threads=2)
if os.fork() == 0:
    print(solve_many([{EXAMPLE!r}] * 1000, threads=2).to_lines()[-1])
else:
    os.wait()
"""
    assert run_python(code).strip() == SOLVED


@pytest.mark.parametrize(("has_tqdm", "shown"), [(True, "300/300"), (False, "300 of 300 (100%)")])
def test_progress(has_tqdm, shown, capsys, monkeypatch):
    if not has_tqdm:
        monkeypatch.setitem(sys.modules, "tqdm.auto", None)
    assert len(solve_many([EXAMPLE] * 300, progress=True)) == 300
    assert shown in capsys.readouterr().err
