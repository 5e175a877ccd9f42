// Brings each still trace on the page to life. Labels are only ever set as text.
(() => {
  const SYMBOLS = ".123456789ABCDEFGHIJKLMNOP";
  const CELL = 36;
  const SPEEDS = [1, 4, 16, 60, 250, 1000, 5000];
  const SVG_TAGS = new Set(["svg", "g", "rect", "text", "path", "line", "circle"]);

  const number = (count) => count.toLocaleString("en-US");
  const range = (length) => Array.from({ length }, (_, index) => index);

  function make(tag, attributes = {}, ...children) {
    const element = SVG_TAGS.has(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  const figure = (name, caption, ...content) =>
    make("figure", { class: name }, ...content, make("figcaption", {}, ...caption));

  /** The search as it stands after some number of moves. It steps to any other number. */
  class Timeline {
    constructor(data) {
      const distinct = data.moves.map(([isUndo, sentence, choices, placement, option, item, hidden]) => (
        { isUndo, sentence, choices, placement, option, item, hidden }
      ));
      this.moves = data.order.map((index) => distinct[index]);
      this.at = this.placements = this.backtracks = this.guesses = 0;
      // The placements in force, and how often each has been made, by cell or by option.
      this.size = data.grid ? data.grid.box[0] * data.grid.box[1] : 0;
      this.inForce = new Map();
      this.writes = new Map();
      // The placement that each undo takes back; none if it erases a given.
      this.undone = new Map();
      this.depths = [0];
      this.moves.forEach((move, index) => {
        if (move.isUndo) this.undone.set(index, this.inForce.get(this.slot(move)));
        this.seek(index + 1);
        this.depths.push(this.inForce.size);
      });
    }

    get last() {
      return this.moves[this.at - 1];
    }

    slot({ placement, option }) {
      return placement ? placement[0] * this.size + placement[1] : option;
    }

    seek(target) {
      while (this.at < target) this.apply(this.at++, 1);
      while (this.at > target) this.apply(--this.at, -1);
    }

    apply(index, direction) {
      const move = this.moves[index];
      const [slot, placed] = [this.slot(move), move.isUndo ? this.undone.get(index) : move];
      if (placed && direction > 0 !== Boolean(move.isUndo)) this.inForce.set(slot, placed);
      else this.inForce.delete(slot);
      if (move.isUndo) {
        this.backtracks += direction;
        return;
      }
      this.placements += direction;
      if (move.choices > 1) this.guesses += direction;
      this.writes.set(slot, (this.writes.get(slot) ?? 0) + direction);
    }
  }

  // Each view below is an element, and a function that shows a timeline in it.

  function gridFrame({ grid: { box: [boxRows, boxCols] }, overlay }, label, under, over) {
    const size = boxRows * boxCols;
    const side = size * CELL;
    const rules = (name, rows, cols) => make("path", {
      class: name,
      d: range(size / rows + 1).map((line) => `M0 ${line * rows * CELL}h${side}`).join("")
        + range(size / cols + 1).map((line) => `M${line * cols * CELL} 0v${side}`).join(""),
    });
    const axes = range(size).flatMap((index) => [[(index + 0.5) * CELL, -9], [-10, (index + 0.5) * CELL]]
      .map(([x, y]) => make("text", { class: "axis", x, y }, index + 1)));
    const frame = { viewBox: `-20 -18 ${side + 23} ${side + 21}`, width: Math.min(side + 23, 720) };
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

  function boardView(data, timeline) {
    const { grid, overlay, totals } = data;
    const [squares, texts] = cellParts(timeline.size, "digit");
    const cursor = make("rect", { class: "cursor", width: CELL, height: CELL });
    const kinds = totals[2] === null ? { forced: "written" } : { forced: "forced", guess: "guess" };
    const key = Object.entries({ given: "given", ...kinds, undone: "undone" })
      .map(([name, words]) => make("span", { class: name }, words));
    const rules = Object.assign(make("g"), { innerHTML: overlay?.markup ?? "" });
    const picture = gridFrame(data, "The board", [...squares, rules], [...texts, cursor]);
    const firstErased = new Map();
    timeline.undone.forEach((placed, index) => {
      const slot = timeline.slot(timeline.moves[index]);
      if (!placed && !firstErased.has(slot)) firstErased.set(slot, index);
    });
    const show = () => {
      // The digits of the current retreat stay in sight, struck through.
      const ghosts = new Map();
      for (let at = timeline.at - 1; timeline.moves[at]?.isUndo; at--) {
        ghosts.set(timeline.slot(timeline.moves[at]), timeline.moves[at]);
      }
      texts.forEach((text, cell) => {
        const [placed, given] = [timeline.inForce.get(cell), grid.symbols[cell]];
        const move = placed ?? ghosts.get(cell);
        const isGiven = given !== "." && !(firstErased.get(cell) < timeline.at);
        const kind = placed ? (placed.choices > 1 ? "guess" : "forced") : move ? "undone" : "given";
        text.textContent = move ? SYMBOLS[move.placement[2]] : isGiven ? given : "";
        text.setAttribute("class", `digit ${kind}`);
        squares[cell].setAttribute("class", `cell ${kind}`);
      });
      const [row, col] = timeline.last?.placement ?? [-9, -9];
      cursor.setAttribute("transform", `translate(${col * CELL} ${row * CELL})`);
    };
    return [figure("board", [make("div", { class: "key" }, ...key)], picture), show];
  }

  function heatView(data, timeline) {
    const [squares, texts] = cellParts(timeline.size, "count");
    const show = () => texts.forEach((text, cell) => {
      const writes = timeline.writes.get(cell) ?? 0;
      text.textContent = writes >= 1000 ? `${Math.round(writes / 1000)}k` : writes || "";
      // One scale for every trace, so that two can be compared: white at 1 and full at 500.
      squares[cell].setAttribute("opacity", writes ? Math.min(0.8, 0.13 * Math.log(writes)) : 0);
    });
    const picture = gridFrame(data, "Heat map", squares, texts);
    return [figure("heat", ["How often each cell has been written"], picture), show];
  }

  function matrixView({ matrix: { rows, options, items, primary, most } }, timeline) {
    const step = items.length > 30 || rows.length > 30 ? 10 : 24;
    const font = Math.min(12, step - 1.5);
    const room = (labels) => Math.max(...labels.map((label) => label.length)) * font * 0.62 + 14;
    const [left, top, width, height] = [room(options), room(items), items.length * step, rows.length * step];
    const areShort = step > 10 && items.every((label) => label.length < 3);
    const columns = items.map((label, item) => make(
      "g", { transform: `translate(${item * step} 0)` },
      make("rect", { class: "band", y: -top, width: step, height: top + height }),
      make("text", {
        transform: `translate(${step / 2} ${areShort ? -10 : -4}) rotate(${areShort ? 0 : -90})`,
        "text-anchor": areShort ? "middle" : "start",
        "font-style": item < primary ? "normal" : "italic",
      }, label),
    ));
    const turns = rows.map(() => make("text", { class: "turn", x: width + 4, y: step / 2 }));
    const lines = rows.map((entries, option) => make(
      "g", { transform: `translate(0 ${option * step})` },
      make("rect", { class: "band", x: -left, width: left + width, height: step }),
      make("text", { x: -4, y: step / 2, "text-anchor": "end" }, options[option]),
      ...entries.map(([item, color]) => make("rect", {
        class: "entry", x: (item + 0.2) * step, y: 0.2 * step, width: 0.6 * step, height: 0.6 * step,
        rx: color ? step : 1, style: color ? `fill: hsl(${color * 137} 65% 50%)` : "",
      })),
      turns[option],
    ));
    const rules = range(items.length + 1).map((item) => `M${item * step} 0v${height}`).join("")
      + range(rows.length + 1).map((option) => `M0 ${option * step}h${width}`).join("");
    const picture = make("svg", {
      viewBox: `${-left} ${-top} ${left + width + 24} ${top + height + 1}`, width: left + width + 24,
      "font-size": font, role: "img", "aria-label": "The matrix: a row for each option, a column for each item",
    }, make("path", { class: "thin", d: rules, "stroke-width": 0.5 }), ...columns, ...lines);
    const dance = make("p", { class: "dance" });
    const show = () => {
      const [last, chosen] = [timeline.last, [...timeline.inForce.values()]];
      const hidden = new Set(chosen.flatMap((move) => move.hidden));
      const held = chosen.flatMap((move) => rows[move.option].map(([item]) => item));
      const isFull = (item) => held.filter((other) => other === item).length >= (most[item] ?? 1);
      const covered = new Set(held.filter(isFull));
      const changed = !last ? [] : last.isUndo
        ? [...timeline.undone.get(timeline.at - 1).hidden].reverse()
        : last.hidden;
      columns.forEach((column, item) => column.setAttribute(
        "class", `column ${item === last?.item ? "asked" : covered.has(item) ? "covered" : ""}`,
      ));
      lines.forEach((line, option) => {
        const turn = changed.indexOf(option);
        const state = chosen.some((move) => move.option === option) ? "chosen"
          : turn >= 0 ? (last.isUndo ? "returning" : "leaving")
            : hidden.has(option) ? "hidden" : "";
        line.setAttribute("class", `option ${state}`);
        line.style.setProperty("--turn", turn);
        turns[option].textContent = turn < 0 ? "" : turn + 1;
      });
      const names = changed.map((option) => options[option]).join(", ");
      dance.textContent = !last ? "Each row is an option, and each column an item to cover."
        : last.isUndo ? `Linked again, in reverse order: ${names}.`
          : `Covering its items hides, in this order: ${names}.`;
    };
    return [figure("matrix", [dance], picture), show];
  }

  function movesView(_, timeline) {
    const list = make("ol", { class: "moves" });
    const show = () => {
      const first = Math.max(0, Math.min(timeline.at - 4, timeline.moves.length - 7));
      list.start = first + 1;
      list.replaceChildren(...timeline.moves.slice(first, first + 7).map((move, index) => (
        make("li", { class: first + index + 1 === timeline.at ? "current" : "" }, move.sentence)
      )));
    };
    return [list, show];
  }

  function depthView(timeline, seek) {
    const { depths } = timeline;
    const [count, deepest] = [depths.length - 1, depths.reduce((a, b) => Math.max(a, b), 1)];
    // At most a thousand bars, each as high as the deepest move in it.
    const each = Math.ceil(count / 1000);
    const bars = range(Math.ceil(count / each) || 0).map((bar) => {
      const peak = Math.max(...depths.slice(bar * each + 1, (bar + 1) * each + 1));
      return `V${deepest - peak}h${each}`;
    });
    const cursor = make("line", { y1: 0, y2: deepest });
    const picture = make(
      "svg",
      { viewBox: `0 0 ${count || 1} ${deepest}`, preserveAspectRatio: "none", role: "img", "aria-label": "Depth" },
      make("path", { d: `M0 ${deepest}${bars.join("")}V${deepest}z` }), cursor,
    );
    picture.addEventListener("click", ({ clientX }) => {
      const { left, width } = picture.getBoundingClientRect();
      seek(Math.round((count * (clientX - left)) / width));
    });
    const show = () => cursor.setAttribute("transform", `translate(${timeline.at} 0)`);
    return [figure("depth", [`Depth over time: the placements in force, from 0 to ${deepest}`], picture), show];
  }

  function totalsView({ totals }, timeline) {
    const names = ["placements", "backtracks", "guesses"].filter((_, index) => totals[index] !== null);
    const values = [...names, "depth"].map((name) => make("b", { class: name }));
    const tiles = values.map((value, index) => make(
      "div", {}, value, index < names.length ? `of ${number(totals[index])} ${names[index]}` : "depth",
    ));
    const show = () => [...names.map((name) => timeline[name]), timeline.inForce.size]
      .forEach((count, index) => { values[index].textContent = number(count); });
    return [make("div", { class: "totals" }, ...tiles), show];
  }

  function headline({ outcome, totals: [placements], grid }) {
    const verdict = {
      solved: "Solved", unsolvable: "No solution", timeout: "Out of time", wrong: "Ended unsolved",
      exception: "Raised an exception",
    }[outcome];
    const blanks = grid ? ` for ${grid.symbols.split(".").length - 1} blanks` : "";
    return `${verdict}: ${number(placements)} placement${placements === 1 ? "" : "s"}${blanks}`;
  }

  /** The buttons, slider and keys. `render` shows the timeline once it has moved. */
  function controlsView(timeline, root, render) {
    const count = timeline.moves.length;
    let frame = null;
    const pause = () => {
      cancelAnimationFrame(frame);
      frame = null;
    };
    const seek = (target) => {
      pause();
      timeline.seek(Math.max(0, Math.min(count, target)));
      render();
    };
    const toggle = () => {
      if (frame !== null) return seek(timeline.at);
      if (timeline.at === count) timeline.seek(0);
      let [exact, then] = [timeline.at, performance.now()];
      const tick = () => {
        const now = performance.now();
        [exact, then] = [exact + (Math.min(now - then, 250) * speed.value) / 1000, now];
        const [before, target] = [timeline.at, Math.min(count, Math.floor(exact))];
        timeline.seek(target);
        frame = target < count && root.isConnected ? requestAnimationFrame(tick) : null;
        if (target !== before || frame === null) render();
      };
      frame = requestAnimationFrame(tick);
      return render();
    };
    const changeSpeed = (by) => {
      speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, speed.selectedIndex + by));
    };
    const keys = {
      " ": toggle,
      ArrowLeft: () => seek(timeline.at - 1),
      ArrowRight: () => seek(timeline.at + 1),
      Home: () => seek(0),
      End: () => seek(count),
      ArrowUp: () => changeSpeed(1),
      ArrowDown: () => changeSpeed(-1),
    };
    const button = (name, text, key) => {
      const element = make("button", { class: name, type: "button" }, text);
      element.addEventListener("click", keys[key]);
      return element;
    };
    const play = button("play", "Play", " ");
    const slider = make("input", { type: "range", min: 0, max: count, "aria-label": "Move" });
    const position = make("span", { class: "position" });
    const speed = make("select", { "aria-label": "Speed" }, ...SPEEDS.map((rate) => (
      make("option", { value: rate }, `${number(rate)} a second`)
    )));
    // The slowest speed that plays it all in about half a minute.
    speed.value = SPEEDS.find((rate) => count / rate <= 30) ?? SPEEDS.at(-1);
    slider.addEventListener("input", () => seek(Number(slider.value)));
    root.addEventListener("keydown", (event) => {
      const isOwnKey = event.key === " " && event.target.matches("button, select");
      if (!keys[event.key] || isOwnKey || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    });
    const show = () => {
      slider.value = timeline.at;
      position.textContent = `${number(timeline.at)} / ${number(count)}`;
      play.textContent = frame === null ? "Play" : "Pause";
    };
    const buttons = [
      button("start", "Start", "Home"), button("back", "Back", "ArrowLeft"), play,
      button("step", "Step", "ArrowRight"), button("end", "End", "End"),
    ];
    return [make("div", { class: "controls" }, ...buttons, slider, position, speed), show, seek];
  }

  function mount(host) {
    const data = JSON.parse(host.querySelector("script").textContent);
    const timeline = new Timeline(data);
    const root = make("div", { class: "player", tabindex: 0, role: "group", "aria-label": "Search player" });
    const sentence = make("p", { class: "sentence", "aria-live": "polite" });
    const render = () => {
      sentence.textContent = timeline.last?.sentence ?? "Before the first move.";
      [totals, controls, depth, ...pictures].forEach(([, show]) => show());
    };
    const views = [...(data.grid ? [boardView, heatView] : []), data.matrix ? matrixView : !data.grid && movesView];
    const pictures = views.filter(Boolean).map((view) => view(data, timeline));
    const [totals, controls] = [totalsView(data, timeline), controlsView(timeline, root, render)];
    const depth = depthView(timeline, controls[2]);
    root.append(
      make("p", { class: "headline" }, headline(data)),
      ...[...(data.overlay?.notes ?? []), ...data.notes].map((note) => make("p", { class: "note" }, note)),
      totals[0], controls[0], sentence,
      make("div", { class: "pictures" }, ...pictures.map(([element]) => element)),
      depth[0],
      make("small", {}, "Keys: space plays, ← and → step, ↑ and ↓ change speed, Home and End jump."),
    );
    // A shadow root keeps the page's styles out and ours in, and hides the still picture.
    host.attachShadow({ mode: "open" }).append(make("style", {}, data.style), root);
    // JupyterLab would otherwise take the keys for its own shortcuts.
    host.setAttribute("data-lm-suppress-shortcuts", "true");
    render();
  }

  document.querySelectorAll(".sudoku-dlx-trace").forEach((host) => {
    // An untrusted output on the same page has lost its data, and stays still.
    if (!host.shadowRoot && host.querySelector("script")) mount(host);
  });
})();
