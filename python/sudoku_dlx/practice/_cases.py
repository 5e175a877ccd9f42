"""The boards to judge on, as lines of 81 characters in named tiers."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from random import Random

from .._generating import generate, generate_many
from .._native import count_solutions, is_valid_sudoku, shuffle, solve, unit_cells

Tiers = dict[str, list[str]]

# LeetCode's example, which is also Wikipedia's.
EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
# From Gordon Royle's collection. It is quick for any solver that fills the tightest cell first.
_SEVENTEEN = "..............1..2..3....4.........5....6..21.78.3...........6.....4..3.1....5..8"

_EMPTY = "." * 81
_DIGITS = "123456789"
_UNITS = unit_cells()


def changed(line: str, changes: Mapping[int, str]) -> str:
    cells = list(line)
    for cell, symbol in changes.items():
        cells[cell] = symbol
    return "".join(cells)


def validator_tiers(seed: int) -> Tiers:
    random = Random(seed)
    full = [solve(puzzle).to_line() for puzzle in generate_many(27, seed=seed)]
    pairs = combinations(range(81), 2)
    return {
        "examples": [EXAMPLE, "8" + EXAMPLE[1:]],
        "empty and full": [_EMPTY, *full, *(bad for line in full for bad in _spoilt(line, random))],
        "pairs of cells": [
            changed(_EMPTY, dict.fromkeys(pair, _DIGITS[(number + seed) % 9]))
            for number, pair in enumerate(pairs)
        ],
        "partly filled": [
            _thinned(line, blanks, random) for line in full for blanks in (1, 15, 40, 60, 75)
        ]
        + ["".join(cell if cell == digit else "." for cell in full[0]) for digit in _DIGITS],
        "dense with one clash": [
            _one_clash(random.choice(full), unit, digit, random)
            for unit in _UNITS
            for digit in _DIGITS
        ],
        "repeated and far-apart clashes": [
            line for unit in _UNITS for line in _odd_clashes(unit, random)
        ],
        "valid with no solution": [_dead_end(line, random) for line in full]
        + ["12345678" + "." * 9 + "9" + "." * 63],
    }


def solver_tiers(seed: int) -> Tiers:
    random = Random(seed)

    def puzzles(count: int, make: Callable[[int], str]) -> list[str]:
        return [make(random.getrandbits(64)) for _ in range(count)]

    def with_blanks(blanks: int, seed: int) -> str:
        """A generated puzzle with digits given back, which keeps its solution the only one."""
        puzzle = generate(seed=seed)
        line, solution = puzzle.to_line(), solve(puzzle).to_line()
        empty = [cell for cell in range(81) if line[cell] == "."]
        return changed(solution, dict.fromkeys(random.sample(empty, blanks), "."))

    def needing_guesses(seed: int) -> str:
        return generate(seed=seed, difficulty="diabolical", symmetry="quarter-turn").to_line()

    full = puzzles(9, lambda seed: with_blanks(0, seed))
    return {
        "one blank": [changed(full[cell % 9], {cell: "."}) for cell in range(81)],
        "few blanks": puzzles(20, lambda seed: with_blanks(random.randint(2, 20), seed))
        + [changed(full[0], dict.fromkeys(unit, ".")) for unit in _UNITS[::4]],
        "example": [EXAMPLE],
        "half filled": puzzles(15, lambda seed: with_blanks(45, seed)),
        "needs guessing": puzzles(8, needing_guesses),
        "17 clues": puzzles(3, lambda seed: shuffle(_SEVENTEEN, seed=seed).to_line()),
        "against backtracking": puzzles(2, _against_backtracking),
    }


def _thinned(line: str, blanks: int, random: Random) -> str:
    return changed(line, dict.fromkeys(random.sample(range(81), blanks), "."))


def _spoilt(full: str, random: Random) -> Iterator[str]:
    """Full boards that fool sums, and checks of only some kinds of unit."""
    cell = 27 * random.randrange(3) + 3 * random.randrange(3)
    for other in (cell + 1, cell + 9):
        yield changed(full, {cell: full[other], other: full[cell]})
    yield full[27:36] + full[9:27] + full[:9] + full[36:]
    corners = {cell: 1, cell + 1: -1, cell + 9: -1, cell + 10: 1}
    if all(1 <= int(full[corner]) + step <= 9 for corner, step in corners.items()):
        yield changed(full, {at: str(int(full[at]) + step) for at, step in corners.items()})
    else:
        yield "5" * 81


def _one_clash(full: str, unit: list[int], digit: str, random: Random) -> str:
    """A nearly full board where only this digit repeats, and only in this unit."""
    first = next(cell for cell in unit if full[cell] == digit)
    others = [other for other in _UNITS if other is not unit]
    second = random.choice(
        [cell for cell in unit if not any(first in other and cell in other for other in others)]
    )
    rivals = (cell for other in others if second in other for cell in other if full[cell] == digit)
    return changed(full, {**dict.fromkeys(rivals, "."), second: digit})


def _odd_clashes(unit: list[int], random: Random) -> Iterator[str]:
    """Clashes that cancel out, or that have other digits between them."""
    digits = random.sample(_DIGITS, 9)
    for count in (3, 4, 9):
        yield changed(_EMPTY, dict.fromkeys(random.sample(unit, count), digits[0]))
    yield changed(_EMPTY, dict.fromkeys(unit[::4], digits[0]))
    yield changed(_EMPTY, dict(zip(unit[::2], digits[:2] * 2, strict=False)))
    yield changed(_EMPTY, dict(zip(unit, digits[:8] + digits[:1], strict=True)))


def _dead_end(full: str, random: Random) -> str:
    while True:
        line = _thinned(full, 40, random)
        line = changed(line, {line.index("."): random.choice(_DIGITS)})
        if is_valid_sudoku(line) and not count_solutions(line, limit=1):
            return line


def _against_backtracking(seed: int) -> str:
    """The first rows are as empty as can be, and the first is 987654321: the last that is tried."""
    shuffles = (shuffle(_SEVENTEEN, seed=seed + number).to_line() for number in range(50))
    line = max(shuffles, key=lambda line: (line[:9].count("."), line[:27].count(".")))
    return line.translate(str.maketrans(solve(line).to_line()[:9], _DIGITS[::-1]))
