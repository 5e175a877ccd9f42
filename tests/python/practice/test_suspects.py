"""The line to change: edits that are tried, the test behind a step, and a learner's rings."""

import functools
import json
import os
import pickle
import subprocess
import threading
from html import escape
from pathlib import Path

import pytest

import attempts
from attempts import AMPLE
from command import run
from pictures import pictures
from slips import Slip
from sudoku_dlx import practice
from sudoku_dlx.practice._run.fence import sealed
from sudoku_dlx.practice._run.snapshot import Snapshot
from sudoku_dlx.practice._run.tracer import Enough, Tracer

LEARNERS = Path(__file__).parents[1] / "learners"
SHORT_ROW = Slip("scanning", 10, "for x in range(1, 9):")


@pytest.fixture(autouse=True)
def only_the_work_ends_a_search(monkeypatch):
    monkeypatch.setattr("sudoku_dlx.practice._judge.suspects.watched_seconds", lambda: 3 * AMPLE)


def checked(source, folder, name="a.py", **options):
    (path := folder / name).write_text(source)
    return practice.check(path, timeout=AMPLE, **options)


def mended(source, fix):
    """The source with a fix made as a learner would make it, by its numbers and signs."""
    lines, at, start = [[it] for it in source.split("\n")], 0, len(str(source.count("\n") + 1)) + 4
    for row in fix.split("\n"):
        at = int(row[1:start].strip() or at + 1) - 1
        lines[at] = {"-": [], " ": lines[at], "+": [*lines[at], row[start:]]}[row[0]]
    return "\n".join(it for line in lines for it in line)


@pytest.mark.parametrize(
    "slip",
    [
        Slip("scanning", 22, ">return True"),
        Slip("with_sets", 28, ""),
        Slip("with_masks", 8, "rows[r] = bit"),
        Slip("fewest_first", 1, "DIGITS = set(range(1, 9))"),
        Slip("fewest_first", 7, "top, left = r // 3, c // 3"),
        Slip("iterative", 20, "if board[y][x] >= 9:"),
        Slip("validator", 10, "break"),
        Slip("node_links", 30, "node.up.down = node.up"),
        Slip("algorithm_x", 16, ""),
    ],
    ids=lambda it: f"{it.name}-{it.line}",
)
@pytest.mark.usefixtures("no_advice")
def test_the_first_suspect_is_the_slip_and_its_fix_works(slip, tmp_path):
    report = slip.check(tmp_path, timeout=AMPLE)
    failure, text, html = report.failures[0], str(report), report._repr_html_()
    assert slip.is_at(failure.suspects[0])
    assert (tmp_path / "a.py").read_text() == slip.source()
    assert f"Look first at line {failure.suspects[0]}," in text
    assert len(text.splitlines()) <= 32
    assert failure.fix not in format(report, "details")
    assert failure.fix in format(report, "fix")
    assert ("use --fix" in text, "use --fix" in format(report, "fix")) == (True, False)
    assert escape(failure.fix) in html.partition("<details")[2]
    assert pickle.loads(pickle.dumps(report)) == report
    last = [tier.name for tier in report.tiers if tier.cases][-1]
    assert checked(mended(slip.source(), failure.fix), tmp_path, up_to=last).passed


def test_two_faults_get_suspects_and_no_fix_and_the_same_each_time(tmp_path):
    source = SHORT_ROW.source().replace("range(1, 10)", "range(1, 9)")
    first, again = (checked(source, tmp_path) for _ in range(2))
    assert (first.failures[0].suspects[0], first.failures[0].fix) == (30, None)
    assert first.failures == again.failures
    assert "No small edit" in format(first, "fix")


def test_the_test_that_took_a_clash_is_shown_with_what_it_read():
    report = practice.check(LEARNERS / "wrong_function_shown.py", timeout=AMPLE)
    failure = report.failures[0]
    (row, col), (rival, _) = failure._moment[1]
    digit, read = failure.variables["d"], set(failure._evidence[2])
    assert (failure.variables["y"], failure.variables["x"]) == (str(row), str(col))
    top, left = row - row % 3, col - col % 3
    box = {(top + k // 3, left + k % 3) for k in range(9)}
    assert read == ({(row, k) for k in range(9)} | box | {(8, col)}) - {(row, col)}
    said = f"lines 3, 5 and 7 read {len(read)} of its 20 peers, but never board[{rival}][{col}]"
    assert f"{said}, which holds a {digit}." in str(report)
    assert 'class="shaded"' in pictures(report)[0]
    assert f"board[{row}][{col}]" in pictures(report)[0].partition("faults at")[2].split('"')[0]


@pytest.mark.usefixtures("no_edits")
@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (Slip("scanning", 16, "row0 = row // 3"), "and is no peer."),
        (Slip("iterative", 3, "for k in range(8):"), "of its 20 peers, but never board["),
        (Slip("fewest_first", 8, "for line in board[top : top + 2]:"), "lines 5, 6 and 9 read"),
        (Slip("validator", 7, "for c in range(r, 9):"), "no line read board["),
        (Slip("scanning", 30, "for num in range(1, 9):"), None),
        (Slip("with_sets", 22, ""), None),
    ],
    ids=str,
)
def test_only_what_was_seen_is_said(slip, words, tmp_path):
    """A digit that is never tried has no test, and code that keeps sets reads no cells."""
    failure = slip.check(tmp_path, timeout=AMPLE).failures[0]
    assert words in str(failure) if words else " read " not in str(failure)
    assert failure.variables


