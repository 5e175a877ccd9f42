"""Variants by plain backtracking, which shares nothing with the package, and random ones to try."""

from itertools import product

RULES = ("diagonal", "windoku", "disjoint-groups", "anti-knight", "anti-king")
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"


def peers_of(arguments):
    height, width = arguments["box"]
    size, rules = height * width, arguments.get("rules", ())
    groups = [
        *arguments.get("extra_regions", ()),
        *(cells for _, cells in arguments.get("cages", ())),
    ]

    def window(line, side):
        number, place = divmod(line, side + 1)
        return number if place and number * (side + 1) + side < size - 1 else None

    def region(row, col):
        labels = arguments.get("regions")
        return labels[row * size + col] if labels else (row // height, col // width)

    def are_peers(first, second):
        (row, col), (other_row, other_col) = first, second
        down, across = abs(row - other_row), abs(col - other_col)
        windows = [(window(row, height), window(col, width)) for row, col in (first, second)]
        by_rule = {
            "diagonal": (row == col and other_row == other_col)
            or row + col == other_row + other_col == size - 1,
            "windoku": windows[0] == windows[1] and None not in windows[0],
            "disjoint-groups": down % height == across % width == 0,
            "anti-knight": down * across == 2,
            "anti-king": down == across == 1,
        }
        return (
            0 in (down, across)
            or region(*first) == region(*second)
            or any(by_rule[rule] for rule in rules)
            or any(first in group and second in group for group in groups)
        )

    cells = list(product(range(size), repeat=2))
    return {cell: [it for it in cells if it != cell and are_peers(cell, it)] for cell in cells}


def oracle_solutions(arguments):
    """Yield each solution as a line."""
    peers, board = peers_of(arguments), {}
    size = arguments["box"][0] * arguments["box"][1]
    givens = arguments.get("givens") or [0] * size**2
    listed = arguments.get("candidates") or [range(1, size + 1)] * size**2
    allowed = {
        cell: {digit for digit in digits if given in (0, digit)}
        for cell, given, digits in zip(peers, givens, listed, strict=True)
    }

    def may_add_up(total, cells):
        digits = [board[cell] for cell in cells if cell in board]
        blanks = len(cells) - len(digits)
        return blanks <= total - sum(digits) <= blanks * size

    def search(left):
        if not left:
            yield "".join(SYMBOLS[board[cell]] for cell in peers)
            return
        cell = min(left, key=lambda it: len(left[it]))
        for digit in sorted(left[cell]):
            board[cell] = digit
            if all(may_add_up(*cage) for cage in arguments.get("cages", ()) if cell in cage[1]):
                rest = {other: digits for other, digits in left.items() if other != cell}
                rest |= {peer: rest[peer] - {digit} for peer in peers[cell] if peer in rest}
                yield from search(rest)
            del board[cell]

    return search(allowed)


def is_solution(line, arguments):
    digits = [SYMBOLS.index(symbol) for symbol in line]
    board = dict(zip(peers := peers_of(arguments), digits, strict=True))
    return (
        all(digits)
        and all(board[cell] != board[peer] for cell in board for peer in peers[cell])
        and all(sum(map(board.get, cells)) == total for total, cells in arguments.get("cages", ()))
    )


def random_cages(chance, board, longest):
    """Connected cages that tile a solved board, which maps cells to digits."""
    left, cages = set(board), []
    while left:
        cells = [min(left)]
        for _ in range(chance.randint(1, longest - 1)):
            near = [
                (row, col)
                for row, col in sorted(left)
                if any(abs(row - r) + abs(col - c) == 1 for r, c in cells)
                and board[row, col] not in map(board.get, cells)
            ]
            cells += chance.sample(near, min(1, len(near)))
        left -= set(cells)
        cages.append((sum(map(board.get, cells)), cells))
    return cages


def random_variant(chance, box):
    """Every kind of rule at once, built round a solution that a mistake may then spoil."""
    size = box[0] * box[1]
    cells = list(product(range(size), repeat=2))
    arguments = {
        "box": box,
        "rules": chance.sample(RULES[::3] if box[0] == 1 else RULES, chance.choice((0, 0, 1, 2))),
    }
    line = next(oracle_solutions(arguments), None) or next(oracle_solutions({"box": box}))
    names = chance.sample(range(1, size + 1), size)
    board = {
        cell: names[SYMBOLS.index(symbol) - 1] for cell, symbol in zip(cells, line, strict=True)
    }

    def scattered():
        by_digit = {board[cell]: cell for cell in chance.choices(cells, k=2 * size)}
        return list(by_digit.values())[: chance.randint(1, size)]

    if box[0] == 1 or chance.random() < 0.4:
        spare = {digit: chance.sample(range(size), size) for digit in names}
        arguments["regions"] = [spare[board[cell]].pop() for cell in cells]
    arguments["extra_regions"] = [scattered() for _ in range(chance.choice((0, 0, 1, 3)))]
    share = chance.choice((0, 0.5, 0.8, 1))
    cages = [cage for cage in random_cages(chance, board, 4) if chance.random() < share]
    extra = [scattered() for _ in range(chance.choice((0, 0, 2)))]
    arguments["cages"] = cages + [(sum(map(board.get, cage)), cage) for cage in extra]
    if chance.random() < 0.4:
        arguments["candidates"] = [{board[it], *chance.sample(names, size - 2)} for it in cells]
    given_share = 0.1 if size == 4 else 0.3
    arguments["givens"] = [board[cell] * (chance.random() < given_share) for cell in cells]
    if chance.random() < 0.25:
        arguments["givens"][chance.randrange(size * size)] = chance.choice(names)
    return arguments
