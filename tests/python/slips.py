"""Right solutions with one slip each. The slips were written one by one, and are model-labelled.

In slips.tsv a line becomes other text, or is left out. Each > indents it by one more level, and
each < by one less. The benchmark measures the suspects on them all.
"""

from pathlib import Path
from typing import NamedTuple

from sudoku_dlx import practice

RIGHT = Path(__file__).parent / "right"
# How to call those that, with some slips, do no work at all. The others take zeros.
TOLD = {"by_position": {"function": "Sudoku.solve"}, "with_peers": {"shape": "line"}}


class Slip(NamedTuple):
    name: str
    line: int
    text: str

    def source(self):
        lines = (RIGHT / f"{self.name}.py").read_text().splitlines(keepends=True)
        old, text = lines[self.line - 1], self.text.lstrip("<>")
        shift = self.text.removesuffix(text)
        depth = len(old) - len(old.lstrip()) + 4 * (shift.count(">") - shift.count("<"))
        lines[self.line - 1] = f"{' ' * depth}{text}\n" if text else ""
        return "".join(lines)

    def is_at(self, line):
        """A line that is left out is at fault between its two neighbours."""
        return line == self.line or (not self.text and line == self.line - 1)

    def check(self, folder, **options):
        (path := Path(folder, "a.py")).write_text(self.source())
        try:
            return practice.check(path, **options)
        except TypeError:
            return practice.check(
                path, problem=37, **{"shape": "zeros"} | TOLD.get(self.name, {}) | options
            )


def slips(table="slips.tsv"):
    rows = (line.split("\t") for line in (RIGHT / table).read_text().splitlines()[1:])
    return [Slip(name, int(line), text) for name, line, text in rows]
