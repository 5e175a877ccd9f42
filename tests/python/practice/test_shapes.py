"""Code as learners write it: any usual shape, with trial code and old attempts around it."""

import collections
import textwrap
from itertools import product
from pathlib import Path

import pytest

from attempts import AMPLE, PASTED
from boards import EXAMPLE, SOLVED
from command import call
from sudoku_dlx import practice

pytestmark = pytest.mark.usefixtures("no_edits")
LEARNERS = Path(__file__).parents[1] / "learners"
FITS = """
def fits(grid, r, c, n):
    box = [grid[r - r % 3 + k // 3][c - c % 3 + k % 3] for k in range(9)]
    return n not in [*grid[r], *(row[c] for row in grid), *box]
"""
SEARCH = """
def {name}({parameters}):
    for r in range(9):
        for c in range(9):
            if {grid}[r][c] == {blank}:
                for n in {digits}:
                    if fits({grid}, r, c, n):
                        {grid}[r][c] = n
                        if {call}:
                            return True
                        {grid}[r][c] = {blank}
                return False
    {ending}
"""
ROWS = [[int(cell) for cell in EXAMPLE.replace(".", "0")[at : at + 9]] for at in range(0, 81, 9)]


def search(name="solve", parameters="grid", **parts):
    usual = {"grid": "grid", "blank": 0, "digits": "range(1, 10)", "ending": "return True"}
    usual["call"] = f"{name}({parameters})"
    return SEARCH.format(name=name, parameters=parameters, **usual | parts)


def in_class(constructor):
    method = search(parameters="self", grid="self.cells", call="self.solve()")
    return f"class Game:\n    {constructor}\n{textwrap.indent(method, '    ')}"


