"""What differs by platform: threads, child processes and memory caps.

A browser has none of them. Each is asked for, rather than guessed from the platform's name.
"""

import errno
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

MEMORY_BYTES = 2 << 30


def has_threads() -> bool:
    thread = threading.Thread()
    try:
        thread.start()
    except RuntimeError:
        return False
    thread.join()
    return True


class NoProcessesError(OSError):
    """This Python can never start another."""


def start_python(arguments: list[str], errors: IO[bytes]) -> "subprocess.Popen[bytes]":
    """Start another interpreter on pipes. Ctrl-C will not reach it."""
    if not sys.executable or hasattr(sys, "frozen"):
        raise NoProcessesError
    try:
        return subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        # Running short of something is no reason to give a file the run of this process.
        if error.errno in (errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOMEM):
            raise
        raise NoProcessesError from error


def cap_memory() -> bool:
    """Limit this process to MEMORY_BYTES, and return whether the system agreed."""
    if sys.platform == "win32":
        import ctypes
        import struct

        # A job object's extended limits. The two that are set are its flags and a process's memory.
        process_memory, extended_limits = 0x100, 9
        limits = struct.pack(
            "qqI NNI NII 0q6Q NNNN", 0, 0, process_memory, *[0] * 12, MEMORY_BYTES, 0, 0, 0
        )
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
