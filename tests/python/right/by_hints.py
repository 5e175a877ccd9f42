from collections import defaultdict


def solve(board):
    seen = defaultdict(set)
    blanks = []
    for y, row in enumerate(board):
        for x, value in enumerate(row):
            keys = [("row", y), ("col", x), ("box", y // 3, x // 3)]
            if value:
                for key in keys:
                    seen[key].add(value)
            else:
                blanks.append((y, x, keys))

    def choices(keys):
        return [n for n in range(1, 10) if all(n not in seen[key] for key in keys)]

    def extend(rest):
        if len(rest) == 0:
            return True
        rest = sorted(rest, key=lambda blank: len(choices(blank[2])))
        y, x, keys = rest[0]
        for n in choices(keys):
            board[y][x] = n
            for key in keys:
                seen[key].add(n)
            if extend(rest[1:]):
                return True
            for key in keys:
                seen[key].remove(n)
        board[y][x] = 0
        return False

    return extend(blanks)