# Each style's source, what is judged, and its shape.
STYLES = {
    "nones": (search(blank=None), "solve", "nones"),
    "digit strings": (search(blank="'0'", digits="'123456789'"), "solve", "zeros"),
    "no telling name": (search("fill_in"), "fill_in", "zeros"),
    "LeetCode's name on ints": (search("solveSudoku"), "solveSudoku", "zeros"),
    "a starting cell": (
        search(parameters="grid, row, col", call="solve(grid, r, c)"),
        "solve",
        "zeros",
    ),
    "a wrapper returns a pair": (
        search("go") + "def solve(p):\n    q = deepcopy(p)\n    return go(q), q",
        "solve",
        "zeros",
    ),
    "a generator": (search("go") + "def solve(p):\n    go(p)\n    yield p", "solve", "zeros"),
    "asks for more": (
        f"import numpy as np\ngrid = {ROWS}"
        + search(parameters="", ending="print(np.matrix(grid)); input('More?')")
        + "solve()",
        "solve",
        "zeros",
    ),
    "prints with borders and exits": (
        search(ending="[print('|', *row, '|\\n-----') for row in grid]; exit()"),
        "solve",
        "zeros",
    ),
    "collects solutions": (
        "solutions = []\ngrid = []"
        + search(parameters="", ending="solutions.append(deepcopy(grid))"),
        "solve",
        "zeros",
    ),
    "a global set under main": (
        search(parameters="") + f"if __name__ == '__main__':\n    grid = {ROWS}\n    solve()",
        "solve",
        "zeros",
    ),
    "a global read from input": (
        "grid = [list(map(int, input())) for _ in range(9)]" + search(parameters=""),
        "solve",
        "zeros",
    ),
    "blanks listed at the top": (
        f"sudoku = {ROWS}\n"
        "todo = [(r, c) for r in range(9) for c in range(9) if not sudoku[r][c]]\n"
        "def dfs(k):\n    if k == len(todo): return True\n    r, c = todo[k]\n"
        "    for n in range(1, 10):\n        if fits(sudoku, r, c, n):\n"
        "            sudoku[r][c] = n\n            if dfs(k + 1): return True\n"
        "            sudoku[r][c] = 0\ndfs(0)",
        "dfs",
        "zeros",
    ),
    "a class that copies": (
        in_class("def __init__(self, rows): self.cells = deepcopy(rows)"),
        "Game.solve",
        "zeros",
    ),
    "a class with its own board": (
        in_class(f"def __init__(self): self.cells = {ROWS}"),
        "Game.solve",
        "zeros",
    ),
    "a flat list": (
        search("go") + "def solve(cells):\n    rows = [cells[k:k + 9] for k in range(0, 81, 9)]\n"
        "    go(rows)\n    cells[:] = sum(rows, [])",
        "solve",
        "zeros",
    ),
    "a dict from a line of dots": (
        search("go", blank="'.'", digits="'123456789'") + "def solve(text):\n"
        "    go(rows := [list(text.strip()[k:k + 9]) for k in range(0, 81, 9)])\n"
        "    return dict(enumerate(sum(rows, [])))",
        "solve",
        "line",
    ),
    "a dict by place": (
        search("go")
        + "def solve(cells):\n    rows = [[cells.get((r, c)) for c in range(9)] for r in range(9)]"
        "\n    go(rows)\n    cells.update({(r, c): rows[r][c] for r, c in cells})",
        "solve",
        "zeros",
    ),
    "endless trial code": (search() + "while True: pass", "solve", "zeros"),
    "trial code that judges": (
        search() + "from sudoku_dlx import practice\npractice.check(__file__)",
        "solve",
        "zeros",
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_style_is_found_when_right_and_when_wrong(style, tmp_path):
    source, judged, shape = STYLES[style]
    if "numpy" in source:
        pytest.importorskip("numpy")
    (path := tmp_path / "a.py").write_text(FITS + source)
    timeout = 1 if "endless" in style else AMPLE
    report = practice.check(path, up_to="few blanks", timeout=timeout)
    assert (report.failures, report.judged, report.shape) == ([], (judged,), shape)
    assert "shape=" in str(report)
    path.write_text(FITS.replace("*box]", "*box, 9, '9']") + source)
    report = practice.check(path, up_to="few blanks", timeout=timeout)
    assert (report.correct, report.judged, report.shape) == (False, (judged,), shape)
    assert all(failure.step and failure.line for failure in report.failures)


@pytest.mark.parametrize(
    ("name", "shape", "words"),
    [
        ("ints_zero_blank", "zeros", "Judged solve."),
        ("ints_minus_one_blank", "minus-ones", "-1 for a blank"),
        ("ints_returns_new_grid", "zeros", "the grid that it returns"),
        ("global_grid", "zeros", "the global grid"),
        ("numpy_board", "array", "NumPy"),
        ("string_in_and_out", "line", "81 characters with 0"),
        ("class_holds_board", "zeros", "Judged Sudoku.solve."),
        ("prints_and_undoes", "zeros", "the grid that it prints"),
        ("trial_code_loops", "leetcode", "lines 26 to 27"),
    ],
)
def test_right_solvers_are_judged_and_watched(name, shape, words):
    if shape == "array":
        pytest.importorskip("numpy")
    path = LEARNERS / f"{name}.py"
    report = practice.check(path, up_to="example", timeout=AMPLE)
    assert (bool(report), report.correct, report.shape) == (True, True, shape)
    assert words in str(report)
    assert (report.tiers[-1].name, "ladder." in report.advice) == ("example", True)
    watched = practice.watch(path, SOLVED[:27] + EXAMPLE[27:], timeout=AMPLE)
    assert (watched.outcome, watched.grid_at(len(watched)).to_line()) == ("solved", SOLVED)
    assert all(1 < move.line <= len(path.read_text().splitlines()) for move in watched)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("validator_on_ints", "ints with 0"),
        ("trial_code_raises", "line 18"),
        ("asks_for_input", "line 8"),
    ],
)
def test_right_validators(name, words):
    report = practice.check(LEARNERS / f"{name}.py", up_to="empty and full", timeout=AMPLE)
    assert (report.passed, words in str(report)) == (True, True)


