"""Imports run one way: between the package's rooms, and between the files of each."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import sudoku_dlx

ROOT = Path(sudoku_dlx.__file__).parent
# Each room may import only those before it.
ROOMS = """
    _native _lazy _core _display _reading _variant _checking _batch _generating _play _trace
    exact_cover practice.ladder practice._reference practice._loading practice._run practice._judge
    practice._problems practice._report practice _cli __main__
""".split()  # noqa: SIM905
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
    if path != ROOT / "__init__.py"
}


def imports_of(module):
    """Those inside functions and under TYPE_CHECKING count too."""
    path = MODULES[module]
    package = ".".join(path.parent.relative_to(ROOT.parent).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names if source.startswith("sudoku_dlx") else ():
                whole = f"{source}.{alias.name}".removeprefix("sudoku_dlx.")
                yield whole if whole in MODULES else whole.rpartition(".")[0]


def room_of(module):
    return max((room for room in ROOMS if f"{module}.".startswith(f"{room}.")), key=len)


def test_a_room_imports_only_those_before_it():
    pairs = [(module, other) for module in MODULES for other in imports_of(module)]
    assert len(pairs) > len(MODULES)
    assert [(a, b) for a, b in pairs if ROOMS.index(room_of(a)) < ROOMS.index(room_of(b))] == []


def test_no_files_import_each_other():
    order = TopologicalSorter({module: imports_of(module) for module in MODULES}).static_order()
    assert set(order) == {*MODULES, "_native"}
