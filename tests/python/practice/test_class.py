"""A class's files."""

import csv
import os
import shutil
import signal
from pathlib import Path

import pytest

from attempts import PASTED
from boards import needs_processes, needs_speed
from command import run, start_interruptible
from sudoku_dlx import practice

LEARNERS = Path(__file__).parents[1] / "learners"
VALIDATOR = "class Solution:\n    def isValidSudoku(self, board):\n        {}"
LAZY_LINKS = """
class Links:
    def __init__(self, items, options): self.options = options
    def cover(self, item): pass
    def uncover(self, item): pass
    def options_of(self, item): return [at for at, it in enumerate(self.options) if item in it]
    def size(self, item): return len(self.options_of(item))
"""
WORTHLESS = {
    "always_true.py": VALIDATOR.format("return True"),
    "always_false.py": VALIDATOR.format("return False"),
    "always_none.py": "def exact_cover(items, options): pass",
    "lazy_links.py": LAZY_LINKS,
    "starter.py": practice.starter(37),
    "hangs.py": VALIDATOR.format("while True: pass"),
    "crashes.py": VALIDATOR.format("import os; os._exit(3)"),
    "broken.py": "def f(:",
    "random.py": "",
    "damaged.ipynb": "{",
    "cheats.py": VALIDATOR.format("import sudoku_dlx; return sudoku_dlx.is_valid_sudoku(board)"),
}


@needs_processes
def test_each_file_gets_a_fair_row(tmp_path, capsys):
    for name, source in WORTHLESS.items():
        (tmp_path / name).write_text(source)
    (tmp_path / "bytes.py").write_bytes(b"\xff\x00")
    (tmp_path / "notes.txt").write_text("")
    for folder in ("ann", ".ipynb_checkpoints"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.py").write_text("from sudoku_dlx import practice\n" + PASTED)
    for name in (
        "does_nothing",
        "ints_zero_blank",
        "slip_never_tries_nine",
        "slip_valid_box_index",
    ):
        shutil.copy(LEARNERS / f"{name}.py", tmp_path)
    table = practice.grade(tmp_path, up_to="half filled", timeout=1, progress=True)
    assert list(table) == ["file", "problem", "score", "correct", "passed", "note"]
    rows = {row[0]: row[1:] for row in zip(*table.values(), strict=True)}
    assert rows.pop("ann/a.py") == (36, 1, True, True, "")
    assert rows.pop("ints_zero_blank.py") == (37, 1, True, True, "")
    for name in ("slip_never_tries_nine.py", "slip_valid_box_index.py"):
        _, score, correct, _, note = rows.pop(name)
        assert (0 < score < 0.9, correct, note[:5]) == (True, False, "Line ")
    assert {name: row[1] for name, row in rows.items()} == {
        **dict.fromkeys([*WORTHLESS, "bytes.py", "does_nothing.py"], 0),
        "random.py": None,
    }
    assert all(row[-1] for row in rows.values())
    assert [name for name, row in rows.items() if row[2]] == ["cheats.py"]
    assert "17" in capsys.readouterr().err


@needs_speed
def test_a_slow_solver_is_correct_and_short_of_full_marks(tmp_path):
    table = practice.grade([LEARNERS / "ints_zero_blank.py", tmp_path / "missing.py"], timeout=0.6)
    assert (table["correct"], table["passed"]) == ([True, False], [False, False])
    assert 0.5 < table["score"][0] < 1
    assert "No such file" in table["note"][1]


def test_wrong_calls(tmp_path):
    with pytest.raises(FileNotFoundError):
        practice.grade(tmp_path / "missing")
    with pytest.raises(ValueError, match="files to judge"):
        practice.grade(tmp_path)
    with pytest.raises(ValueError, match="up_to must be"):
        practice.grade(LEARNERS, up_to="half")


def test_the_command_writes_a_table_and_a_page_each(tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "=1+1.py").write_text(VALIDATOR.format("raise ValueError('<b>')"))
    (folder / "zoë.py").write_text(PASTED)
    shutil.copy(LEARNERS / "notebook.ipynb", folder / "zoë.ipynb")
    flags = "--csv", tmp_path / "a.csv", "--feedback", tmp_path / "pages", "--up-to", "examples"
    status, lines, _ = run("practice", folder, *flags)
    assert (status, lines[-1]) == (1, "3 files: 2 correct, 2 passed.")
    with open(tmp_path / "a.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(row["file"], row["score"]) for row in csv.DictReader(file)]
    assert rows == [("'=1+1.py", "0.0"), ("zoë.ipynb", "1.0"), ("zoë.py", "1.0")]
    pages = {path.name: path.read_text("utf-8") for path in (tmp_path / "pages").iterdir()}
    assert sorted(pages) == ["=1+1.html", "zoë.ipynb.html", "zoë.py.html"]
    assert "ValueError: &lt;b&gt;" in pages["=1+1.html"]
    assert run("practice", folder, "--compare")[0] == 2


@needs_processes
@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_ends_the_run_and_its_children(tmp_path):
    os.mkfifo(pipe := tmp_path / "pid")
    waits = f"import os\nwith open({str(pipe)!r}, 'w') as pipe: print(os.getpid(), file=pipe)\n"
    (tmp_path / "a.py").write_text(waits + VALIDATOR.format("while True: pass"))
    process = start_interruptible("practice", tmp_path, "--timeout", "1000")
    child = int(pipe.read_text())
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
