/* The tree grows to the right. Only the part around the current move is drawn, so a frame costs the
   same however long the search. */
function treeView(data, timeline, seek) {
  const [ROW, MOST_ROWS, LEVEL, MARGIN, END] = [22, 13, 102, 76, 180];
  const { root, branchAt } = growBranches(timeline);
  const leaves = new Set(branchAt.filter((it) => !it.children.length)).size;
  const picture = make("svg", {
    width: "100%", height: ROW * clamp(leaves, 1, MOST_ROWS) + 4, role: "group", "aria-label": "Search tree",
  });

  /** A blank that no digit fits, since watched code does not say why it backed up. */
  const stuckCell = (tip) => {
    const cells = [...data.grid.givens];
    for (let it = tip; it.move; it = it.before) cells[it.slot] = data.grid.symbols[it.move.placement[2]];
    const units = (cell) => [Math.floor(cell / 9), cell % 9, Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3)];
    const held = range(3).map(() => range(9).map(() => []));
    cells.forEach((symbol, cell) => units(cell).forEach((unit, kind) => held[kind][unit].push(symbol)));
    /* Nine digits, and its own blank. */
    const cell = cells.findIndex((symbol, it) => (
      symbol === "." && new Set(units(it).flatMap((unit, kind) => held[kind][unit])).size > 9
    ));
    const [row, col] = units(cell);
    return cell >= 0 && `${data.grid.first ? `r${row + 1}c${col + 1}` : `[${row}][${col}]`} has no digit left`;
  };

  const ending = ({ tip }) => {
    if (!tip.undoneAt) return data.isSolved && ["solved", "✓ solved", timeline.moves.length];
    const words = data.deadEnds[timeline.moves[tip.undoneAt - 1].deadItem] ?? (data.isWatched && stuckCell(tip));
    return ["dead", `✕ ${words || "backed up"}`, tip.undoneAt];
  };

  const show = () => {
    const current = branchAt[timeline.at];
    const levels = clamp(Math.floor((picture.clientWidth - MARGIN - END) / LEVEL), 1, 5);
    const top = prune(current, levels, MOST_ROWS);
    const path = new Set([top.branch]);
    for (let it = current; it !== top.branch; it = it.parent) path.add(it);
    const [parts, litParts] = [[], []];
    const label = (name, x, y, words, at, full = words) => make("text", {
      class: `${name}${at > timeline.at ? " later" : ""}`, x, y, "data-at": at, tabindex: 0, role: "link",
    }, words, make("title", {}, full));
    let rows = 0;

    /** Draws a shoot that leaves a fork, on the next free row. */
    const draw = ({ branch, shoots, folded }, forkX, forkY) => {
      const [y, { at }] = [(rows + 0.5) * ROW + 2, branch ?? folded[0]];
      const edge = (d) => (path.has(branch) ? litParts : parts).push(
        make("path", { class: `edge ${path.has(branch) ? "lit" : at > timeline.at ? "later" : ""}`, d }),
      );
      const isTop = branch === top.branch;
      const endX = forkX + (isTop ? MARGIN : LEVEL);
      if (!isTop) edge(`M${forkX} ${forkY}V${y}h9`);
      if (folded) {
        const size = folded.reduce((sum, it) => sum + it.size, 0);
        parts.push(label("folded", forkX + 12, y, `▸ ${counted(folded.length, "branch", "branches")}, ${number(size)} placed`, at));
        rows += 1;
        return;
      }
      const full = branch.move ? data.labels[branch.move.option] : "start";
      const words = !isTop ? data.shortLabels[branch.move.option] : branch.move ? `◂ ${number(branch.depth)} up` : full;
      const x = forkX + (isTop ? 0 : 12);
      const kind = `choice${path.has(branch) ? " lit" : ""}${branch === current ? " current" : ""}`;
      parts.push(label(kind, x, y, words, isTop && branch.move ? branch.parent.at : at, full));
      edge(`M${Math.min(x + 7.3 * words.length + 3, endX)} ${y}H${endX}`);
      const run = branch.forced ? `+${number(branch.forced)}` : "";
      if (branch === branchAt[data.fault?.at]) {
        parts.push(label("run wrong", endX - 4, y - 7, `⚠ ${run}`, data.fault.at, `The first wrong step: ${data.fault.sentence}`));
      } else if (run) parts.push(label("run", endX - 4, y - 7, run, branch.tip.at, data.isWatched ? "Placements in a row" : "Forced placements"));
      shoots.forEach((shoot) => draw(shoot, endX, y));
      if (shoots.length) return;
      const [name, reason, endsAt] = ending(branch) || [];
      if (name) parts.push(label(name, endX + 4, y, clipped(reason, Math.floor((picture.clientWidth - endX) / 6)), endsAt, reason));
      rows += 1;
    };
    draw(top, 2, 0);
    /* Every label is drawn anew, so the focus is handed to its successor. */
    const focused = picture.querySelector(":focus");
    picture.replaceChildren(...parts, ...litParts);
    if (!focused) return;
    const successor = picture.querySelector(`.${focused.classList[0]}[data-at="${focused.dataset.at}"]`);
    (successor ?? picture.querySelector(".current")).focus({ preventScroll: true });
  };

  /* Not on a click, as the label may be drawn anew between the press and the release. */
  picture.addEventListener("pointerdown", ({ target, button: pressed }) => {
    if (target.dataset.at && !pressed) seek(Number(target.dataset.at));
  });
  picture.addEventListener("keydown", ({ target, key: pressed }) => {
    if (target.dataset.at && pressed === "Enter") seek(Number(target.dataset.at));
  });
  const words = {
    lit: "the current path", run: data.isWatched ? "+3 in a row" : "+3 forced", dead: "✕ dead end", folded: "▸ folded", later: "still to come",
    ...(data.fault && { wrong: "⚠ the wrong step" }),
  };
  return { name: "Search tree", element: figure("tree", [key(words), "Click a label, or press Enter on it, to go to its move."], picture), show };
}
