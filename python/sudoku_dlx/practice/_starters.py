"""Files to begin from."""

from sudoku_dlx._core.public import public

from ._problems.table import problem_for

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
    text, name = problem_for(problem).starter
    return text + _WAY_TO_TRY.format(name, repr(problem).replace("'", '"'))
