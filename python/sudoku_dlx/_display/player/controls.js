/** The buttons and slider, and what each key does. `render` shows the timeline once it has moved. */
function controlsView(timeline, render) {
  const SPEEDS = [1, 4, 16, 60, 250, 1000, 5000];
  const count = timeline.moves.length;
  let frame = null;
  const seek = (target) => {
    cancelAnimationFrame(frame);
    frame = null;
    timeline.seek(clamp(target, 0, count));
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
      frame = target < count && slider.isConnected ? requestAnimationFrame(tick) : null;
      if (target !== before || frame === null) render();
    };
    frame = requestAnimationFrame(tick);
    return render();
  };
  const changeSpeed = (by) => {
    speed.selectedIndex = clamp(speed.selectedIndex + by, 0, SPEEDS.length - 1);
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
  const play = button("Play", toggle, { class: "play" });
  const slider = make("input", { type: "range", min: 0, max: count, "aria-label": "Move" });
  const position = make("span", { class: "position" });
  const speed = make("select", { "aria-label": "Speed" }, ...SPEEDS.map((rate) => (
    make("option", { value: rate }, `${number(rate)} a second`)
  )));
  /* The slowest speed that plays it all in about half a minute. */
  speed.value = SPEEDS.find((rate) => count / rate <= 30) ?? SPEEDS.at(-1);
  slider.addEventListener("input", () => seek(Number(slider.value)));
  const show = () => {
    slider.value = timeline.at;
    position.textContent = `${number(timeline.at)} / ${number(count)}`;
    play.textContent = frame === null ? "Play" : "Pause";
  };
  const buttons = [
    button("Start", keys.Home), button("Back", keys.ArrowLeft), play,
    button("Step", keys.ArrowRight), button("End", keys.End),
    ...(timeline.fault ? [button("Wrong step", () => seek(timeline.fault.at))] : []),
  ];
  return { element: make("div", { class: "controls" }, ...buttons, slider, position, speed), show, seek, keys };
}
