"""Running a file or a notebook as LeetCode would run its code, less the code that tries it out."""

import __future__

import ast
import builtins
import importlib
import json
import linecache
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from sudoku_dlx._core.wording import listed, printable

from .code import globals_read
from .files import File
from .program import Program
from .streams import AsksForInput

_MODULE_NAME = "leetcode_solution"
# LeetCode imports these both whole and with *.
_PROVIDED = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json typing"
)
_MAGIC = re.compile(r"^([ \t]*)(?:%+\w|!(?!=)).*", re.MULTILINE)
# How the names start of calls that try a solution out. Any other might be preparing it.
_TRIAL = re.compile(r"(^|\.)(solve(?!r)|is_?valid|p?print|display|show|input|main$|test)", re.I)
_JUDGING = re.compile(r"(^|practice\.)(check|watch|compare|grade)$|pytest\.main")
_Definition = ast.ClassDef | ast.FunctionDef
_Import = ast.Import | ast.ImportFrom


class _Statement(NamedTuple):
    node: ast.stmt
    code: CodeType
    # The notebook's cell, from 1, or 0 in a plain file.
    cell: int

    @property
    def place(self) -> str:
        first, last = self.node.lineno, self.node.end_lineno
        lines = f"line {first}" if first == last else f"lines {first} to {last}"
        return f"{lines} of cell {self.cell}" if self.cell else lines


def provided_names() -> dict[str, Any]:
    """The names that LeetCode's code may use without importing them."""
    names: dict[str, Any] = {}
    for provided in _PROVIDED.split():
        exec(f"from {provided} import *", names)
    for shadowed in [*(names.keys() & vars(builtins).keys()), "__builtins__"]:
        del names[shadowed]
    names.update({name: importlib.import_module(name) for name in _PROVIDED.split()})
    return names


def run_file(file: File, *, skips_foot: bool) -> Program:
    """Run a statement at a time. One that fails matters only if a definition needs it.

    The foot is all that follows the last definition.
    """
    module = sys.modules[_MODULE_NAME] = ModuleType(_MODULE_NAME)  # Dataclasses look it up.
    names = vars(module)
    names.update(provided_names(), __file__=str(file.place.path), exit=sys.exit, quit=sys.exit)
    statements = list(_statements(file))
    definitions = [it for it in statements if isinstance(it.node, _Definition)]
    defined = {name for it in definitions for name in _bound(it.node)}
    needed = {name for it in definitions for name in globals_read(it.code)} - defined
    data = needed & {name for it in statements for name in _bound(it.node)}
    searches = [name for it in definitions for name in _bound(it.node) & globals_read(it.code)]
    # A recursive function may build a table, so it is run once; but it may be the search.
    only_once = re.compile(
        "|".join([_TRIAL.pattern, *(f"^{name}$" for name in searches)]), re.IGNORECASE
    )
    set_up, trials, notes = [], [], []
    foot = statements.index(definitions[-1]) + 1 if definitions else len(statements)
    for index, statement in enumerate(statements):
        node, bound = statement.node, _bound(statement.node)
        is_code = isinstance(node, _Definition | _Import)
        is_foot = index >= foot
        # Above a plain file's last definition, a call is more likely to prepare than to try.
        may_be_trial = definitions and not is_code and (is_foot or statement.cell)
        if may_be_trial and ((skips_foot and is_foot) or _is_trial(node, data)):
            trials.append(statement)
            continue
        try:
            exec(statement.code, names)
        except (Exception, SystemExit, AsksForInput) as error:
            if not definitions or isinstance(node, _Definition) or (is_code and bound & needed):
                raise
            deed = "reads input" if isinstance(error, AsksForInput) else f"raises {error!r:.100}"
            notes.append(printable(f"Left out {statement.place}, which {deed}."))
        else:
            if not is_code and not _calls(node, only_once):
                set_up.append((statement.code, bound))
    if trials:
        places = [it.place for it in trials[:4]] + ["more"] * (len(trials) > 4)
        notes.insert(0, f"Left out the trial code on {listed(places)}.")
    program = program_of(names, [it.node for it in statements], "the file")
    program.notes, program.set_up = tuple(notes[:4]), set_up
    return program


def program_of(names: dict[str, Any], statements: list[ast.stmt], label: str) -> Program:
    """Gather what some statements, which have been run, defined."""
    definitions = [it for it in statements if isinstance(it, _Definition)]
    # A lambda, an alias or an import counts only if nothing is defined, or if it is Solution.
    others = [] if definitions else sorted({name for it in statements for name in _bound(it)})
    own = [*others, *(it.name for it in definitions)]
    own += ["Solution"] * any("Solution" in _bound(it) for it in statements)
    latest = reversed(dict.fromkeys(reversed(own)))
    parts = {name: names[name] for name in latest if callable(names.get(name))}
    return Program(parts, label, names, is_source=True, hidden=tuple(_hidden(definitions)))


def _hidden(definitions: Iterable[ast.stmt], prefix: str = "") -> Iterator[str]:
    """A decorator, such as a property's setter, may repeat a name on purpose."""
    plain = [it for it in definitions if isinstance(it, _Definition) and not it.decorator_list]
    counts = Counter(it.name for it in plain)
    for name, last in {it.name: it for it in plain}.items():
        if counts[name] > 1:
            yield f"an earlier {prefix}{name}"
        if isinstance(last, ast.ClassDef):
            yield from _hidden(last.body, f"{name}.")


def _statements(file: File) -> Iterator[_Statement]:
    for cell, label, code in _pieces(file):
        linecache.cache[label] = (len(code), None, code.splitlines(keepends=True), label)
        try:
            body = ast.parse(code, label).body
        except SyntaxError:
            # Notebooks are full of stale cells. Only a broken definition matters.
            if not cell or re.search(r"^(class|def) ", code, re.MULTILINE):
                raise
            continue
        is_lazy = any(isinstance(it, ast.ImportFrom) and it.module == "__future__" for it in body)
        flags = __future__.annotations.compiler_flag * is_lazy
        for node in body:
            compiled = compile(ast.Module([node], []), label, "exec", flags, dont_inherit=True)
            yield _Statement(node, compiled, cell)


def _pieces(file: File) -> Iterator[tuple[int, str, str]]:
    """Each cell's number, the name that tracebacks give it, and its code."""
    path = file.place.name
    if path.suffix.lower() != ".ipynb":
        yield 0, str(path), decode_source(file.source)
        return
    cells = None
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        cells = [
            (it["cell_type"], "".join(it["source"])) for it in json.loads(file.source)["cells"]
        ]
    if cells is None:
        raise ValueError(f"{path.name} is not a Jupyter notebook")
    for number, (kind, code) in enumerate(cells, start=1):
        if kind == "code":
            yield number, f"{path}, cell {number}", _MAGIC.sub(r"\1pass", code)


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _Definition):
        return {statement.name}
    if isinstance(statement, _Import):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    names = (it for it in ast.walk(statement) if isinstance(it, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _calls(statement: ast.stmt, pattern: re.Pattern[str]) -> bool:
    calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return any(pattern.search(ast.unparse(call)) for call in calls)


def _is_trial(statement: ast.stmt, data: set[str]) -> bool:
    """Whether it shows the solution off, and makes none of the data that definitions read."""
    if isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test):
        return False
    is_call = isinstance(statement, ast.Expr)
    names = {it.id for it in ast.walk(statement) if isinstance(it, ast.Name)}
    may_prepare = not data.isdisjoint(_bound(statement) if is_call else names)
    return _calls(statement, _JUDGING) or (_calls(statement, _TRIAL) and not may_prepare)
