"""The %%practice cell magic."""

import ast
import operator
import shlex
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from sudoku_dlx.practice._judge.checking import check
from sudoku_dlx.practice._judge.problems import PROBLEMS
from sudoku_dlx.practice._report.report import Report
from sudoku_dlx.practice._run.sources import program_of, provided_names


def register(shell: Any) -> None:
    def practice(line: str, cell: str) -> Report | None:
        """Run the cell, and judge the solution that it defines.

        It takes --problem, --shape, --up-to, --seed and --timeout, as practice.check does.
        """
        parser = ArgumentParser(prog="%%practice")
        parser.add_argument(
            "--problem",
            type=lambda text: int(text) if text.isdecimal() else text,
            choices=list(PROBLEMS),
        )
        parser.add_argument("--shape")
        parser.add_argument("--up-to")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--timeout", type=float, default=2.0)
        try:
            options = parser.parse_args(shlex.split(line))
        except SystemExit:
            return None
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
        # With a line in place of the magic's own, the numbers are those that the notebook shows.
        result = shell.run_cell(f"# %%practice\n{cell}")
        is_defined = names and all(map(operator.is_not, before, map(shell.user_ns.get, names)))
        is_interrupted = isinstance(result.error_in_exec, KeyboardInterrupt)
        # Trial code below the definitions has shown its error, and is no reason not to judge.
        if not result.success and (is_interrupted or not is_defined):
            return None
        return check(program_of(shell.user_ns, tree.body, "the cell"), **vars(options))

    shell.register_magic_function(practice, "cell")
