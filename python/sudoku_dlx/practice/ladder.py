"""Solutions in plain Python, there to be read.

The first five each stand alone and add one idea. They have solveSudoku's contract: they fill the
blanks of nine lists of nine strings in place. They also write their guesses on the board, so that
practice.watch can show them. Links and exact_cover answer the problems "links" and "exact-cover".
"""

__all__ = [
    "Links",
    "backtracking",
    "bit_masks",
    "dancing_links",
    "exact_cover",
    "fewest_candidates",
    "sets",
]


def backtracking(board: list[list[str]]) -> None:
    """Try each digit in the first blank, go on, and take the digit back if that leads nowhere."""
    blanks = [(row, col) for row in range(9) for col in range(9) if board[row][col] == "."]

    def fits(row: int, col: int, digit: str) -> bool:
        top, left = row - row % 3, col - col % 3
        return all(
            digit not in (board[row][k], board[k][col], board[top + k // 3][left + k % 3])
            for k in range(9)
        )

    def fill(filled: int) -> bool:
        if filled == len(blanks):
            return True
        row, col = blanks[filled]
        for digit in "123456789":
            if fits(row, col, digit):
                board[row][col] = digit
                if fill(filled + 1):
                    return True
                board[row][col] = "."
        return False

    fill(0)


def sets(board: list[list[str]]) -> None:
    """Remember the digits of each row, column and box, so that testing one needs no scan."""
    held: list[set[str]] = [set() for _ in range(27)]
    blanks = []
    for row in range(9):
        for col in range(9):
            units = held[row], held[9 + col], held[18 + row // 3 * 3 + col // 3]
            if board[row][col] == ".":
                blanks.append((row, col, units))
            else:
                for unit in units:
                    unit.add(board[row][col])

    def fill(filled: int) -> bool:
        if filled == len(blanks):
            return True
        row, col, units = blanks[filled]
        in_row, in_column, in_box = units
        for digit in "123456789":
            if digit not in in_row and digit not in in_column and digit not in in_box:
                board[row][col] = digit
                for unit in units:
                    unit.add(digit)
                if fill(filled + 1):
                    return True
                for unit in units:
                    unit.remove(digit)
                board[row][col] = "."
        return False

    fill(0)


def bit_masks(board: list[list[str]]) -> None:
    """Hold each set as the bits of an int, so that a cell's candidates are one expression."""
    rows, cols, boxes = [0] * 9, [0] * 9, [0] * 9
    blanks = []

    def flip(row: int, col: int, box: int, bit: int) -> None:
        rows[row] ^= bit
        cols[col] ^= bit
        boxes[box] ^= bit

    for row in range(9):
        for col in range(9):
            if board[row][col] == ".":
                blanks.append((row, col, row // 3 * 3 + col // 3))
            else:
                flip(row, col, row // 3 * 3 + col // 3, 1 << (int(board[row][col]) - 1))

    def fill(filled: int) -> bool:
        if filled == len(blanks):
            return True
        row, col, box = blanks[filled]
        candidates = 0b111_111_111 & ~(rows[row] | cols[col] | boxes[box])
        while candidates:
            bit = candidates & -candidates  # the lowest
            candidates ^= bit
            board[row][col] = ".123456789"[bit.bit_length()]
            flip(row, col, box, bit)
            if fill(filled + 1):
                return True
            flip(row, col, box, bit)
            board[row][col] = "."
        return False

    fill(0)


def fewest_candidates(board: list[list[str]]) -> None:
    """Fill the blank with the fewest candidates first, so that a wrong guess soon shows."""
    rows, cols, boxes = [0] * 9, [0] * 9, [0] * 9
    blanks = []

    def flip(row: int, col: int, box: int, bit: int) -> None:
        rows[row] ^= bit
        cols[col] ^= bit
        boxes[box] ^= bit

    def candidates_of(blank: tuple[int, int, int]) -> int:
        row, col, box = blank
        return 0b111_111_111 & ~(rows[row] | cols[col] | boxes[box])

    for row in range(9):
        for col in range(9):
            if board[row][col] == ".":
                blanks.append((row, col, row // 3 * 3 + col // 3))
            else:
                flip(row, col, row // 3 * 3 + col // 3, 1 << (int(board[row][col]) - 1))

    def fill(blanks: list[tuple[int, int, int]]) -> bool:
        if not blanks:
            return True
        tightest = min(blanks, key=lambda blank: candidates_of(blank).bit_count())
        others = [blank for blank in blanks if blank != tightest]
        (row, col, box), candidates = tightest, candidates_of(tightest)
        while candidates:
            bit = candidates & -candidates  # the lowest
            candidates ^= bit
            board[row][col] = ".123456789"[bit.bit_length()]
            flip(row, col, box, bit)
            if fill(others):
                return True
            flip(row, col, box, bit)
            board[row][col] = "."
        return False

    fill(blanks)


def dancing_links(board: list[list[str]]) -> None:
    """Solve it as exact cover, where a digit with one place counts as a cell with one digit does.

    There are 324 items to cover once each: every cell, and every digit in every unit. An option
    puts a digit in a cell, and has a node in the list of each of the four items that this covers.
    """
    # Nodes 0 to 323 head the items' lists. Then come the options' nodes, four by four.
    up, down, item_of = list(range(324)), list(range(324)), list(range(324))
    sizes, options = [0] * 324, []
    for cell in range(81):
        row, col = divmod(cell, 9)
        for digit in board[row][col].replace(".", "123456789"):
            options.append((row, col, digit, board[row][col]))
            units = row, 9 + col, 18 + row // 3 * 3 + col // 3
            for item in (cell, *(80 + 9 * unit + int(digit) for unit in units)):
                node = len(up)
                up.append(up[item])
                down.append(item)
                item_of.append(item)
                down[up[node]] = up[item] = node
                sizes[item] += 1
    uncovered = set(range(324))

    def cover(item: int) -> None:
        uncovered.remove(item)
        node = down[item]
        while node != item:
            for other in (node ^ 1, node ^ 2, node ^ 3):  # the rest of its option
                down[up[other]], up[down[other]] = down[other], up[other]
                sizes[item_of[other]] -= 1
            node = down[node]

    def uncover(item: int) -> None:
        node = up[item]
        while node != item:
            for other in (node ^ 3, node ^ 2, node ^ 1):
                # It kept its own links, so it knows where to go back: that is the dance.
                down[up[other]] = up[down[other]] = other
                sizes[item_of[other]] += 1
            node = up[node]
        uncovered.add(item)

    def search() -> bool:
        if not uncovered:
            return True
        item = min(uncovered, key=sizes.__getitem__)
        cover(item)
        node = down[item]
        while node != item:
            row, col, digit, before = options[(node - 324) // 4]
            board[row][col] = digit
            for other in (node ^ 1, node ^ 2, node ^ 3):
                cover(item_of[other])
            if search():
                return True
            for other in (node ^ 3, node ^ 2, node ^ 1):
                uncover(item_of[other])
            board[row][col] = before
            node = down[node]
        uncover(item)
        return False

    search()


class Links:
    """Each item's options are a ring of nodes, which can be taken out and put back."""

    def __init__(self, items: int, options: list[list[int]]) -> None:
        # Nodes 0 to items - 1 head the rings. Every later node stands for one item of one option.
        self.up, self.down, self.item_of = (list(range(items)) for _ in range(3))
        self.option_of, self.sizes = [-1] * items, [0] * items
        self.nodes_of: list[range] = []
        for index, option in enumerate(options):
            self.nodes_of.append(range(len(self.up), len(self.up) + len(option)))
            for node, item in zip(self.nodes_of[index], option, strict=True):
                self.up.append(self.up[item])
                self.down.append(item)
                self.item_of.append(item)
                self.option_of.append(index)
                self.down[self.up[node]] = self.up[item] = node
                self.sizes[item] += 1

    def cover(self, item: int) -> None:
        up, down = self.up, self.down
        for option in self.options_of(item):
            for node in self.nodes_of[option]:
                if self.item_of[node] != item:
                    down[up[node]], up[down[node]] = down[node], up[node]
                    self.sizes[self.item_of[node]] -= 1

    def uncover(self, item: int) -> None:
        up, down = self.up, self.down
        # Covering left this item's own ring alone, so it still lists what was hidden.
        for option in reversed(self.options_of(item)):
            for node in reversed(self.nodes_of[option]):
                if self.item_of[node] != item:
                    down[up[node]] = up[down[node]] = node
                    self.sizes[self.item_of[node]] += 1

    def options_of(self, item: int) -> list[int]:
        options, node = [], self.down[item]
        while node != item:
            options.append(self.option_of[node])
            node = self.down[node]
        return options

    def size(self, item: int) -> int:
        return self.sizes[item]


def exact_cover(items: int, options: list[list[int]]) -> list[int] | None:
    """Algorithm X: take the item with the fewest options, and try each of those in turn."""
    links = Links(items, options)

    def search(uncovered: set[int]) -> list[int] | None:
        if not uncovered:
            return []
        for option in links.options_of(min(uncovered, key=links.size)):
            for item in options[option]:
                links.cover(item)
            rest = search(uncovered.difference(options[option]))
            if rest is not None:
                return [option, *rest]
            for item in reversed(options[option]):
                links.uncover(item)
        return None

    return search(set(range(items)))
