"""Print the benchmark tables. Name sections to run only those: python benches/run.py pair batch"""

import importlib
import platform
import sys

import harness
from sudoku_dlx import _native

SECTIONS = ("pair", "batch", "cover", "making", "waiting")


def main() -> None:
    sections = sys.argv[1:] or SECTIONS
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
