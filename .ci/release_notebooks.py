"""Copy the example notebooks, with a first cell that installs a release's own wheel by its address.

Usage: release_notebooks.py OWNER/NAME TAG WHEELS OUT, where the last two are folders.
Nothing is installed by name, since whoever held that name on an index would have their code run.
"""

import json
import sys
from pathlib import Path
from textwrap import indent
from typing import Any

EXAMPLES = Path(__file__).parents[1] / "examples"
# The ipykernel package needs the packaging one, so it is there.
FROM_RELEASE = """\
from packaging.tags import sys_tags
from packaging.utils import parse_wheel_filename

release = "{release}"
wheels = {wheels}
by_tag = {{tag: name for name in wheels for tag in parse_wheel_filename(name)[-1]}}
fitting = [by_tag[tag] for tag in sys_tags() if tag in by_tag]
if not fitting:
    raise ImportError("This release has no wheel for this Python and system.") from None
address = release + fitting[0]
%pip install --quiet --no-index {{address}}"""


def with_installer(path: Path, installer: str) -> Any:
    """Return a notebook whose cell "install" runs some code if the package is missing."""
    notebook = json.loads(path.read_text("utf-8"))
    (cell,) = (cell for cell in notebook["cells"] if cell.get("id") == "install")
    cell["source"] = (
        "# This installs the package, unless it is there already.\n"
        f"try:\n    import sudoku_dlx\nexcept ImportError:\n{indent(installer, '    ')}"
    )
    return notebook


def main(repository: str, tag: str, wheels: str, out: str) -> None:
    names = sorted(path.name for path in Path(wheels).glob("*.whl"))
    if not names:
        sys.exit(f"{wheels} holds no wheels")
    release = f"https://github.com/{repository}/releases/download/{tag}/"
    installer = FROM_RELEASE.format(release=release, wheels=json.dumps(names))
    Path(out).mkdir(parents=True, exist_ok=True)
    for path in EXAMPLES.glob("*.ipynb"):
        Path(out, path.name).write_text(json.dumps(with_installer(path, installer), indent=1))


if __name__ == "__main__":
    main(*sys.argv[1:])
