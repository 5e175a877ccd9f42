"""The scripts and style sheets that lie beside this file."""

import re
from functools import cache
from importlib.resources import files


@cache
def asset(name: str) -> str:
    """Return a file without its block comments and indentation, since every output repeats it."""
    text = files(__package__).joinpath(name).read_text("utf-8")
    lines = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).splitlines()
    return ("" if name.endswith(".css") else "\n").join(filter(None, map(str.strip, lines)))


def script(*names: str, then: str = "") -> str:
    """Join files, and a last statement, in a scope that they share with no other script."""
    return "\n".join(["<script>(() => {", *map(asset, names), then, "})();</script>"])
