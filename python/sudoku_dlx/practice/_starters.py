"""Files to begin from."""

from sudoku_dlx._core.public import public

from ._judge.problems import problem_for

_STARTERS = {
    36: '''\
class Solution:
    def isValidSudoku(self, board: list[list[str]]) -> bool:
        """Return whether no digit repeats in a row, a column or one of the nine 3x3 boxes.

        The board is nine lists of nine strings: "1" to "9", or "." for a blank. Only the digits
        that are there count, so a valid board need not have a solution.
        """
        raise NotImplementedError
''',
    37: '''\
class Solution:
    def solveSudoku(self, board: list[list[str]]) -> None:
        """Fill the blanks, so that each row, column and 3x3 box holds "1" to "9" once.

        The board is nine lists of nine strings, with "." for a blank. Write into those lists, and
        return nothing. There is exactly one solution.
        """
        raise NotImplementedError
''',
    "links": '''\
class Links:
    """Which options each item still has, while items are covered and uncovered.

    The items are 0 to items - 1. An option is a list of items, and is named by its index.
    """

    def __init__(self, items: int, options: list[list[int]]):
        raise NotImplementedError

    def cover(self, item: int) -> None:
        """Hide each option that holds this item from every other item."""
        raise NotImplementedError

    def uncover(self, item: int) -> None:
        """Undo cover(item). Items are uncovered in the reverse order of their covering."""
        raise NotImplementedError

    def options_of(self, item: int) -> list[int]:
        """Return the options that an uncovered item still has, in order."""
        raise NotImplementedError

    def size(self, item: int) -> int:
        """Return how many those are."""
        raise NotImplementedError
''',
    "exact-cover": '''\
def exact_cover(items: int, options: list[list[int]]) -> list[int] | None:
    """Return the indexes of options that together hold each item exactly once, or None.

    The items are 0 to items - 1, and an option is a list of them. For 3 items and the options
    [[0, 1], [1, 2], [2]], the answer is [0, 2], in any order.
    """
    raise NotImplementedError
''',
}
_WAY_TO_TRY = """

# Run this file to have it judged.
if __name__ == "__main__":
    from sudoku_dlx import practice

    print(practice.check({}, problem={}))
"""


@public
def starter(problem: int | str) -> str:
    """Return a file to begin from: the signature, the task and a way to try it.

    `problem` is 36, 37, "links" or "exact-cover".
    """
    problem_for(problem)
    name = {"links": "Links", "exact-cover": "exact_cover"}.get(str(problem), "Solution")
    return _STARTERS[problem] + _WAY_TO_TRY.format(name, repr(problem).replace("'", '"'))
