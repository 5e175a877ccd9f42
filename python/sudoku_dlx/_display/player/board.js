function boardView(data, timeline) {
  const { grid, overlay } = data;
  const [squares, texts] = cellParts(timeline.size, "digit");
  const cursor = make("rect", { class: "cursor", width: CELL, height: CELL });
  const rings = make("g", { class: "rings" }, ...(data.fault?.cells ?? []).map(([row, col]) => (
    make("circle", { cx: (col + 0.5) * CELL, cy: (row + 0.5) * CELL, r: 14 })
  )));
  const kinds = data.isWatched ? { forced: "written" } : { forced: "forced", guess: "guess" };
  const [under, over] = [overlay?.under, overlay?.over].map((markup) => Object.assign(make("g"), { innerHTML: markup ?? "" }));
  const picture = gridFrame(data, "The board", [...squares, under], [over, ...texts, cursor, rings]);
  const firstErased = new Map();
  timeline.undone.forEach((placed, index) => {
    const slot = timeline.slot(timeline.moves[index]);
    if (!placed && !firstErased.has(slot)) firstErased.set(slot, index);
  });
  const show = () => {
    /* The digits of the current retreat stay in sight, struck through. */
    const ghosts = new Map();
    for (let at = timeline.at - 1; timeline.moves[at]?.isUndo; at--) {
      ghosts.set(timeline.slot(timeline.moves[at]), timeline.moves[at]);
    }
    texts.forEach((text, cell) => {
      const [placed, given] = [timeline.inForce.get(cell), grid.givens[cell]];
      const move = placed ?? ghosts.get(cell);
      const isGiven = given !== "." && !(firstErased.get(cell) < timeline.at);
      const kind = placed ? (placed.choices > 1 ? "guess" : "forced") : move ? "undone" : "given";
      const symbol = move ? grid.symbols[move.placement[2]] : isGiven ? given : "";
      if (text.textContent !== symbol) text.textContent = symbol;
      text.setAttribute("class", `digit ${kind}`);
      squares[cell].setAttribute("class", `cell ${kind}`);
    });
    const [row, col] = (!timeline.faultHere && timeline.last?.placement) || [-9, -9];
    cursor.setAttribute("transform", `translate(${col * CELL} ${row * CELL})`);
    rings.style.display = timeline.faultHere ? "" : "none";
  };
  return { element: figure("board", [key({ given: "given", ...kinds, undone: "undone" })], picture), show };
}
