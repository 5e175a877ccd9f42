class Solution:
    def solveSudoku(self, board):
        self.rows = [set() for _ in range(9)]
        self.cols = [set() for _ in range(9)]
        self.boxes = [set() for _ in range(9)]
        self.todo = []
        for r in range(9):
            for c in range(9):
                if board[r][c] == ".":
                    self.todo.append((r, c))
                else:
                    self.place(board, r, c, board[r][c])
        self.search(board, 0)

    def box(self, r, c):
        return 3 * (r // 3) + c // 3

    def place(self, board, r, c, d):
        board[r][c] = d
        self.rows[r].add(d)
        self.cols[c].add(d)
        self.boxes[self.box(r, c)].add(d)

    def lift(self, board, r, c, d):
        board[r][c] = "."
        self.rows[r].discard(d)
        self.cols[c].discard(d)
        self.boxes[self.box(r, c)].discard(d)

    def search(self, board, at):
        if at == len(self.todo):
            return True
        r, c = self.todo[at]
        for d in "123456789":
            if d in self.rows[r] or d in self.cols[c] or d in self.boxes[self.box(r, c)]:
                continue
            self.place(board, r, c, d)
            if self.search(board, at + 1):
                return True
            self.lift(board, r, c, d)
        return False
