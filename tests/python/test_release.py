"""The scripts that the release workflow runs."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.tags import sys_tags

import sudoku_dlx

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(not (ROOT / ".ci").exists(), reason="the sdist has no .ci")


def run_script(name, *arguments, cwd):
    subprocess.run([sys.executable, ROOT / ".ci" / name, *arguments], cwd=cwd, check=True)


def run_first_cell(path, monkeypatch):
    """Return what it would give pip, were the package missing."""
    (cell,) = (it for it in json.loads(path.read_text("utf-8"))["cells"] if it["id"] == "install")
    monkeypatch.setitem(sys.modules, "sudoku_dlx", None)
    calls = []
    exec(re.sub(r"%pip (.*)", r'pip(f"\1")', "".join(cell["source"])), {"pip": calls.append})
    return calls


def test_every_link_of_the_readme_is_made_absolute(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_REF_TYPE", raising=False)
    for name in ("README.md", "pyproject.toml", "Cargo.toml"):
        shutil.copy(ROOT / name, tmp_path)
    run_script("link_to_repository.py", "Some/where", "abc", cwd=tmp_path)
    targets = re.findall(r'(?:\]\(|src=")([^)"]+)', (tmp_path / "README.md").read_text("utf-8"))
    assert any(re.fullmatch(r"https://github.com/.*/blob/\w+/docs/api.md", it) for it in targets)
    assert all(target.startswith("https://") for target in targets)
    project = (tmp_path / "pyproject.toml").read_text("utf-8")
    assert '"https://some.github.io/where/"' in project
    assert f'/Some/where/blob/notebooks-v{sudoku_dlx.__version__}/learn.ipynb"' in project


@pytest.mark.parametrize("name", ["learn.ipynb", "tour.ipynb", "columns.ipynb"])
def test_only_a_releases_notebook_installs_and_only_by_address(name, tmp_path, monkeypatch):
    with pytest.raises(ImportError, match=r"pip install \."):
        run_first_cell(ROOT / "examples" / name, monkeypatch)
    (tmp_path / "sudoku_dlx-1.2.3-cp27-cp27m-win32.whl").touch()
    run_script("release_notebooks.py", "Some/where", "v1.2.3", ".", "out", cwd=tmp_path)
    with pytest.raises(ImportError, match="no wheel for this Python"):
        run_first_cell(tmp_path / "out" / name, monkeypatch)
    (tmp_path / (wheel := f"sudoku_dlx-1.2.3-{next(sys_tags())}.whl")).touch()
    run_script("release_notebooks.py", "Some/where", "v1.2.3", ".", "out", cwd=tmp_path)
    assert run_first_cell(tmp_path / "out" / name, monkeypatch) == [
        f"install --quiet --no-index https://github.com/Some/where/releases/download/v1.2.3/{wheel}"
    ]
