import inspect
import sysconfig
from importlib.metadata import requires, version

import pytest

import sudoku_dlx
from boards import EXAMPLE, run_python
from sudoku_dlx import exact_cover, practice

# Supported for good: a name or parameter may be added here, but none removed or changed.
SIGNATURES = {
    "is_valid_sudoku": "(board)",
    "solve_sudoku": "(board, *, engine='dlx')",
    "Grid": "(puzzle, *, box=None)",
    "solve": "(puzzle, *, engine='auto', timeout=None)",
    "solutions": "(puzzle, *, engine='auto')",
    "count_solutions": "(puzzle, *, limit=None, engine='auto', timeout=None)",
    "has_unique_solution": "(puzzle, *, timeout=None)",
    "conflicts": "(puzzle)",
    "read_variants": "(source, *, column=None, on_error=None, partial=False)",
    "read_puzzles": "(source, *, column=None, box=None, on_error=None)",
    "solve_many": "(puzzles, *, unique=False, threads=None, progress=False)",
    "generate": (
        "(*, seed=None, difficulty=None, symmetry=None, size=9, timeout=None, clues=None, "
        "score=None, technique=None)"
    ),
    "generate_many": (
        "(count, *, seed=None, difficulty=None, symmetry=None, size=9, threads=None, "
        "progress=False, timeout=None, clues=None, score=None, technique=None)"
    ),
    "shuffle": "(puzzle, *, seed=None)",
    "rate": "(puzzle)",
    "hint": "(puzzle, filled=None, *, marks=None)",
    "candidates": "(puzzle)",
    "mistakes": "(puzzle, filled)",
    "sheet": "(puzzles, *, solutions=False, title=None, captions=None)",
    "explain": "(puzzle)",
    "canonical": "(puzzle)",
    "canonical_many": "(puzzles, *, threads=None, progress=False)",
    "rate_many": "(puzzles, *, threads=None, progress=False)",
    "grade_many": "(puzzles, answers, *, threads=None, progress=False)",
    "trace": "(puzzle, *, limit=100000, timeout=None)",
    "check": (
        "(solution, *, problem=None, seed=0, timeout=2.0, boards=(), shape=None, up_to=None, "
        "function=None)"
    ),
    "run": "(solution, puzzle=None, *, problem=None, timeout=2.0, shape=None, function=None)",
    "watch": "(solution, puzzle=None, *, limit=100000, timeout=2.0, shape=None, function=None)",
    "compare": "(*solutions, seed=0, timeout=2.0, shape=None)",
    "starter": "(problem)",
    "cases": "(problem, *, seed=0, up_to=None)",
    "grade": (
        "(paths, *, problem=None, up_to=None, seed=0, timeout=2.0, progress=False, shape=None, "
        "function=None, boards=())"
    ),
    "ExactCover": "(options, *, primary=None, secondary=(), times=None)",
    "Variant": (
        "(givens=None, *, rules=(), regions=None, extra_regions=(), cages=(), candidates=None, "
        "box=None, clues=())"
    ),
    "generate_variant": "(template=None, *, seed=None, cages=False, timeout=None)",
    "Colored": "(item, color)",
}
RESULTS = {
    "Batch",
    "Status",
    "Conflict",
    "Rating",
    "Step",
    "Explanation",
    "Trace",
    "Move",
    "Columns",
    "Sheet",
}
RESULTS |= {"Solution", "Report", "Tier", "Failure", "Comparison", "Case", "ladder"}
ERRORS = {"SudokuError", "BoardError", "UnsolvableError", "ConflictError", "MultipleSolutionsError"}
ERRORS |= {"MistakeError"}
PUBLIC = {
    name: getattr(module, name)
    for module in (sudoku_dlx, exact_cover, practice)
    for name in module.__all__
}


def test_the_public_names_are_these_and_each_has_help():
    assert PUBLIC.keys() == SIGNATURES.keys() | RESULTS | ERRORS
    visible = {name for name in vars(sudoku_dlx) if not name.startswith("_")}
    assert visible == {*sudoku_dlx.__all__, "exact_cover", "practice", "load_ipython_extension"}
    assert [name for name, value in PUBLIC.items() if not value.__doc__] == []


@pytest.mark.parametrize("name", SIGNATURES)
def test_signatures(name):
    parameters = inspect.signature(PUBLIC[name]).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    assert str(inspect.Signature(bare)) == SIGNATURES[name]


def test_metadata():
    assert sudoku_dlx.__version__ == version("sudoku-dlx")
    assert not requires("sudoku-dlx")


def test_the_two_functions_import_nothing_else():
    code = """
import sys
before = set(sys.modules)
from sudoku_dlx import is_valid_sudoku, solve_sudoku
print(*sorted(sys.modules.keys() - before), "hint" in dir(sys.modules["sudoku_dlx"]))
"""
    assert run_python(code).split() == [
        "sudoku_dlx",
        "sudoku_dlx._lazy",
        "sudoku_dlx._native",
        "True",
    ]


def test_each_name_is_known_by_its_public_path():
    for module in (sudoku_dlx, exact_cover, practice):
        written = [it for it in map(vars(module).get, module.__all__) if callable(it)]
        homes = {it.__module__ for it in written if not inspect.isbuiltin(it)}
        assert homes == {module.__name__}


def test_optional_parts_load_only_when_used():
    code = f"""
import sys, sudoku_dlx
sudoku_dlx.solve_many([sudoku_dlx.solve({EXAMPLE!r})])
lazy = ["numpy", "tqdm", *("sudoku_dlx." + name for name in ("_display", "_cli", "practice"))]
print([name for name in lazy if name in sys.modules], sudoku_dlx.practice.check.__name__)
print(hasattr(sudoku_dlx, "missing"))
"""
    assert run_python(code).split() == ["[]", "check", "False"]


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_importing_leaves_the_gil_off():
    code = "import sys, sudoku_dlx.practice, sudoku_dlx.exact_cover; print(sys._is_gil_enabled())"
    assert run_python(code).strip() == "False"
