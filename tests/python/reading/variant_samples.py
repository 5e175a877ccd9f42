"""Known variants, and ways to write them, for the tests of read_variants."""

import json
import re
from pathlib import Path

from boards import EXAMPLE, HARD, SOLVED, int_board, rows
from sudoku_dlx import Variant

TESTS = Path(__file__).parents[1]
SAMPLES = TESTS / "misread"
SOLUTIONS = dict(
    line.split("\t") for line in (SAMPLES / "variants.tsv").read_text().splitlines()[1:]
)
GIVENS, LETTERS = (SAMPLES / "jigsaw_line_and_layout.txt").read_text().split()
DIGITS, FROM_ZERO = (
    LETTERS.translate(str.maketrans("ABCDEFGHI", it)) for it in ("123456789", "012345678")
)
JIGSAW = Variant(GIVENS, regions=LETTERS)
PLAIN, OTHER = Variant(EXAMPLE), Variant(HARD)
DIAGONAL = Variant(EXAMPLE, rules=["diagonal"])
_WORDS = (SAMPLES / "killer_letter_grid.txt").read_text().split()
MAP = "".join(_WORDS[:9])
TOTALS = {word[0]: int(word[2:]) for word in _WORDS[9:]}
CAGES = [
    (total, [divmod(at, 9) for at in range(81) if MAP[at] == label])
    for label, total in TOTALS.items()
]
KILLER = Variant(cages=CAGES)
KILLER_GIVENS = "".join(
    digit if at % 4 == 0 else "." for at, digit in enumerate(SOLUTIONS["killer_letter_grid.txt"])
)
KILLER_LINE = "3x3::k:" + "".join(f"{TOTALS[it] * 256 + list(TOTALS).index(it)}:" for it in MAP)


def grid(cells, between="", size=9):
    return "\n".join(between.join(cells[at : at + size]) for at in range(0, size * size, size))


def named(row, col):
    return f"r{row + 1}c{col + 1}"


def cage_lines(template="{total}: {cells}", cell=named, between=" ", cages=CAGES):
    return "\n".join(
        template.format(n=n, total=total, cells=between.join(cell(*it) for it in cells))
        for n, (total, cells) in enumerate(cages, 1)
    )


def beside(left, right, between):
    return "\n".join(map(between.join, zip(left.split("\n"), right.split("\n"), strict=True)))


def drawn(cells):
    lines = ["| " + " | ".join(map(" ".join, re.findall("...", row))) + " |" for row in rows(cells)]
    rule = "+-------+-------+-------+"
    return "\n".join([rule, *lines[:3], rule, *lines[3:6], rule, *lines[6:], rule])


JIGSAW_TEXTS = {
    "beside": lambda p, m: f"{p} {m}",
    "joined": lambda p, m: p + m,
    "before": lambda p, m: f"7;{m};{p};{SOLVED}",
    "beside in rows": lambda p, m: f"{p} {' '.join(rows(m))}",
    "under": lambda p, m: f"{p}\n{m}",
    "over": lambda p, m: f"{m}\n{p}",
    "captions": lambda p, m: f"Givens: {p}\nRegions: {m}",
    "rows under a line": lambda p, m: f"{p}\nLayout\n{grid(m)}",
    "rows under rows": lambda p, m: f"{grid(p)}\n{grid(m)}",
    "rows over rows": lambda p, m: f"Regions:\n{grid(m, ' ')}\n\nGivens:\n{grid(p, ' ')}\n",
    "nine-letter title": lambda p, m: f"WEDNESDAY\n{grid(m)}\n{grid(p)}",
    "odd heading": lambda p, m: f"Jigsaw Sudoku\n{grid(p)}\n\nHow it is cut\n{grid(m)}",
    "comments": lambda p, m: f"# givens\n{grid(p)}\n# regions\n{grid(m)}",
    "sheets": lambda p, m: f"{grid(p, ',').replace('.', '')}\n\n{grid(m, ',')}\n",
    "drawn": lambda p, m: f"{drawn(p)}\n\n{drawn(m)}",
    "side by side": lambda p, m: beside(grid(p), grid(m), "   "),
    "side by side, spaced": lambda p, m: beside(grid(m, " "), grid(p, " "), " | "),
    "code": lambda p, m: f"givens = {int_board(p)}\nareas = {[*map(list, rows(m))]}",
    "fenced": lambda p, m: f"```text\n{grid(p)}\n```\n\n```\n{grid(m)}\n```",
    "record": lambda p, m: json.dumps({"id": 1, "puzzle": p, "shape": m, "solution": SOLVED}),
    "record of rows": lambda p, m: json.dumps({"grid": int_board(p), "areas": rows(m)}),
    "record of cells": lambda p, m: json.dumps({"map": [*map(list, rows(m))], "q": p}, indent=1),
    "row": lambda p, m: json.dumps([3, p, m]),
}


def letter_totals(template, between):
    return between.join(template.format(*it) for it in TOTALS.items())


CAGE_OBJECTS = [{"sum": total, "cells": cells} for total, cells in CAGES]
