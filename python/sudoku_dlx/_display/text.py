"""A grid as boxed text."""

from .._native import Grid


def grid_text(grid: Grid) -> str:
    """Draw in ASCII, which every terminal can print and the reader can take back."""
    box_rows, box_cols = grid.box
    rule = "+" + ("-" * (2 * box_cols + 1) + "+") * box_rows
    lines = [rule]
    for number, row in enumerate(grid.to_board(), start=1):
        boxes = (" ".join(row[at : at + box_cols]) for at in range(0, grid.size, box_cols))
        lines.append(f"| {' | '.join(boxes)} |")
        if number % box_rows == 0:
            lines.append(rule)
    return "\n".join(lines)
