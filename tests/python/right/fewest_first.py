DIGITS = set(range(1, 10))


def candidates(board, r, c):
    used = set(board[r])
    used |= {board[k][c] for k in range(9)}
    top, left = r - r % 3, c - c % 3
    for line in board[top : top + 3]:
        used.update(line[left : left + 3])
    return DIGITS - used


def solve_sudoku(board):
    best = None
    for r in range(9):
        for c in range(9):
            if board[r][c] == 0:
                options = candidates(board, r, c)
                if best is None or len(options) < len(best[2]):
                    best = (r, c, options)
    if best is None:
        return board
    r, c, options = best
    for value in sorted(options):
        board[r][c] = value
        result = solve_sudoku(board)
        if result:
            return result
    board[r][c] = 0
    return None