@pytest.mark.usefixtures("no_advice")
def test_leetcodes_names_and_boards_keep_leetcodes_contract(tmp_path):
    method = "class Solution:\n    def solveSudoku(self, board):\n        return solve(board)"
    (path := tmp_path / "a.py").write_text(FITS + search() + method)
    report = practice.check(path, up_to="one blank", timeout=AMPLE)
    assert (report.correct, report.shape) == (False, "leetcode")
    assert 'pass shape="zeros"' in str(report)
    assert practice.check(path, up_to="one blank", timeout=AMPLE, shape="zeros")
    assert not practice.check(path, up_to="one blank", timeout=AMPLE, shape="nones")
    copying = "def solve(board):\n    go(board := deepcopy(board))\n    return board"
    path.write_text(FITS + search("go", blank="'.'", digits="'123456789'") + copying)
    assert practice.check(path, up_to="one blank", timeout=AMPLE)
    report = practice.check(
        path, up_to="one blank", timeout=AMPLE, shape="leetcode", function="solve"
    )
    assert report.failures[0].kind == "not-in-place"


def test_a_global_of_this_process_is_put_back():
    exec(f"grid = {ROWS}" + FITS + search(parameters=""), names := {})
    assert practice.check(names["solve"], up_to="few blanks", timeout=AMPLE)
    assert names["grid"] == ROWS


def test_what_is_hidden_misspelt_or_handed_on_is_named(tmp_path):
    report = practice.check(LEARNERS / "notebook_two_versions.ipynb", timeout=AMPLE)
    assert "left out an earlier isValidSudoku" in str(report)
    assert "cell 4" in str(report)
    (failure,) = practice.check(LEARNERS / "misspelt_method.py", timeout=AMPLE).failures
    assert "has solveSudko. Probably solveSudoku was meant" in failure.message
    assert "never writes" in str(practice.check(LEARNERS / "does_nothing.py", timeout=AMPLE))


@pytest.mark.parametrize(
    ("source", "delegates"),
    [
        ((LEARNERS / "imports_the_package.py").read_text(), True),
        ("from sudoku_dlx import solve_sudoku as f\ndef solve(board): f(board)", True),
        ("def solve(board): __import__('sudoku_dlx').solve_sudoku(board)", True),
        ("def solve(b):\n    from sudoku_dlx.practice.ladder import sets\n    sets(b)", True),
        ("from sudoku_dlx import practice\ndef solve(b): practice.ladder.sets(b)", True),
        ("from sudoku_dlx.practice import Solution", True),
        (
            "import sudoku_dlx"
            + FITS
            + search(ending="return sudoku_dlx.has_unique_solution(grid)"),
            True,
        ),
        ("import sudoku_dlx" + FITS + search(ending="return sudoku_dlx.Grid(grid)"), False),
        ("import sudoku_dlx.practice as p\nclass Solution(p.Solution): pass", True),
        ("import sudoku_dlx\nsolveSudoku = sudoku_dlx.solve_sudoku", True),
        (
            "from sudoku_dlx import Grid, practice" + FITS + search() + "practice.check(solve)",
            False,
        ),
    ],
    ids=range(11),
)
def test_handing_the_work_on_is_noted(source, delegates, tmp_path):
    (path := tmp_path / "a.py").write_text(source)
    report = practice.check(path, problem=37, up_to="one blank", timeout=AMPLE)
    assert report.passed
    assert ("hands the work to sudoku_dlx" in str(report)) == (not report.advice) == delegates


@pytest.mark.usefixtures("no_advice")
def test_the_command_follows_what_is_required():
    flags = "practice", LEARNERS / "ints_zero_blank.py", "--timeout", 0.5
    assert call(*flags)[0] == 1
    assert call(*flags, "--require", "correct")[0] == 0
    assert call(*flags, "--up-to", "few blanks", "--shape", "zeros")[0] == 0
    for flag, words in [("--up-to", "'one blank'"), ("--shape", "'minus-ones'")]:
        status, _, errors = call(*flags, flag, "nothing")
        assert (status, words in errors) == (2, True)


