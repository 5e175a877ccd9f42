/** Shows one view at a time. The others cost nothing. */
function tabsView(views) {
  let [open] = views;
  const panel = make("div");
  const show = () => {
    tabs.forEach((tab, index) => { tab.ariaSelected = views[index] === open; });
    if (panel.firstChild !== open.element) panel.replaceChildren(open.element);
    open.show();
  };
  const tabs = views.map((view) => button(view.name, () => {
    open = view;
    show();
  }, { role: "tab" }));
  return { element: make("div", {}, make("div", { role: "tablist" }, ...tabs), panel), show };
}
