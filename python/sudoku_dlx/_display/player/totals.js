function totalsView({ totals }, timeline) {
  const tiles = Object.entries({ ...totals, depth: "depth" })
    .map(([name, words]) => make("div", {}, make("b", { class: name }), words));
  const show = () => tiles.forEach(({ firstChild: value }) => {
    value.textContent = number(timeline[value.className] ?? timeline.inForce.size);
  });
  return { element: make("div", { class: "totals" }, ...tiles), show };
}
