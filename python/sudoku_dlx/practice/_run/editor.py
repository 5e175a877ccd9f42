"""Making an edit to a loaded program for the length of a trial. No file is touched."""

import ast
import inspect
import warnings
from collections.abc import Sequence, Set
from contextlib import ExitStack
from dataclasses import replace
from types import CodeType, FunctionType

from .code import Reach, globals_read, is_ours, nested
from .program import Program
from .source import Change, Source
from .statements import bound_by

# A function, or a statement at the top of a file.
Scope = ast.stmt | ast.Lambda


def functions_of(program: Program) -> list[FunctionType]:
    """All of the learner's that it can call, in whichever file or cell."""
    holders = [
        holder
        for part in program.parts.values()
        for holder in (part, *(part if inspect.isclass(part) else type(part)).__mro__)
    ]
    reached = dict.fromkeys(it for holder in holders for it in Reach(holder).functions)
    return [it for it in reached if not is_ours(it.__code__.co_filename)]


class Editor:
    """Edits one file or cell. A function is edited by lending it other code."""

    def __init__(self, program: Program, filename: str, ran: Set[int], is_script: bool) -> None:
        """A script makes its functions anew on each run, so its statements are edited instead."""
        self._program, self.source = program, Source(filename)
        self._script = program.script if is_script else None
        self._functions: dict[Scope, FunctionType] = {}
        tree, everyone = self.source.tree, [] if is_script else functions_of(program)
        live = {_place_of(it.__code__): it for it in everyone}
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.Lambda) and lines_of(node) & ran:
                first = min(it.lineno for it in (node, *getattr(node, "decorator_list", ())))
                function = live.get((filename, first, getattr(node, "name", "<lambda>")))
                if function and set(self.source.around(node)).isdisjoint(self._functions):
                    self._functions[node] = function
        # Of the caller's own module, nothing but the functions is the judge's to run.
        homes = (it.__globals__ is program.namespace for it in self._functions.values())
        self.set_up = _set_up_for(tree, everyone) if program.statements and all(homes) else []
        scripted = [it for it in tree.body if is_script and lines_of(it) & ran]
        self.scopes: list[Scope] = [*self._functions, *self.set_up, *scripted]
        # The text that has been compiled, in all.
        self.bytes_compiled = 0

    def edited(self, changes: Sequence[Change], undo: ExitStack) -> Program:
        """An edit to a file's data makes all of that again. The caller must restore it."""
        program, source, texts = self._program, self.source, {}
        for scope in self.scopes:
            start, end = source.span(scope)
            end = source.whole_lines(scope)[1] if isinstance(scope, ast.stmt) else end
            if own := [it for it in changes if start <= it.start <= end]:
                texts[scope] = source.between(start, end, own)
        if texts.keys() & self.set_up:
            texts = {it: source.text(it) for it in self.set_up} | texts
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for scope, text in texts.items():
                self.bytes_compiled += len(text)
                if function := self._functions.get(scope):
                    undo.callback(setattr, function, "__code__", function.__code__)
                    function.__code__ = self._compiled(scope, text, function.__code__)
                elif self._script and program.script:
                    # It goes by way of a syntax tree, which takes far longer.
                    self.bytes_compiled += 5 * len(text)
                    script = program.script.edited(source.filename, scope.lineno, text)
                    program = replace(program, script=script)
                else:
                    exec(compile(text, source.filename, "exec"), program.namespace)
        return program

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


def lines_of(node: Scope) -> set[int]:
    return set(range(node.lineno, (node.end_lineno or node.lineno) + 1))


def _set_up_for(tree: ast.Module, functions: Sequence[FunctionType]) -> list[ast.stmt]:
    """The assignments and loops at the top of a file that make what the functions read."""
    needed = {name for it in functions for name in globals_read(it.__code__)}
    chosen: list[ast.stmt] = []
    for statement in reversed(tree.body):
        nodes = list(ast.walk(statement))
        # A loop fills a table by way of its items or its methods.
        owners = (it.value for it in nodes if isinstance(it, ast.Subscript | ast.Attribute))
        filled = {it.id for it in owners if isinstance(it, ast.Name)}
        made = filled if isinstance(statement, ast.For) else bound_by(statement)
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.For) and made & needed:
            chosen.append(statement)
            needed |= {it.id for it in nodes if isinstance(it, ast.Name)}
    return chosen[::-1]


def _place_of(code: CodeType) -> tuple[str, int, str]:
    return code.co_filename, code.co_firstlineno, code.co_name
