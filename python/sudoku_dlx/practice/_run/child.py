"""Running a file in a process of its own, which can be ended whatever the file is doing."""

import faulthandler
import os
import pickle
import random
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import IO, Any

from .crashes import describe_line, timed_out
from .files import File
from .home import fresh_folder
from .neighbours import search_path
from .results import Defect, Loaded, Outcome, Result
from .runner import Job, file_runner
from .system import HOME_VARIABLE, cap_memory, end_family, start_python
from .trial_code import IsCase
from .workers import prepare_workers

# The time that the child has to stop the code by itself, before it ends its own process.
_GRACE_SECONDS = 0.5
_LONGEST_WAIT = 1e6
_ALARM = getattr(signal, "SIGPROF", None)
# Windows has no alarm for processor time, so it waits this many times as long by the clock.
_SLOWEST_LOAD = 8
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
        # Its pipes are never None.
        process: Any = self._process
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
        self._loading: tuple[IsCase, bool, float] = (bool, False, 0.0)
        self._is_loaded = self._has_crashed = False
        self._child: _Child | None = self._start()

    def load(self, is_case: IsCase, timeout: float, *, skips_foot: bool = False) -> Loaded:
        if self._is_loaded or not self._child:
            self.close()
            self._child = self._start()
        self._loading, self._is_loaded = (is_case, skips_foot, timeout), True
        self._child.wait_until_ready()
        try:
            loaded: Loaded = self._ask(self._file, *self._loading)
        except _ChildEndedError as ended:
            return Loaded(defect=ended.defect)
        return loaded

    def run(self, job: Job[Result], timeout: float) -> Outcome[Result]:
        return self.run_some([job], timeout)[0]

    def run_some(self, jobs: Sequence[Job[Result]], timeout: float) -> list[Outcome[Result]]:
        is_case, skips_foot, limit = self._loading
        if not self._child and (defect := self.load(is_case, limit, skips_foot=skips_foot).defect):
            self.close()
            return [Outcome(None, replace(defect, is_runaway=True), 0.0)]
        jobs = jobs[:1] if self._has_crashed else jobs
        try:
            outcomes: list[Outcome[Result]] = self._ask(jobs, timeout)
        except _ChildEndedError as ended:
            self._has_crashed, defect = True, replace(ended.defect, is_fatal=True)
            seconds = timeout if defect.kind == "timeout" else 0.0
            # Only a job that runs alone can be blamed.
            return self.run_some(jobs, timeout) if jobs[1:] else [Outcome(None, defect, seconds)]
        last = outcomes[-1].defect
        if last and last.is_runaway and last.error != "RecursionError":
            self.close()
        return outcomes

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
    if "Timeout (" not in dump and -status != _ALARM:
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        deed = f"ended its process, with {how}."
        return Defect("exception", "ended", deed, is_runaway=True, error="ended")
    # The first stack is that of the newest thread, and starts with its innermost frame.
    frame = re.search(r'File "(.+)", line (\d+) in (.+)', dump)
    where = frame and describe_line(frame[1], int(frame[2]), frame[3])
    return timed_out(timeout, f"It was inside one long call, at {where}" if where else "")


def _set_watchdog(seconds: float, dump: IO[bytes]) -> None:
    """End this process after that much processor time, even inside a C call. 0 turns it off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds * _SLOWEST_LOAD, file=dump, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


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
        faulthandler.register(signal.SIGPROF, file=dump, chain=True)
    cap_memory()
    answers.write(_READY)
    answers.flush()

    def reset_watchdog() -> None:
        _set_watchdog(min(timeout + _GRACE_SECONDS, _LONGEST_WAIT), dump)

    file, is_case, skips_foot, timeout = pickle.load(requests)
    # So that code that uses chance gets the same mark every time.
    random.seed(0)
    sys.argv[:] = [file.place.path.name]
    prepare_workers(file, is_case)
    home = os.environ[HOME_VARIABLE]
    with file_runner(file, home, owns_process=True, on_tick=reset_watchdog) as runner:
        reset_watchdog()
        answer: object = runner.load(is_case, timeout, skips_foot=skips_foot)
        while True:
            _set_watchdog(0, dump)
            try:
                pickle.dump((answer, runner.refusals), answers)
                answers.flush()
                jobs, timeout = pickle.load(requests)
            except (EOFError, OSError):
                break
            reset_watchdog()
            answer = runner.run_some(jobs, timeout) if jobs[1:] else [runner.run(jobs[0], timeout)]
    # The parent was ended before it could tidy up. The code may have left threads running.
    shutil.rmtree(home, ignore_errors=True)
    end_family(os.getpid(), home)
    os._exit(0)
