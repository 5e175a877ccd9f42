"""Running a file or a notebook as LeetCode would run its code, less the code that tries it out."""

import ast
import builtins
import importlib
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from sudoku_dlx._core.wording import listed, printable

from .code import MODULE_NAME, globals_read, is_learners, is_ours
from .crashes import missing_module
from .files import File
from .program import Program, SetUp
from .script import Script
from .statements import Definition, Import, Statement, bound_by, statements_in
from .streams import AsksForInput
from .trial_code import IsCase, Outline

# LeetCode imports these both whole and with *.
_PROVIDED = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json typing"
)


@cache
def provided_names() -> dict[str, Any]:
    """The names that LeetCode's code may use without importing them."""
    names: dict[str, Any] = {}
    for provided in _PROVIDED.split():
        exec(f"from {provided} import *", names)
    for shadowed in [*(names.keys() & vars(builtins).keys()), "__builtins__"]:
        del names[shadowed]
    names.update({name: importlib.import_module(name) for name in _PROVIDED.split()})
    return names


def run_file(file: File, copy: Path, is_case: IsCase, *, skips_foot: bool) -> Program:
    """Run a statement at a time. One that fails matters only if a definition needs it.

    The file is told that it is its `copy`. The foot is all that follows the last definition.
    """
    module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)  # Dataclasses look it up.
    start = dict(provided_names(), __file__=str(copy), exit=sys.exit, quit=sys.exit)
    (names := vars(module)).update(start)
    statements = list(statements_in(file))
    outline = Outline(statements, is_case)
    foot = max((at for at, it in enumerate(statements, 1) if _defines(it)), default=0)
    # A file with no definitions is a script, if it has a case of its own.
    is_lenient = foot > 0 or bool(Script(statements, start, is_case).cases)
    set_up, trials, notes, withheld, scripted = [], [], [], dict[str, str](), []
    for at, statement in enumerate(statements):
        node, bound = statement.node, bound_by(statement.node)
        is_code, is_foot = isinstance(node, Definition | Import), at >= foot
        scripted += [statement] * (not outline.calls_the_judge(statement))
        is_skipped = skips_foot and is_foot and is_lenient and not is_code
        if is_skipped or outline.is_trial(statement, names, is_foot=is_foot):
            trials.append(statement)
            continue
        try:
            exec(statement.code, names)
        except (Exception, SystemExit, AsksForInput) as error:
            if lack := _lack_behind(error, statement, withheld):
                withheld |= dict.fromkeys(bound, lack)
            elif isinstance(error, AsksForInput):
                is_lenient = True
            elif not is_lenient or _defines(statement) or (is_code and bound & outline.needed):
                raise
            if isinstance(node, Import):
                scripted.pop()
            deed = "reads input" if isinstance(error, AsksForInput) else f"raises {error!r:.100}"
            notes.append(printable(f"Left out {statement.place}, which {deed}."))
        else:
            set_up += [SetUp(statement.code, bound, outline.reached(statement))] * (not is_code)
    if trials:
        places = [it.place for it in trials[:4]] + ["more"] * (len(trials) > 4)
        notes.insert(0, f"Left out the trial code on {listed(places)}.")
    missing = dict(withheld)
    for statement in statements:
        for name in bound_by(statement.node) - names.keys() - withheld.keys():
            withheld[name] = f"the global {name}, which only its trial code sets"
    program = program_of(names, [it.node for it in statements], "the file")
    program.notes, program.set_up, program.withheld = tuple(notes[:4]), set_up, withheld
    program.script, program.missing = Script(scripted, start, is_case), missing
    return program


def program_of(names: dict[str, Any], statements: list[ast.stmt], label: str) -> Program:
    """Gather what some statements, which have been run, defined."""
    definitions = [it for it in statements if isinstance(it, Definition)]
    bound = sorted({name for it in statements for name in bound_by(it)})
    # Beside definitions, a lambda, an alias or an import counts only if it is the learner's work.
    others = [it for it in bound if not definitions or it == "Solution" or _is_own(names.get(it))]
    latest = reversed(dict.fromkeys(reversed([*others, *(it.name for it in definitions)])))
    parts = {name: names[name] for name in latest if callable(names.get(name))}
    return Program(parts, label, names, statements, hidden=tuple(_hidden(definitions)))


def _defines(statement: Statement) -> bool:
    return isinstance(statement.node, Definition)


def _is_own(value: Any) -> bool:
    members = vars(value).values() if isinstance(value, type) else [value]
    files = (getattr(getattr(it, "__code__", None), "co_filename", None) for it in members)
    return any(isinstance(it, str) and is_learners(it) and not is_ours(it) for it in files)


def _lack_behind(error: BaseException, statement: Statement, withheld: dict[str, str]) -> str:
    """The module that is not installed, if that is why a statement failed."""
    if isinstance(error, ModuleNotFoundError):
        return missing_module(error)
    if not isinstance(error, NameError):
        return ""
    return next((withheld[it] for it in (*globals_read(statement.code), "*") if it in withheld), "")


def _hidden(definitions: Iterable[ast.stmt], prefix: str = "") -> Iterator[str]:
    """A decorator, such as a property's setter, may repeat a name on purpose."""
    plain = [it for it in definitions if isinstance(it, Definition) and not it.decorator_list]
    counts = Counter(it.name for it in plain)
    for name, last in {it.name: it for it in plain}.items():
        if counts[name] > 1:
            yield f"an earlier {prefix}{name}"
        if isinstance(last, ast.ClassDef):
            yield from _hidden(last.body, f"{name}.")
