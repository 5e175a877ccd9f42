"""A verdict is never wrong on a guess, nor right by luck. The expected ones are model-labelled."""

import inspect
import os
import random
import subprocess
import sys
import sysconfig
import time
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import pytest

import attempts
from attempts import AMPLE, CELLS, PASTED
from boards import EXAMPLE, SOLVED, line_of, needs_processes, needs_speed
from command import run
from mutants import mutants_of
from sudoku_dlx import practice
from sudoku_dlx.practice import ladder

LEARNERS = Path(__file__).parents[1] / "learners"
EASY = {"up_to": "few blanks", "timeout": AMPLE}


@pytest.mark.parametrize(
    ("name", "shape", "words"),
    [
        ("returns_tolerant.py", "leetcode", "the grid that it returns"),
        ("stdin_script.py", "stdin", "standard input"),
        ("a1_dict.py", None, "Judged search"),
        ("box_size_argument.py", "zeros", "solve_sudoku((3, 3), board)"),
        ("limit_argument.py", "zeros", "The call was"),
        ("leetcode_name_ints.py", "zeros", "ints with 0"),
        ("numpy_gets_lists.py", None, "Right."),
        ("empty_global.py", "zeros", "the global"),
        ("name_holds_main.py", "zeros", "fill_remaining"),
        ("own_board_bad.py", "zeros", "own board repeats a 5"),
    ],
)
@pytest.mark.usefixtures("no_advice")
def test_right_solvers_in_other_forms(name, shape, words):
    if "numpy" in name:
        pytest.importorskip("numpy")
    report = practice.check(LEARNERS / name, **EASY)
    assert (report.passed, report.shape) == (True, shape or report.shape)
    assert words in str(report)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="older Pythons evaluate annotations")
def test_an_annotation_that_python_ignores_is_ignored(tmp_path):
    path = tmp_path / "annotated.py"
    path.write_text(
        "from sudoku_dlx.practice.ladder import sets\n"
        "def solveSudoku(board: NeverDefined):\n    sets(board)\n"
    )
    assert practice.check(path, **EASY).passed


@pytest.mark.parametrize(
    "name",
    [
        "timeit_assigned.ipynb",
        "markdown_magic.ipynb",
        "slow_to_load.py",
        pytest.param("deep_recursion.py", marks=needs_processes),
    ],
)
def test_what_python_and_ipython_accept_is_right(name):
    assert practice.check(LEARNERS / name, timeout=AMPLE, up_to="examples").passed


@pytest.mark.parametrize(
    "name",
    ["finished_grid", "printed_verdict", "matrix_cover", *["window"] * (not find_spec("_tkinter"))],
)
def test_what_nothing_shows_how_to_call_is_not_judged(name):
    with pytest.raises(TypeError, match=r"(?s)cannot tell how to call.*def solve_sudoku\(board\)"):
        practice.check(LEARNERS / f"{name}.py", timeout=AMPLE)
    assert practice.grade([LEARNERS / f"{name}.py"], timeout=AMPLE)["score"] == [None]


def test_a_missing_module_is_no_fault_of_the_code(tmp_path):
    (path := tmp_path / "a.py").write_text(PASTED.replace("seen =", "import no_such; seen ="))
    with pytest.raises(TypeError, match=r"needs .*no_such"):
        practice.check(path, timeout=AMPLE)
    path.write_text((LEARNERS / "window.py").read_text().replace("tkinter", "no_such"))
    with pytest.raises(TypeError, match=r"needs .*no_such"):
        practice.check(path, **EASY)


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("masked_cell", 8, "raised"),
        ("never_checked", 5, ""),
        ("wrong_function_shown", 5, ""),
        ("box_short_of_a_row", 5, ""),
    ],
)
def test_a_wrong_files_report_is_short_and_shows_the_faulty_line(name, line, words):
    path = LEARNERS / f"{name}.py"
    report = practice.check(path, timeout=AMPLE)
    text = str(report)
    assert (report.correct, text[:6]) == (False, "Wrong.")
    assert path.read_text().splitlines()[line - 1].strip() in text
    assert (words in report.failures[0].step, report.failures[0].suspects[0]) == (True, line)
    assert "never checked" not in text
    assert len(text.splitlines()) <= 32 < len(format(report, "details").splitlines())
    assert not any(it.cases for it in report.tiers if it.name == "against backtracking")


