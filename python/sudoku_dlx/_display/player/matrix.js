/* A table, so that a large one scrolls under its labels and they keep their size. */
function matrixView({ matrix }, timeline) {
  const { rows, options, items, primary, colors } = matrix;
  const heads = items.map((label, item) => make(
    "th", { scope: "col" }, make(item < primary ? "span" : "i", {}, label),
  ));
  const columns = items.map(() => make("col"));
  const turns = rows.map(() => make("span", { class: "turn" }));
  const lines = rows.map((entries, option) => {
    const cells = items.map(() => make("td"));
    for (const [item, color] of entries) {
      const style = color ? `background: ${colorOf(color)}; border-radius: 50%` : "";
      cells[item].append(make("div", { class: "entry", style, title: colors[color - 1] ?? "" }));
    }
    return make("tr", {}, make("th", { scope: "row" }, turns[option], options[option]), ...cells);
  });
  const corner = make("th");
  const sizes = `${Math.max(items.length, rows.length) > 24 ? "dense" : ""} ${items.some((it) => it.length > 2) ? "turned" : ""}`;
  const box = make("div", { class: "scrolls" }, make(
    "table", { class: sizes, "aria-label": "The matrix" },
    make("colgroup", {}, make("col"), ...columns),
    make("thead", {}, make("tr", {}, corner, ...heads)),
    make("tbody", {}, ...lines),
  ));
  const dance = make("p", { class: "dance" });
  const show = () => {
    const [last, chosen] = [timeline.last, [...timeline.inForce.values()]];
    const hidden = new Set(chosen.flatMap((move) => move.hidden));
    const { covered, stopped } = covering(matrix, timeline);
    const changed = !last ? [] : last.isUndo
      ? [...timeline.undone.get(timeline.at - 1).hidden].reverse()
      : last.hidden;
    /* The item that the move's sentence names. */
    const [named, role] = last?.isUndo ? [last.deadItem, "dead"] : [last?.item, "asked"];
    heads.forEach((head, item) => {
      head.className = columns[item].className = item === named ? role : covered.has(item) ? "covered" : "";
    });
    lines.forEach((line, option) => {
      const turn = changed.indexOf(option);
      const state = chosen.some((move) => move.option === option) ? "chosen"
        : turn >= 0 ? (last.isUndo ? "returning" : "leaving")
          : hidden.has(option) ? "hidden" : "";
      line.className = `option ${state}`;
      turns[option].textContent = turn < 0 ? "" : turn + 1;
    });
    const names = changed.map((option) => options[option]).join(", ") || "nothing";
    dance.textContent = !last ? "Each row is an option, and each column an item to cover."
      : last.isUndo ? `Linked again, in reverse order: ${names}.`
        : `Covering its items hides, in this order: ${names}.${stopped}`;
    if (last) reveal(box, lines[last.option], "top", corner.offsetHeight);
    if (heads[named]) reveal(box, heads[named], "left", corner.offsetWidth);
  };
  const words = {
    chosen: "■ chosen", leaving: "■ just hidden", returning: "■ just back", hidden: "■ hidden",
    asked: "item to cover", dead: "item with no option", ...(primary < items.length && { secondary: "secondary item" }),
  };
  return { name: "Matrix", element: figure("matrix", [key(words), colorKey(matrix), matrix.timesKey, dance], box), show };
}
