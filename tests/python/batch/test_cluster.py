"""A real Dask cluster of two processes, on the loopback address."""

import pytest

from boards import CLASHING
from queens import queens
from sudoku_dlx import ConflictError, generate_many, solve, solve_many
from sudoku_dlx.exact_cover import ExactCover


def test_solve_many_over_partitions(client):
    puzzles = [*generate_many(999, seed=1), CLASHING]
    partitions = [puzzles[start : start + 250] for start in range(0, 1000, 250)]
    batches = client.gather(client.map(solve_many, partitions, threads=1))
    assert [grid for batch in batches for grid in batch] == [*map(solve, puzzles[:-1]), None]
    assert isinstance(batches[-1].error(-1), ConflictError)


def test_an_exact_cover_in_parts(client):
    options, diagonals = queens(10)
    parts = ExactCover(options, secondary=diagonals).split(8)
    counts = client.gather(client.map(ExactCover.count, parts, threads=1))
    assert (len(counts), sum(counts)) == (8, 724)


def test_an_error_comes_back_whole(client):
    with pytest.raises(ConflictError) as raised:
        client.submit(solve, CLASHING).result()
    assert raised.value.conflicts[0].digit == 8