@pytest.mark.usefixtures("no_edits")
def test_a_hidden_cell_is_not_taken_back_and_recursion_is_blamed_on_its_call(tmp_path):
    source = (LEARNERS / "masked_cell.py").read_text().replace("k / 3", "k // 3")
    failure = checked(source.replace("line[x]", "line[y]"), tmp_path).failures[0]
    assert failure.step.startswith("Line 7 returned False for the ")
    endless = (
        Slip("with_masks", 27, "if dfs(pos) or 1:").source().replace("while pos <", "while 0 >")
    )
    failure = checked(endless.replace("free -=", "0 -").replace("^=", "&"), tmp_path).failures[0]
    assert ("RecursionError" in failure.step, failure.line) == (True, 27)


@pytest.mark.usefixtures("no_edits")
def test_a_printed_minus_one_is_no_digit_that_the_code_wrote(tmp_path):
    report = Slip("global_grid", 31, "grid[x][y] = n").check(tmp_path, timeout=AMPLE)
    assert (report.shape, report.failures[0].line) == ("zeros", 31)


def test_the_callers_code_and_data_are_as_they_were():
    digits, rules = list("12345678"), {"blank": ["."]}

    def solve(board):
        for r, c in attempts.CELLS:
            if board[r][c] in rules["blank"]:
                left = attempts.options(board, r, c)
                spare = list(digits)
                while spare:
                    board[r][c] = spare.pop()
                    if board[r][c] in left and solve(board):
                        return True
                board[r][c] = "."
                return False
        return True

    code, cells = solve.__code__, attempts.CELLS.copy()
    assert practice.check(solve, up_to="one blank", timeout=AMPLE).failures[0].suspects
    assert (solve.__code__, digits, rules) == (code, list("12345678"), {"blank": ["."]})
    assert cells == attempts.CELLS


