/** Runs `actions`, by key name, while `element` has the focus. Every other key is left to the page.
    `host` is the element, or what stands for it outside its shadow root. */
function takeKeys(element, host, actions) {
  const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
  const isOurs = (event) => isPlain(event) && event.key in actions && !event.target.matches("select");
  /* Jupyter may look at a key before we do, and passes it over only if it finds this attribute. */
  const claim = (event) => host.toggleAttribute(
    "data-lm-suppress-shortcuts",
    isPlain(event) && (event.key in actions || event.key === "Enter"),
  );
  element.addEventListener("focusin", () => window.addEventListener("keydown", claim, true));
  element.addEventListener("focusout", () => window.removeEventListener("keydown", claim, true));
  element.addEventListener("keydown", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    event.stopPropagation();
    actions[event.key]();
  });
  /* Or a space would also press the button that was last clicked. */
  element.addEventListener("keyup", (event) => isOurs(event) && event.preventDefault());
}
