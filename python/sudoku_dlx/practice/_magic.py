"""The %%practice cell magic."""

import ast
import operator
import shlex
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from ._checking import check, run
from ._judge.choosing import LEAST_LOADING_SECONDS
from ._planning import Planner, checked_request
from ._problems.table import PROBLEMS
from ._report.report import Report
from ._run.code import running_cell
from ._run.deadline import time_limited
from ._run.loading import program_of, provided_names
from ._run.program import Program


def register(shell: Any) -> None:
    def practice(line: str, cell: str) -> Report | None:
        """Run the cell, and judge the solution that it defines.

        It takes --problem, --function, --shape, --up-to, --seed and --timeout, as practice.check
        does. --run tries one board, --details prints all that the report holds, and --fix prints
        the edit that mends it.
        """
        try:
            options = _parser().parse_args(shlex.split(line))
            asked = {it: getattr(options, it) for it in ("problem", "function", "shape", "timeout")}
            checked_request(**asked)
            Planner(options.problem, options.seed, options.up_to).check_tier()
            if not (program := _run_cell(shell, cell, options.timeout)):
                return None
            if options.run:
                report = run(program, **asked)
            else:
                report = check(program, **asked, seed=options.seed, up_to=options.up_to)
        except SystemExit:
            return None
        except (TypeError, ValueError) as error:
            # The fault is in the cell or its flags, and a traceback of ours would bury it.
            print(f"%%practice: {error}", file=sys.stderr)
            return None
        spec = " ".join(it for it in ("details", "fix") if getattr(options, it))
        return print(format(report, spec)) if spec else report

    shell.register_magic_function(practice, "cell")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="%%practice")
    parser.add_argument(
        "--problem",
        type=lambda text: int(text) if text.isdecimal() else text,
        choices=list(PROBLEMS),
    )
    for flag in ("--function", "--shape", "--up-to"):
        parser.add_argument(flag)
    for flag in ("--run", "--details", "--fix"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=2.0)
    return parser


def _run_cell(shell: Any, cell: str, timeout: float) -> Program | None:
    """Run it in the notebook's namespace. Return what it defined, unless that failed."""
    tree = ast.Module([], [])
    # Running the cell reports a syntax error.
    with suppress(SyntaxError):
        tree = ast.parse(shell.transform_cell(cell))
    # Code pasted from LeetCode uses names such as List without importing them.
    provided = provided_names()
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for name in used & provided.keys():
        shell.user_ns.setdefault(name, provided[name])
    names = [it.name for it in tree.body if isinstance(it, ast.ClassDef | ast.FunctionDef)]
    before = [shell.user_ns.get(name) for name in names]
    # With a line in place of the magic's own, the lines' numbers are those that the notebook shows.
    # So is the cell's own, by which a later report may name it.
    count, shell.execution_count = shell.execution_count, running_cell(shell)
    try:
        with time_limited(max(timeout, LEAST_LOADING_SECONDS)):
            result = shell.run_cell(f"# %%practice\n{cell}")
    finally:
        shell.execution_count = count
    is_defined = names and all(map(operator.is_not, before, map(shell.user_ns.get, names)))
    is_interrupted = isinstance(result.error_in_exec, KeyboardInterrupt)
    # Trial code below the definitions has shown its error, and is no reason not to judge.
    if not result.success and (is_interrupted or not is_defined):
        return None
    return program_of(shell.user_ns, tree.body, "the cell")
