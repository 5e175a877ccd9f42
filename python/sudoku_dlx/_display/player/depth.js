function depthView(_, timeline, seek) {
  const { depths } = timeline;
  const [count, deepest] = [depths.length - 1, depths.reduce((a, b) => Math.max(a, b), 1)];
  /* At most a thousand bars, each shaded to its shallowest move and paler to its deepest. */
  const each = Math.ceil(count / 1000);
  const shade = (extreme) => {
    const bars = range(Math.ceil(count / each))
      .map((bar) => `V${deepest - extreme(...depths.slice(bar * each + 1, (bar + 1) * each + 1))}h${each}`);
    return make("path", { d: `M0 ${deepest}${bars.join("")}V${deepest}z` });
  };
  const cursor = make("line", { y1: 0, y2: deepest });
  const picture = make(
    "svg",
    { viewBox: `0 0 ${count} ${deepest}`, preserveAspectRatio: "none", role: "img", "aria-label": "Depth" },
    shade(Math.max), shade(Math.min), cursor,
  );
  picture.addEventListener("click", ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    seek(Math.round((count * (clientX - left)) / width));
  });
  const show = () => cursor.setAttribute("transform", `translate(${timeline.at} 0)`);
  return { element: figure("depth", [`Depth over time: the placements in force, from 0 to ${deepest}`], picture), show };
}
