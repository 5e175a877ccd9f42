"""Running a file in a process of its own, which can be ended whatever the file is doing."""

import faulthandler
import os
import pickle
import re
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from subprocess import Popen
from typing import IO, Any

from .crashes import describe_line, timed_out
from .guarding import guarded
from .results import Defect, Loaded, Outcome, Result
from .runner import Job, LocalRunner
from .sources import File, beside
from .system import cap_memory, start_python

# The time that the child has to stop the code by itself, before it ends its own process.
_GRACE_SECONDS = 0.5
_LONGEST_WAIT = 1e6
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
# Whatever the child prints before this, say from a sitecustomize, is passed over.
_READY = b"sudoku-dlx is ready\n"


class _ChildEndedError(Exception):
    def __init__(self, defect: Defect) -> None:
        self.defect = defect


class ChildRunner:
    """A Runner. A child that has ended or run away is replaced at the next call."""

    def __init__(self, file: File) -> None:
        """Raises NoProcessesError where there are none."""
        self._file, self._is_aborted = file, False
        # The last call of load, and whether the child that is running has had it.
        self._loading, self._is_loaded = (False, 0.0), False
        self._child: tuple[Popen[bytes], IO[bytes]] | None = self._start()

    def load(self, timeout: float, *, skips_foot: bool = False) -> Loaded:
        if self._is_loaded or not self._child:
            self.close()
            self._child = self._start()
        self._loading, self._is_loaded = (skips_foot, timeout), True
        for line in self._child[0].stdout or ():
            if line.endswith(_READY):
                break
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
            child[0].kill()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            process, dump = child
            process.kill()
            # Leaving the block closes its pipes, and waits for it.
            with suppress(OSError), process:
                dump.close()

    def _start(self) -> "tuple[Popen[bytes], IO[bytes]]":
        if self._is_aborted:
            raise KeyboardInterrupt
        dump = tempfile.TemporaryFile()  # noqa: SIM115, as close does that
        try:
            return start_python(["-c", _START, *map(os.path.abspath, sys.path)], dump), dump
        except OSError:
            dump.close()
            raise

    def _ask(self, *request: Any) -> Any:
        if not self._child or not (process := self._child[0]).stdin or not process.stdout:
            raise RuntimeError("the child is not running")
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status, dump = process.wait(), self._child[1]
            dump.seek(0)
            defect = _ending(status, dump.read(1 << 16).decode(errors="replace"), request[-1])
            self.close()
            raise _ChildEndedError(defect) from None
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
    cap_memory()
    answers.write(_READY)
    answers.flush()

    def reset_watchdog() -> None:
        """It needs no GIL, so it fires even inside one long C call."""
        wait = min(timeout + _GRACE_SECONDS, _LONGEST_WAIT)
        faulthandler.dump_traceback_later(wait, file=dump, exit=True)

    file, skips_foot, timeout = pickle.load(requests)
    sys.argv[:] = [str(file.path)]
    with beside(file), guarded() as guarding:
        runner, job = LocalRunner(file, *guarding, reset_watchdog), None
        while True:
            reset_watchdog()
            answer = (
                runner.load(timeout, skips_foot=skips_foot)
                if job is None
                else runner.run(job, timeout)
            )
            faulthandler.cancel_dump_traceback_later()
            try:
                pickle.dump(answer, answers)
                answers.flush()
                job, timeout = pickle.load(requests)
            except (EOFError, OSError):
                # The code may have left threads running.
                os._exit(0)
