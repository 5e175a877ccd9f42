/* Turns the list that steps.py writes into one step at a time. The list is the only data. */
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const copies = (nodes) => [...nodes].map((node) => node.cloneNode(true));

const addPager = (root) => {
  const list = root.querySelector("ol");
  const items = [...list.children];
  const last = items.length - 1;
  const previous = make("button", { type: "button" }, "Previous");
  const next = make("button", { type: "button" }, "Next");
  const slider = make("input", { type: "range", max: last, ariaLabel: "Step" });
  const position = make("span");
  const figure = make("div", { className: "sdlx-figure" });
  const caption = make("p", { className: "sdlx-caption", ariaLive: "polite" });
  const pager = make(
    "div",
    { className: "sdlx-pager", tabIndex: 0 },
    make("div", { className: "sdlx-controls" }, previous, next, slider, position),
    make("div", { className: "sdlx-page" }, figure, caption),
  );

  let current = 0;
  const show = (index) => {
    current = Math.max(0, Math.min(index, last));
    const item = items[current];
    caption.replaceChildren(...copies((item.querySelector("summary") ?? item).childNodes));
    figure.replaceChildren(...copies(item.querySelectorAll("details > div")));
    position.textContent = `Step ${current + 1} of ${items.length}`;
    slider.value = current;
    /* A button that was really disabled would lose the keyboard's focus. */
    previous.ariaDisabled = current === 0;
    next.ariaDisabled = current === last;
  };

  previous.onclick = () => show(current - 1);
  next.onclick = () => show(current + 1);
  slider.oninput = () => show(slider.valueAsNumber);
  takeKeys(pager, pager, {
    ArrowLeft: () => show(current - 1),
    ArrowRight: () => show(current + 1),
    Home: () => show(0),
    End: () => show(last),
  });

  const all = make("details", {}, make("summary", {}, "All steps"));
  list.querySelector("details[open]")?.removeAttribute("open");
  list.replaceWith(pager, all);
  all.append(list);
  show(0);
};

/* Some notebooks run a script away from its output, so it cannot just look at its parent. */
for (const root of document.querySelectorAll(".sdlx-steps")) {
  if (root.querySelector(":scope > script") && !root.querySelector(".sdlx-pager")) addPager(root);
}
