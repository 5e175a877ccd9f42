"""Chromium, and a JupyterLab on loopback that opens notebooks in it.

SUDOKU_DLX_CHROMIUM names the browser, if it is not on PATH.
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect, sync_playwright

from sudoku_dlx._display.html import page as whole_page

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# In seconds. It only ends a wait that would never finish.
PATIENCE = 60

expect.set_options(timeout=30_000)


@dataclass
class Lab:
    home: Path
    url: str
    token: str

    def configure(self, plugin, **settings):
        path = self.home / f"settings/@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))

    def store(self, notebook, trusted):
        """Save a notebook under a new name, and return its address."""
        name = secrets.token_hex(8)
        # A signature goes by content, so an untrusted twin must differ.
        notebook.metadata["title"] = name
        path = self.home / f"notebooks/{name}.ipynb"
        nbformat.write(notebook, path)
        if trusted:
            notary = NotebookNotary(data_dir=str(self.home / "data"))
            notary.sign(nbformat.read(path, 4))
            notary.store.close()
        return f"{self.url}lab/workspaces/{name}/tree/{path.name}?token={self.token}"


@pytest.fixture(scope="session")
def browser():
    found = os.environ.get("SUDOKU_DLX_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSER_NAMES)), None
    )
    if not found:
        pytest.fail("put chromium on PATH, or name it in SUDOKU_DLX_CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=BROWSER_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    home, token = tmp_path_factory.mktemp("lab"), secrets.token_hex(16)
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    for folder in (*folders.values(), "notebooks"):
        (home / folder).mkdir()
    settings = {name: str(home / folder) for name, folder in folders.items()}
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={home / 'notebooks'}"),
        "--LabApp.notebook_starts_kernel=False",
        # These three would reach for the network.
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    environment = {**os.environ, **settings, "JUPYTER_TOKEN": token}
    with open(home / "log", "w") as log:
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        lab = Lab(home, address_of(server, home), token)
        lab.configure("apputils-extension/notification", fetchNews="false", checkForUpdates=False)
        # Otherwise cells out of view are not in the page.
        lab.configure("notebook-extension/tracker", windowingMode="none")
        yield lab
    finally:
        server.terminate()
        server.wait()


def address_of(server, home):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        # The server writes its page of redirection after its address.
        if any(home.glob("runtime/jpserver-*-open.html")):
            (path,) = home.glob("runtime/jpserver-*.json")
            return json.loads(path.read_text())["url"]
        time.sleep(0.1)
    pytest.fail(f"JupyterLab did not start:\n{(home / 'log').read_text()}")


@pytest.fixture(scope="session")
def execute():
    """Run cell sources in a kernel, once for each list of them, and return the notebook."""
    done = {}

    def execute(sources):
        key = tuple(sources)
        if key not in done:
            notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, key)))
            NotebookClient(notebook, timeout=PATIENCE, kernel_name="python3").execute()
            done[key] = nbformat.writes(notebook)
        return nbformat.reads(done[key], 4)

    return execute


@pytest.fixture
def new_page(browser):
    """Make blank pages. A script's error, or a request that would leave loopback, fails a test."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"a request for {route.request.url}")
        route.abort()

    def new_page(*, system="light", scripts=True, width=1280):
        context = browser.new_context(
            viewport={"width": width, "height": 1100},
            color_scheme=system,
            java_script_enabled=scripts,
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def show(new_page):
    """Return a plain page that holds the notebook outputs of some values."""

    def show(*values, **options):
        page = new_page(**options)
        page.set_content(whole_page("", "".join(value._repr_html_() for value in values)))
        return page

    return show


@pytest.fixture
def open_notebook(lab, execute, new_page):
    """Execute cell sources, and return the page on which JupyterLab shows the notebook.

    `theme` is JupyterLab's and `system` the operating system's, each "light" or "dark". The
    outputs are `page.locator(".jp-OutputArea-output")`, in order.
    """

    def open_notebook(sources, *, trusted=True, theme="light", system="light"):
        notebook, name = execute(sources), f"JupyterLab {theme.title()}"
        lab.configure("apputils-extension/themes", theme=name)
        page = new_page(system=system)
        page.goto(lab.store(notebook, trusted))
        page.wait_for_selector(f"body[data-jp-theme-name='{name}']", state="attached")
        outputs = sum(len(cell.outputs) for cell in notebook.cells)
        expect(page.locator(".jp-OutputArea-output")).to_have_count(
            outputs, timeout=PATIENCE * 1000
        )
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        return page

    return open_notebook
