/** Brings to life the still traces that were written with this very script, and no others.
    `beside` are the views that stand side by side, and `tabbed` those that take turns below them. */
function mount(id, beside, tabbed) {
  /* Some notebooks run a script away from its output, so it cannot just look at its parent. */
  for (const host of document.querySelectorAll(`[data-sudoku-dlx-player="${id}"]`)) {
    /* An untrusted twin on the same page has lost its data, and stays still. */
    const source = host.querySelector("script");
    if (!host.shadowRoot && source) mountOne(host, JSON.parse(source.textContent), beside, tabbed);
  }
}

function mountOne(host, data, beside, tabbed) {
  const timeline = new Timeline(data);
  const hasMoves = timeline.moves.length > 0;
  const root = make("div", { class: "player", tabindex: 0, role: "group", "aria-label": "Search player" });
  const sentence = make("p", { "aria-live": "polite" });
  const render = () => {
    const { faultHere, last } = timeline;
    sentence.textContent = (faultHere ?? last)?.sentence ?? (hasMoves ? "Before the first move." : "There are no moves.");
    sentence.className = faultHere ? "sentence wrong" : "sentence";
    [totals, controls, ...pictures, ...below].forEach((view) => view.show());
  };
  const [totals, controls] = [totalsView(data, timeline), controlsView(timeline, render)];
  const build = (view) => view(data, timeline, controls.seek);
  const pictures = beside.map(build);
  const below = hasMoves ? [tabsView(tabbed.map(build)), build(depthView)] : [];
  const elements = (views) => views.map((view) => view.element);
  root.append(
    make("p", { class: "headline" }, data.headline),
    ...[data.overlay?.notes.join(" "), ...data.notes].filter(Boolean).map((note) => make("p", { class: "note" }, note)),
    ...elements(hasMoves ? [totals, controls] : []),
    sentence,
    make("div", { class: "pictures" }, ...elements(pictures)),
    ...elements(below),
  );
  if (hasMoves) {
    root.append(make("small", {}, "Keys: space plays, ← and → step, ↑ and ↓ change speed, Home and End jump."));
    takeKeys(root, host, controls.keys);
  }
  if (data.fault) timeline.seek(data.fault.at);
  /* A shadow root keeps the page's styles out and ours in, and hides the still picture. */
  host.attachShadow({ mode: "open" }).append(make("style", {}, data.style), root);
  render();
  /* Some views go by their size, which a folded player does not yet have. */
  new ResizeObserver(render).observe(root.firstChild);
}
