"""What differs by platform: threads and their clocks, child processes and memory caps.

A browser has none of them. Each is asked for, rather than guessed from the platform's name.
"""

import errno
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

MEMORY_BYTES = 2 << 30
# It names a child's home, and marks every process that descends from that child.
HOME_VARIABLE = "SUDOKU_DLX_HOME"


def has_threads() -> bool:
    thread = threading.Thread()
    try:
        thread.start()
    except RuntimeError:
        return False
    thread.join()
    return True


def thread_clock(thread: threading.Thread) -> Callable[[], float]:
    """Return a function that gives the processor seconds of a running thread, from any other."""
    if sys.platform not in ("win32", "darwin"):
        clock = time.pthread_getcpuclockid(thread.ident or 0)
        return lambda: time.clock_gettime(clock)
    import ctypes

    def on_macos() -> float:
        system, basic_info = ctypes.CDLL(None), 3
        port = system.pthread_mach_thread_np(ctypes.c_void_p(thread.ident))
        # It starts with the user's and the system's time, each in seconds and microseconds.
        info, length = (ctypes.c_int * 10)(), ctypes.c_uint(10)
        system.thread_info(port, basic_info, info, ctypes.byref(length))
        return float(info[0] + info[2] + (info[1] + info[3]) / 1e6)

    def on_windows() -> float:
        kernel, query = getattr(ctypes, "WinDLL")("kernel32"), 0x800  # noqa: B009, for mypy
        kernel.OpenThread.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(kernel.OpenThread(query, False, thread.native_id))
        # When it began and ended, and then the system's and the user's time, in units of 100 ns.
        times = [ctypes.c_uint64() for _ in range(4)]
        kernel.GetThreadTimes(handle, *map(ctypes.byref, times))
        kernel.CloseHandle(handle)
        return (times[2].value + times[3].value) / 1e7

    return on_macos if sys.platform == "darwin" else on_windows


class NoProcessesError(OSError):
    """This Python can never start another."""


def start_python(arguments: list[str], errors: IO[bytes], home: str) -> "subprocess.Popen[bytes]":
    """Start another interpreter in a folder, on pipes. Ctrl-C will not reach it."""
    if not sys.executable or hasattr(sys, "frozen"):
        raise NoProcessesError
    try:
        return subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            cwd=home,
            # The order of a set of strings may decide which cases wrong code passes.
            env={**os.environ, HOME_VARIABLE: home, "PYTHONHASHSEED": "0"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        # Running short of something is no reason to give a file the run of this process.
        if error.errno in (errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOMEM):
            raise
        raise NoProcessesError from error


def end_family(leader: int, home: str) -> None:
    """End a child of start_python, and all that it started. On Windows its job object does that."""
    if sys.platform == "win32":
        return
    # Linux also shows those that left its process group.
    mark = os.fsencode(f"{HOME_VARIABLE}={home}\0")
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if mark in (process / "environ").read_bytes():
                group = os.getpgid(int(process.name))
                if group != leader:
                    os.killpg(group, signal.SIGKILL)
    with suppress(OSError):
        os.killpg(leader, signal.SIGKILL)


def cap_memory() -> bool:
    """Limit this process to MEMORY_BYTES, and return whether the system agreed.

    On Windows this also makes the processes that it starts end with it.
    """
    if sys.platform == "win32":
        import ctypes
        import struct

        # A job object's extended limits. The two that are set are its flags and a process's memory.
        process_memory, kill_on_close, extended_limits = 0x100, 0x2000, 9
        flags = process_memory | kill_on_close
        limits = struct.pack("qqI NNI NII 0q6Q NNNN", 0, 0, flags, *[0] * 12, MEMORY_BYTES, 0, 0, 0)
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        is_set = kernel.SetInformationJobObject(job, extended_limits, limits, len(limits))
        this = ctypes.c_void_p(kernel.GetCurrentProcess())
        return bool(is_set and kernel.AssignProcessToJobObject(job, this))
    with suppress(ImportError, OSError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        return True
    return False
