"""What the judge says beyond pass or fail, and the ways that people keep their solutions."""

import gc
import json
import pickle
import sys
import threading
import weakref
from pathlib import Path

import pytest

import attempts
from attempts import AMPLE, PASTED
from boards import (
    CLASHING,
    EMPTY,
    EXAMPLE,
    HARD,
    SOLVED,
    TWO_SOLUTIONS,
    UNSOLVABLE,
    board,
    line_of,
    needs_processes,
    needs_threads,
    solves,
)
from command import run
from sudoku_dlx import BoardError, has_unique_solution, practice, solve
from sudoku_dlx.practice import ladder
from sudoku_dlx.practice._problems.sudoku import cases

pytestmark = pytest.mark.usefixtures("no_edits")
LEARNERS = Path(__file__).parents[1] / "learners"
RUNGS = [
    ladder.backtracking,
    ladder.sets,
    ladder.bit_masks,
    ladder.fewest_candidates,
    ladder.dancing_links,
]


@pytest.mark.parametrize(
    "name", ["notebook.ipynb", "sibling_import.py", "sets_encoding.py", "two_classes.py"]
)
def test_right_files_pass(name):
    report = practice.check(LEARNERS / name, timeout=AMPLE)
    assert (report.failures, report.judged) == ([], ("Solution.isValidSudoku",))
    assert ("left out Solution2" in str(report)) == (name == "two_classes.py")
    assert "problem 37" in report.advice


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("py2_xrange.py", ["Python 2", "write range"]),
        ("py2_division.py", ["Python 2", "//"]),
        ("shared_state.py", ["state between calls"]),
    ],
)
def test_faulty_files_get_their_cause(name, words):
    (failure,) = practice.check(LEARNERS / name, timeout=AMPLE).failures
    assert all(word in failure.cause for word in words)
    assert ("after other calls" in failure.message) == (name == "shared_state.py")


@pytest.mark.parametrize("solver", [LEARNERS / "singles_only.py", attempts.singles_for_ever])
def test_a_loop_that_is_stuck_is_not_called_right(solver):
    report = practice.check(solver, problem=37, timeout=0.4)
    (failure,) = report.failures
    assert str(report).startswith("Stuck in an endless loop")
    assert "never guesses" in failure.cause
    assert "Where the time went" in failure.message
    assert "1 timed out" in format(report, "details")
    assert (report.advice, "400 ms" in str(report)) == (None, False)


@needs_processes
def test_a_file_that_tries_every_board_is_not_called_right():
    report = practice.check(LEARNERS / "tries_everything.py", timeout=0.2)
    assert not report.passed
    assert not str(report).startswith("Right")


@needs_processes
@pytest.mark.usefixtures("brief_probes")
def test_a_file_that_fills_memory_or_hangs_in_one_call_ends_cleanly(tmp_path):
    def message(timeout):
        report = practice.check(tmp_path / "a.py", function="solve", timeout=timeout)
        return report.failures[0].message

    for body, words in [
        ("10**10**10", "one long call, at line 2"),
        ("os._exit(7)", "exit status 7"),
    ]:
        (tmp_path / "a.py").write_text(f"def solve(board):\n    import os; {body}")
        assert words in message(0.5)
    if sys.platform == "linux":
        (tmp_path / "a.py").write_text("def solve(board):\n    bytearray(8 << 30)")
        assert "out of memory" in message(AMPLE)


@needs_threads
@pytest.mark.usefixtures("brief_replays")
def test_runaway_code_gives_its_memory_back():
    class Hoard:
        pass

    hoards = weakref.WeakSet()

    def solver(board):
        hoards.add(hoard := Hoard())
        while hoard:
            pass

    report = practice.check(solver, problem=37, timeout=0.05)
    for thread in threading.enumerate():
        if thread.name == "sudoku-dlx practice":
            thread.join(AMPLE)
    gc.collect()
    assert (report.passed, len(hoards)) == (False, 0)


