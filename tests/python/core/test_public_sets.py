import csv

import pytest

from boards import board, line_of, solves
from sudoku_dlx import (
    Status,
    UnsolvableError,
    count_solutions,
    read_puzzles,
    solve_many,
    solve_sudoku,
)

SETS = ["kaggle", "17_clue", "top1465", "hardest", "multiple", "rated"]


def lines_of(data, name):
    words = (data / "puzzles" / f"{name}.txt").read_text().split()
    return [word.replace("0", ".") for word in words if len(word) == 81]


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("name", SETS)
def test_solve_sudoku(data, name, engine):
    for line in lines_of(data, name):
        puzzle = board(line)
        solve_sudoku(puzzle, engine=engine)
        assert solves(line_of(puzzle), line)


@pytest.mark.parametrize("name", SETS)
def test_solve_many(data, name):
    lines = lines_of(data, name)
    batch = solve_many(read_puzzles(data / "puzzles" / f"{name}.txt"), unique=True)
    assert set(batch.status) == {Status.MULTIPLE if name == "multiple" else Status.SOLVED}
    assert all(solves(*pair) for pair in zip(batch.to_lines(), lines, strict=True))


def test_known_counts(data, engine):
    for row in table(data / "puzzles/known_counts.tsv"):
        line, count = row["board"], int(row["solutions"])
        assert count_solutions(line, engine=engine) == count, row["name"]
        assert (solve_many([line], unique=True).status[0] == Status.SOLVED) == (count == 1)
        if count == 0:
            with pytest.raises(UnsolvableError):
                solve_sudoku(board(line), engine=engine)


def test_format_samples(data):
    for row in table(data / "formats/expected.tsv"):
        lines = [grid.to_line() for grid in read_puzzles(data / "formats" / row["file"])]
        found = (len(lines), lines[0], lines[-1])
        assert found == (int(row["puzzles"]), row["first"], row["last"]), row["file"]
