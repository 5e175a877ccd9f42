function codeView({ code }, timeline) {
  const rows = code.map(([line, text]) => (line === null
    ? make("div", { class: "file" }, text)
    : make("div", {}, make("span", { class: "line" }, line), text)));
  const box = make("div", { class: "source", role: "group", "aria-label": "The code", tabindex: 0 }, make("div", {}, ...rows));
  const caption = make("span");
  let lit;
  const show = () => {
    const { faultHere, last } = timeline;
    const row = (faultHere ?? last)?.codeRow;
    lit?.removeAttribute("class");
    lit = rows[row];
    caption.textContent = !lit ? "The line that makes each move is lit."
      : `Line ${code[row][0]} ${faultHere ? "took the first wrong step" : "made this move"}.`;
    if (!lit) return;
    lit.className = faultHere ? "lit wrong" : "lit";
    reveal(box, lit, "top");
  };
  return { element: figure("code", [caption], box), show };
}
