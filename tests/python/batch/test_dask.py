"""The column jobs on a Dask data frame, over two processes on the loopback address."""

import pandas as pd
import pytest

from boards import CLASHING, EXAMPLE, TWO_SOLUTIONS
from sudoku_dlx import canonical_many, generate_many, grade_many, rate_many, shuffle, solve_many

dd = pytest.importorskip("dask.dataframe")
pytestmark = pytest.mark.usefixtures("client")

TYPES = {
    "solution": "string",
    "score": "float64",
    "difficulty": "string",
    "technique": "string",
    "status": "string",
    "canonical": "string",
    "verdict": "string",
    "accuracy": "float64",
}


def analyse(part: pd.DataFrame) -> pd.DataFrame:
    columns = {
        **solve_many(part.puzzle, threads=1).to_columns(),
        **rate_many(part.puzzle, threads=1),
        **canonical_many(part.puzzle, threads=1),
        **grade_many(part.puzzle, part.answer, threads=1),
    }
    return part.assign(**columns).astype(TYPES)


@pytest.fixture(scope="module")
def frame() -> pd.DataFrame:
    """Four partitions' worth: two of puzzles, one of disguises, and one with no rating at all."""
    grids = generate_many(40, seed=1)
    grids += [shuffle(grid, seed=2) for grid in grids[:20]]
    puzzles = [grid.to_line() for grid in grids] + [CLASHING, TWO_SOLUTIONS, EXAMPLE[:79], None] * 5
    answers = [line and f"The answer is {line}." for line in solve_many(puzzles).to_lines()]
    return pd.DataFrame({"puzzle": puzzles, "answer": answers}, dtype="string")


def test_partitions_give_what_one_frame_gives(frame):
    result = dd.from_pandas(frame, npartitions=4).map_partitions(analyse, meta=analyse(frame[:0]))
    computed = result.compute()
    pd.testing.assert_frame_equal(computed, analyse(frame))
    assert list(computed.verdict[:60]) == ["correct"] * 60
    assert list(computed.status[60:64]) == ["conflict", "multiple", "malformed", "malformed"]


def test_disguises_are_dropped_across_partitions(frame, tmp_path):
    result = dd.from_pandas(frame, npartitions=4).map_partitions(analyse, meta=analyse(frame[:0]))
    result[result.status == "solved"].drop_duplicates("canonical").to_parquet(tmp_path)
    assert sorted(pd.read_parquet(tmp_path).canonical) == sorted(analyse(frame[:40]).canonical)
