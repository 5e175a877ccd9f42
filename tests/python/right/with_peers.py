def same_row(i, j):
    return i // 9 == j // 9


def same_col(i, j):
    return (i - j) % 9 == 0


def same_box(i, j):
    return i // 27 == j // 27 and i % 9 // 3 == j % 9 // 3


def solve(puzzle):
    i = puzzle.find("0")
    if i == -1:
        return puzzle
    taken = set()
    for j in range(81):
        if same_row(i, j) or same_col(i, j) or same_box(i, j):
            taken.add(puzzle[j])
    for digit in "123456789":
        if digit not in taken:
            answer = solve(puzzle[:i] + digit + puzzle[i + 1 :])
            if answer is not None:
                return answer
    return None
