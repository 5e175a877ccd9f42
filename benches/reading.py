"""Reading puzzles from bytes in memory, in each common form."""

import io
import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

import sudoku_dlx
from harness import Trial, alternate, lines_of, micros, print_table, puzzle_set, timed


class Reading(NamedTuple):
    function: str
    form: str
    records: Sequence[str]
    header: str = ""

    @property
    def name(self) -> str:
        return f"`{self.function}`, {self.form}"

    def trial(self, build: Any) -> Trial:
        read, text = getattr(build, self.function), (self.header + "\n".join(self.records)).encode()

        def read_all() -> None:
            if sum(1 for _ in read(io.BytesIO(text))) != len(self.records):
                raise RuntimeError(f"a wrong number of puzzles from {self.name}")

        return timed(read_all)


def common_readings() -> Iterator[Reading]:
    lines = lines_of("17_clue", 50_000)
    pairs = list(zip(lines, sudoku_dlx.solve_many(lines).to_lines(), strict=True))
    rows = list(map(",".join, pairs))
    records = [
        json.dumps({"id": number, "puzzle": puzzle, "solution": solution})
        for number, (puzzle, solution) in enumerate(pairs)
    ]
    yield Reading("read_puzzles", "plain lines", lines * 4)
    yield Reading("read_puzzles", "CSV with solutions", rows, "puzzle,solution\n")
    yield Reading("read_puzzles", "JSON Lines with ids and solutions", records)
    yield Reading("read_variants", "plain lines", lines[:10_000])


def slower_readings() -> Iterator[Reading]:
    grids = [np.asarray(puzzle).tolist() for puzzle in puzzle_set("17_clue", 5000)]
    noted = [
        json.dumps({"puzzle": line, "note": f"This is puzzle {number}, and it has 17 clues."})
        for number, line in enumerate(lines_of("17_clue", 5000))
    ]
    wide = [",".join(str(digit) for row in grid for digit in row) for grid in grids]
    tall = ["".join("".join(map(str, row)) + "\n" for row in grid) for grid in grids]
    yield Reading("read_puzzles", "JSON Lines with sentences", noted)
    yield Reading("read_puzzles", "CSV with a column for each cell", wide)
    yield Reading("read_puzzles", "grids on nine lines", tall)
    yield Reading("read_puzzles", "nested lists", list(map(json.dumps, grids)))


def main() -> None:
    readings = [*common_readings(), *slower_readings()]
    times = alternate(*(reading.trial(sudoku_dlx) for reading in readings))
    rows = [
        (it.name, micros(own, len(it.records))) for it, own in zip(readings, times, strict=True)
    ]
    print_table("A puzzle of 17_clue, from bytes in memory", ("Call", "µs"), rows)