def test_a_validator_for_lists_is_not_given_the_text_that_lies_beside_it():
    source = (
        "lambda b: all(len(u := [c for c in r if c != '.']) == len({*u}) for r in (*b, *zip(*b)))"
    )
    report = practice.check(eval(source, {"line": EXAMPLE}), timeout=AMPLE)
    assert (report.shape, "repeats in a box" in report.failures[0].step) == ("leetcode", True)


def test_a_named_shape_is_the_usual_one_unless_the_code_wants_another():
    def first_blank(grid):
        row, col = next((row, col) for row, col in CELLS if grid[row][col] == 0)
        grid[row][col] = 10

    report = practice.run(first_blank, problem=37, shape="zeros", timeout=AMPLE)
    assert report.failures[0].kind == "wrong-answer"


def off_by_ones():
    """Each is the peers that a test looks at when one of its loops starts late or ends early."""
    loops = {"row": range(9), "col": range(9), "down": range(3), "across": range(3)}
    for (name, whole), cut in product(loops.items(), (slice(1, None), slice(-1))):
        short = loops | {name: whole[cut]}
        yield {
            (r, c): [
                *((r, k) for k in short["row"]),
                *((k, c) for k in short["col"]),
                *((r - r % 3 + y, c - c % 3 + x) for y in short["down"] for x in short["across"]),
            ]
            for r, c in CELLS
        }


def search(board, peers, digits):
    for r, c in CELLS:
        if board[r][c] == ".":
            for digit in digits:
                if all(board[y][x] != digit for y, x in peers[r, c]):
                    board[r][c] = digit
                    if search(board, peers, digits):
                        return True
            board[r][c] = "."
            return False
    return True


@pytest.mark.parametrize("seed", range(12))
def test_every_off_by_one_fails_a_near_miss(seed):
    cases = [it for it in practice.cases(37, seed=seed) if it.tier == "near misses"]

    def is_failed(case, peers, digits):
        search(board := case.board, peers, digits)
        return line_of(board) != line_of(case.expected)

    for peers, digits in product(off_by_ones(), ("123456789", "987654321")):
        assert any(is_failed(case, peers, digits) for case in cases)


VALIDATOR = """
def isValidSudoku(board):
    for row in range(9):
        for col in range(9):
            top, left, digit = row - row % 3, col - col % 3, board[row][col]
            for k in range(9):
                for y, x in ((row, k), (k, col), (top + k // 3, left + k % 3)):
                    if (y, x) != (row, col) and board[y][x] == digit and digit != ".":
                        return False
    return True
"""


def is_alike(source, problem):
    """Whether a mutant answers as the original does on cases that the judge never sees."""
    exec(source, names := {"Links": ladder.Links})
    chance = random.Random(0)
    for _ in range(300):
        options = [chance.sample(range(6), chance.randint(1, 3)) for _ in range(7)]
        if problem == 36:
            board = [["."] * 9 for _ in range(9)]
            for r, c in chance.sample(CELLS, 4):
                board[r][c] = chance.choice("19")
            is_right = names["isValidSudoku"](board) == attempts.distinct(attempts.units(board))
        elif problem == "links":
            both, covered = (names["Links"](6, options), ladder.Links(6, options)), [0, 3, 1]
            calls = [*product(["cover"], covered), *product(["uncover"], covered[::-1])]
            is_right = True
            for call, item in calls:
                seen = [
                    (getattr(it, call)(item), [(it.size(k), it.options_of(k)) for k in (2, 4, 5)])
                    for it in both
                ]
                is_right &= seen[0] == seen[1]
        else:
            cover = names["exact_cover"](6, options)
            held = cover and sorted(item for at in cover for item in options[at])
            is_right = held == (ladder.exact_cover(6, options) and list(range(6)))
        if not is_right:
            return False
    return True


