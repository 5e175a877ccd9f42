"""Small changes to an expression. Each has a cost, and the cheapest are tried first."""

import ast
import builtins
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple

from .source import Change, Source

# A cost, and the text to put in an expression's place.
Rewrites = Iterator[tuple[float, str]]

# For each operator, those that may have been meant, the likeliest first.
OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "- *",
    ast.Sub: "+",
    ast.Mult: "+ //",
    ast.Div: "// %",
    ast.FloorDiv: "% *",
    ast.Mod: "//",
    ast.LShift: ">>",
    ast.RShift: "<<",
    ast.BitOr: "& ^",
    ast.BitAnd: "| ^ -",
    ast.BitXor: "| &",
    ast.And: "or",
    ast.Or: "and",
    ast.Eq: "!= >= <= >",
    ast.NotEq: "== < >",
    ast.Lt: "<= > >=",
    ast.LtE: "< >= ==",
    ast.Gt: ">= < !=",
    ast.GtE: "> <= ==",
    ast.Is: "== is_not",
    ast.IsNot: "!= is",
    ast.In: "not_in",
    ast.NotIn: "in",
}
_ALIKE = ("any all", "min max", "add remove discard", "append extend remove", "copy deepcopy")
_LONGEST_CONSTANT = 12


class Material(NamedTuple):
    """What edits are made from."""

    source: Source
    lines_run: Set[int]
    # The kinds of value that each name, or ".attribute", was seen to hold.
    kinds: Mapping[str, set[str]]
    constants: Sequence[object]