UNRULY = """
import io, sys, threading
def isValidSudoku(board):
    breakpoint()
    sys.stdout.reconfigure(line_buffering=True)
    io.TextIOWrapper(sys.stdout.buffer, write_through=True).write("\\x1b[2Jbytes ")
    thread = threading.Thread(target=print, args=["thread"])
    thread.start(), thread.join()
    error = ValueError("\\x1b[31mred")
    error.__notes__ = ["a note"]
    raise error
"""


@needs_threads
@pytest.mark.parametrize("in_process", [True, False])
def test_unruly_output(in_process, tmp_path, capfd):
    (path := tmp_path / "a.py").write_text(UNRULY)
    exec(UNRULY, names := {})
    solution = names["isValidSudoku"] if in_process else path
    report = practice.check(solution, function="isValidSudoku", timeout=AMPLE)
    (failure,) = report.failures
    assert failure.printed == "\\x1b[2Jbytes thread\n"
    assert failure.message.startswith("It raised ValueError: \\x1b[31mred")
    assert "a note" in failure.message or sys.version_info < (3, 11)
    assert "\x1b" not in str(report)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("ask", [input, lambda: sys.stdin.readline(), lambda: list(sys.stdin)])
def test_reading_input_in_process(ask):
    (failure,) = practice.check(lambda board: ask(), problem=36).failures
    assert ("input()" in failure.message, "__main__" in failure.cause) == (True, True)


def test_a_missing_package_and_a_print_statement_are_explained(tmp_path):
    for source, words in [
        (
            "import sys; sys.modules['sortedcontainers'] = None; SortedList()",
            "pip install sortedcontainers",
        ),
        ("print 'hello'", "Python 2"),
    ]:
        (tmp_path / "a.py").write_text(source)
        assert words in practice.check(tmp_path / "a.py", timeout=AMPLE).failures[0].cause


def test_a_notebook_with_magics_trials_and_an_earlier_attempt(tmp_path):
    cells = [
        "%matplotlib inline\n!pip install nothing\nimport not_installed",
        "class Solution:\n    def isValidSudoku(self, board): return True",
        "%%time\n" + PASTED,
        "Solution.isValidSudoku?",
        "print(Solution().isValidSudoku(undefined))\nname = input()",
        "from sudoku_dlx import practice\nreport = practice.check(Solution)",
    ]
    notebook = {"cells": [{"cell_type": "code", "source": source} for source in cells]}
    (path := tmp_path / "a.ipynb").write_text(json.dumps(notebook))
    assert "Passed all" in str(report := practice.check(path, timeout=AMPLE))
    assert "left out an earlier Solution" in str(report)
    path.write_text("not JSON")
    assert "not a Jupyter notebook" in practice.check(path).failures[0].message


def test_what_it_gave_stands_beside_what_was_expected():
    alarm = practice.check(attempts.FAULTY["always false"][2], problem=36).failures[0]
    assert (alarm.got, alarm.expected, alarm.cells) == (False, True, ())
    (failure,) = practice.check(attempts.singles_only, problem=37, timeout=AMPLE).failures
    assert failure.expected == solve(failure.board).to_board()
    drawn = "".join(line for line in str(failure).splitlines() if line.startswith("|"))
    assert drawn.count("*") == 2 * line_of(failure.got).count(".") > 0
    assert pickle.loads(pickle.dumps(failure)) == failure


def test_leetcode_would_accept_a_right_validator_that_changes_the_board():
    def wrong_too(board):
        return attempts.sorts_rows(board) or True

    for validator, accepted in [(attempts.sorts_rows, True), (wrong_too, False)]:
        failure = practice.check(validator, problem=36, timeout=AMPLE).failures[0]
        assert (failure.kind, "LeetCode would accept" in failure.message) == (
            "changed-input",
            accepted,
        )


