"""Running a file in a process of its own, which can be ended whatever the file is doing."""

import faulthandler
import os
import pickle
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

from .crashes import describe_line, timed_out
from .guard import guarded
from .results import Attempt, Defect, Loaded, Watched
from .runner import File, LocalRunner

_MEMORY_BYTES = 2 << 30
# The time that the child has to stop the code by itself, before it ends its own process.
_GRACE_SECONDS = 0.5
_LONGEST_WAIT = 1e6
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class _ChildEndedError(Exception):
    def __init__(self, fault: Defect) -> None:
        self.fault = fault


class ChildRunner:
    """A Runner. A child that has ended or run away is replaced at the next call."""

    def __init__(self, file: File, problem: int | None) -> None:
        self._file, self._problem = file, problem
        self._child: tuple[subprocess.Popen[bytes], IO[bytes]] | None = None
        self._load_timeout = 0.0

    def load(self, timeout: float) -> Loaded:
        self.close()
        self._load_timeout = timeout
        dump = tempfile.TemporaryFile()  # noqa: SIM115, as close does that
        command = [sys.executable, "-c", _START, *(os.path.abspath(folder) for folder in sys.path)]
        pipe = subprocess.PIPE
        # In a session of its own, Ctrl-C reaches only this process, which then ends the child.
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=dump, start_new_session=True
        )
        self._child = process, dump
        try:
            loaded: Loaded = self._ask(self._file, self._problem, timeout)
        except _ChildEndedError as ended:
            message = f"The file did not load. {ended.fault.message}"
            return Loaded(fault=replace(ended.fault, message=message))
        return loaded

    def attempt(self, problem: int, line: str, timeout: float) -> Attempt:
        attempt: Attempt = self._run("attempt", line, problem, line, timeout)
        return attempt

    def watch(self, line: str, limit: int, timeout: float) -> Watched:
        result = self._run("watch", line, line, limit, timeout)
        return result if isinstance(result, Watched) else Watched(result, line)

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            process, dump = child
            process.kill()
            # Leaving the block closes its pipes, and waits for it.
            with suppress(OSError), process:
                dump.close()

    def _run(self, method: str, line: str, *arguments: Any) -> Any:
        """The last argument is the time-out. A child that ends gives a failed Attempt."""
        if not self._child and (fault := self.load(self._load_timeout).fault):
            self.close()
            return Attempt(line, replace(fault, is_runaway=True), 0.0)
        try:
            result = self._ask(method, *arguments)
        except _ChildEndedError as ended:
            return Attempt(
                line, ended.fault, arguments[-1] if ended.fault.kind == "timeout" else 0.0
            )
        fault = (result.attempt if isinstance(result, Watched) else result).fault
        if fault and fault.is_runaway:
            self.close()
        return result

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
            fault = _ending(status, dump.read(1 << 16).decode(errors="replace"), request[-1])
            self.close()
            raise _ChildEndedError(fault) from None
        if isinstance(answer, Exception):
            raise answer
        return answer


def _ending(status: int, dump: str, timeout: float) -> Defect:
    """Why a child ended, from the stacks that faulthandler wrote."""
    if not dump.startswith("Timeout"):
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        return Defect("exception", "ended", f"It ended its process, with {how}.", is_runaway=True)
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
    with suppress(ImportError, OSError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))

    file, problem, timeout = pickle.load(requests)
    sys.path.insert(0, str(file.path.absolute().parent))
    sys.argv[:], sys.dont_write_bytecode = [str(file.path)], True
    request = ("load", timeout)
    with guarded() as guard:
        runner = LocalRunner(file, problem, guard)
        while True:
            # This watchdog needs no GIL, so it fires even inside one long C call.
            wait = min(request[-1] + _GRACE_SECONDS, _LONGEST_WAIT)
            faulthandler.dump_traceback_later(wait, file=dump, exit=True)
            try:
                answer = getattr(runner, request[0])(*request[1:])
            except (TypeError, ValueError) as error:
                answer = error
            faulthandler.cancel_dump_traceback_later()
            try:
                pickle.dump(answer, answers)
                answers.flush()
                request = pickle.load(requests)
            except (EOFError, OSError):
                # The code may have left threads running.
                os._exit(0)
