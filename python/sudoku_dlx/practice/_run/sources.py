"""Running a file or a notebook as LeetCode would run its code."""

import ast
import builtins
import importlib
import json
import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from .streams import AsksForInput

MODULE_NAME = "leetcode_solution"
# LeetCode imports these both whole and with *.
_PROVIDED = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json typing"
)
_MAGIC = re.compile(r"^([ \t]*)(?:%+\w|!(?!=)).*", re.MULTILINE)


def provided_names() -> dict[str, Any]:
    """The names that LeetCode's code may use without importing them."""
    names: dict[str, Any] = {}
    for provided in _PROVIDED.split():
        exec(f"from {provided} import *", names)
    for shadowed in [*(names.keys() & vars(builtins).keys()), "__builtins__"]:
        del names[shadowed]
    names.update({name: importlib.import_module(name) for name in _PROVIDED.split()})
    return names


def run_file(path: Path, source: bytes) -> tuple[ModuleType, list[str]]:
    """Return the file's module, and the name of each class and function as it defines them."""
    module = ModuleType(MODULE_NAME)
    names = vars(module)
    names.update(provided_names(), __file__=str(path), exit=sys.exit, quit=sys.exit)
    # Dataclasses look their module up here.
    sys.modules[MODULE_NAME] = module
    if path.suffix.lower() == ".ipynb":
        return module, _run_notebook(path, source, names)
    linecache.checkcache(str(path))
    tree = ast.parse(decode_source(source), str(path))
    exec(compile(tree, str(path), "exec", dont_inherit=True), names)
    return module, defined_in(tree.body)


def defined_in(statements: list[ast.stmt]) -> list[str]:
    return [it.name for it in statements if isinstance(it, ast.ClassDef | ast.FunctionDef)]


def _run_notebook(path: Path, source: bytes, names: dict[str, Any]) -> list[str]:
    """Notebooks are full of trials that are slow or stale. Only a broken definition matters."""
    defined: list[str] = []
    failure: BaseException | None = None
    for label, code in _code_cells(path, source):
        linecache.cache[label] = (len(code), None, code.splitlines(keepends=True), label)
        try:
            statements = ast.parse(code, label).body
        except SyntaxError:
            if re.search(r"^(class|def) ", code, re.MULTILINE):
                raise
            continue
        for statement in filter(_is_set_up, statements):
            try:
                exec(compile(ast.Module([statement], []), label, "exec", dont_inherit=True), names)
            except (Exception, SystemExit, AsksForInput) as error:
                if isinstance(statement, ast.ClassDef | ast.FunctionDef):
                    raise (failure or error) from None
                if isinstance(statement, ast.Import | ast.ImportFrom):
                    failure = failure or error
        defined += defined_in(statements)
    return defined


def _code_cells(path: Path, source: bytes) -> Iterator[tuple[str, str]]:
    cells = None
    with suppress(ValueError, LookupError, TypeError):
        cells = [(it["cell_type"], "".join(it["source"])) for it in json.loads(source)["cells"]]
    if cells is None:
        raise ValueError(f"{path.name} is not a Jupyter notebook")
    for number, (kind, code) in enumerate(cells, start=1):
        if kind == "code":
            yield f"{path}, cell {number}", _MAGIC.sub(r"\1pass", code)


def _is_set_up(statement: ast.stmt) -> bool:
    """Whether a statement may matter to the solution, rather than show it off or judge it."""
    if isinstance(statement, ast.ClassDef | ast.FunctionDef | ast.Import | ast.ImportFrom):
        return True
    calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    trial = r"solve|valid|^print$|^display$|^(practice\.)?(check|watch|compare)$"
    return not any(re.search(trial, ast.unparse(call), re.IGNORECASE) for call in calls)
