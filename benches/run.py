"""Print the tables of docs/performance.md. Name sections to run only those: run.py pair batch"""

import importlib
import multiprocessing
import os
import platform
import re
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import harness
from sudoku_dlx import _native

# Each section's module, and its heading on the page.
ON_THE_PAGE = {
    "pair": "One board a call",
    "worst": "The worst case",
    "batch": "Batches",
    "reading": "Reading",
    "columns": "Columns",
    "effort": "Search effort",
    "cover": "Exact cover",
    "siblings": "Multiplicities, costs and huge counts",
    "variants": "Variants",
    "learning": "Variants with no givens",
    "making": "Generating and rating",
    "waiting": "Waiting",
    "suspects": "Suspects",
    "wasm": "In a browser",
}
SECTIONS = ON_THE_PAGE | {"calls": "Every call", "baseline": "Beside an earlier commit"}


def processor() -> str:
    """A virtual machine hides the model's name, but its family still tells the generation."""
    if sys.platform != "linux":
        return platform.processor()
    text = Path("/proc/cpuinfo").read_text()
    fields = dict(re.findall(r"^(.+?)\s*: (.+)$", text, re.MULTILINE))
    if "cpu family" not in fields:
        return platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def describe_machine() -> None:
    rust = subprocess.check_output(["rustc", "--version"], text=True).split()[1]
    print(f"{processor()}, {os.cpu_count()} CPUs, {_native.simd_level()}, {platform.system()}")
    print(f"{platform.python_implementation()} {platform.python_version()}, Rust {rust}")
    others = ("xcover", "miniexact", "python-sat", "ortools")
    print(", ".join(f"{name} {version(name)}" for name in others))
    print("A ratio is the other's time divided by ours.")
    if not harness.DATA:
        print("SUDOKU_DLX_DATA is not set, so generated puzzles stand in for the public sets.")
    if harness.QUICK:
        print("QUICK is set, so the inputs are tiny and the figures mean nothing.")


def print_section(section: str) -> None:
    importlib.import_module(section).main()


def succeeds(section: str) -> bool:
    """Run a section in a process of its own, so that even a crash spares the other sections."""
    print(f"\n## {SECTIONS[section]}", flush=True)
    start = time.perf_counter()
    process = multiprocessing.get_context("spawn").Process(target=print_section, args=[section])
    process.start()
    process.join()
    outcome = "FAILED after" if process.exitcode else "took"
    print(f"\nSection {section} {outcome} {time.perf_counter() - start:.0f} s.", flush=True)
    return not process.exitcode


def main() -> None:
    has_baseline = bool(os.environ.get("SUDOKU_DLX_BASELINE"))
    sections = sys.argv[1:] or (["baseline"] if has_baseline else list(ON_THE_PAGE))
    if "baseline" in sections and not has_baseline:
        sys.exit("the baseline section needs a commit: make bench BASELINE=<commit>")
    if unknown := set(sections) - set(SECTIONS):
        sys.exit(f"unknown sections {sorted(unknown)}; choose from {' '.join(SECTIONS)}")
    describe_machine()
    if failed := [section for section in sections if not succeeds(section)]:
        sys.exit(f"these sections failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
