import base64

import pytest

from sudoku_dlx import Variant, sheet, trace

ROW = [(4, col) for col in range(9)]
VARIANT = Variant(
    clues=[
        ("ratio", [(1, 0), (1, 1)]),
        ("difference", [(1, 3), (1, 4)]),
        ("arrow", [(7, 1), (7, 2), (7, 3)]),
        ("sandwich", ROW, 12),
        ("skyscraper", ROW, 3),
        ("x-sum", [(row, 8) for row in range(8, -1, -1)], 20),
    ]
)
PAGES = {
    "picture": lambda: f'<meta name="color-scheme" content="light dark">{VARIANT.to_svg()}',
    "player": lambda: trace(VARIANT, limit=5).to_html(),
    "sheet": lambda: sheet([VARIANT]).to_html(),
}
ON_SCREEN = """(svg, [x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return { x: Math.round(point.x), y: Math.round(point.y), width: 1, height: 1 };
}"""
SHADE = """async (data) => {
  const picture = new Image();
  picture.src = `data:image/png;base64,${data}`;
  await picture.decode();
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(picture, 0, 0);
  return context.getImageData(0, 0, 1, 1).data[1];
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("name", PAGES)
def test_dots_keep_their_colours_and_numbers_outside_are_in_sight(new_page, name, theme):
    page = new_page(system=theme)
    page.set_content(PAGES[name]())
    board = page.locator("svg:has(.sign)")

    def shade(x, y):
        shot = page.screenshot(clip=board.evaluate(ON_SCREEN, [x, y]))
        return page.evaluate(SHADE, base64.b64encode(shot).decode())

    assert shade(36, 54) < 20
    assert shade(144, 54) > 235
    # The arrow's circle is as blank as the paper.
    assert abs(shade(54, 270) - shade(270, 270)) < 20
    frame, signs = board.bounding_box(), board.locator(".sign").all()
    assert len(signs) == 3
    for box in (sign.bounding_box() for sign in signs):
        for start, length in ("x", "width"), ("y", "height"):
            assert frame[start] <= box[start] <= frame[start] + frame[length] - box[length]
