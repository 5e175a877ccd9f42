/* What the views share. Each view takes the data, the timeline and a function that goes to a move,
   and returns its `element` and a function to `show` the timeline in it. Labels are only ever set
   as text. _trace/player.py joins the files that one player needs into one function. */

const SVG_TAGS = new Set(["svg", "g", "rect", "text", "path", "line", "circle", "title"]);

const number = (count) => count.toLocaleString("en-US");
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const range = (length) => Array.from({ length }, (_, index) => index);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function make(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function button(text, action, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

const figure = (name, caption, ...content) =>
  make("figure", { class: name }, ...content, make("figcaption", {}, ...caption));

/** The words for each class, shown in that class. */
const key = (words) => make("div", { class: "key" }, ...Object.entries(words)
  .map(([name, text]) => make("span", { class: name }, text)));

/** Scrolls a box, and never the page, if an element is out of sight or under its `covered` edge. */
function reveal(box, element, side, covered = 0) {
  const [outer, inner] = [box, element].map((it) => it.getBoundingClientRect());
  const [scroll, room, size] = side === "top"
    ? ["scrollTop", box.clientHeight, inner.height]
    : ["scrollLeft", box.clientWidth, inner.width];
  const offset = inner[side] - outer[side];
  if (offset < covered || offset + size > room) box[scroll] += offset - (covered + room) / 2;
}
