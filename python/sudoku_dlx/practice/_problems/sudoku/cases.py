"""The boards to judge on, as lines of 81 characters in named tiers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.types import Difficulty, Puzzle
from sudoku_dlx._generating import generate, generate_many
from sudoku_dlx._native import (
    Grid,
    count_solutions,
    is_valid_sudoku,
    refuse_variant,
    shuffle,
    solve,
    unit_cells,
)

from .near_misses import near_misses

Tiers = dict[str, list[str]]
SEVENTEEN, AGAINST_BACKTRACKING = "17 clues", "against backtracking"

# LeetCode's example, which is also Wikipedia's.
EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
# From Gordon Royle's collection. It is quick for any solver that fills the tightest cell first.
_EASY_SEVENTEEN = (
    "..............1..2..3....4.........5....6..21.78.3...........6.....4..3.1....5..8"
)

# A sample taken at even steps through Royle's collection.
SEVENTEEN_CLUES = (
    "................12..3..4.........5.......64...1..7......4...3....5.8.....8.21..7.",
    "................12..3.45........35.....1....6..4...7......7.4...2.......61.8.....",
    "..............1..2..3.4..5.........6.....78.1.25.........43..9..6.......81.......",
    "..............1.23.45.6..........4.......2.....6...5......4..7...8...1..3..72....",
    "........1.......23..4..5........4......26......7...5.8....4.8...9...8...23.......",
)
# Three that dancing links finishes with a few guesses.
NEEDING_GUESSES = (
    SEVENTEEN_CLUES[2],
    "7.....2..2..7.1.49..6..9.8......4..8...13.7.......5....2....81.45.8..3.2....4..7.",
    "...5.........672...86.1...5........75..1.3.4.4..97..38..47......1.2..7..2.....364",
)
# Arto Inkala's puzzle of 2012; and Easter Monster, Platinum Blonde, Fata Morgana and Red Dwarf,
# from the Enjoy Sudoku forum.
_HARDEST = (
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
    ".......12........3..23..4....18....5.6..7.8.......9.....85.....9...4.5..47...6...",
    "........3..1..56...9..4..7......9.5.7.......8.5.4.2....8..2..9...35..1..6........",
    "12.3....435....1....4........54..2..6...7.........8.9...31..5.......9.7.....6...8",
)

# Easy boards to try code on, each with another solution. None is LeetCode's example, which is what
# many a program holds in a global.
HALF_DONE = "916382574243579816785461932379824165..4...32.621....8...7..8.4.53...6.9...8..3.5."
ONE_BLANK = "23476915819834526757681294385793641246328179.921457386345178629619523874782694531"
NEEDS_A_GUESS = ".5243.871.47..85.3.3857.9.43617452988792..43552489361729318475678635.14.415..738."

_EMPTY = "." * 81
_DIGITS = "123456789"
UNITS, KINDS = unit_cells(), ("row", "column", "box")
# The other cells of each cell's units, each with that unit's kind.
PEERS = [
    [
        (KINDS[at // 9], peer)
        for at, unit in enumerate(UNITS)
        if cell in unit
        for peer in unit
        if peer != cell
    ]
    for cell in range(81)
]


def classic_line(puzzle: Puzzle) -> str:
    """Any form of 9x9 puzzle as a line. Another size raises BoardError."""
    refuse_variant(puzzle, "the practice judge")
    grid = Grid(puzzle)
    if grid.size != 9:
        raise BoardError(f"LeetCode's boards are 9x9, and this one is {grid.size}x{grid.size}")
    return grid.to_line()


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
            for unit in UNITS
            for digit in _DIGITS
        ],
        "repeated and far-apart clashes": [
            line for unit in UNITS for line in _odd_clashes(unit, random)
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
        + [changed(full[0], dict.fromkeys(unit, ".")) for unit in UNITS[::4]],
        "near misses": near_misses(Random(seed)),
        "example": [EXAMPLE],
        "half filled": puzzles(15, lambda seed: with_blanks(45, seed)),
        "needs guessing": puzzles(8, needing_guesses),
        SEVENTEEN: puzzles(3, lambda seed: shuffle(_EASY_SEVENTEEN, seed=seed).to_line()),
        AGAINST_BACKTRACKING: puzzles(2, _against_backtracking),
    }


def comparison_sets(seed: int) -> Tiers:
    """Distinct puzzles. The known ones are shuffled, so that no order of search is favoured."""

    def shuffled(lines: Sequence[str]) -> list[str]:
        return [shuffle(line, seed=5 * seed + at).to_line() for at, line in enumerate(lines)]

    def generated(difficulty: Difficulty) -> list[str]:
        return [it.to_line() for it in generate_many(5, seed=seed, difficulty=difficulty)]

    return {
        "easy": generated("easy"),
        "diabolical": generated("diabolical"),
        "17 clues": shuffled(SEVENTEEN_CLUES),
        "hardest known": shuffled(_HARDEST),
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
    others = [other for other in UNITS if other is not unit]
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
    shuffles = (shuffle(_EASY_SEVENTEEN, seed=seed + number).to_line() for number in range(50))
    line = max(shuffles, key=lambda line: (line[:9].count("."), line[:27].count(".")))
    return line.translate(str.maketrans(solve(line).to_line()[:9], _DIGITS[::-1]))
