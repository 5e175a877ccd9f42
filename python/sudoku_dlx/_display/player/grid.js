/* The frame that the board and the heat map share. */

const CELL = 36;

function gridFrame({ grid: { box: [boxRows, boxCols], first }, overlay }, label, under, over) {
  const size = boxRows * boxCols;
  const [side, outside] = [size * CELL, overlay?.margin ?? 0];
  const rules = (name, rows, cols) => make("path", {
    class: name,
    d: range(size / rows + 1).map((line) => `M0 ${line * rows * CELL}h${side}`).join("")
      + range(size / cols + 1).map((line) => `M${line * cols * CELL} 0v${side}`).join(""),
  });
  const axes = range(size).flatMap((index) => [[(index + 0.5) * CELL, -9 - outside], [-10 - outside, (index + 0.5) * CELL]]
    .map(([x, y]) => make("text", { class: "axis", x, y }, index + first)));
  const whole = side + 2 * outside;
  const frame = { viewBox: `${-20 - outside} ${-18 - outside} ${whole + 23} ${whole + 21}`, width: Math.min(whole + 23, 720) };
  const lines = [rules("thin", 1, 1), rules("thick", boxRows, boxCols)];
  if (overlay?.borders) lines[1].setAttribute("d", overlay.borders);
  return make("svg", { ...frame, role: "img", "aria-label": label }, ...under, ...lines, ...axes, ...over);
}

function cellParts(size, textClass) {
  const corners = range(size * size).map((cell) => [(cell % size) * CELL, Math.floor(cell / size) * CELL]);
  return [
    corners.map(([x, y]) => make("rect", { x, y, width: CELL, height: CELL })),
    corners.map(([x, y]) => make("text", { class: textClass, x: x + CELL / 2, y: y + CELL / 2 + 1 })),
  ];
}