@pytest.mark.parametrize("rung", RUNGS)
def test_each_rung_solves(rung):
    for line in (EXAMPLE, HARD, EMPTY, SOLVED):
        assert rung(cells := board(line)) is None
        assert solves(line_of(cells), line)
    rung(cells := board(UNSOLVABLE))
    assert cells == board(UNSOLVABLE)


def test_advice_goes_by_the_placements_measured():
    for solver, words in [
        (attempts.tightest_first, "like ladder.fewest_candidates. Next, also ask where a digit"),
        (practice.Solution, "top of the ladder"),
    ]:
        report = practice.check(solver, problem=37, timeout=AMPLE)
        assert words in report.advice
        assert "one easy puzzle" in str(report)
    assert "4,208 placements" in practice.check(ladder.sets, problem=37, timeout=0.4).advice


def test_your_own_boards():
    def last_first(cells):
        cells.reverse()
        ladder.fewest_candidates(cells)
        cells.reverse()

    report = practice.check(
        last_first, problem=37, boards=[EMPTY, board(TWO_SOLUTIONS)], timeout=AMPLE
    )
    assert (report.passed, report.tiers[-1].name, report.tiers[-1].cases) == (
        True,
        "your boards",
        2,
    )
    both = practice.check(practice.Solution, boards=[CLASHING, HARD], timeout=AMPLE)
    assert [tier.cases for tier in both.tiers if tier.name == "your boards"] == [2, 1]
    wrong = practice.check(
        attempts.FAULTY["forgets boxes"][2], problem=37, boards=[EMPTY], timeout=AMPLE
    )
    assert wrong.tiers[-1].failed == 1
    for boards, error, message in [
        ([HARD, UNSOLVABLE], ValueError, r"boards\[1\] has no solution"),
        ([HARD[1:]], BoardError, r"boards\[0\]: .*80 cells"),
        (HARD, TypeError, "put a single one in a list"),
    ]:
        with pytest.raises(error, match=message):
            practice.check(ladder.sets, problem=37, boards=boards)


def test_comparing(capsys):
    comparison = practice.compare(attempts.singles_only, attempts.new_rows, timeout=0.05)
    columns = comparison.to_columns()
    assert list(columns) == ["solver", "set", "boards", "solved", "seconds", "placements"]
    rows = {row[:2]: row[2:] for row in zip(*columns.values(), strict=True)}
    assert len(rows) == 8 * 4
    assert rows["singles_only", "hardest known"][:2] == (5, 0)
    assert rows["new_rows", "hardest known"][3] is rows["solve_sudoku (Rust)", "easy"][3] is None
    assert "ladder.dancing_links" in str(comparison)
    assert "log scale" in comparison._repr_html_()
    assert pickle.loads(pickle.dumps(comparison)) == comparison
    assert "160" in capsys.readouterr().err
    sets = cases.comparison_sets(0)
    assert all(has_unique_solution(line) for lines in sets.values() for line in lines)
    assert {line.count(".") for line in sets["17 clues"]} == {64}


def test_the_command(tmp_path):
    (tmp_path / "a.py").write_text(
        "from sudoku_dlx.practice import ladder\ndef solve(board): ladder.dancing_links(board)"
    )
    (tmp_path / "boards.txt").write_text(HARD)
    flags = [
        "--boards",
        tmp_path / "boards.txt",
        "--watch",
        tmp_path / "a.html",
        "--timeout",
        AMPLE,
    ]
    status, lines, _ = run("practice", tmp_path / "a.py", *flags)
    assert (status, lines[-1].startswith("Watched, solved")) == (0, True)
    assert any(line.startswith("37: your boards") for line in lines)
    assert HARD in (tmp_path / "a.html").read_text("utf-8")
    lines = run("practice", tmp_path / "a.py", "--compare", "--timeout", 0.1)[1]
    assert any("ladder.bit_masks" in line for line in lines)
    (tmp_path / "a.py").write_text("def f(board): pass")
    assert "--function" in run("practice", tmp_path / "a.py")[2]
    assert "pass --problem 36" in run("practice", tmp_path / "a.py", "--function", "f")[2]
