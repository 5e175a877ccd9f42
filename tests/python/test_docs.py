"""The samples in the README and docs/.

A page's blocks run in order, in one folder and one namespace: `python` as it is, `pycon` as a
doctest, and `console` in a shell. A block whose fence names a file is saved under that name.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=\"(.+?)\")?\n(.*?)^```", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(text):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for session in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = session.partition("\n")
        result = subprocess.run(
            command, shell=True, capture_output=True, text=True, env={**os.environ, "PATH": path}
        )
        shown = result.stdout + result.stderr
        assert doctest.OutputChecker().check_output(expected, shown, FLAGS), f"{command}\n{shown}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_samples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks, names = BLOCK.findall(page.read_text("utf-8")), {"__name__": "sample"}
    assert blocks
    for language, file, text in blocks:
        for library in re.findall(r"(?:import|from) (pandas|distributed)\b", text):
            pytest.importorskip(library)
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, None)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            run_console(text)
        else:
            assert language in ("text", "sh")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_a_release_makes_every_link_of_the_readme_absolute(tmp_path):
    script = ROOT / ".ci/link_to_repository.py"
    if not script.exists():
        pytest.skip("the source distribution has no .ci")
    for name in ("README.md", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run([sys.executable, script, "Some/where", "abc"], cwd=tmp_path, check=True)
    targets = re.findall(r'(?:\]\(|src=")([^)"]+)', (tmp_path / "README.md").read_text("utf-8"))
    assert "https://github.com/Some/where/blob/abc/docs/api.md" in targets
    assert "https://raw.githubusercontent.com/Some/where/abc/docs/solved.svg" in targets
    assert all(target.startswith("https://") for target in targets)
    assert '"https://some.github.io/where/"' in (tmp_path / "pyproject.toml").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        headings = re.findall(
            r"^#+ (.+)", (page.parent / (file or page.name)).read_text("utf-8"), re.M
        )
        assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-").lower() for it in headings]
