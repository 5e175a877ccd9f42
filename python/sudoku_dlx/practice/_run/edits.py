"""The small edits that could be made to a function, the smallest first."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .expression_edits import Material, Rewriter
from .source import Change, Edit, Source
from .statement_edits import Restater

_NAME = re.compile(r"(?!range)\b[A-Za-z_]\w*")


def edits_of(material: Material, scopes: Sequence[ast.stmt | ast.Lambda]) -> Iterator[Edit]:
    """Only a line that ran is changed. A slip may be copied, so like places also go as one."""
    source, lines_run = material.source, material.lines_run
    alike: dict[object, list[Edit]] = defaultdict(list)
    for scope in scopes:
        rewriter = Rewriter(material, scope)
        for node in _expressions(scope):
            has_run = bool({source.innermost(ast.stmt, node).lineno, node.lineno} & lines_run)
            for cost, text in rewriter.rewrites(node):
                pairs = zip(source.text(node).split("\n"), text.split("\n"), strict=False)
                line = node.lineno + next((at for at, (a, b) in enumerate(pairs) if a != b), 0)
                edit = Edit(cost, (line,), (Change(*source.span(node), text),))
                yield from [edit] * has_run
                for likeness in _likenesses(source, node, text):
                    alike[likeness].append(edit)
    yield from Restater(material, scopes).edits()
    for group in (it for it in alike.values() if it[1:]):
        lines = tuple(dict.fromkeys(it.lines[0] for it in group))
        changes = sorted(it.changes[0] for it in group)
        if all(first.end <= second.start for first, second in pairwise(changes)):
            yield Edit(max(it.cost for it in group) + 0.3, lines, tuple(changes))


def _likenesses(source: Source, node: ast.expr, text: str) -> Iterator[object]:
    """Edits are alike if they do the same to the same words, or to the same but for the names."""
    parent, old = source.parents[node], source.text(node)
    whole = parent if isinstance(parent, ast.expr) and not isinstance(node, ast.BinOp) else node
    start, end = source.span(whole)
    before = source.between(start, end)
    after = source.between(start, end, [Change(*source.span(node), text)])
    yield before, after
    masked = _NAME.sub("_", before), _NAME.sub("_", after)
    if not isinstance(node, ast.Name) and masked[0] != masked[1]:
        yield masked
    gone, come = (frozenset(a.split()) - {*b.split()} for a, b in ((old, text), (text, old)))
    yield node.lineno, type(node), gone, come


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    """Those that do the work, which annotations, docstrings, prints and tables do not."""
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            match child:
                case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))) | ast.JoinedStr():
                    pass
                case ast.List([ast.List(), _, *_]) | ast.Tuple([ast.Constant(), _, _, _, _, *_]):
                    pass
                case ast.AST() if name not in ("annotation", "returns", "decorator_list"):
                    is_part = isinstance(child, ast.Slice | ast.Starred)
                    if isinstance(child, ast.expr) and not is_part:
                        yield child
                    yield from _expressions(child)
