class Solution:
    def solveSudoku(self, board):
        rows, cols, boxes = [0] * 9, [0] * 9, [0] * 9
        for i in range(81):
            r, c = divmod(i, 9)
            if board[r][c] != ".":
                bit = 1 << (int(board[r][c]) - 1)
                rows[r] |= bit
                cols[c] |= bit
                boxes[r // 3 * 3 + c // 3] |= bit

        def dfs(pos):
            while pos < 81 and board[pos // 9][pos % 9] != ".":
                pos += 1
            if pos == 81:
                return True
            r, c = pos // 9, pos % 9
            b = r // 3 * 3 + c // 3
            free = ~(rows[r] | cols[c] | boxes[b]) & 0x1FF
            while free:
                low = free & -free
                free -= low
                board[r][c] = str(low.bit_length())
                rows[r] ^= low
                cols[c] ^= low
                boxes[b] ^= low
                if dfs(pos + 1):
                    return True
                rows[r] ^= low
                cols[c] ^= low
                boxes[b] ^= low
            board[r][c] = "."
            return False

        dfs(0)
