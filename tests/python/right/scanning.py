def find_empty(grid):
    for i in range(9):
        for j in range(9):
            if grid[i][j] == 0:
                return i, j
    return None


def possible(grid, row, col, num):
    for x in range(9):
        if grid[row][x] == num:
            return False
    for y in range(9):
        if grid[y][col] == num:
            return False
    row0 = (row // 3) * 3
    col0 = (col // 3) * 3
    for i in range(3):
        for j in range(3):
            if grid[row0 + i][col0 + j] == num:
                return False
    return True


def solve(grid):
    spot = find_empty(grid)
    if spot is None:
        return True
    row, col = spot
    for num in range(1, 10):
        if possible(grid, row, col, num):
            grid[row][col] = num
            if solve(grid):
                return True
            grid[row][col] = 0
    return False
