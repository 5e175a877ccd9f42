"""The statements of a file or a notebook, and what each names."""

import __future__

import ast
import json
import linecache
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import decode_source
from inspect import CO_COROUTINE
from textwrap import dedent
from types import CodeType
from typing import Any, NamedTuple

from .files import File

Definition = ast.ClassDef | ast.FunctionDef
Import = ast.Import | ast.ImportFrom
# The cell magics whose body is Python that runs in the notebook.
_RUNNING_MAGICS = ("time", "capture", "prun", "practice")
# A magic or a shell command, perhaps assigned; a request for help; or a magic without its %.
_IPYTHON_LINE = re.compile(r"(\s*)(?:(?:[\w\s,.]+=\s*)?[%!?].*|[\w.*]+\?+\s*|(?:pip|cd|ls) .*)")
_MOST_IPYTHON_LINES = 200


class Statement(NamedTuple):
    node: ast.stmt
    code: CodeType
    # The notebook's cell, from 1, or 0 in a plain file.
    cell: int

    @property
    def place(self) -> str:
        first, last = self.node.lineno, self.node.end_lineno
        lines = f"line {first}" if first == last else f"lines {first} to {last}"
        return f"{lines} of cell {self.cell}" if self.cell else lines

    def with_node(self, node: ast.stmt) -> "Statement":
        flags = self.code.co_flags & __future__.annotations.compiler_flag
        return self._replace(node=node, code=_compiled(node, self.code.co_filename, flags))


def statements_in(file: File) -> Iterator[Statement]:
    for cell, label, text in _pieces(file):
        linecache.cache[label] = (len(text), None, text.splitlines(keepends=True), label)
        try:
            body = cell_body(text, label) if cell else ast.parse(text, label).body
        except SyntaxError:
            # Notebooks are full of stale cells. Only a broken definition matters.
            if not cell or re.search(r"^(class|def) ", text, re.MULTILINE):
                raise
            continue
        is_lazy = any(isinstance(it, ast.ImportFrom) and it.module == "__future__" for it in body)
        flags = __future__.annotations.compiler_flag * is_lazy
        for node in body:
            code = _compiled(node, label, flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT * bool(cell))
            if not code.co_flags & CO_COROUTINE:
                yield Statement(node, code, cell)


def bound_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, Definition):
        return {statement.name}
    if isinstance(statement, Import):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    names = (it for it in ast.walk(statement) if isinstance(it, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def literals_in(node: ast.AST) -> Iterator[tuple[ast.expr, Any]]:
    """Each outermost list, tuple or string that is written out, less docstrings, with its value."""
    if isinstance(node, ast.List | ast.Tuple | ast.Constant):
        with suppress(ValueError, TypeError):
            yield node, ast.literal_eval(node)
            return
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from literals_in(child)


def _compiled(node: ast.stmt, label: str, flags: int) -> CodeType:
    code: CodeType = compile(ast.Module([node], []), label, "exec", flags, dont_inherit=True)
    return code


def _pieces(file: File) -> Iterator[tuple[int, str, str]]:
    """Each cell's number, the name that tracebacks give it, and its code."""
    path = file.place.name
    if path.suffix.lower() != ".ipynb":
        yield 0, str(path), decode_source(file.source)
        return
    cells = None
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        notebook = json.loads(file.source)
        cells = [(it["cell_type"], "".join(it["source"])) for it in notebook["cells"]]
    if cells is None:
        raise ValueError(f"{path.name} is not a Jupyter notebook")
    for number, (kind, code) in enumerate(cells, start=1):
        magic = re.match(r"\s*%%(\w+)", code)
        if kind == "code" and (not magic or magic[1] in _RUNNING_MAGICS):
            yield number, f"{path}, cell {number}", code


def cell_body(text: str, label: str) -> list[ast.stmt]:
    """A line is IPython's only if Python refuses it, since one of Python's may start with % too."""
    lines = dedent(text).split("\n")
    for _ in range(_MOST_IPYTHON_LINES):
        try:
            return ast.parse("\n".join(lines), label).body
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            if not (own := _IPYTHON_LINE.fullmatch(lines[at])):
                raise
            while lines[at].endswith("\\") and at + 1 < len(lines):
                lines[at], at = "", at + 1
            lines[at] = f"{own[1]}pass"
    return []
