def is_safe(board, y, x):
    value = board[y][x]
    for k in range(9):
        if k != x and board[y][k] == value:
            return False
        if k != y and board[k][x] == value:
            return False
        by, bx = y // 3 * 3 + k // 3, x // 3 * 3 + k % 3
        if (by, bx) != (y, x) and board[by][bx] == value:
            return False
    return True


def solve(board):
    empties = [(y, x) for y in range(9) for x in range(9) if board[y][x] == 0]
    index = 0
    while 0 <= index < len(empties):
        y, x = empties[index]
        board[y][x] += 1
        if board[y][x] > 9:
            board[y][x] = 0
            index -= 1
        elif is_safe(board, y, x):
            index += 1
    return index == len(empties)
