"""What the problems "links" and "exact-cover" share: their cases are matrices."""

from sudoku_dlx._core.pickling import require
from sudoku_dlx.practice._judge.findings import Failure
from sudoku_dlx.practice._judge.problem import Figure, Input, Problem

_LARGEST_PICTURE = 40


class MatrixProblem(Problem[Input]):
    to_paste = "Its items and options"
    # Whether a list that the code gave is a choice of options.
    answers_with_options = False

    @staticmethod
    def check_stored(failure: Failure) -> None:
        require(failure.board, tuple[int, list[list[int]]])

    @classmethod
    def pictures(cls, failure: Failure) -> list[Figure]:
        from sudoku_dlx._display.html import image
        from sudoku_dlx._display.matrix import MatrixPicture, matrix_svg, matrix_text

        items, options = failure.board
        if max(items, len(options)) > _LARGEST_PICTURE:
            return []
        labels = [f"option {option}" for option in range(len(options))]
        returned = failure.got if cls.answers_with_options and isinstance(failure.got, list) else ()
        chosen = [it for it in range(len(options)) if it in returned]
        matrix = MatrixPicture(
            list(map(str, range(items))), labels, options, chosen, failure._items
        )
        title = "The items, and the options" + " (those returned are marked)" * bool(chosen)
        key = "\n* marks the item at fault" + ", and the options returned" * bool(chosen)
        text = matrix_text(matrix) + key * bool(chosen or failure._items)
        return [Figure(title, text, image(matrix_svg(matrix)))]
