"""The command's arguments."""

import re
from argparse import ArgumentParser, ArgumentTypeError

from .._native import VERSION
from . import solving


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="sudoku-dlx",
        description="Solve, check, rate, explain and generate Sudoku puzzles.",
        epilog="Exit status: 0 if all went well, 1 if some puzzle failed, "
        "2 for a wrong call or an unreadable file.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    solve = command("solve", "print each puzzle's solution, or a word for why there is none")
    solve.add_argument("--unique", action="store_true", help="fail a puzzle with two solutions")
    solve.set_defaults(run=solving.run, success=None)

    check = command("check", "print unique, multiple, unsolvable, conflict or malformed for each")
    check.set_defaults(run=solving.run, success="unique", unique=True)

    for subparser in (solve, check):
        _add_inputs(subparser)
        _add_threads(subparser)
        subparser.add_argument("--box", type=_box, help="box shape of other sizes, such as 2x3")
    return parser


def _add_inputs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="*", metavar="INPUT", help="a puzzle or a file (default: standard input)"
    )
    parser.add_argument("--column", type=_column, help="a table's puzzle column: name or index")


def _add_threads(parser: ArgumentParser) -> None:
    parser.add_argument("--threads", type=_positive, help="default: every core")


def _column(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number of 1 or more, not {text!r}")
    return int(text)


def _box(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[x,](\d+)", text)
    rows, cols = map(int, match.groups()) if match else (0, 0)
    if min(rows, cols) < 2 or rows * cols > 25:
        raise ArgumentTypeError(f"expected ROWSxCOLS, from 2x2 to 5x5, not {text!r}")
    return rows, cols
