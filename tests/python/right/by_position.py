N = 9


class Sudoku:
    def __init__(self, grid):
        self.grid = grid

    def used_in_row(self, row, num):
        return num in self.grid[row]

    def used_in_col(self, col, num):
        return any(self.grid[i][col] == num for i in range(N))

    def used_in_box(self, row, col, num):
        for i in range(row, row + 3):
            for j in range(col, col + 3):
                if self.grid[i][j] == num:
                    return True
        return False

    def is_safe(self, row, col, num):
        return (
            not self.used_in_row(row, num)
            and not self.used_in_col(col, num)
            and not self.used_in_box(row - row % 3, col - col % 3, num)
        )

    def solve(self, row=0, col=0):
        if col == N:
            row += 1
            col = 0
        if row == N:
            return True
        if self.grid[row][col] > 0:
            return self.solve(row, col + 1)
        for num in range(1, N + 1):
            if self.is_safe(row, col, num):
                self.grid[row][col] = num
                if self.solve(row, col + 1):
                    return True
                self.grid[row][col] = 0
        return False
