function movesView(_, timeline) {
  const list = make("ol", { class: "moves" });
  const show = () => {
    const first = Math.max(0, Math.min(timeline.at - 4, timeline.moves.length - 7));
    list.start = first + 1;
    list.replaceChildren(...timeline.moves.slice(first, first + 7).map((move, index) => (
      make("li", { class: first + index + 1 === timeline.at ? "current" : "" }, move.sentence)
    )));
  };
  return { element: list, show };
}
