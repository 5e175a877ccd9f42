/* What the matrix and the links both say of the items. */

const colorOf = (color) => `hsl(${color * 137} 65% 50%)`;

function colorKey({ colors }) {
  const swatch = (name, index) => make("span", {}, make("span", { style: `color: ${colorOf(index + 1)}` }, "● "), name);
  return colors.length ? make("div", { class: "key" }, "Colours:", ...colors.map(swatch)) : "";
}

/** The items that are done with, and a sentence if the last move left some of its own uncovered. */
function covering({ rows, items, options, most }, timeline) {
  const chosen = [...timeline.inForce.values()];
  const gone = new Set(chosen.flatMap((move) => [move.option, ...move.hidden]));
  const held = chosen.flatMap((move) => rows[move.option]);
  const full = held.filter(([item]) => held.filter(([other]) => other === item).length >= (most[item] ?? 1));
  const holders = (test) => range(rows.length).filter((option) => !gone.has(option) && rows[option].some(test));
  const covered = new Set(full.map(([item]) => item).filter((item) => !holders(([it]) => it === item).length));
  const rivals = holders(([item, color]) => full.some((it) => it[0] === item && !(color && color === it[1])));
  const dead = items[timeline.moves[timeline.at]?.deadItem] ?? "an item";
  const stopped = rivals.length && !timeline.last.isUndo
    ? ` Covering stopped there, since ${dead} has no option left. Not hidden: ${rivals.map((it) => options[it]).join(", ")}.`
    : "";
  return { covered, stopped };
}
