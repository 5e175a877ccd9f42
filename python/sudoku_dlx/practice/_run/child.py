"""Running a file in a process of its own, which can be ended whatever the file is doing."""

import faulthandler
import os
import pickle
import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

from .crashes import describe_line, timed_out
from .files import File
from .home import fresh_folder
from .neighbours import search_path
from .results import Defect, Loaded, Outcome, Result
from .runner import Job, file_runner
from .system import HOME_VARIABLE, cap_memory, end_family, start_python

# The time that the child has to stop the code by itself, before it ends its own process.
_GRACE_SECONDS = 0.5
_LONGEST_WAIT = 1e6
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
# Whatever the child prints before this, say from a sitecustomize, is passed over.
_READY = b"sudoku-dlx is ready\n"


class _ChildEndedError(Exception):
    def __init__(self, defect: Defect) -> None:
        self.defect = defect


class _Child:
    """One process, in a home of its own. Closing it leaves nothing of either."""

    def __init__(self, file: File) -> None:
        with ExitStack() as undo:
            self._home = undo.enter_context(fresh_folder(file.place))
            self._dump = undo.enter_context(tempfile.TemporaryFile(dir=file.place.temporary))
            arguments = ["-c", _START, *search_path(file.place)]
            # Leaving its block closes its pipes, and waits for it.
            self._process = undo.enter_context(start_python(arguments, self._dump, self._home))
            undo.callback(self.kill)
            self._undo = undo.pop_all()

    def wait_until_ready(self) -> None:
        for line in self._process.stdout or ():
            if line.endswith(_READY):
                break

    def ask(self, *request: Any) -> Any:
        """The last part of a request is its time limit."""
        process = self._process
        if not process.stdin or not process.stdout:
            raise RuntimeError("the child has no pipes")
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = process.wait()
            self._dump.seek(0)
            dump = self._dump.read(1 << 16).decode(errors="replace")
            raise _ChildEndedError(_ending(status, dump, request[-1])) from None

    def kill(self) -> None:
        end_family(self._process.pid, self._home)
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError):
            self._undo.close()


class ChildRunner:
    """A Runner. A child that has ended or run away is replaced at the next call."""

    def __init__(self, file: File) -> None:
        """Raises NoProcessesError where there are none."""
        self._file, self._is_aborted = file, False
        self.refusals: Sequence[str] = ()
        # The last call of load, and whether the child that is running has had it.
        self._loading, self._is_loaded = (False, 0.0), False
        self._child: _Child | None = self._start()

    def load(self, timeout: float, *, skips_foot: bool = False) -> Loaded:
        if self._is_loaded or not self._child:
            self.close()
            self._child = self._start()
        self._loading, self._is_loaded = (skips_foot, timeout), True
        self._child.wait_until_ready()
        try:
            loaded: Loaded = self._ask(self._file, skips_foot, timeout)
        except _ChildEndedError as ended:
            return Loaded(defect=ended.defect)
        return loaded

    def run(self, job: Job[Result], timeout: float) -> Outcome[Result]:
        skips_foot, load_timeout = self._loading
        if not self._child and (defect := self.load(load_timeout, skips_foot=skips_foot).defect):
            self.close()
            return Outcome(None, replace(defect, is_runaway=True), 0.0)
        try:
            outcome: Outcome[Result] = self._ask(job, timeout)
        except _ChildEndedError as ended:
            defect = replace(ended.defect, is_fatal=True)
            return Outcome(None, defect, timeout if defect.kind == "timeout" else 0.0)
        if outcome.defect and outcome.defect.is_runaway:
            self.close()
        return outcome

    def abort(self) -> None:
        """From another thread: end the child, and with it the call that is under way."""
        self._is_aborted = True
        if child := self._child:
            child.kill()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _start(self) -> _Child:
        if self._is_aborted:
            raise KeyboardInterrupt
        return _Child(self._file)

    def _ask(self, *request: Any) -> Any:
        if not self._child:
            raise RuntimeError("the child is not running")
        try:
            answer, refusals = self._child.ask(*request)
        except _ChildEndedError:
            self.close()
            raise
        self.refusals = refusals or self.refusals
        return answer


def _ending(status: int, dump: str, timeout: float) -> Defect:
    """Why a child ended, from the stacks that faulthandler wrote."""
    _, is_late, dump = dump.partition("Timeout (")
    if not is_late:
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        return Defect("exception", "ended", f"ended its process, with {how}.", is_runaway=True)
    # The first stack is that of the newest thread, and starts with its innermost frame.
    frame = re.search(r'File "(.+)", line (\d+) in (.+)', dump)
    where = frame and describe_line(frame[1], int(frame[2]), frame[3])
    return timed_out(timeout, f"It was inside one long call, at {where}" if where else "")


def serve() -> None:
    """Be the child: load a file, then answer requests until the parent goes."""
    requests, answers, dump = (open(os.dup(fd), mode) for fd, mode in enumerate(("rb", "wb", "wb")))  # noqa: SIM115
    null = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(null, standard)

    def let_go_of_pipes() -> None:
        """Or the parent would wait for a fork to end, before it saw that this process had."""
        for pipe in (requests, answers):
            os.dup2(null, pipe.fileno())

    if sys.platform != "win32":
        os.register_at_fork(after_in_child=let_go_of_pipes)
    cap_memory()
    answers.write(_READY)
    answers.flush()

    def reset_watchdog() -> None:
        """It needs no GIL, so it fires even inside one long C call."""
        wait = min(timeout + _GRACE_SECONDS, _LONGEST_WAIT)
        faulthandler.dump_traceback_later(wait, file=dump, exit=True)

    file, skips_foot, timeout = pickle.load(requests)
    sys.argv[:] = [str(file.place.path)]
    home, job = os.environ[HOME_VARIABLE], None
    with file_runner(file, home, reset_watchdog) as runner:
        while True:
            reset_watchdog()
            answer = (
                runner.load(timeout, skips_foot=skips_foot)
                if job is None
                else runner.run(job, timeout)
            )
            faulthandler.cancel_dump_traceback_later()
            try:
                pickle.dump((answer, runner.refusals), answers)
                answers.flush()
                job, timeout = pickle.load(requests)
            except (EOFError, OSError):
                break
    # The parent was ended before it could tidy up. The code may have left threads running.
    shutil.rmtree(home, ignore_errors=True)
    end_family(os.getpid(), home)
    os._exit(0)
