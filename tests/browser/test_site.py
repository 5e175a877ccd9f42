"""The JupyterLite site, which `make site-test` builds."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.skipif("SUDOKU_DLX_SITE" not in os.environ, reason="run make site-test")
# In milliseconds. Python is downloaded and started in the page.
STARTING = 300_000
VALIDATOR = """%%practice
def is_valid(board):
    cells = [(r, c, board[r][c]) for r in range(9) for c in range(9) if board[r][c] != "."]
    seen = [(unit, d) for r, c, d in cells for unit in (r, ~c, {})]
    return len(seen) == len(set(seen))"""


@pytest.fixture
def site():
    handler = partial(SimpleHTTPRequestHandler, directory=os.environ["SUDOKU_DLX_SITE"])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_first_exercise_wrongly_endlessly_and_rightly(site, new_page):
    page = new_page()
    page.goto(site)
    cells = page.locator(".jp-CodeCell")
    expect(page.get_by_text("Python (Pyodide) | Idle")).to_be_attached(timeout=STARTING)

    def run(index, source=None):
        editor = cells.nth(index).locator(".cm-content")
        editor.click()
        if source:
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.insert_text(source)
        page.keyboard.press("Control+Enter")
        return cells.nth(index).locator(".jp-OutputArea")

    run(0), run(1)
    wrong = run(2, VALIDATOR.format("(r, c)"))
    expect(wrong).to_contain_text("Line 5 returned True, but 1 repeats in a box", timeout=STARTING)
    expect(wrong.get_by_role("img").first).to_be_visible()
    flags = "--problem 36 --function is_valid --timeout 0.3"
    endless = run(2, f"%%practice {flags}\ndef is_valid(board):\n    while True: pass")
    expect(endless).to_contain_text("endless loop", timeout=STARTING)
    right = run(2, VALIDATOR.format("(r // 3, c // 3)"))
    expect(right).to_contain_text("Right. Passed all 3,955 cases.", timeout=STARTING)
