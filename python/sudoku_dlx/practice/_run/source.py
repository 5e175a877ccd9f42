"""The text of a file or cell, and changes to it."""

import ast
import linecache
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any, NamedTuple

from sudoku_dlx._core.wording import printable

from .statements import cell_body


class Change(NamedTuple):
    """Text in place of some bytes."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    cost: float
    # The lines that it casts doubt on, the chief one first.
    lines: tuple[int, ...]
    changes: tuple[Change, ...]


class Source:
    """Places are counted in bytes, as a syntax tree's columns are."""

    def __init__(self, filename: str) -> None:
        self.filename, text = filename, "".join(linecache.getlines(filename)).rstrip() + "\n"
        self._bytes = text.encode()
        self._starts = [0, *accumulate(map(len, self._bytes.splitlines(keepends=True)))]
        self.tree = ast.Module(cell_body(text, filename), [])
        nodes = ast.walk(self.tree)
        self.parents = {it: node for node in nodes for it in ast.iter_child_nodes(node)}

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold it, from the inside out."""
        while node in self.parents:
            yield (node := self.parents[node])

    def innermost(self, kind: type[ast.AST], node: ast.AST) -> Any:
        """The nearest node of a kind that holds it, or None."""
        return next((it for it in self.around(node) if isinstance(it, kind)), None)

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        last = self._starts[(node.end_lineno or node.lineno) - 1]
        return self._starts[node.lineno - 1] + node.col_offset, last + (node.end_col_offset or 0)

    def whole_lines(self, node: ast.stmt) -> tuple[int, int]:
        return self._starts[node.lineno - 1], self._starts[node.end_lineno or node.lineno]

    def indent(self, node: ast.expr | ast.stmt) -> str:
        """All that stands before it on its line."""
        return self.between(self._starts[node.lineno - 1], self.span(node)[0])

    def text(self, node: ast.expr | ast.stmt) -> str:
        return self.between(*self.span(node))

    def between(self, start: int, end: int, changes: Iterable[Change] = ()) -> str:
        parts = []
        for change in sorted(changes):
            parts += [self._bytes[start : change.start], change.text.encode()]
            start = change.end
        return b"".join([*parts, self._bytes[start:end]]).decode(errors="replace")

    def feeders(self, line: int) -> list[int]:
        """The lines of its function that set or fill the variables on a line, the nearest first."""
        used = [it for it in self.parents if isinstance(it, ast.Name) and it.lineno == line]
        functions = (it for name in used for it in self.around(name))
        scope = next((it for it in functions if isinstance(it, ast.FunctionDef)), self.tree)
        names, lines = {it.id for it in used}, set()
        for node in ast.walk(scope):
            match node:
                case (
                    ast.Name(name, ast.Store())
                    | ast.Subscript(ast.Name(name), _, ast.Store())
                    | ast.Expr(
                        ast.Call(ast.Attribute(ast.Name(name) | ast.Subscript(ast.Name(name))))
                    )
                ) if name in names and node.lineno != line:
                    lines.add(node.lineno)
        return sorted(lines, key=lambda it: (it > line, abs(it - line)))

    def difference(self, changes: Iterable[Change]) -> str:
        """The numbered lines that go, each after a -, and those that come, after a +."""
        old, new = (self.between(0, len(self._bytes), it).split("\n") for it in ((), changes))
        width, lines = len(str(len(old))), []
        for kind, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
            if kind == "insert":
                lines.append(f"  {start:>{width}}  {old[start - 1]}")
            if kind != "equal":
                lines += [f"- {at + 1:>{width}}  {old[at]}" for at in range(start, end)]
                lines += [f"+ {'':>{width}}  {line}" for line in new[first:last]]
        return printable("\n".join(line.expandtabs(4)[:200] for line in lines))
