"""Runs in a real Jupyter kernel."""

from pathlib import Path

import pytest

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")

UNRULY = """
import sys
from sudoku_dlx import practice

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
    outputs = execute(nbformat.read(Path(__file__).parents[2] / "examples/tour.ipynb", 4))
    shown = [output.data for output in outputs if "data" in output]
    assert {"image/svg+xml", "image/png"} <= {kind for data in shown for kind in data}
    html = "".join(data.get("text/html", "") for data in shown)
    for words in ("repeats in a box", "Passed all", "Batch of", "Open a step"):
        assert words in html


def test_the_judge_contains_classes_defined_in_a_cell():
    sources = [
        UNRULY,
        "practice.check(Loops, timeout=0.1)",
        "practice.check(Exits, timeout=60)",
        "practice.check(Recurses, timeout=60)",
        "print('alive')",
    ]
    cells = list(map(nbformat.v4.new_code_cell, sources))
    loops, exits, recurses, alive = execute(nbformat.v4.new_notebook(cells=cells))
    assert "endless loop" in loops.data["text/html"]
    assert "sys.exit(&quot;leaving&quot;)" in exits.data["text/html"]
    assert "RecursionError" in recurses.data["text/html"]
    assert alive.text == "alive\n"
