import signal
import subprocess
import sys

COMMAND = [sys.executable, "-m", "sudoku_dlx"]


def run(*arguments, stdin=""):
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
