"""Starting a judged file's multiprocessing workers as the file itself was started.

A worker that is spawned, and not forked, begins by running its parent's main module again. In a
judged file's process, this module passes for that one.
"""

import os
import pickle
import sys
from contextlib import ExitStack
from importlib.util import find_spec

from sudoku_dlx.practice._run.fence import Fence
from sudoku_dlx.practice._run.files import File
from sudoku_dlx.practice._run.home import Home
from sudoku_dlx.practice._run.loading import run_file
from sudoku_dlx.practice._run.system import HOME_VARIABLE
from sudoku_dlx.practice._run.trial_code import IsCase

_HANDOVER = "judged.pickle"


def prepare_workers(file: File, is_case: IsCase) -> None:
    with open(os.path.join(os.environ[HOME_VARIABLE], _HANDOVER), "wb") as handover:
        pickle.dump((file, is_case), handover)
    sys.modules["__main__"].__spec__ = find_spec(__name__)


if __name__ == "__mp_main__":
    with open(os.path.join(os.environ[HOME_VARIABLE], _HANDOVER), "rb") as handed:
        judged, tests = pickle.load(handed)
    home, for_good = Home(os.environ[HOME_VARIABLE], judged.place), ExitStack()
    for_good.enter_context(Fence(home, lambda: True).put_up())
    run_file(judged, home.copy_of_file, tests, skips_foot=False)
