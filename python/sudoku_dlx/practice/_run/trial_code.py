"""Telling the statements that try a solution out from those that prepare what it needs."""

import ast
import re
from collections.abc import Callable, Sequence
from typing import Any

from .code import MODULE_NAME, globals_read, is_recursive, nested
from .statements import Definition, Import, Statement, bound_by, literals_in

# Says whether a value is a case of some problem, such as a puzzle.
IsCase = Callable[[Any], object]
_JUDGING = re.compile(r"(^|practice\.)(check|run|watch|compare|grade)$|(pytest|unittest)\.main")


def passes_any(tests: Sequence[IsCase], value: object) -> bool:
    return any(test(value) for test in tests)


class Outline:
    """What a file's definitions need, by the names that they read."""

    def __init__(self, statements: Sequence[Statement], is_case: IsCase) -> None:
        self._is_case = is_case
        self._definitions = {
            it.node.name: it for it in statements if isinstance(it.node, Definition)
        }
        reads = (globals_read(it.code) for it in self._definitions.values())
        self.needed = frozenset().union(*reads) - self._definitions.keys()

    def reached(self, statement: Statement) -> set[str]:
        """The globals that it reads, itself or through the file's definitions."""
        names, waiting = set[str](), set(globals_read(statement.code))
        while waiting:
            names.add(name := waiting.pop())
            if name in self._definitions:
                waiting |= globals_read(self._definitions[name].code) - names
        return names

    def calls_the_judge(self, statement: Statement) -> bool:
        called = {ast.unparse(it.func) for it in _all(ast.Call, statement.node)}
        return any(map(_JUDGING.search, called - self._definitions.keys()))

    def is_trial(self, statement: Statement, names: dict[str, Any], *, is_foot: bool) -> bool:
        """`names` are the globals so far. The foot is all that follows the last definition."""
        node = statement.node
        is_guarded = isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)
        if is_guarded or isinstance(node, Definition | Import):
            return False
        if self.calls_the_judge(statement):
            return True
        reached = self.reached(statement)
        own = [self._definitions[name] for name in reached & self._definitions.keys()]
        if isinstance(node, ast.Assign | ast.AnnAssign) and bound_by(node) & self.needed:
            return False
        code = [node, *(it.node for it in own)]
        values = [*map(names.get, reached), *(it for part in code for _, it in literals_in(part))]
        is_search = any(_all(ast.While, it) for it in code) or any(map(self._recurses, own))
        if is_search and any(map(self._is_case, values)):
            return True
        is_plain = not own and not isinstance(node, ast.Expr | ast.While)
        if not (is_foot and self._definitions) or is_plain or bound_by(node) & self.needed:
            return False
        # A call matters only if it could change something that the definitions read.
        declared = {name for part in code for it in _all(ast.Global, part) for name in it.names}
        return not any(_may_change(names.get(it)) or it in declared for it in reached & self.needed)

    def _recurses(self, definition: Statement) -> bool:
        """By way of other definitions, or in a method or an inner function."""
        is_reached = bool(bound_by(definition.node) & self.reached(definition))
        return is_reached or any(map(is_recursive, nested(definition.code)))


def _all(kind: Any, node: ast.AST) -> list[Any]:
    return [it for it in ast.walk(node) if isinstance(it, kind)]


def _may_change(value: object) -> bool:
    """Functions, classes and modules do not count. Lists, arrays and the like cannot be hashed."""
    return type(value).__hash__ is None or type(value).__module__ == MODULE_NAME
