"""N queens: each rank and file holds exactly one queen, and each diagonal at most one."""

from collections.abc import Hashable

from sudoku_dlx.exact_cover import ExactCover


def queens(n: int) -> tuple[dict[tuple[int, int], list[Hashable]], list[Hashable]]:
    """Return the options, labelled by square, and the secondary items."""
    options: dict[tuple[int, int], list[Hashable]] = {
        (row, col): [("rank", row), ("file", col), ("/", row + col), ("\\", row - col + n - 1)]
        for row in range(n)
        for col in range(n)
    }
    return options, [(slope, index) for slope in "/\\" for index in range(2 * n - 1)]


if __name__ == "__main__":
    options, diagonals = queens(8)
    problem = ExactCover(options, secondary=diagonals)
    for _, col in next(problem.solutions()):
        print(" ".join("Q" if square == col else "." for square in range(8)))
    print(problem.count(), "solutions")
