"""Running a file from its top, as Python would, with other cases in place of its own."""

import ast
import copy
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from .statements import Statement, literals_in
from .trial_code import IsCase

_STAND_IN = "__case__"


class Script:
    def __init__(
        self, statements: Sequence[Statement], start: dict[str, Any], is_case: IsCase
    ) -> None:
        """`start` has the globals that it begins with."""
        self._statements, self._start, self._is_case = statements, start, is_case
        # The cases that are written out in it.
        self.cases = [it for part in statements for _, it in literals_in(part.node) if is_case(it)]

    def run(self, names: dict[str, Any], in_place_of: Callable[[Any], Any]) -> None:
        """Fill `names` with its globals. `in_place_of` is given each of its own cases."""
        names.update(self._start, __name__="__main__", **{_STAND_IN: in_place_of})
        for statement in self._opened:
            exec(statement.code, names)

    def data_in(self, names: dict[str, Any]) -> list[Any]:
        """The values of the globals that a run has set."""
        return [value for name, value in names.items() if value is not self._start.get(name)]

    def edited(self, filename: str, line: int, text: str) -> "Script":
        """A copy with other text for the statement that starts on a line."""
        script, node = copy.copy(self), ast.If(ast.Constant(True), ast.parse(text).body, [])
        node = ast.fix_missing_locations(node)
        for at, it in enumerate(opened := list(self._opened)):
            if (it.code.co_filename, it.node.lineno) == (filename, line):
                opened[at] = self._with_stand_ins(it, node)
        script._opened = opened
        return script

    @cached_property
    def _opened(self) -> list[Statement]:
        return [self._with_stand_ins(it, copy.deepcopy(it.node)) for it in self._statements]

    def _with_stand_ins(self, statement: Statement, tree: ast.stmt) -> Statement:
        cases = {node for node, value in literals_in(tree) if self._is_case(value)}

        class Wrap(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> Any:
                if not isinstance(node, ast.expr) or node not in cases:
                    return self.generic_visit(node)
                call = ast.Call(ast.Name(_STAND_IN, ast.Load()), [node], [])
                return ast.fix_missing_locations(ast.copy_location(call, node))

        return statement.with_node(Wrap().visit(tree))
