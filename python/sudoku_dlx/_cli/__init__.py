"""The sudoku-dlx command."""

import io
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr

from .console import Console
from .parser import build_parser
from .streams import BestEffortStream, OutputError, closed, write_output

# What a shell reports for a process ended by SIGINT and by SIGPIPE.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Batches are written as bytes, so on Windows too every line ends with a line feed alone.
        sys.stdout.reconfigure(errors="backslashreplace", newline="\n")
    with redirect_stderr(BestEffortStream(sys.stderr)):
        console = Console()
        try:
            _run(argv, console)
            write_output("", flush=True)
        except KeyboardInterrupt:
            return _INTERRUPTED
        except OutputError as error:
            if console.status == _INTERRUPTED:
                return _INTERRUPTED
            if error.is_closed_pipe:
                return _PIPE_CLOSED
            console.refuse(str(error))
        finally:
            console.clear_progress()
    return console.status


def _run(argv: Sequence[str] | None, console: Console) -> None:
    """However this returns, finished rows may still be waiting in the output's buffer."""
    if sys.stdout is None:
        raise OutputError(closed())
    try:
        options = build_parser().parse_args(argv)
        options.work(options, console)
    except SystemExit as leaving:
        console.status = int(leaving.code or 0)
    except KeyboardInterrupt:
        console.status = _INTERRUPTED
    except OSError as error:
        console.refuse(str(error))
