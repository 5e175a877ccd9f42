"""Ways to run the sudoku-dlx command."""

import io
import signal
import subprocess
import sys
from unittest.mock import patch

from sudoku_dlx._cli import main

COMMAND = [sys.executable, "-m", "sudoku_dlx"]


def call(*arguments, stdin=""):
    """As run, but in this process, which is far quicker and works in a browser too."""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)
        for name, text in {"stdin": stdin, "stdout": "", "stderr": ""}.items()
    }
    with patch.multiple(sys, **streams):
        status = main(list(map(str, arguments)))
    output, errors = (streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))
    assert "Traceback" not in errors
    return status, output.splitlines(), errors.replace("\r\n", "\n")


def run(*arguments, stdin=""):
    """Return the status, the lines of output and the errors of a process that runs it."""
    command = [*COMMAND, *map(str, arguments)]
    result = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in result.stderr
    return result.returncode, result.stdout.splitlines(), result.stderr


def start_interruptible(*arguments, **pipes):
    """A shell starts background jobs with SIGINT ignored, and a child would inherit that."""
    return subprocess.Popen(
        [*COMMAND, *arguments],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    )
