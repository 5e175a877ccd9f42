"""Solutions to LeetCode 36 and 37 for the judge to judge: some right, most not."""

import copy
import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import pairwise, product

from sudoku_dlx import count_solutions, is_valid_sudoku, solve, solve_sudoku

# Long enough that a busy machine cannot turn an answer into a time-out.
AMPLE = 60

PASTED = """
class Solution:
    def isValidSudoku(self, board: List[List[str]]) -> bool:
        seen = collections.defaultdict(set)
        for r, c in product(range(9), repeat=2):
            for key in (r, ~c, (r // 3, c // 3)):
                if board[r][c] != "." and board[r][c] in seen[key]:
                    return False
                seen[key].add(board[r][c])
        return pow(2, 3, 7) == 1

if __name__ == "__main__":
    raise SystemExit("not for the judge")
"""

CELLS = list(product(range(9), repeat=2))
DIGITS = set("123456789")


def units(board, kinds="rcb", box=lambda r, c: (r // 3, c // 3), cells=CELLS):
    found = {}
    for r, c in cells:
        for kind, key in (("r", r), ("c", c), ("b", box(r, c))):
            if kind in kinds and board[r][c] != ".":
                found.setdefault((kind, key), []).append(board[r][c])
    return found.values()


def distinct(groups):
    return all(len(set(group)) == len(group) for group in groups)


def options(board, r, c, boxes=True):
    top, left = r - r % 3, c - c % 3
    box = [digit for row in board[top : top + 3] for digit in row[left : left + 3]]
    return sorted(DIGITS - {*board[r], *(row[c] for row in board), *(box if boxes else ())})


def tightest_first(board, boxes=True):
    blanks = [(options(board, r, c, boxes), r, c) for r, c in CELLS if board[r][c] == "."]
    if not blanks:
        return True
    digits, r, c = min(blanks, key=lambda blank: len(blank[0]))
    for digit in digits:
        board[r][c] = digit
        if tightest_first(board, boxes):
            return True
    board[r][c] = "."
    return False


def naive(board):
    for r, c in CELLS:
        if board[r][c] == ".":
            for digit in options(board, r, c):
                board[r][c] = digit
                if naive(board):
                    return True
            board[r][c] = "."
            return False
    return True


class BitMasks:
    def __init__(self):
        self.masks = [0] * 27

    def isValidSudoku(self, board):
        for r, c in CELLS:
            bit = 0 if board[r][c] == "." else 1 << int(board[r][c])
            for unit in (r, 9 + c, 18 + r // 3 * 3 + c // 3):
                if self.masks[unit] & bit:
                    return False
                self.masks[unit] |= bit
        return True


def hides_and_restores(board):
    for r, c in CELLS:
        digit, board[r][c] = board[r][c], "."
        fits = digit == "." or digit in options(board, r, c)
        board[r][c] = digit
        if not fits:
            return False
    return True


def new_rows(board):
    print("solving", board)
    board[:] = solve(board).to_board()


RIGHT = {
    "sets": (36, lambda board: distinct(units(board))),
    "bit masks": (36, BitMasks),
    "hides and restores": (36, hides_and_restores),
    "tightest first": (37, tightest_first),
    "new rows": (37, new_rows),
}


class SharedState(BitMasks):
    masks = [0] * 27

    def __init__(self):
        pass


def by_sums(board):
    full = all(len(unit) == 9 for unit in units(board)) and "." not in str(board)
    return (
        all(sum(map(int, unit)) == 45 for unit in units(board)) if full else is_valid_sudoku(board)
    )


def sorts_rows(board):
    valid = is_valid_sudoku(board)
    for row in board:
        row.sort()
    return valid


def rebinds(board):
    board = copy.deepcopy(board)
    solve_sudoku(board)


def writes_ints(board):
    solution = solve(board)
    for r, c in CELLS:
        if board[r][c] == ".":
            board[r][c] = solution[r, c]


def singles_only(board):
    while single := next(
        ((r, c) for r, c in CELLS if board[r][c] == "." and len(options(board, r, c)) == 1), None
    ):
        board[single[0]][single[1]] = options(board, *single)[0]


def undoes_its_work(board):
    before = copy.deepcopy(board)
    solve_sudoku(board)
    board[:] = before


def overwrites_givens(board):
    board[:] = solve("." * 81).to_board()


def joins_rows(board):
    board[:] = ["".join(row) for row in solve(board).to_board()]


def off_the_end(board):
    return all(board[r][c] == "." or board[r][c] != board[r][c + 1] for r, c in CELLS)


def recurses_through_c(board):
    sys.setrecursionlimit(10**8)

    @cache
    def deeper(depth):
        return deeper(depth + 1)

    deeper(0)


def loops(board):
    while True:
        print("still here")


def loops_and_catches_everything(board):
    while True:
        with suppress(BaseException):
            while True:
                pass


FAULTY = {
    "no rows": (36, "wrong-answer", lambda b: distinct(units(b, "cb"))),
    "no columns": (36, "wrong-answer", lambda b: distinct(units(b, "rb"))),
    "no boxes": (36, "wrong-answer", lambda b: distinct(units(b, "rc"))),
    "box index": (
        36,
        "wrong-answer",
        lambda b: distinct(units(b, box=lambda r, c: r // 3 + c // 3)),
    ),
    "last cell": (36, "wrong-answer", lambda b: distinct(units(b, cells=CELLS[:-1]))),
    "ignores nines": (
        36,
        "wrong-answer",
        lambda b: distinct([d for d in unit if d != "9"] for unit in units(b)),
    ),
    "neighbours only": (
        36,
        "wrong-answer",
        lambda b: all(x != y for unit in units(b) for x, y in pairwise(unit)),
    ),
    "exactly twice": (
        36,
        "wrong-answer",
        lambda b: all(2 not in Counter(u).values() for u in units(b)),
    ),
    "sums": (36, "wrong-answer", by_sums),
    "shared state": (36, "wrong-answer", SharedState),
    "sorts its input": (36, "changed-input", sorts_rows),
    "forgets True": (36, "wrong-type", lambda b: None if is_valid_sudoku(b) else False),
    "off the end": (36, "exception", off_the_end),
    "exits": (36, "exception", lambda b: sys.exit(3)),
    "returns it": (37, "not-in-place", lambda b: solve(b).to_board()),
    "rebinds": (37, "not-in-place", rebinds),
    "writes ints": (37, "wrong-type", writes_ints),
    "joins rows": (37, "wrong-type", joins_rows),
    "singles only": (37, "wrong-answer", singles_only),
    "undoes its work": (37, "wrong-answer", undoes_its_work),
    "forgets boxes": (37, "wrong-answer", lambda b: tightest_first(b, boxes=False)),
    "overwrites givens": (37, "changed-input", overwrites_givens),
    "runaway recursion": (37, "exception", recurses_through_c),
}


def never_undoes(board):
    for r, c in CELLS:
        if board[r][c] == ".":
            for digit in options(board, r, c):
                board[r][c] = digit
                if never_undoes(board):
                    return True
            return False
    return True


def goes_on(board):
    blanks = [(options(board, r, c), r, c) for r, c in CELLS if board[r][c] == "."]
    digits, r, c = min(blanks, key=lambda blank: len(blank[0]), default=([], 0, 0))
    for digit in digits:
        board[r][c] = digit
        goes_on(board)
        board[r][c] = "."


def singles_for_ever(board):
    while any("." in row for row in board):
        singles_only(board)


class RemembersSuccess:
    done = False

    def solveSudoku(self, board):
        if not self.done:
            type(self).done = tightest_first(board)


def counts_blanks(board):
    return distinct(units([[cell.replace(".", "0") for cell in row] for row in board]))


def divides(board):
    return distinct(units(board, box=lambda r, c: (r / 3, c / 3)))


FAULTY |= {
    "counts blanks": (36, "wrong-answer", counts_blanks),
    "int of a blank": (36, "exception", lambda b: sum(int(cell) for row in b for cell in row) > 0),
    "wants any solution": (36, "wrong-answer", lambda b: count_solutions(b, limit=1) == 1),
    "wants one solution": (36, "wrong-answer", lambda b: count_solutions(b, limit=2) == 1),
    "only rows": (36, "wrong-answer", lambda b: distinct(units(b, "r"))),
    "always true": (36, "wrong-answer", lambda b: True),
    "always false": (36, "wrong-answer", lambda b: False),
    "divides": (36, "wrong-answer", divides),
    "has_key": (36, "exception", lambda b: {}.has_key(b[0][0])),
    "never undoes": (37, "wrong-answer", never_undoes),
    "goes on": (37, "wrong-answer", goes_on),
    "remembers success": (37, "wrong-answer", RemembersSuccess),
    "does nothing": (37, "wrong-answer", lambda b: None),
}

# Words of the cause that each must be given. The others must be given none.
CAUSES = {
    "no rows": "never elsewhere in a row",
    "no columns": "never elsewhere in a column",
    "no boxes": "never elsewhere in a box",
    "only rows": "only in a row, and never elsewhere in a column or a box",
    "divides": "Python 2",
    "has_key": "Python 2",
    "counts blanks": "blanks as digits",
    "int of a blank": "blanks as digits",
    "wants any solution": "valid to mean solvable",
    "wants one solution": "valid to mean solvable",
    "shared state": "state between calls",
    "remembers success": "state between calls",
    "singles only": "never guesses",
    "never undoes": "never undone",
    "goes on": "goes on after success",
}
