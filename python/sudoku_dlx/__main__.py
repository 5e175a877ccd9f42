"""python -m sudoku_dlx"""

import os
import sys

if __name__ == "__main__":
    # Python puts this folder first, where a student's random.py would stand in for its own.
    sys.path.sort(key=lambda folder: folder == os.getcwd())
    from ._cli import main

    sys.exit(main())
