"""Print the benchmark tables. Name sections to run only those: python benches/run.py pair batch"""

import importlib
import os
import platform
import sys

import harness
from sudoku_dlx import _native

SECTIONS = (
    "pair",
    "batch",
    "calls",
    "worst",
    "cover",
    "siblings",
    "variants",
    "learning",
    "making",
    "columns",
    "waiting",
    "baseline",
)


def main() -> None:
    has_baseline = bool(os.environ.get("SUDOKU_DLX_BASELINE"))
    sections = sys.argv[1:] or (SECTIONS[-1:] if has_baseline else SECTIONS[:-1])
    if "baseline" in sections and not has_baseline:
        sys.exit("the baseline section needs a commit: make bench BASELINE=<commit>")
    if unknown := set(sections) - set(SECTIONS):
        sys.exit(f"unknown sections {sorted(unknown)}; choose from {SECTIONS}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {_native.simd_level()}")
    print("A ratio is the other's time divided by ours.")
    if not harness.DATA:
        print("SUDOKU_DLX_DATA is not set, so generated puzzles stand in for the public sets.")
    for section in sections:
        importlib.import_module(section).main()


if __name__ == "__main__":
    main()
