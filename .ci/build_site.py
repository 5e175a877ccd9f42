"""Build a static JupyterLite site with the wheel and the lesson, in target/site.

Usage: build_site.py [--offline]. Run .ci/platforms/wasm first. The site fetches Pyodide from that
project's own files, unless it is built with --offline, as the browser test's is.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from release_notebooks import with_installer

ROOT = Path(__file__).parents[1]
WASM, SOURCE, SITE = (ROOT / "target" / name for name in ("wasm", "site-source", "site"))
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
# The address alone opens the lesson.
LESSON = "lite/lab/index.html?path=learn.ipynb"
FRONT_PAGE = f'<!DOCTYPE html><meta http-equiv="refresh" content="0;url={LESSON}">'
# The site serves its own wheel. The kernel's address is below the site's, wherever that is.
FROM_SITE = """\
import micropip
from js import location

await micropip.install(location.href.rpartition("/extensions/")[0] + "/pypi/{wheel}")"""


def download(folder: Path, *requirements: str) -> None:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", folder]
    subprocess.run(
        [*command, "--only-binary", ":all:", "--python-version", "3.13", *requirements], check=True
    )


def add_pyodide() -> None:
    """npm's Pyodide has no packages, so those that the kernel starts with come from PyPI."""
    folder = SOURCE / "static/pyodide"
    shutil.copytree(WASM / "node_modules/pyodide", folder)
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    known, needed = lock["packages"], ["micropip", "ipython", "jedi"]
    for name in needed:
        needed += {it.replace("_", "-") for it in known[name]["depends"]} - {*needed}
    lock["packages"] = {name: known[name] for name in needed}
    download(folder, *(f"{name}=={known[name]['version']}" for name in needed if name != "sqlite3"))
    # IPython asks for it, and does without.
    with zipfile.ZipFile(folder / known["sqlite3"]["file_name"], "w") as empty:
        empty.writestr("sqlite3-1.0.0.dist-info/METADATA", "Name: sqlite3\nVersion: 1.0.0\n")
    for package in lock["packages"].values():
        package["sha256"] = hashlib.sha256((folder / package["file_name"]).read_bytes()).hexdigest()
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    download(SOURCE / "pypi", "comm")
    settings = {"litePluginSettings": {KERNEL: {"disablePyPIFallback": True}}}
    (SOURCE / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))


def main() -> None:
    for folder in (SOURCE, SITE):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(WASM / "dist", SOURCE / "pypi")
    (SOURCE / "files").mkdir()
    (wheel,) = (WASM / "dist").glob("*.whl")
    lesson = with_installer(ROOT / "examples/learn.ipynb", FROM_SITE.format(wheel=wheel.name))
    lesson["metadata"]["kernelspec"] = {"name": "python", "display_name": "Python (Pyodide)"}
    (SOURCE / "files/learn.ipynb").write_text(json.dumps(lesson))
    if "--offline" in sys.argv:
        add_pyodide()
    tools = Path(sys.executable).parent
    command = [tools / "jupyter-lite", "build", "--no-sourcemaps", "--output-dir", SITE / "lite"]
    path = f"{tools}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(command, cwd=SOURCE, env={**os.environ, "PATH": path}, check=True)
    (SITE / "index.html").write_text(FRONT_PAGE)


if __name__ == "__main__":
    main()