@pytest.mark.parametrize(
    "extra",
    [
        "DIGITS = []\ndef init_domains(): DIGITS.extend(range(1, 10))\ninit_domains()",
        "DIGITS = []\ndef build(n): n and (build(n - 1), DIGITS.append(n))\nbuild(9)",
        "cells = [(1, n) for n in range(1, 10)] * 9\nDIGITS = range(1, 10)",
    ],
    ids=["a call", "a recursive call", "a global named like a board"],
)
def test_what_a_solver_needs_is_kept(extra, tmp_path):
    digits = "[n for _, n in cells[:9]]" if "cells" in extra else "DIGITS"
    (path := tmp_path / "a.py").write_text(FITS + search(digits=digits) + extra)
    assert practice.check(path, up_to="few blanks", timeout=AMPLE)


def test_a_helper_is_not_judged_in_the_place_of_its_caller(tmp_path):
    (path := tmp_path / "a.py").write_text(
        "def rows_ok(g): return all(r.count(n) < 2 for r in g for n in r if n)\n"
        "def check(g): return rows_ok(g) and rows_ok, 'why'"
    )
    with pytest.raises(TypeError, match="rows_ok may be only a part of the answer"):
        practice.check(path, up_to="examples", timeout=AMPLE)
    report = practice.check(path, problem=36, function="check", shape="zeros", timeout=AMPLE)
    assert (report.judged, report.failures[0].kind) == (("check",), "wrong-type")


def test_a_shape_that_is_only_a_guess_is_called_one():
    report = practice.check(lambda board: board.cells, problem=37, up_to="one blank")
    assert "no work on an easy board in any usual shape" in str(report)


def test_an_endless_loop_on_leetcodes_boards_stays_on_them():
    def solve(board):
        rows = 0
        while rows < 9:
            if "." not in board[rows]:
                rows += 1
        return True

    assert practice.check(solve, problem=37, timeout=0.05, up_to="one blank").shape == "leetcode"


def test_a_class_that_exec_made_is_judged():
    exec(
        PASTED.replace("List[List[str]]", "list"),
        names := {"collections": collections, "product": product, "__name__": "builtins"},
    )
    assert practice.check(names["Solution"], up_to="examples", timeout=AMPLE)


def test_leetcodes_name_and_blank_outweigh_a_response_to_other_boards():
    def solveSudoku(board):
        for row in board:
            for col, cell in enumerate(row):
                if cell == "." or not cell:
                    row[col] = str(int(cell) + 1)

    report = practice.check(solveSudoku, up_to="one blank", timeout=AMPLE)
    assert (report.shape, "ValueError" in report.failures[0].step) == ("leetcode", True)
    assert "did no work" not in str(report)


def test_a_trial_does_not_follow_runaway_recursion_to_the_end():
    depths = []

    def wander(grid, depth=0):
        depths.append(depth)
        for _ in range(500):
            pass
        return wander(grid, depth + 1)

    with pytest.raises(TypeError):
        practice.check(wander, timeout=AMPLE)
    assert 700 < max(depths) < 1100


def test_a_solver_may_recurse_deeply_as_it_slowly_sets_itself_up(tmp_path):
    (path := tmp_path / "a.py").write_text(
        f"{FITS}{search()}\n"
        "def warm(n):\n    for _ in range(200): pass\n    return n and warm(n - 1)\n"
        "def answer(grid):\n    warm(700)\n    return solve(grid)\n"
    )
    assert practice.check(path, function="answer", up_to="one blank", timeout=AMPLE)


def test_code_that_fills_one_shape_is_not_tried_as_a_validator_on_others():
    blanks = set()

    def scribble(grid):
        if sum(cell == grid[8][8] for row in grid for cell in row) == 80:
            blanks.add(grid[8][8])
        if grid[8][8] == 0:
            grid[:] = [list(range(1, 10)) for _ in range(9)]
        return True

    practice.check(scribble, problem=36, up_to="examples", timeout=AMPLE)
    assert 0 in blanks
    assert blanks.isdisjoint({-1, None})
