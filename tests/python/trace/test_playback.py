"""What the judge hands to the player."""

import inspect
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import attempts
from attempts import AMPLE
from sudoku_dlx import Trace, practice
from sudoku_dlx.practice import _comparing as comparing
from sudoku_dlx.practice import ladder
from sudoku_dlx.practice._problems.sudoku import cases

SLIP = (Path(__file__).parents[1] / "learners/slip_set_not_restored.py").read_text()
ROW, BOX = "rows[r].remove(digit)", "boxes[b].remove(digit)"
COLUMN = "cols[c].remove(digit)"
SETS = SLIP.replace(ROW, f"{ROW}; {COLUMN}")
FINDS_BLANKS = SETS.replace(
    "if k == len(blanks):",
    "if not (blanks := [(r, c) for r in range(9) for c in range(9) if board[r][c] == '.']):",
).replace("blanks[k]", "blanks[0]")
HALF_UNDOS = {
    "a row": (SETS.replace(ROW, "pass"), "half undone"),
    "a column": (SLIP, "half undone"),
    "a box": (SETS.replace(BOX, "pass"), "half undone"),
    "every set": (SLIP.replace(ROW, "pass").replace(BOX, "pass"), "half undone"),
    "another box": (SETS.replace(BOX, "boxes[r // 3 + c // 3].discard(digit)"), "half undone"),
    "masks": (
        "pass".join(
            inspect.getsource(ladder.fewest_candidates).rsplit("flip(row, col, box, bit)", 1)
        ),
        "half undone",
    ),
    "the board": (FINDS_BLANKS.replace('board[r][c] = "."', "pass"), "never undone"),
}


@pytest.mark.parametrize("forgotten", HALF_UNDOS)
def test_each_half_undo_gets_its_cause(forgotten, tmp_path):
    source, cause = HALF_UNDOS[forgotten]
    (path := tmp_path / "a.py").write_text(source)
    failure = practice.check(path, up_to="half filled", timeout=AMPLE).failures[0]
    assert cause in failure.cause
    assert cause in repr(practice.watch(path, failure.board, timeout=AMPLE))
    at, *_ = failure._trace._recording.fault
    assert failure._trace.grid_at(at).to_line() == failure._moment[0]


@pytest.mark.parametrize(
    "solver", [ladder.fewest_candidates, ladder.dancing_links, attempts.singles_only]
)
def test_a_solver_that_needs_no_guess_is_not_said_to_copy(solver):
    recorded = practice.watch(solver, timeout=AMPLE)
    assert repr(recorded) == "<Trace, solved: 51 placements, 0 backtracks>"


def test_lines_of_two_files_are_kept_apart(tmp_path):
    (tmp_path / "pen.py").write_text("def write(board):\n    board[0][2] = '4'\n")
    (path := tmp_path / "a.py").write_text(
        "def solveSudoku(board):\n    board[0][3] = '6'\n    import pen\n    pen.write(board)\n"
    )
    recording = practice.watch(path, timeout=AMPLE, shape="leetcode")._recording
    assert [recording.code[row] for row in recording.code_rows] == [
        (2, "    board[0][3] = '6'"),
        (2, "    board[0][2] = '4'"),
    ]


@pytest.mark.parametrize(
    "damage",
    [
        {"code": ()},
        {"code": [("1", "pass")]},
        {"code_rows": [0]},
        {"fault": (10**6, "", None, ())},
        {"fault": (0, "", 10**6, ())},
        {"fault": (0, "", None, [(9, 0)])},
    ],
    ids=str,
)
def test_damaged_code_or_step_is_refused(damage):
    recorded = practice.watch(ladder.fewest_candidates, timeout=AMPLE)
    assert pickle.loads(pickle.dumps(recorded)) == recorded
    with pytest.raises(ValueError, match="damaged"):
        pickle.loads(pickle.dumps(Trace(recorded._recording._replace(**damage))))


def test_many_long_players_keep_a_report_under_a_megabyte(tmp_path):
    (path := tmp_path / "a.py").write_text(SLIP)
    (failure,) = practice.check(path, up_to="example", timeout=AMPLE).failures
    recording = failure._trace._recording
    longer = {name: getattr(recording, name) * 20_000 for name in ("moves", "lines", "code_rows")}
    failure = replace(failure, _trace=Trace(recording._replace(**longer)))
    different = [replace(failure, line=line) for line in range(1, 9)]
    html = practice.Report(different, [])._repr_html_()
    assert (html.count("Open it in the player"), len(html.encode()) < 1_000_000) == (8, True)


def test_compare_counts_unsolved_boards_too(monkeypatch):
    def gives_up(board):
        """Solves the example, and on any other board writes 1,000 digits in vain."""
        attempts.singles_only(board)
        for row in (row for row in board if "." in row):
            col = row.index(".")
            for digit in "12" * 500 + ".":
                row[col] = digit
            return

    hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    monkeypatch.setattr(cases, "comparison_sets", lambda seed: {"both": [cases.EXAMPLE, hard]})
    monkeypatch.setattr(comparing, "_LADDER", ())
    comparison = practice.compare(gives_up, timeout=AMPLE)
    assert comparison.to_columns()["placements"] == [round((51 + 1000) / 2), None]
    assert "> 526" in str(comparison)
