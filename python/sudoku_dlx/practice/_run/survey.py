"""Listing a program's functions and methods, with the calls that it makes to each."""

import ast
import inspect
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from .code import Reach, globals_read, is_learners, is_ours
from .program import Program
from .results import Function, Loaded, OwnCall, Signature, Variable

if sys.version_info >= (3, 14):
    from annotationlib import Format

    # Python no longer evaluates annotations, so working code may have some that would raise.
    _read_signature = partial(inspect.signature, annotation_format=Format.STRING)
else:
    _read_signature = inspect.signature

_MOST_FUNCTIONS = 300
_MOST_OWN_CALLS = 4
# A longer constant is more likely the input than a setting.
_LONGEST_SETTING = 20


def survey(program: Program) -> Loaded:
    calls = _OwnCalls(program)
    functions = (it for name in program.parts for it in _functions(program, name, calls))
    return Loaded(
        tuple(islice(functions, _MOST_FUNCTIONS)),
        program.label,
        program.hidden,
        program.notes,
        is_source=bool(program.statements),
        is_file=program.script is not None,
    )


class _OwnCalls:
    """A program's calls by the last name of what they call, less those of a function to itself."""

    def __init__(self, program: Program) -> None:
        self._namespace = program.namespace
        self._calls: dict[str, list[OwnCall]] = defaultdict(list)
        self._visit(ast.Module(program.statements, []), "", {})

    def to(self, name: str) -> tuple[OwnCall, ...]:
        return tuple(self._calls[name][-_MOST_OWN_CALLS:])

    def _visit(self, node: ast.AST, within: str, assigned: dict[str, ast.expr]) -> None:
        match node:
            case ast.FunctionDef(name):
                within, assigned = name, {}
            case ast.Assign([ast.Name(name)], value):
                assigned[name] = value
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name != within:
                arguments = tuple(self._value(it, assigned) for it in node.args)
                keywords = [(it.arg or "", self._value(it.value, assigned)) for it in node.keywords]
                self._calls[name].append(OwnCall(arguments, tuple(keywords)))
        for child in ast.iter_child_nodes(node):
            self._visit(child, within, assigned)

    def _value(self, node: ast.expr, assigned: dict[str, ast.expr]) -> Any:
        name = node.id if isinstance(node, ast.Name) else ""
        try:
            value = ast.literal_eval(assigned.get(name, node))
        except (ValueError, TypeError):
            value = self._namespace.get(name)
            return value if type(value) is int else Variable(name)
        return value if len(repr(value)) <= _LONGEST_SETTING else Variable(name, value)


def _functions(program: Program, name: str, calls: _OwnCalls) -> Iterator[Function]:
    part = program.parts[name]
    is_class = inspect.isclass(part)
    made = _signature(part, calls.to(name))
    for method in () if inspect.isroutine(part) else _methods(part if is_class else type(part)):
        function = getattr(part, method)
        is_unbound = is_class and inspect.isfunction(inspect.getattr_static(part, method))
        signature = _signature(function, calls.to(method), skips_self=is_unbound)
        facts = _facts(program, Reach(function, part), part)
        yield Function(name, method, signature, made if is_unbound else None, **facts)
    if callable(part):
        yield Function(None, name, made, is_class=is_class, **_facts(program, Reach(part), None))


def _methods(kind: type) -> Iterator[str]:
    for name in dict.fromkeys(name for base in kind.__mro__[:-1] for name in vars(base)):
        member = inspect.getattr_static(kind, name)
        is_routine = callable(member) or isinstance(member, classmethod)
        code = getattr(inspect.unwrap(member), "__code__", None) if is_routine else None
        # One that is not written in Python, or is this package's own, was put there to be called.
        is_own = not code or is_learners(code.co_filename) or is_ours(code.co_filename)
        is_built_in = inspect.ismethoddescriptor(member) and not code
        if is_routine and is_own and not is_built_in and not name.startswith("__"):
            yield name


def _signature(function: Any, calls: tuple[OwnCall, ...], *, skips_self: bool = False) -> Signature:
    with suppress(TypeError, ValueError):
        parameters = list(_read_signature(function).parameters.values())[skips_self:]
        positional = [it for it in parameters if it.kind <= it.VAR_POSITIONAL]
        required = tuple(it.name for it in positional if it.default is it.empty)
        return Signature(required, len(positional) > len(required), calls)
    return Signature(has_optional=True)


def _facts(program: Program, reach: Reach, owner: object) -> dict[str, Any]:
    own = [it for it in reach.functions if it.__globals__ is program.namespace]
    mentioned = {name for code in reach.codes() for name in code.co_names}
    # The reference and the ladder are the package's own, and hand nothing on.
    is_written = any(not (it.__module__ or "").startswith("sudoku_dlx") for it in reach.functions)
    read = frozenset(name for it in own for name in globals_read(it.__code__))
    return {
        "calls": frozenset(function.__name__ for function in reach.functions[1:]),
        "globals": read,
        "lack": min((program.missing[it] for it in read if it in program.missing), default=""),
        "attributes": tuple(it for it in _attributes(owner, reach) if it in mentioned),
        "symbols": frozenset(it for it in reach.constants() if type(it) is str and len(it) == 1),
        "recurses": reach.recurses(),
        "has_while": reach.has_while(),
        "divides": reach.divides(),
        "memory": reach.memory(),
        "delegates": reach.delegates and (bool(program.statements) or is_written),
    }


def _attributes(owner: object, reach: Reach) -> list[str]:
    held = getattr(owner, "__dict__", {})
    data = (name for name, it in held.items() if isinstance(it, list | dict | str | None))
    return list(dict.fromkeys([*reach.attributes_set(), *data]))
