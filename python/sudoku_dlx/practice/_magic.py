"""The %%practice cell magic."""

import ast
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from sudoku_dlx.practice._judge.checking import check
from sudoku_dlx.practice._report.report import Report
from sudoku_dlx.practice._run.runner import Definitions
from sudoku_dlx.practice._run.sources import defined_in, provided_names


def register(shell: Any) -> None:
    def practice(line: str, cell: str) -> Report | None:
        """Run the cell, and judge the solution that it defines.

        It takes --problem, --seed and --timeout, as practice.check does.
        """
        parser = ArgumentParser(prog="%%practice")
        parser.add_argument("--problem", type=int, choices=(36, 37))
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--timeout", type=float, default=2.0)
        try:
            options = parser.parse_args(line.split())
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
        if not shell.run_cell(cell).success:
            return None
        return check(Definitions(shell.user_ns, defined_in(tree.body)), **vars(options))

    shell.register_magic_function(practice, "cell")
