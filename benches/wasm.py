"""The medians of browser.py, which .ci/platforms/wasm runs on the builds with and without SIMD."""

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from browser import SETS
from harness import ROOT, print_table


def rows(output: str) -> Iterator[Sequence[object]]:
    runs = defaultdict(list)
    for line in output.splitlines():
        if line.startswith("| solve_"):
            call, level, *times = line.replace("|", "").split()
            runs[call, level == "simd128"].append(list(map(float, times)))
    for call in "solve_sudoku", "solve_many":
        for has_simd, name in (True, "With"), (False, "Without"):
            if not runs[call, has_simd]:
                raise RuntimeError(f"no time for {call} {name.lower()} SIMD in:\n{output}")
            yield f"`{call}`", name, *map(median, zip(*runs[call, has_simd], strict=True))


def main() -> None:
    if missing := [tool for tool in ("node", "micromamba") if not shutil.which(tool)]:
        print(f"\nSkipped, since it needs {' and '.join(missing)}.")
        return
    command = [str(ROOT / ".ci/platforms/wasm"), "--bench"]
    output = subprocess.check_output(
        command, text=True, env=os.environ | {"PYO3_PYTHON": sys.executable}
    )
    script = "require('./target/wasm/node_modules/pyodide/package.json').version"
    pyodide, node = (
        subprocess.check_output(["node", "--print", it], cwd=ROOT, text=True).strip()
        for it in (script, "process.versions.node")
    )
    title = f"Microseconds a puzzle, in Pyodide {pyodide} under Node {node}"
    print_table(title, ("Call", "SIMD", *SETS), rows(output))
