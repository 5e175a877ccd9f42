function heatView(data, timeline) {
  const [squares, texts] = cellParts(timeline.size, "count");
  const show = () => texts.forEach((text, cell) => {
    const writes = timeline.writes.get(cell) ?? 0;
    const words = writes >= 1000 ? `${Math.round(writes / 1000)}k` : `${writes || ""}`;
    if (text.textContent !== words) text.textContent = words;
    /* One scale for every trace, so that two can be compared: white at 1 and full at 500. */
    squares[cell].setAttribute("opacity", writes ? Math.min(0.8, 0.13 * Math.log(writes)) : 0);
  });
  const picture = gridFrame(data, "Heat map", squares, texts);
  return { name: "Heat map", element: figure("heat", ["How often each cell has been written"], picture), show };
}
