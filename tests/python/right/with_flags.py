class Solution:
    def solveSudoku(self, board: List[List[str]]) -> None:
        line = [[False] * 9 for _ in range(9)]
        column = [[False] * 9 for _ in range(9)]
        block = [[[False] * 9 for _ in range(3)] for _ in range(3)]
        spaces = []
        for i in range(9):
            for j in range(9):
                if board[i][j] == ".":
                    spaces.append((i, j))
                else:
                    d = int(board[i][j]) - 1
                    line[i][d] = column[j][d] = block[i // 3][j // 3][d] = True

        def fill():
            if not spaces:
                return True
            i, j = spaces.pop()
            for d in range(9):
                if not (line[i][d] or column[j][d] or block[i // 3][j // 3][d]):
                    line[i][d] = column[j][d] = block[i // 3][j // 3][d] = True
                    board[i][j] = str(d + 1)
                    if fill():
                        return True
                    line[i][d] = column[j][d] = block[i // 3][j // 3][d] = False
            spaces.append((i, j))
            return False

        fill()
