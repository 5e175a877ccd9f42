"""What judged code returns may hold more of its code."""

from sudoku_dlx import practice


def test_a_returned_value_whose_repr_never_ends_is_a_time_out(monkeypatch):
    replays = "sudoku_dlx.practice._problems.sudoku.board_problem.watched_seconds"
    monkeypatch.setattr(replays, lambda: 0.1)

    class Ring:
        def __repr__(self):
            node = self
            while node is not None:
                node = self

    class Solution:
        def isValidSudoku(self, board):
            return Ring()

    (failure,) = practice.run(Solution, timeout=0.1).failures
    assert failure.kind == "timeout"