@needs_processes
@pytest.mark.parametrize(
    ("problem", "source", "up_to"),
    [
        (36, VALIDATOR, "pairs of cells"),
        ("links", inspect.getsource(ladder.Links), None),
        ("exact-cover", inspect.getsource(ladder.exact_cover), "no solution"),
    ],
    ids=["36", "links", "exact-cover"],
)
def test_a_mutant_that_passes_is_right(problem, source, up_to, tmp_path):
    """SUDOKU_DLX_MUTANTS=1000 tries them all, and -s prints the figures."""
    start = "from sudoku_dlx.practice.ladder import Links\n" * (problem == "exact-cover")
    sources = list(mutants_of([source], int(os.environ.get("SUDOKU_DLX_MUTANTS", 10)), seed=0))
    for at, mutant in enumerate(sources):
        (tmp_path / f"{at:03}.py").write_text(start + mutant)
    named = {"function": "isValidSudoku", "shape": "leetcode"} if problem == 36 else {}
    marks = practice.grade(tmp_path, problem=problem, up_to=up_to, timeout=0.5, **named)
    passed = [it for it, is_passed in zip(sources, marks["passed"], strict=True) if is_passed]
    print(f"{len(passed)} of {len(sources)} mutants passed")
    assert None not in marks["score"]
    assert [it for it in passed if not is_alike(it, problem)] == []
    assert len(passed) < len(sources) / 2


@needs_speed
def test_a_search_that_keeps_its_boards_on_a_stack_is_slow_and_not_stuck():
    report = practice.check(LEARNERS / "boards_on_a_stack.py", timeout=1)
    assert (report.correct, str(report)[:19]) == (True, "Right, but too slow")
    assert "ladder.fewest_candidates" in report.advice


def test_a_solver_that_only_sleeps_is_not_correct():
    report = practice.check(lambda b: time.sleep(0.15), problem=37, up_to="one blank", timeout=0.1)
    assert not report.correct


@needs_processes
def test_a_library_behind_a_symbolic_link_is_not_the_learners(tmp_path):
    if sys.platform == "win32":
        pytest.skip("making a link needs a privilege")
    (tmp_path / "lib").symlink_to(sysconfig.get_path("stdlib"))
    code = (
        "import fractions; from sudoku_dlx import practice\n"
        "def solve(board): fractions.Fraction('x')\n"
        "print(fractions.__file__, practice.check(solve, problem=37).failures[0].line)"
    )
    (path := tmp_path / "a.py").write_text(code)
    paths = {**os.environ, "PYTHONPATH": str(tmp_path / "lib")}
    shown = subprocess.check_output([sys.executable, path], env=paths, text=True)
    assert shown.split() == [str(tmp_path / "lib/fractions.py"), "2"]


def test_run_shows_the_prints_and_the_result(tmp_path):
    def solve(board):
        print("hello")
        attempts.tightest_first(board)

    report = practice.run(solve, "." + SOLVED[1:], timeout=AMPLE)
    assert (report.passed, [it.cases for it in report.tiers]) == (True, [1])
    assert "It printed:\nhello\n" in str(report)
    assert "5 3 4" in str(report)
    (path := tmp_path / "a.py").write_text(PASTED.replace("pow(2, 3, 7) == 1", "False"))
    status, lines, _ = run("practice", path, "--run")
    assert (status, "It returned False." in lines) == (1, True)


def test_a_class_with_helpers_archives_and_the_teachers_boards(tmp_path):
    (tmp_path / "ann").mkdir()
    solver = (LEARNERS / "box_short_of_a_row.py").read_text().replace("range(2)", "range(3)")
    helper, _, rest = solver.partition("def solve")
    (tmp_path / "ann/rules.py").write_text(helper)
    (tmp_path / "ann/main.py").write_text(f"from rules import has_room\ndef solve{rest}")
    (tmp_path / "bo.py").write_text(
        solver.replace("    for y in", "    assert grid[0][1]\n    for y in")
    )
    (tmp_path / "cy.zip").write_bytes(b"PK\0")
    (tmp_path / "di.py.txt").write_text(solver)
    asked = {"function": "solve", "shape": "zeros", "up_to": "one blank", "timeout": AMPLE}
    marks = practice.grade(tmp_path, boards=[SOLVED[0] + "." + SOLVED[2:]], **asked)
    assert marks["file"] == ["ann/main.py", "bo.py", "cy.zip", "di.py.txt"]
    ann, bo, *others = marks["score"]
    assert (ann, 0 < bo <= 0.5, others) == (1, True, [None, None])
    assert all(note.startswith("Not judged: it is a") for note in marks["note"][2:])
