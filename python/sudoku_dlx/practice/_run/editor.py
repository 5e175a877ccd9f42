"""Making an edit to a loaded program for the length of a trial. No file is touched."""

import ast
import inspect
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import ExitStack, suppress
from dataclasses import replace
from types import CodeType, FunctionType
from typing import Any

from .code import Reach, globals_read, is_ours, nested
from .program import Program
from .source import Change, Source
from .statements import bound_by

# A function, or a statement at the top of a file.
Scope = ast.stmt | ast.Lambda
_MOST_DATA_BYTES = 1 << 18


class Editor:
    """Edits one file or cell. A function is edited by lending it other code."""

    def __init__(
        self, program: Program, filename: str, lines_run: Set[int], is_script: bool
    ) -> None:
        """A script makes its functions anew on each run, so its statements are edited instead."""
        self._program, self._is_script, self.source = program, is_script, Source(filename)
        self._functions: dict[Scope, FunctionType] = {}
        self.set_up: list[ast.stmt] = []
        tree, everyone = self.source.tree, list(_functions_of(program))
        if is_script:
            self.scopes: list[Scope] = [it for it in tree.body if _lines(it) & lines_run]
            self._data = []
            return
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.Lambda) and _lines(node) & lines_run:
                first = min(it.lineno for it in (node, *getattr(node, "decorator_list", ())))
                place = filename, first, getattr(node, "name", "<lambda>")
                live = [it for it in everyone if _place_of(it.__code__) == place]
                if live and self._functions.keys().isdisjoint(self.source.around(node)):
                    self._functions[node] = live[0]
        self._data = [*_data_of(everyone)]
        if program.statements and all(
            it.__globals__ is program.namespace for it in self._functions.values()
        ):
            self.set_up = _set_up_for(tree, everyone)
        self.scopes = [*self._functions, *self.set_up]

    def make(self, changes: Sequence[Change], undo: ExitStack) -> tuple[Callable[[], Program], int]:
        """Return a function that ends the making, which may run code; and the bytes handled."""
        program, source, size, is_set_up = self._program, self.source, 0, False
        for names, data in self._data:
            undo.callback(_put_back, names, names.copy())
            names.update(pickle.loads(data))
            size += len(data) // 100
        texts = {}
        for scope in self.scopes:
            start, end = source.span(scope)
            end += isinstance(scope, ast.stmt) and len(
                source.between(end, source.whole_lines(scope)[1]).encode()
            )
            if own := [it for it in changes if start <= it.start <= end]:
                texts[scope] = source.between(start, end, own)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for scope, text in texts.items():
                size += len(text)
                if function := self._functions.get(scope):
                    undo.callback(setattr, function, "__code__", function.__code__)
                    function.__code__ = self._compiled(scope, text, function.__code__)
                elif self._is_script and program.script:
                    size += 3 * len(text)
                    script = program.script.edited(source.filename, scope.lineno, text)
                    program = replace(program, script=script)
                else:
                    is_set_up = True
            again = "\n".join(texts.get(it) or source.text(it) for it in self.set_up * is_set_up)
            set_up = compile(again, source.filename, "exec") if again else None

        def finish() -> Program:
            if set_up:
                exec(set_up, program.namespace)
            return program

        return finish, size + len(again)

    def _compiled(self, scope: Scope, text: str, old: CodeType) -> CodeType:
        """It is compiled alone, in a shell that gives it the same class and outer variables."""
        classes = (it.name for it in self.source.around(scope) if isinstance(it, ast.ClassDef))
        text = f"({text})" if isinstance(scope, ast.Lambda) else self.source.indent(scope) + text
        shell = [f"class {next(classes, '_')}:", f" def _({', '.join(old.co_freevars)}):"]
        if isinstance(scope, ast.FunctionDef) and scope.name not in old.co_freevars:
            shell.append(f"  {self.source.indent(scope)}global {scope.name}")
        whole = "\n".join([*shell, "  " + text.replace("\n", "\n  ")])
        codes = list(nested(compile(whole, old.co_filename, "exec", dont_inherit=True)))
        new = next(it for it in codes[3:] if it.co_name == old.co_name)
        if new.co_freevars != old.co_freevars:
            raise ValueError("it no longer uses the same outer variables")
        return new


def _functions_of(program: Program) -> Iterator[FunctionType]:
    for part in program.parts.values():
        kind = part if inspect.isclass(part) else type(part)
        for holder in (part, *kind.__mro__):
            yield from (
                it for it in Reach(holder).functions if not is_ours(it.__code__.co_filename)
            )


def _data_of(functions: Sequence[FunctionType]) -> Iterator[tuple[dict[str, Any], bytes]]:
    """Each set of globals, with a pickle of the containers in use there, which an edit may spoil."""
    for names in {id(it.__globals__): it.__globals__ for it in functions}.values():
        read = {
            name
            for it in functions
            if it.__globals__ is names
            for name in globals_read(it.__code__)
        }
        containers = {it: names[it] for it in read if isinstance(names.get(it), list | set | dict)}
        data = pickle.dumps({})
        with suppress(Exception):
            data = min(pickle.dumps(containers), data, key=lambda it: len(it) > _MOST_DATA_BYTES)
        yield names, data


def _set_up_for(tree: ast.Module, functions: Sequence[FunctionType]) -> list[ast.stmt]:
    """The assignments and loops at the top of a file that make the data which the functions read."""
    needed = {name for it in functions for name in globals_read(it.__code__)}
    chosen = []
    for statement in reversed(tree.body):
        parts = (
            it.value for it in ast.walk(statement) if isinstance(it, ast.Subscript | ast.Attribute)
        )
        filled = {
            it.id for it in parts if isinstance(it, ast.Name) and isinstance(statement, ast.For)
        }
        made = filled or bound_by(statement)
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.For) and made & needed:
            chosen.append(statement)
            needed |= {it.id for it in ast.walk(statement) if isinstance(it, ast.Name)}
    return chosen[::-1]


def _put_back(names: dict[str, Any], before: dict[str, Any]) -> None:
    for name in names.keys() - before.keys():
        del names[name]
    names.update(before)


def _place_of(code: CodeType) -> tuple[str, int, str]:
    return code.co_filename, code.co_firstlineno, code.co_name


def _lines(node: Scope) -> set[int]:
    return set(range(node.lineno, (node.end_lineno or node.lineno) + 1))
