"""Runs in a real Jupyter kernel."""

import re
from itertools import pairwise
from pathlib import Path

import pytest

from slips import Slip

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")

EXAMPLES = Path(__file__).parents[2] / "examples"
UNRULY = """
import sys
from sudoku_dlx import practice
from sudoku_dlx.practice._problems.sudoku import solver

# As the fixture brief_replays does.
solver._AMPLE_LINES //= 10

class Loops:
    def solveSudoku(self, board):
        while True:
            print("again")

class Recurses:
    def isValidSudoku(self, board):
        sys.setrecursionlimit(10**9)
        return self.isValidSudoku(board)

class Exits:
    def isValidSudoku(self, board):
        sys.exit("leaving")
"""


def execute(notebook):
    nbclient.NotebookClient(notebook, timeout=120, kernel_name="python3").execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_tour():
    outputs = execute(nbformat.read(EXAMPLES / "tour.ipynb", 4))
    shown = [output.data for output in outputs if "data" in output]
    assert {"image/svg+xml", "image/png"} <= {kind for data in shown for kind in data}
    html = "".join(data.get("text/html", "") for data in shown)
    for words in ("repeats in a box", "Passed all", "Batch of", "A solid arrow"):
        assert words in html


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.ipynb")), ids=lambda path: path.name)
def test_an_example_stores_its_outputs(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    counts = [cell.execution_count for cell in cells]
    assert counts == list(range(1, len(cells) + 1)), "run make notebooks"
    assert (cells[0].id, cells[0].outputs) == ("install", [])
    assert not any(re.search(r"[%!]\w*pip\b|micropip", cell.source) for cell in cells)
    outputs = [output for cell in cells for output in cell.outputs]
    assert any("<img" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert not any("evalue" in output or output.get("name") == "stderr" for output in outputs)
    text = path.read_text("utf-8")
    assert re.findall(r"(?<![\w+/])/(?:home|Users|root|tmp)/|site-packages", text) == []
    assert len(text) < 1_000_000


def test_the_judge_contains_classes_defined_in_a_cell():
    sources = [
        UNRULY,
        "practice.check(Loops, problem=37, timeout=0.1)",
        "practice.check(Exits, problem=36, timeout=60)",
        "practice.check(Recurses, problem=36, timeout=60)",
        "print('alive')",
    ]
    cells = list(map(nbformat.v4.new_code_cell, sources))
    loops, exits, recurses, alive = execute(nbformat.v4.new_notebook(cells=cells))
    assert "endless loop" in loops.data["text/html"]
    assert "sys.exit(&quot;leaving&quot;)" in exits.data["text/html"]
    assert "RecursionError" in recurses.data["text/html"]
    assert alive.text == "alive\n"


def test_the_cell_magic_judges_its_own_cell():
    sources = [
        "%load_ext sudoku_dlx\nclass Solution:\n    def solveSudoku(self, board): pass",
        "%%practice --function is_valid\ndef is_valid(board: List[List[str]]):\n    return True",
        "print(is_valid([]))",
    ]
    report, called = execute(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    )
    assert "Judged is_valid." in report.data["text/html"]
    assert called.text == "True\n"


def test_a_line_in_another_cell_is_named_with_its_cell_and_a_wrong_flag_is_one_line():
    rules, _, solver = Slip("scanning", 14, "if grid[y][y] == num:").source().partition("def solve")
    sources = [
        "%load_ext sudoku_dlx",
        f"%%practice --up-to exampel\ndef solve{solver}",
        rules,
        f"%%practice --up-to example --fix --timeout 60\ndef solve{solver}",
    ]
    cells = list(map(nbformat.v4.new_code_cell, sources))
    refusal, *printed = execute(nbformat.v4.new_notebook(cells=cells))
    assert re.fullmatch(r"%%practice: up_to must be .*, not 'exampel'\n", refusal.text)
    report = "".join(it.text for it in printed)
    assert "Look first at line 14 of cell In[3], where" in report
    assert "if grid[y][col] == num:" in report


def test_a_cells_own_endless_call_is_ended_and_the_cell_is_judged():
    cell = "class Solution:\n    def solveSudoku(self, board):\n        while True: pass\n"
    sources = [
        "%load_ext sudoku_dlx",
        f"%%practice --timeout 0.2\n{cell}Solution().solveSudoku([])",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbclient.NotebookClient(notebook, timeout=120, allow_errors=True).execute()
    assert "endless loop" in notebook.cells[1].outputs[-1].data["text/plain"]


def test_each_exercise_begins_unwritten_and_its_folded_solution_is_right():
    lesson, sources = nbformat.read(EXAMPLES / "learn.ipynb", 4), ["%load_ext sudoku_dlx"]
    for cell, below in pairwise(lesson.cells):
        if cell.source.startswith("%%practice"):
            assert "Nothing is written yet" in cell.outputs[0].data["text/plain"]
            (solution,) = re.findall(r"<details>.*```python\n(.*?)```", below.source, re.DOTALL)
            sources.append(f"{cell.source.splitlines()[0]} --timeout 60\n{solution}")
    cells = list(map(nbformat.v4.new_code_cell, sources))
    reports = [it.data["text/plain"] for it in execute(nbformat.v4.new_notebook(cells=cells))]
    assert [report[:17] for report in reports] == ["Right. Passed all"] * 6
    assert not any("hands the work" in report for report in reports)
    assert "top of the ladder" in reports[-1]