class Rewriter:
    """Knows the names and constants that one function could have used."""

    def __init__(self, material: Material, scope: ast.AST) -> None:
        self._material, self._scope = material, scope
        self._source, _, self._kinds, constants = material
        nodes = list(ast.walk(scope))
        self._read = {it.id for it in nodes if isinstance(it, ast.Name) and _is_read(it)}
        own = (it.value for it in nodes if isinstance(it, ast.Constant))
        usable = (it for it in (*constants, *own) if type(it) in (int, str))
        self.constants = [it for it in dict.fromkeys(usable) if len(repr(it)) <= _LONGEST_CONSTANT]
        self._factors = sorted(it for it in self.constants if type(it) is int and it > 1)[:2]

    def rewrites(self, node: ast.expr) -> Rewrites:
        yield from self._of_parts(node)
        match node:
            case ast.Constant(value):
                yield from self._of_constant(value)
            case ast.Name(name) if _is_read(node):
                yield from self._names_for(node, name)
            case ast.Attribute(owner, name):
                others = self._like(f".{name}", sorted(it for it in self._kinds if it[0] == "."))
                others += [f".{it}" for it in _alike(name)]
                yield from ((2, self._source.text(owner) + it) for it in others)
                yield from [(2.5, self._source.text(owner))] * _is_read(node)
        if _is_read(node):
            yield from self._of_use(node)

    def _of_constant(self, value: object) -> Rewrites:
        if isinstance(value, bool | None):
            yield from ((1, repr(it)) for it in (True, False) if it is not value)
            return
        if isinstance(value, int):
            yield from ((1, repr(value + step)) for step in (1, -1))
            if value > 80:
                yield from ((1.5, repr(it)) for it in (2 * value + 1, 2 * value, value // 2))
        for other in self.constants:
            if other != value:
                yield 2.5 if type(other) is type(value) else 4, repr(other)

    def _names_for(self, node: ast.Name, name: str) -> Rewrites:
        yield from ((1.5, it) for it in _alike(name))
        statement = self._source.innermost(ast.stmt, node)
        # A value that is fed on itself, as in `x += x`, could fill the memory in a few lines.
        fed = ast.unparse(statement.target) if isinstance(statement, ast.AugAssign) else ""
        for other in self._like(name, [it for it in self._bound if it != fed]):
            is_sibling = abs(self._bound[other] - self._bound.get(name, 0)) <= 2
            yield 1 if other not in self._read else 2 if is_sibling else 3.2, other
            yield from [(2.5, f"{other}.{name}")] * (f".{name}" in self._kinds and other != "self")

    def _like(self, name: str, names: Sequence[str]) -> list[str]:
        """Those that hold the same kind of value, or may."""
        mine = self._kinds.get(name)
        if mine is None and (name[0] == "." or hasattr(builtins, name)):
            return []
        return [it for it in names if it != name and (not mine or mine & self._kinds.get(it, mine))]

    @cached_property
    def _bound(self) -> dict[str, int]:
        """The names in reach, each with a line that binds it."""
        bound = dict.fromkeys(sorted(self._read & self._kinds.keys()), -9)
        for node in ast.walk(self._scope):
            if isinstance(node, ast.Name) and not _is_read(node) and node.id != "_":
                bound[node.id] = node.lineno
            elif isinstance(node, ast.arg):
                bound[node.arg] = node.lineno
        return bound

    @cached_property
    def _numbers(self) -> list[str]:
        return [it for it in self._bound if "int" in self._kinds.get(it, ())]

    def _of_parts(self, node: ast.expr) -> Rewrites:
        """Another operator, a part left out, or two parts exchanged."""
        text, span, between = self._source.text, self._source.span, self._source.between
        parts: list[ast.expr] = []
        match node:
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                for at, symbol in enumerate(OPERATORS.get(type(operator), "").split()):
                    yield 1 + at, self._joined(symbol.replace("_", " "), [left, right])
                    if isinstance(left, ast.BinOp) and type(left.op) is type(operator):
                        yield 1.3 + at, self._joined(symbol, [left.left, left.right, right])
                if isinstance(node, ast.BinOp):
                    yield from ((2.5, text(it)) for it in (left, right))
                    yield from _regrouped(node)
                    parts = [] if isinstance(operator, ast.Add | ast.BitOr) else [left, right]
            case ast.BoolOp(operator, values):
                word, other = type(operator).__name__.lower(), OPERATORS[type(operator)]
                gaps = [(span(a)[1], span(b)[0]) for a, b in pairwise(values)]
                swaps = [Change(*it, between(*it).replace(word, other)) for it in gaps]
                yield from ((1, between(*span(node), it)) for it in (swaps, *zip(swaps)))
                if isinstance(first := values[0], ast.UnaryOp):
                    yield 2, f"not ({between(span(first.operand)[0], span(node)[1])})"
                for twin in for_other_tables(self._material, values[-1], [node]):
                    yield 1.5, f"{text(node)} {word} {twin}"
                for value in values:
                    rest = [it for it in values if it is not value]
                    yield 2.5, self._joined(word, rest)
            case ast.UnaryOp(_, operand):
                yield 1.5, text(operand)
            case ast.Subscript(ast.Subscript(_, first), second):
                parts = [first, second]
            case ast.Subscript(value, ast.Slice()):
                yield 2.5, text(value)
            case ast.Tuple(parts) | ast.List(parts) if len(parts) <= 4:
                pass
            case ast.Call(function, parts):
                yield from ((3, text(it)) for it in parts if len(parts) == 1)
                for part in parts[:: max(1, len(parts) - 1)] if parts[1:] else ():
                    rest = [it for it in node.args if it is not part]
                    yield 3, f"{text(function)}({', '.join(map(text, rest))})"
            case ast.IfExp(_, first, second):
                parts = [first, second]
        for first, second in combinations(parts if len(parts) <= 5 else (), 2):
            (start, end), (a, b), (c, d) = map(span, (node, first, second))
            pieces = (start, a), (c, d), (b, c), (a, b), (d, end)
            yield 2.2, "".join(between(*it) for it in pieces)

    def _of_use(self, node: ast.expr) -> Rewrites:
        """Something put around it, which goes by where it stands."""
        parent, text = self._source.parents[node], self._source.text(node)
        whole = self._operand(node)
        if node is getattr(parent, "test", None) or isinstance(parent, ast.BoolOp | ast.Return):
            yield 2, f"not {whole}"
            if isinstance(node, ast.Name):
                yield 2, f"{text} is not None"
            elif isinstance(node, ast.UnaryOp):
                yield 2, f"{self._operand(node.operand)} is None"
        if node is getattr(parent, "iter", None):
            yield from ((3.5, it.format(text)) for it in ("list({})", "reversed({})"))
            yield from ((3, repr(it)) for it in self.constants if len(str(it)) > 2)
        if isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Subscript):
            yield from ((2.5, f"{it}({text})") for it in ("str", "int"))
        match node:
            case ast.BinOp(ast.List([ast.List() | ast.Call() | ast.BinOp() as part]), _, count):
                part_text, times = map(self._source.text, (part, count))
                yield 1, f"[{part_text} for _ in range({times})]"
            case ast.Call(ast.Name("range"), [stop]):
                yield 2.5, f"range(1, {self._source.text(stop)} + 1)"
        if node is getattr(parent, "func", None) or isinstance(parent, ast.Attribute):
            return
        is_subscripted = isinstance(parent, ast.Subscript) and node is parent.value
        if self._is_number(node):
            yield from self._of_number(node, whole, parent)
        elif isinstance(node, ast.Name | ast.Subscript) and not is_subscripted:
            yield from ((4.5, it.format(text)) for it in ("int({})", "{}.copy()"))
            if "list of list" in self._kinds.get(text, ()) and isinstance(parent, ast.Compare):
                yield from ((2.5, f"{text}[{it}]") for it in self._numbers)

    def _of_number(self, node: ast.expr, whole: str, parent: ast.AST) -> Rewrites:
        numbers = self._numbers
        if isinstance(node, ast.Constant):
            yield from ((4, it) for it in numbers)
            if isinstance(parent, ast.Slice | ast.Call):
                yield from ((3.5, f"{it} + {whole}") for it in numbers)
            return
        form = "({})" if isinstance(parent, ast.BinOp | ast.UnaryOp) else "{}"
        yield from ((3, form.format(f"{whole} {sign} 1")) for sign in "+-")
        yield 3.5, f"str({self._source.text(node)})"
        for at, factor in enumerate(self._factors):
            for sign in ("*", "//", "%"):
                is_added = isinstance(getattr(parent, "op", None), ast.Add)
                scaled = ("{}" if is_added else form).format(f"{whole} {sign} {factor}")
                yield (2.5 if isinstance(node, ast.BinOp) else 4) + 2 * at, scaled
        if isinstance(node, ast.Name):
            yield from ((5, repr(it)) for it in (0, 1, *self._factors))
        if not isinstance(parent, ast.BinOp):
            yield from ((5 if it in self._read else 2, f"{it} + {whole}") for it in numbers)

    def _is_number(self, node: ast.expr) -> bool:
        match node:
            case ast.Name(name):
                return "int" in self._kinds.get(name, ())
            case ast.BinOp(left, _, right):
                return self._is_number(left) and self._is_number(right)
            case ast.Call(ast.Name(name)):
                return name in ("int", "len")
        return isinstance(node, ast.Constant) and type(node.value) is int

    def _joined(self, symbol: str, parts: Sequence[ast.expr]) -> str:
        is_arithmetic = not symbol[0].isalpha() and symbol not in ("==", "!=", "<", ">", "<=", ">=")
        loose = [it for it in parts if is_arithmetic or isinstance(it, ast.BoolOp)]
        texts = (self._operand(it) if it in loose else self._source.text(it) for it in parts)
        return f" {symbol} ".join(texts)

    def _operand(self, node: ast.expr) -> str:
        """Its text, in brackets if it has an operator that binds loosely."""
        is_tight = isinstance(getattr(node, "op", None), ast.Mult | ast.FloorDiv | ast.Mod)
        is_loose = isinstance(node, ast.BinOp | ast.BoolOp | ast.IfExp | ast.Compare)
        is_first = node is getattr(self._source.parents[node], "left", node)
        text = self._source.text(node)
        return f"({text})" if is_loose and not (is_tight and is_first) else text


def for_other_tables(
    material: Material, model: ast.expr | ast.stmt, beside: Sequence[ast.AST]
) -> Iterator[str]:
    """The model with its first look-up or call made of a like name, which is not used beside it."""
    source, kinds = material.source, material.kinds

    def lookups(*nodes: ast.AST) -> dict[str, str]:
        """Each one's text, with the name that it is made of."""
        found = {}
        for node in (it for top in nodes for it in ast.walk(top)):
            match node:
                case ast.Subscript(owner) | ast.Call(owner):
                    while isinstance(owner, ast.Subscript):
                        owner = owner.value
                    attribute = getattr(owner, "attr", "")
                    found[source.text(node)] = getattr(owner, "id", f".{attribute}")
        return {text: name for text, name in found.items() if name in kinds}

    used = {*lookups(*beside).values()}
    for own, table in list(lookups(model).items())[:1]:
        for other, name in lookups(source.tree).items():
            if name not in used and kinds.get(name, set()) & kinds.get(table, set()):
                yield source.text(model).replace(own, other)
        # A helper that nothing calls any longer.
        for name in sorted(kinds.keys() - {*lookups(source.tree).values()}):
            if own.startswith(f"{table}(") and kinds[name] & kinds[table]:
                yield source.text(model).replace(table, name, 1)


def _regrouped(node: ast.BinOp) -> Rewrites:
    """With its brackets elsewhere."""
    if isinstance(left := node.left, ast.BinOp):
        inner = ast.BinOp(left.right, node.op, node.right)
        yield 3, ast.unparse(ast.BinOp(left.left, left.op, inner))
    if isinstance(right := node.right, ast.BinOp):
        inner = ast.BinOp(node.left, node.op, right.left)
        yield 3, ast.unparse(ast.BinOp(inner, right.op, right.right))


def _alike(name: str) -> list[str]:
    return [it for group in map(str.split, _ALIKE) if name in group for it in group if it != name]


def _is_read(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
