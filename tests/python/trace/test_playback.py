"""What the judge hands to the player."""

import pickle
import re
from dataclasses import replace
from pathlib import Path

import pytest

import attempts
from attempts import AMPLE
from pictures import pictures
from sudoku_dlx import Trace, practice
from sudoku_dlx.practice import _comparing as comparing
from sudoku_dlx.practice import ladder
from sudoku_dlx.practice._problems.sudoku import cases

pytestmark = pytest.mark.usefixtures("no_edits")
SLIP = (Path(__file__).parents[1] / "learners/slip_set_not_restored.py").read_text()


def test_a_search_with_no_undo_is_told_so_and_no_more():
    recorded = practice.watch(attempts.never_undoes, timeout=AMPLE)
    assert "never undone" in repr(recorded)
    failure = practice.check(attempts.never_undoes, timeout=AMPLE).failures[0]
    at, *_ = failure._trace._recording.fault
    assert failure._trace.grid_at(at).to_line() == failure._moment[0]


def test_watching_numbers_every_cell_from_0():
    recorded = practice.watch(attempts.never_undoes, timeout=AMPLE)
    assert str(recorded[0]) == "Write 1 in board[0][2]."
    assert not re.search(r"r\dc\d", recorded.to_html())
    assert ">0</text>" in pictures(recorded)[0]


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


def test_compare_ranks_neither_a_wrong_solver_nor_a_lower_bound(monkeypatch):
    def slow_on_the_second(board):
        while board[0][0] == "8":
            pass
        ladder.fewest_candidates(board)

    hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    monkeypatch.setattr(cases, "comparison_sets", lambda seed: {"both": [cases.EXAMPLE, hard]})
    monkeypatch.setattr(comparing, "_LADDER", ())
    comparison = practice.compare(attempts.never_undoes, slow_on_the_second, timeout=1)
    assert comparison.to_columns()["placements"] == [None] * 3
    assert pickle.loads(pickle.dumps(comparison)) == comparison
    wrong, bound, whole = comparison._repr_html_().split("<tr>")[2:]
    assert (">wrong<" in wrong, "<div" in wrong, "wrong" in str(comparison)) == (True, False, True)
    assert ("&gt; " in bound, "<div" in bound, '<div style="width' in bound) == (True, True, False)
    assert '<div style="width' in whole
