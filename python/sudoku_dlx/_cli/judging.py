"""The practice command."""

from argparse import Namespace

from .console import Console


def run(options: Namespace, console: Console) -> None:
    # The judge is slow to import, and no other command needs it.
    from ..practice import check
    from ..practice._loading import UnknownProblemError

    try:
        report = check(
            options.file, problem=options.problem, seed=options.seed, timeout=options.timeout
        )
    except UnknownProblemError as error:
        console.refuse(error.worded("--problem "))
        return
    except (OSError, TypeError, ValueError) as error:
        console.refuse(str(error))
        return
    console.write(f"{report}\n")
    if not report.passed:
        console.fail()
