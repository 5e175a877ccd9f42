"""Changing, moving, dropping and adding whole statements."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from textwrap import dedent, indent

from .expression_edits import OPERATORS, Material, for_other_tables
from .source import Change, Edit

_JUMPS = ("return False", "return True", "break", "continue")
_OPPOSITES = {"add": "remove", "remove": "add", "discard": "add", "append": "pop"}
_UNDOING: dict[type, str] = {ast.Add: "-", ast.Sub: "+", ast.BitOr: "^", ast.BitXor: "^"}


def _subject(statement: str) -> str:
    """What it sets, or calls a method of."""
    return re.split(r" \S*= |\.\w+\(", statement)[0]


class Restater:
    def __init__(self, material: Material, scopes: Sequence[ast.AST]) -> None:
        self._material = material
        self._source, self._ran, self._kinds, self._constants = material
        self._statements = [
            it
            for scope in scopes
            for it in ast.walk(scope)
            if isinstance(it, ast.stmt)
            if not isinstance(it, ast.FunctionDef | ast.ClassDef)
            and not self._source.text(it).startswith(("elif", '"', "'", "print("))
        ]

    def edits(self) -> Iterator[Edit]:
        source = self._source
        for statement in self._statements:
            if statement.lineno in self._ran:
                for cost, text in self._rewrites(statement):
                    yield Edit(cost, (statement.lineno,), (Change(*source.span(statement), text),))
            if not source.indent(statement).strip():
                yield from self._moves(statement)
        yield from self._additions()

    def _rewrites(self, statement: ast.stmt) -> Iterator[tuple[float, str]]:
        text, below = self._source.text, "\n" + self._source.indent(statement)
        yield 3, "pass"
        if isinstance(statement, ast.Assign):
            last = statement.targets[-1]
            for twin in for_other_tables(self._material, last, [statement]):
                yield 2.5, text(statement).replace(text(last), f"{text(last)} = {twin}", 1)
        match statement:
            case ast.Break() | ast.Continue() | ast.Return() | ast.Pass():
                cost = 1.0 if text(statement) == "return" else 2.0
                yield from ((cost, it) for it in _JUMPS)
            case ast.AugAssign(target, operator, value):
                for symbol in (*OPERATORS.get(type(operator), "").split(), ""):
                    yield 1.5, f"{text(target)} {symbol}= {text(value)}"
                yield 3, f"{text(target)} &= ~({text(value)})"
            case ast.Assign([ast.Subscript() | ast.Attribute() | ast.Name() as target], value):
                for sign in (" +", " |", "[:] "):
                    yield 2.5 + isinstance(target, ast.Name), f"{text(target)}{sign}= {text(value)}"
                yield from ((4, f"{text(target)} = {it!r}") for it in self._constants[:1])
            case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
                yield 1, f"{text(left)} = {text(right)}"
        match statement:
            case ast.Expr(ast.Call() as call) | ast.Return(ast.Call() as call):
                cost = 1.5 if self._recurses(statement) else 2.5
                yield cost, f"return {text(call)}"
                yield cost, f"if {text(call)}:{below}    return True"
                yield 3.5, f"if not {text(call)}:{below}    return False"
            case ast.If():
                yield 4, text(statement).replace("if", "while", 1)
                if statement.orelse and text(rest := statement.orelse[0]).startswith("elif"):
                    yield 2, text(statement).replace(text(rest), text(rest)[2:])
            case ast.While():
                yield 4, text(statement).replace("while", "if", 1)

    def _moves(self, statement: ast.stmt) -> Iterator[Edit]:
        """Into a block beside it, out of its own, or past a neighbour."""
        source, block = self._source, self._block_of(statement)
        at, parent = block.index(statement), source.parents[statement]
        places: list[tuple[float, ast.stmt, bool]] = []
        if at and (inner := getattr(block[at - 1], "body", None)):
            places += [(1.8, inner[-1], True)]
        for following in block[at + 1 : at + 4]:
            is_next = following is block[at + 1]
            places += [(3.2 if is_next else 5, following, True)]
            places += [(2.8, it, False) for it in getattr(following, "body", [])[:1]]
        outer = (it for it in source.around(statement) if it in self._statements)
        for cost, holder in zip((1.8, 2.8), outer, strict=False) if block[1:] else ():
            places += [(cost + 2 * (statement is not block[-1]), holder, True)]
            places += [(cost + 1 + (at > 2), holder, False)] * (holder is parent)
        gone = Change(*source.whole_lines(statement), "")
        for cost, anchor, is_after in places:
            added = self._beside(anchor, source.between(*gone[:2]), is_after=is_after)
            yield Edit(cost, (statement.lineno,), (gone, added))

    def _additions(self) -> Iterator[Edit]:
        """A jump at the end of a block, or a statement's twin or undoing."""
        source = self._source
        present = {source.text(it) for it in self._statements}
        undone = {it: list(self._undoings(it)) for it in self._statements}
        for anchor in self._statements:
            last, block = anchor.end_lineno or anchor.lineno, self._block_of(anchor)
            if source.indent(anchor).strip() or anchor.lineno not in self._ran:
                continue
            if isinstance(anchor, ast.Return | ast.Break | ast.Continue):
                continue
            for jump in _JUMPS * (anchor is block[-1]):
                yield Edit(3, (last, anchor.lineno), (self._beside(anchor, jump),))
            for text in self._twins(anchor):
                cost = 2.1 if anchor is block[-1] else 2.2
                yield Edit(cost, (last,), (self._beside(anchor, text),))
            recurses = self._recurses(anchor)
            for statement, undoings in undone.items():
                # It fits best after what undoes the statement before it.
                near = self._block_of(statement)
                gaps = [
                    near.index(statement) - at
                    for at, it in enumerate(near)
                    if source.text(anchor) in undone.get(it, ())
                ]
                fit = 1.4 + 0.2 * (1 not in gaps) if gaps else 2 if recurses else 5.5
                for text in undoings:
                    cost = fit + (text in present)
                    yield Edit(cost, (last, statement.lineno), (self._beside(anchor, text),))
                    if text not in present and _subject(text) == _subject(source.text(anchor)):
                        yield Edit(1.8, (anchor.lineno,), (Change(*source.span(anchor), text),))

    def _twins(self, statement: ast.stmt) -> Iterator[str]:
        """The same for a table that its block leaves out, or with two like names exchanged."""
        if not isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr):
            return
        source, text = self._source, self._source.text(statement)
        alike = [it for it in self._block_of(statement) if type(it) is type(statement)]
        yield from for_other_tables(self._material, statement, alike)
        nodes = list(ast.walk(statement))
        names = {it.attr: f".{it.attr}" for it in nodes if isinstance(it, ast.Attribute)}
        tables = (source.text(it.value) for it in nodes if isinstance(it, ast.Subscript))
        names |= {it: it for it in tables}
        for a, b in combinations(names, 2):
            if self._kinds.get(names[a], set()) & self._kinds.get(names[b], set()):
                yield "".join({a: b, b: a}.get(it, it) for it in re.split(r"(\w+)", text))

    def _undoings(self, statement: ast.stmt) -> Iterator[str]:
        text = self._source.text
        match statement:
            case ast.Assign([ast.Subscript(), *_] as targets, value):
                is_flag = isinstance(value, ast.Constant) and value.value in (True, False)
                values = [not ast.literal_eval(value)] if is_flag else self._constants[:1]
                yield from (" = ".join([*map(text, targets), repr(it)]) for it in values)
            case ast.Assign([target], ast.Call(ast.Attribute(owner, "pop"))):
                for method in ("append", "add"):
                    yield f"{text(owner)}.{method}({ast.unparse(target)})"
            case ast.AugAssign(target, operator, value) if type(operator) in _UNDOING:
                yield f"{text(target)} {_UNDOING[type(operator)]}= {text(value)}"
            case ast.Expr(ast.Call(ast.Attribute(owner, name), [value])) if name in _OPPOSITES:
                yield f"{text(owner)}.{_OPPOSITES[name]}({text(value) * (name != 'append')})"
            case ast.Expr(ast.Call(function, arguments)):
                # A helper may undo itself, or have a twin that does.
                call, name = text(statement), text(function).rpartition(".")[2]
                yield call
                nodes = ast.walk(self._source.tree)
                for twin in (it for it in nodes if isinstance(it, ast.FunctionDef)):
                    needs = sum(it.arg != "self" for it in twin.args.args)
                    if twin.name != name and needs == len(arguments):
                        yield call.replace(f"{name}(", f"{twin.name}(", 1)

    def _recurses(self, statement: ast.stmt) -> bool:
        function = self._source.innermost(ast.FunctionDef, statement)
        return bool(function) and f"{function.name}(" in self._source.text(statement)

    def _block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        fields = ast.iter_fields(self._source.parents[statement])
        return next(it for _, it in fields if isinstance(it, list) and statement in it)

    def _beside(self, anchor: ast.stmt, text: str, *, is_after: bool = True) -> Change:
        at = self._source.whole_lines(anchor)[is_after]
        return Change(at, at, indent(dedent(text).rstrip() + "\n", self._source.indent(anchor)))
