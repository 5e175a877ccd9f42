"""The ladder's solvers with one slip each, and a check of what the judge says about them.

The check shares no code with the judge: it runs the mutant again under a tracer of its own.
"""

import ast
import copy
import inspect
import random
import re
import sys

from boards import board, line_of, solves
from sudoku_dlx import solve
from sudoku_dlx.practice import ladder

RUNGS = ["backtracking", "bit_masks", "dancing_links", "fewest_candidates", "sets"]
SWAPS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv, ast.BitOr: ast.BitAnd, ast.BitAnd: ast.BitOr, ast.BitXor: ast.BitOr,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.NotIn: ast.In, ast.And: ast.Or,
}  # fmt: skip
NAMES = {"row": "col", "col": "row", "rows": "cols", "boxes": "rows", "up": "down", "top": "left"}
PEERS = {
    "row": lambda cell: cell // 9,
    "column": lambda cell: cell % 9,
    "box": lambda cell: (cell // 27, cell % 9 // 3),
}


def slips(node):
    """Each way to get one node wrong, as the fields to change."""
    match node:
        case ast.Constant(value=bool(value)):
            yield {"value": not value}
        case ast.Constant(value=int(value)):
            yield from ({"value": value + step} for step in (-1, 1))
        case ast.Constant(value="123456789" | "."):
            yield {"value": node.value[:-1] or "0"}
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield {"id": NAMES[name]}
        case ast.Compare(ops=[op]) if type(op) in SWAPS:
            yield {"ops": [SWAPS[type(op)]()]}
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in SWAPS:
            yield {"op": SWAPS[type(op)]()}
        case ast.For(body=body) | ast.While(body=body) | ast.If(body=body):
            for at in range(len(body)):
                yield {"body": [*body[:at], ast.Pass(), *body[at + 1 :]]}


def mutants(count, seed):
    sources = (inspect.getsource(getattr(ladder, name)) for name in RUNGS)
    return mutants_of(
        [re.sub(r"\w+\(", "solveSudoku(", it, count=1) for it in sources], count, seed
    )


def mutants_of(sources, count, seed):
    found = []
    for tree in map(ast.parse, sources):
        if ast.get_docstring(tree.body[0]):
            del tree.body[0].body[0]
        for at, node in enumerate(ast.walk(tree)):
            found += [(tree, at, slip) for slip in slips(node)]
    for tree, at, slip in random.Random(seed).sample(found, min(count, len(found))):
        mutant = copy.deepcopy(tree)
        vars(list(ast.walk(mutant))[at]).update(slip)
        yield ast.unparse(mutant)


def history(source, line):
    """Each event as (its kind, its line, the board before, the board after, the value)."""
    exec(compile(source, "<mutant>", "exec"), names := {})
    cells, events, running = board(line), [], []

    def trace(frame, event, value):
        if frame.f_code.co_filename != "<mutant>":
            return None
        now, before = line_of(cells), events[-1][3] if events else line
        if now != before:
            events.append(("write", running[-1], before, now, None))
        if event == "call":
            running.append(None)
        elif event == "line":
            running[-1] = frame.f_lineno
        elif event == "return":
            running.pop()
        events.append((event, frame.f_lineno, now, now, value))
        if len(events) > 300_000:
            raise TimeoutError
        return trace

    sys.settrace(trace)
    try:
        names["solveSudoku"](cells)
    except Exception as error:
        events.append((type(error).__name__, None, "", "", None))
    finally:
        sys.settrace(None)
    return events


def is_true(source, failure):
    """Whether what a failure's step says did happen, on its line."""
    line, step = line_of(failure.board), failure.step
    solution, events = solve(line).to_line(), history(source, line)
    assert step.startswith(f"Line {failure.line} ")
    here = [(kind, *rest) for kind, number, *rest in events if number == failure.line]
    writes = [(before, after) for kind, before, after, _ in here if kind == "write"]
    returns = [(after, value) for kind, _, after, value in here if kind == "return"]
    place = re.search(r"board\[(\d)\]\[(\d)\]", step)
    cell, final = place and 9 * int(place[1]) + int(place[2]), events[-1][3]

    def is_right(cells):
        return all(a in (".", b) for a, b in zip(cells, solution, strict=True))

    def is_never_tried(digit):
        boards = (after for _, _, _, after, _ in events if after)
        return solution[cell] == digit and not any(
            is_right(it) and it[cell] == digit and it.count(".") < deepest for it in boards
        )

    deepest = min((it.count(".") for it, _ in returns if is_right(it)), default=0)
    if found := re.search(r"wrote (\d) at .*, but its (\w+) already has", step):
        unit = [at for at in range(81) if PEERS[found[2]](at) == PEERS[found[2]](cell)]
        return any(
            after[cell] == found[1] != before[cell] and found[1] in (before[at] for at in unit)
            for before, after in writes
        )
    if found := re.search(r"wrote (\d) at .*, where (\d) belongs", step):
        was_written = any(after[cell] == found[1] != before[cell] for before, after in writes)
        return (
            was_written and (final or writes[-1][1])[cell] == found[1] != solution[cell] == found[2]
        )
    if found := re.search(r"returned False for (\d)|without trying (\d)", step):
        digit = found[1] or found[2]
        return is_never_tried(digit) and any(value is False or not found[1] for _, value in returns)
    if found := re.search(r"took back the (\d)", step):
        return any(
            before[cell] == found[1] == solution[cell] != after[cell] for before, after in writes
        )
    if found := re.search(r"returned with (\d+) cells? blank", step):
        return bool(returns) and final.count(".") == int(found[1])
    if found := re.search(r"raised (\w+)", step):
        return events[-1][0] == found[1] and (
            found[1] == "RecursionError" or "exception" in (it[0] for it in here)
        )
    if "starts a loop" in step:
        text = source.splitlines()[failure.line - 1].split()[0]
        return events[-1][0] == "TimeoutError" and text in ("while", "for")
    if "is given" in step:
        return any(before[cell] != after[cell] != line[cell] != "." for before, after in writes)
    if "neither a digit nor a blank" in step:
        return not solves(final, line) and any(
            after[cell] not in ".123456789" for _, after in writes
        )
    raise AssertionError(f"no check for: {step}")
