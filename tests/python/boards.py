"""Well-known boards, checks that share no code with the package, and two helpers."""

import io
import subprocess
import sys

import pytest

from sudoku_dlx import read_puzzles, read_variants

needs_processes, needs_threads, needs_speed = (
    pytest.mark.skipif(sys.platform == "emscripten", reason=f"a browser {lack}")
    for lack in ("has no processes", "has no threads", "is too slow for so short a time-out")
)

# The example of LeetCode 37 and of Wikipedia.
EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
# Arto Inkala's puzzle of 2012.
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
EMPTY = "." * 81
CLASHING = "8" + EXAMPLE[1:]
UNSOLVABLE = "531" + EXAMPLE[3:]
# The 1s and 3s of four cells can swap.
TWO_SOLUTIONS = SOLVED[:32] + "." + SOLVED[33:35] + "." + SOLVED[36:41] + "." + SOLVED[42:44] + "."
TWO_SOLUTIONS += SOLVED[45:]


def rows(line):
    return [line[at : at + 9] for at in range(0, 81, 9)]


def board(line):
    return [list(row) for row in rows(line)]


def int_board(line):
    return [[int(cell) for cell in row] for row in rows(line.replace(".", "0"))]


def line_of(nested):
    return "".join(str(cell) for row in nested for cell in row)


def solves(solution, puzzle, box=(3, 3)):
    height, width = box
    size = height * width
    lines = [solution[at : at + size] for at in range(0, size * size, size)]
    boxes = [
        "".join(line[left : left + width] for line in lines[top : top + height])
        for top in range(0, size, height)
        for left in range(0, size, width)
    ]
    digits = set("123456789ABCDEFGHIJKLMNOP"[:size])
    units = lines + [solution[col::size] for col in range(size)] + boxes
    return all(set(unit) == digits for unit in units) and all(
        given in (".", "0", digit) for given, digit in zip(puzzle, solution, strict=True)
    )


def run_python(code, **options):
    """Run code in a fresh interpreter and return what it printed."""
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120, **options
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def _found_in(content, reader, **options):
    found = []
    file = io.BytesIO(content) if isinstance(content, bytes) else io.StringIO(content)
    for item in reader(file, on_error=lambda error: found.append(str(error)), **options):
        found.append(item)
    return found


def read(content, **options):
    """Return a line for each puzzle of some text or bytes, and a message for each damaged one."""
    found = _found_in(content, read_puzzles, **options)
    return [it if isinstance(it, str) else it.to_line() for it in found]


def read_all_variants(content, **options):
    """As read, with a Variant for each puzzle."""
    return _found_in(content, read_variants, **options)
