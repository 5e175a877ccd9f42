"""Choosing what to judge in a program. Where nothing shows how to call it, it is not judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any

from sudoku_dlx._core.wording import listed, printable
from sudoku_dlx.practice._loading import UnknownProblemError
from sudoku_dlx.practice._run.results import Defect, Function, Loaded
from sudoku_dlx.practice._run.runner import Runner
from sudoku_dlx.practice._run.trial_code import passes_any

from .problem import Problem
from .search import Request, Search

Kinds = Sequence[type[Problem[Any]]]
# Importing a large library takes longer than a case may.
LEAST_LOADING_SECONDS = 4.0


@dataclass
class Choice:
    """What will be judged. There is nothing if there is a `defect`."""

    runner: Runner
    problems: list[Problem[Any]] = field(default_factory=list)
    left_out: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    defect: Defect | None = None
    printed: str = ""
    warnings: tuple[str, ...] = ()


def choose(runner: Runner, kinds: Kinds, request: Request) -> Choice:
    """Load a program, and let each kind of problem look through it in turn."""
    kinds = [kind for kind in kinds if request.problem in (None, kind.key)]
    loaded = _load(runner, kinds, request.timeout)
    if loaded.defect:
        unloaded = replace(loaded.defect, preface="The file did not load.")
        return Choice(runner, defect=unloaded, printed=loaded.printed)
    search = Search(runner, loaded, request, _asked_for(loaded, request.function))
    problems: list[Problem[Any]] = []
    for kind in kinds:
        if not search.defect and (problem := kind.find(search)):
            search.found[kind.key] = problem.function
            problems.append(problem)
    if search.defect and not problems:
        return Choice(runner, defect=search.defect, notes=loaded.notes)
    problems = problems or [*islice(filter(None, (kind.assume(search) for kind in kinds)), 1)]
    if not problems:
        raise _refusal(search)
    helpers = {key for problem in problems for key in problem.builds_on}
    problems = [it for it in problems if it.key not in helpers]
    problems.sort(key=lambda it: it.place_in_course)
    left_out = (*loaded.hidden[:3], *search.left_out)
    notes = (*search.warnings, *search.notes, *loaded.notes)
    return Choice(runner, problems, left_out, notes, warnings=tuple(search.warnings))


def _load(runner: Runner, kinds: Kinds, timeout: float) -> Loaded:
    is_case = partial(passes_any, [*dict.fromkeys(it for kind in kinds for it in kind.case_tests)])
    timeout = max(timeout, LEAST_LOADING_SECONDS)
    loaded = runner.load(is_case, timeout)
    if loaded.defect and loaded.defect.is_runaway:
        # Whatever hangs or crashes below the last definition is taken for trial code.
        loaded = runner.load(is_case, timeout, skips_foot=True)
    return loaded


def _asked_for(loaded: Loaded, name: str | None) -> list[Function]:
    functions = list(loaded.functions)
    if name is None:
        return functions
    # A class's name stands for its methods, and a method may go without its class's.
    named = [it for it in functions if name in (it.label, it.owner)]
    if named := named or [it for it in functions if it.name == name]:
        return named
    known = listed([it.label for it in functions][:12]) or "nothing"
    raise TypeError(printable(f"found no {name} in {loaded.label}, which defines {known}"))


def _refusal(search: Search) -> Exception:
    if search.named and search.request.problem is None and not search.doubts:
        return UnknownProblemError(search.named.label, search.adapter)
    found_none = f"found no {' or '.join(search.wanted)} in {search.loaded.label}"
    start = f"{found_none}, and cannot tell how to call anything else there."
    sentences = dict.fromkeys([start, *search.doubts, *search.tried, *search.loaded.notes])
    return TypeError(printable("\n\n".join(filter(None, [" ".join(sentences), search.adapter]))))
