"""Imports run one way, in Python and in Rust, and as the tables of docs/architecture.md say."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import sudoku_dlx

REPOSITORY = Path(__file__).parents[2]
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


def parts_in_table(folder):
    """The names in the first column of the architecture page's table for a folder."""
    page = (REPOSITORY / "docs/architecture.md").read_text("utf-8")
    table = page.partition(f"| `{folder}/` | Job |\n")[2].partition("\n\n")[0]
    names = re.findall(r"`(.+?)`", " ".join(row.split("|")[1] for row in table.splitlines()))
    return [re.sub(r"/$|\.\w+$", "", name).replace("/", ".") for name in names]


def rust_imports_of(path, depth):
    """The crate's top modules that a file names. It lies `depth` modules below the root."""
    code = re.sub(r"//.*", "", path.read_text("utf-8"))
    root = rf"(?<![\w:])(?:crate::|(?:super::){{{depth}}})"
    yield from re.findall(root + r"(\w+)", code)
    for braces in re.findall(root + r"(\{[^;]*);", code):
        yield from re.findall(r"[{,]\s*(\w+)", re.sub(r"::\{[^{}]*\}", "", braces))


def test_the_python_table_has_the_order_of_the_rooms():
    listed = parts_in_table("python/sudoku_dlx")
    assert listed == [room for room in ROOMS if room in listed]
    folders = {room for room in ROOMS if (ROOT / room.replace(".", "/")).is_dir()}
    assert folders - {*listed} == {"practice"}


@pytest.mark.parametrize(
    "folder", ["crates/dlx/src", "crates/sudoku/src", "crates/reader/src", "src"]
)
def test_a_rust_module_imports_only_those_above_it(folder):
    order, source = parts_in_table(folder), REPOSITORY / folder
    found, pairs = set(), set()
    for path in set(source.rglob("*.rs")) - {source / "lib.rs"}:
        module = [it for it in path.relative_to(source).with_suffix("").parts if it != "mod"]
        found.add(module[0])
        pairs |= {(module[0], other) for other in rust_imports_of(path, len(module))}
    assert found == {*order}
    assert pairs
    assert [(a, b) for a, b in pairs if b not in order[: order.index(a) + 1]] == []