def has_no_repeats(board, rows):
    cells = [(r, c, it) for r in rows for c, it in enumerate(board[r]) if it != "."]
    keys = [it for r, c, d in cells for it in ((r, d), (d, c), (r // 3, c // 3, d))]
    return len(keys) == len(set(keys))


def test_an_edit_changes_none_of_the_callers_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").write_text("mine")

    def validate(board):
        Path("notes").read_text()
        Path("log").write_text("called")
        return has_no_repeats(board, [0, 1, 2])

    assert practice.check(validate, problem=36, timeout=AMPLE).failures[0].suspects
    assert {it.name: it.read_text() for it in Path().iterdir()} == {
        "notes": "mine",
        "log": "called",
    }


def test_sealed_code_only_reads_files_by_name(tmp_path):
    (path := tmp_path / "notes").write_text("mine")
    with path.open() as file, sealed():
        for deed in (path.unlink, lambda: os.fdopen(file.fileno()), lambda: os.chdir(tmp_path)):
            with pytest.raises(PermissionError, match="edited code"):
                deed()
        assert path.read_text() == file.read()
    path.unlink()


def test_a_cache_neither_hides_an_edit_nor_keeps_its_answers():
    @functools.cache
    def rows():
        return range(8)

    def validate(board):
        return has_no_repeats(board, rows())

    assert "range(9)" in practice.check(validate, problem=36, timeout=AMPLE).failures[0].fix
    assert rows() == range(8)


def test_each_kind_of_data_is_put_back():
    class Node:
        __slots__ = ("left", "right")

        def change(self, *, memo=[1]):  # noqa: B006
            self.left, self.right, Node.count, Node.change.calls = 2, 3, 4, 5
            memo[0], used[0], rows[0] = True, 6, [7]

    node, used, row = Node(), bytearray(1), [7]
    node.left, rows = 1, [row]
    snapshot = Snapshot([Node.change], [node.change])
    node.change()
    snapshot.restore()
    assert (node.left, hasattr(node, "right"), hasattr(Node, "count")) == (1, False, False)
    assert (repr(Node.change.__kwdefaults__), vars(Node.change)) == ("{'memo': [1]}", {})
    assert (used, rows[0] is row) == (bytearray(1), True)


def test_code_with_too_much_data_to_put_back_is_not_edited():
    table = [[at] for at in range(60_000)]

    def validate(board):
        table[0][0] = 0
        return has_no_repeats(board, range(8))

    failure = practice.check(validate, problem=36, timeout=AMPLE).failures[0]
    assert (failure.fix, bool(failure.suspects)) == (None, True)


def test_an_edit_that_loops_behind_a_bare_except_is_ended(tmp_path):
    source = Slip("iterative", 20, "if board[y][x] >= 9:").source()
    head, loop = source.removesuffix("    return index == len(empties)\n").split("empties):\n")
    body = "".join(f"    {line}\n" for line in loop.splitlines())
    source = f"{head}empties):\n        try:\n{body}        except:\n            pass\n"
    assert checked(source, tmp_path).failures[0].suspects[0] == 21


def test_an_edit_that_doubles_a_value_is_ended_before_it_fills_the_memory():
    sizes = []

    def doubles(text):
        sizes.append(len(text))
        return len(text) < 1 << 28 and doubles(text + text)

    with pytest.raises(Enough), Tracer(5000, is_wary=True).tracing():
        doubles("x")
    # The megabyte may be noticed before its size is noted.
    assert 1 << 19 <= max(sizes) < 1 << 28


def test_a_script_and_a_notebook_and_no_threads(tmp_path, monkeypatch):
    script = "grid = [[int(it) for it in input().split()] for _ in range(9)]\nsolve(grid)\n"
    source = f"{SHORT_ROW.source()}{script}for row in grid:\n    print(*row)\n"
    failure = checked(source, tmp_path, shape="stdin").failures[0]
    assert (failure.suspects[0], bool(failure.fix)) == (10, True)

    def refuse(*_, **__):
        raise (OSError if len(_) > 1 or __ else RuntimeError)("not here")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    parts = SHORT_ROW.source().split("\n\n\n")
    cells = [{"cell_type": "code", "source": f"%time 1\n{it}"} for it in parts]
    report = checked(json.dumps({"cells": cells}), tmp_path, "a.ipynb", up_to="near misses")
    assert report.failures[0].step.startswith("Line 9 of cell 3 wrote")
    assert "lines 4, 7 and 13 of cell 2 read 19 of" in str(report)
    assert "Look first at line 3 of cell 2, where a small edit" in str(report)


@pytest.mark.usefixtures("no_edits")
@pytest.mark.parametrize("has_objects", [True, False])
def test_rings_show_the_pointer_that_was_not_put_back(has_objects, tmp_path):
    ladder = Path(practice.ladder.__file__).read_text()
    arrays = ladder[ladder.index("class Links") : ladder.index("def exact_cover")]
    arrays = arrays.replace("down[up[node]] = up[down[node]] = node", "up[down[node]] = node")
    report = checked(Slip("node_links", 43, "").source() if has_objects else arrays, tmp_path)
    assert "did not put back the pointer down of node 1: it was 3, and is 1." in str(report)
    _, before, after = pictures(report)
    assert ("Before cover(0)" in before, "After uncover(0)" in after) == (True, True)
    assert before.count('class="fault"') == after.count('class="fault"') == 1
    assert pickle.loads(pickle.dumps(report)) == report


def test_the_command_shows_the_edit_only_when_asked_and_grading_only_in_feedback(tmp_path):
    (tmp_path / "class").mkdir()
    (path := tmp_path / "class/a.py").write_text(SHORT_ROW.source())
    flags = "--up-to", "near misses", "--timeout", AMPLE
    assert any(line.startswith("- 10") for line in run("practice", path, "--fix", *flags)[1])
    run("practice", path.parent, "--feedback", tmp_path / "pages", *flags)
    assert "Show the edit" in (tmp_path / "pages/a.html").read_text("utf-8")


def test_grading_alone_tries_no_edits(monkeypatch, tmp_path):
    monkeypatch.delattr("sudoku_dlx.practice._judge.explaining.suspect")
    (tmp_path / "a.py").write_text(SHORT_ROW.source())
    assert 0 < practice.grade(tmp_path, up_to="near misses", timeout=AMPLE)["score"][0] < 1


@pytest.mark.usefixtures("no_edits")
def test_a_failure_stored_without_the_new_members_opens_with_them_empty():
    failure = practice.check(LEARNERS / "py2_xrange.py", timeout=AMPLE).failures[0]
    for name in ("suspects", "fix", "variables", "_suspects", "_evidence", "_rings"):
        del vars(failure)[name]
    old = pickle.loads(pickle.dumps(failure))
    assert (old.suspects, old.fix, old.variables, old.step in str(old)) == ((), None, {}, True)
