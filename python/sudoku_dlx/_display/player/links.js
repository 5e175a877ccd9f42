/* The nodes and their arrows. Each head is drawn again below its ring, so that every `down` points
   down the page and every `up` points up. */
function linksView({ matrix }, timeline, seek) {
  const { options, items, heads } = matrix;
  const longest = (labels) => Math.max(...labels.map((it) => it.length));
  const [head, left] = [Math.max(52, 8 * longest(heads)), 8 * longest(options) + 18];
  const [ACROSS, DOWN, ASIDE, HALF] = [head + 20, 42, 24, 8];
  const [width, height] = [left + ACROSS * items.length, DOWN * (options.length + 1) + 26];
  const picture = make("svg", { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": "The links" });
  const [sentence, statement] = [make("p", { class: "dance" }), make("code")];
  const unlinkedBy = (move) => new Rings(matrix).unlinkedBy(move);
  const rowY = (row) => 13 + DOWN * (row + 1);
  /* The move on show, the nodes that it changes in order, and how many of them it has changed. */
  let [at, changing, done] = [null, [], 0];

  function arrow(node, way, [x, y], [toX, toY], bulge, name) {
    const sign = Math.sign(toY - y);
    const [fromY, tipY, bendX] = [y + sign * HALF, toY - sign * (HALF + 3), Math.max(x, toX) + bulge];
    const [bendY, bend] = [(fromY + tipY) / 2, bulge ? bendX : (x + toX) / 2];
    const angle = (Math.atan2(tipY - bendY, toX - bend) * 180) / Math.PI;
    return make(
      "g", { class: `arrow ${name}`, "data-from": node, "data-way": way },
      make("path", { d: `M${x} ${fromY}Q${bend} ${bendY} ${toX} ${tipY}` }),
      make("path", { class: "tip", d: "M1 0l-6-3v6z", transform: `translate(${toX} ${tipY})rotate(${angle})` }),
    );
  }

  function draw() {
    const [{ last }, rings] = [timeline, new Rings(matrix)];
    const { nodes } = rings;
    const earlier = [...timeline.inForce.values()].filter((move) => move !== last);
    /* Relinking in reverse passes through the states that unlinking did. */
    const out = last?.isUndo ? changing.slice(done) : changing.slice(0, done);
    const inOrder = [...earlier.flatMap(unlinkedBy), ...(last?.isUndo ? out.reverse() : out)];
    inOrder.forEach((node) => rings.unlink(node));
    const chosen = [...timeline.inForce.values()].map((move) => move.option);
    const { covered, stopped } = covering(matrix, timeline);
    const [focus, change] = [changing[done - 1], last?.isUndo ? "returning" : "leaving"];
    const [named, role] = last?.isUndo ? [last.deadItem, "dead"] : [last?.item, "asked"];
    const place = (node, isBelow) => {
      const { item, option, isOut } = nodes[node];
      return [left + ACROSS * item + head / 2 + (isOut ? ASIDE : 0), rowY(option ?? (isBelow ? options.length : -1))];
    };
    const nameOf = (node) => (node < items.length ? "the head" : options[nodes[node].option]);

    const lines = options.flatMap((label, option) => [
      make("path", { class: "thin", d: `M${left - 6} ${rowY(option)}H${width}` }),
      make("text", { class: chosen.includes(option) ? "chosen" : "", x: left - 10, y: rowY(option), "text-anchor": "end" }, label),
    ]);
    const arrows = nodes.flatMap(({ isOut, item, ...links }, node) => ["down", "up"].map((way) => {
      const [side, to] = [way === "down" ? -4 : 4, links[way]];
      const [[x, y], [toX, toY]] = [place(node, way === "up"), place(to, way === "down")];
      /* The two pointers that have just been written. */
      const isNew = focus !== undefined && nodes[focus][way === "down" ? "up" : "down"] === node;
      const name = `${isOut ? "kept" : ""} ${isNew ? `new ${change}` : node === focus ? change : isOut || covered.has(item) ? "old" : ""}`;
      const element = isOut
        ? arrow(node, way, [x, y], [toX + HALF + 2, toY], 8, name)
        : arrow(node, way, [x + side, y], [toX + side, toY], 0, name);
      element.dataset.to = to;
      return element;
    }));
    const boxes = nodes.flatMap(({ item, option, color, isOut }, node) => {
      if (option === undefined) {
        const name = `head ${item === named ? role : covered.has(item) ? "covered" : ""}`;
        return [false, true].map((isBelow) => make(
          "g", { class: `${name} ${isBelow ? "again" : ""}`, transform: `translate(${place(node, isBelow)})` },
          make("rect", { x: -head / 2, y: -10, width: head, height: 20, rx: 4 }),
          make("text", { "font-style": item < matrix.primary ? "normal" : "italic" }, heads[item]),
          make("title", {}, items[item]),
        ));
      }
      const [x, y] = place(node);
      const state = node === focus ? change : chosen.includes(option) ? "chosen" : "";
      return make("rect", {
        class: `node ${state} ${isOut ? "out" : ""}`, "data-node": node, x: x - HALF, y: y - HALF,
        width: 2 * HALF, height: 2 * HALF, rx: color ? HALF : 3, style: color ? `stroke: ${colorOf(color)}; stroke-width: 3` : "",
      });
    });
    picture.replaceChildren(...lines, ...arrows, ...boxes);

    if (focus === undefined) {
      sentence.textContent = last ? `This move changes no link.${stopped}` : "Each item heads a ring, with a node for each option that holds it.";
      statement.textContent = "";
      return;
    }
    const { item, up, down } = nodes[focus];
    const [which, above, below] = [`${nameOf(focus)}'s node in ${items[item]}`, nameOf(up), nameOf(down)];
    const neighbours = above === below && up === down ? above : `${above} and ${below}`;
    sentence.textContent = `Node ${done} of ${changing.length}: ${last.isUndo
      ? `${which} is linked again. Its own pointers, to ${neighbours}, said where.`
      : `${which} is unlinked. It still points at ${neighbours}.`}${done === changing.length ? stopped : ""}`;
    statement.textContent = last.isUndo
      ? "down[up[node]] = up[down[node]] = node"
      : "down[up[node]], up[down[node]] = down[node], up[node]";
  }

  const show = () => {
    if (at !== timeline.at) {
      const { last } = timeline;
      changing = !last ? [] : last.isUndo ? unlinkedBy(timeline.undone.get(timeline.at - 1)).reverse() : unlinkedBy(last);
      [at, done] = [timeline.at, changing.length];
    }
    draw();
  };
  const next = () => {
    const isWithin = done < changing.length;
    if (!isWithin && at === timeline.moves.length) return;
    const target = isWithin ? done + 1 : 1;
    seek(isWithin ? at : at + 1);
    done = Math.min(target, changing.length);
    draw();
  };
  const previous = () => {
    const isWithin = done > 1;
    seek(isWithin ? at : at - 1);
    if (isWithin) done -= 1;
    draw();
  };
  const controls = make("div", { class: "controls" }, button("Previous node", previous), button("Next node", next), statement);
  const words = { linked: "■ linked", out: "□ unlinked", kept: "⇢ a pointer that it keeps", leaving: "→ just unlinked", returning: "→ just relinked" };
  const element = figure("links", [key(words), colorKey(matrix), "Each ring closes at its head, which is drawn again below it."], controls, sentence, picture);
  return { name: "Links", element, show };
}
