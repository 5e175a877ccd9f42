"""The test behind a wrong step, in words. They say only what was seen."""

from collections.abc import Iterable
from itertools import groupby

from sudoku_dlx._core.wording import listed
from sudoku_dlx.practice._judge.findings import of_cell
from sudoku_dlx.practice._run.results import Evidence, Spot, WrongStep

from .cases import PEERS
from .reading import Reading, Reads
from .wording import a_digit, name, positions


def with_test_of_digit(step: WrongStep, reading: Reading, cell: int, digit: int) -> WrongStep:
    """For a digit that clashes on the step's board, or else for a right one that was refused."""
    reads = [it for it in reading.reads if it[1] != cell]
    read, peers = {it for _, it in reads}, {peer for _, peer in PEERS[cell]}
    holders = [at for at, it in enumerate(step.board or "") if it == str(digit) and at != cell]
    rivals, holding = [it for it in holders if it in peers], f"holds {a_digit(digit)}"
    strangers = [it for it in reads if it[1] in holders and it[1] not in peers]
    said = f"{_lines(reading, reads)} read {len(read & peers)} of its 20 peers"
    leads, when = reads, "When it took" if rivals else "When it refused"
    if missed := [it for it in rivals if it not in read]:
        unit = next(unit for unit, peer in PEERS[cell] if peer == missed[0])
        mates = {peer for kind, peer in PEERS[cell] if kind == unit}
        # The line that was meant to read it is likely one that read little but that unit.
        leads = sorted(reads, key=lambda it: _share_outside(mates, it[0], reads))
        said += f", but never {name(missed[0])}, which {holding}"
    elif rivals:
        leads = [it for it in reads if it[1] in rivals]
        said += f". It was {_lines(reading, leads)} that read {name(leads[0][1])}, which {holding}"
    elif strangers:
        leads = strangers[::-1]
        reader = _lines(reading, leads[:1])
        said += f". It was {reader} that read {name(leads[0][1])}, which {holding} and is no peer"
    else:
        said += f", and no cell that {holding}"
    return _with(step, reading, f"{when} {digit} at {name(cell)}, {said}.", reads, leads)


def with_test_of_board(step: WrongStep, reading: Reading, cells: Iterable[int]) -> WrongStep:
    """For a wrong verdict, which turned on a few cells."""
    by_cell = {cell: [it for it in reading.reads if it[1] == cell] for cell in cells}
    parts = [f"{_lines(reading, reads)} read {name(cell)}" for cell, reads in by_cell.items()]
    count = len({cell for _, cell in reading.reads})
    said = f"It read {count} of the 81 cells" + ": " * bool(parts) + "; ".join(parts) + "."
    leads = [it for reads in by_cell.values() for it in reads]
    return _with(step, reading, said, reading.reads, leads[::-1])


def _with(step: WrongStep, reading: Reading, said: str, reads: Reads, leads: Reads) -> WrongStep:
    """Code that keeps sets reads no cells, and then there is no test to show."""
    if not reads:
        return step
    spots = dict.fromkeys(spot for spot, _ in (*leads, *reads))
    lines = tuple(filter(None, map(reading.excerpts.get, spots)))
    cells = positions(sorted({cell for _, cell in reads}))
    return step._replace(test=Evidence(said, lines, cells if len(cells) < 81 else ()))


def _share_outside(cells: set[int], spot: Spot, reads: Reads) -> float:
    own = [cell not in cells for at, cell in reads if at == spot]
    return sum(own) / len(own)


def _lines(reading: Reading, reads: Reads) -> str:
    groups = []
    for _, group in groupby(sorted(dict(reads)), key=lambda spot: spot[0]):
        spots = list(group)
        numbers, excerpt = [str(line) for _, line in spots], reading.excerpts[spots[0]]
        cell = of_cell(excerpt.title) if excerpt else ""
        groups.append(f"line{'s' * (len(spots) > 1)} {listed(numbers)}{cell}")
    return ", and ".join(groups) or "no line"
