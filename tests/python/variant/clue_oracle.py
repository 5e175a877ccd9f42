"""What each clue means, in the plainest words, and random clues that a solved board obeys."""

from itertools import accumulate, groupby, pairwise, product

BANS = {
    "nonconsecutive": lambda a, b: abs(a - b) == 1,
    "no-other-ratio": lambda a, b: a == 2 * b or b == 2 * a,
    "no-other-xv": lambda a, b: a + b in (5, 10),
}


def holds(clue, board, size, region_of):
    kind, cells, value = (*clue, None)[:3]
    digits = [board[cell] for cell in cells]
    pairs, half = list(pairwise(digits)), len(digits) // 2
    match kind:
        case "thermometer":
            return all(a < b for a, b in pairs)
        case "greater":
            return digits[0] > max(digits[1:])
        case "difference":
            return all(abs(a - b) == (value or 1) for a, b in pairs)
        case "ratio":
            return all((value or 2) in (a / b, b / a) for a, b in pairs)
        case "whisper":
            return all(abs(a - b) >= (value or (size + 1) // 2) for a, b in pairs)
        case "palindrome":
            return digits == digits[::-1]
        case "sum":
            return sum(digits) == value
        case "arrow":
            return int("".join(map(str, digits[: value or 1]))) == sum(digits[value or 1 :])
        case "zipper":
            sums = {digits[place] + digits[-1 - place] for place in range(half)}
            return len(sums | {*digits[half : len(digits) - half]}) == 1
        case "renban":
            return sorted(digits) == list(range(min(digits), min(digits) + len(digits)))
        case "between":
            low, high = sorted((digits[0], digits[-1]))
            return all(low < digit < high for digit in digits[1:-1])
        case "entropic":
            thirds = [(digit - 1) // (size // 3) for digit in digits]
            return all(third not in thirds[at + 1 : at + 3] for at, third in enumerate(thirds))
        case "region-sum":
            is_loop = cells[0] == cells[-1]
            sums = [sum(map(board.get, run)) for _, run in groupby(cells, region_of)]
            if is_loop and len(sums) > 1:
                sums[0] += sums.pop() - digits[0]
            return len(set(sums)) == 1
        case "quadruple":
            return all(digits.count(digit) >= value.count(digit) for digit in value)
        case "sandwich":
            first, last = sorted((digits.index(1), digits.index(size)))
            return sum(digits[first + 1 : last]) == value
        case "x-sum":
            return digits[0] <= len(digits) and sum(digits[: digits[0]]) == value
        case "skyscraper":
            return sum(it > max(digits[:at], default=0) for at, it in enumerate(digits)) == value
        case "pairs":
            return all(pair in map(tuple, value) for pair in pairs)
        case "equal-sums":
            ends = pairwise(accumulate(value, initial=0))
            return len({sum(digits[start:end]) for start, end in ends}) == 1
    raise ValueError(kind)


def banned_pairs(rule, clues, board):
    """The neighbours that break one of the BANS."""
    if rule == "no-other-xv":
        lines = [cells for kind, cells, *_ in clues if kind == "sum" and len(cells) == 2]
    else:
        lines = [cells for kind, cells, *_ in clues if kind in ("difference", "ratio")]
    joined = [set(pair) for cells in lines for pair in pairwise(cells)]
    return [
        ((row, col), other)
        for row, col in board
        for other in ((row, col + 1), (row + 1, col))
        if other in board
        and BANS[rule](board[row, col], board[other])
        and {(row, col), other} not in joined
    ]


_MAY_REPEAT_CELLS = (
    "difference",
    "ratio",
    "whisper",
    "palindrome",
    "sum",
    "arrow",
    "zipper",
    "pairs",
    "equal-sums",
)


def _random_cells(chance, kind, size):
    everywhere = list(product(range(size), repeat=2))
    if kind == "sandwich" or (kind in ("x-sum", "skyscraper") and chance.random() < 0.6):
        axis, line = chance.randrange(2), chance.randrange(size)
        return [cell for cell in everywhere if cell[axis] == line][:: chance.choice((1, -1))]
    longest = 3 * size if kind in ("sum", "arrow") and chance.random() < 0.3 else size
    cells, reach = [chance.choice(everywhere)], chance.choice((1, 1, size))
    for _ in range(chance.randint(2 if kind == "between" else 1, longest - 1)):
        barred = cells[-1:] if kind in _MAY_REPEAT_CELLS and chance.random() < 0.2 else cells
        free = [cell for cell in everywhere if cell not in barred]
        row, col = cells[-1]
        near = [it for it in free if max(abs(it[0] - row), abs(it[1] - col)) <= reach]
        cells.append(chance.choice(near or free))
    is_loop = kind in ("entropic", "region-sum") and len(cells) > 2 and chance.random() < 0.3
    return cells + cells[:1] * is_loop


def _random_pairs(chance, digits, size):
    every, share = list(product(range(1, size + 1), repeat=2)), chance.random()
    return [*pairwise(digits), *(pair for pair in every if chance.random() < share / 2)]


def _random_lengths(chance, count):
    cuts = chance.sample(range(1, count), chance.randint(1, count - 1))
    return [end - start for start, end in pairwise([0, *sorted(cuts), count])]


def random_clue(chance, kind, board, size, region_of):
    """One that the board obeys if that is found soon, and otherwise the shortest tried."""
    tried = []
    for _ in range(200):
        cells = _random_cells(chance, kind, size)
        digits = [board[cell] for cell in cells]
        values = {
            "pairs": [_random_pairs(chance, digits, size)] if kind == "pairs" else [],
            "equal-sums": [_random_lengths(chance, len(cells))] if kind == "equal-sums" else [],
            "difference": [None, chance.randrange(1, size)],
            "ratio": [None, chance.randint(2, size)],
            "whisper": [None, chance.randrange(1, size)],
            "sum": [sum(digits)],
            "arrow": [None, min(2, len(cells) - 1) if size <= 9 else 1],
            "quadruple": [chance.sample(digits, chance.randint(1, len(digits)))],
            "sandwich": [chance.randint(0, sum(range(2, size)))],
            "x-sum": [sum(digits[: digits[0]])],
            "skyscraper": [chance.randint(1, len(cells))],
        }
        value = chance.choice(values.get(kind, [None]))
        clue = (kind, cells) if value is None else (kind, cells, value)
        if holds(clue, board, size, region_of):
            return clue
        tried.append(clue)
    return min(tried, key=lambda clue: (len(clue), len(clue[1])))
