// After each zoom or pan of the map, name the highest-scoring words that are in view and have room.
if (!window.neurosemZooming) {
  window.neurosemZooming = true;
  const MOST = 90;
  const LOOK = { name: "word", showarrow: false, font: { size: 12.5 }, yshift: 9, captureevents: true };

  const rename = (plot) => {
    const { xaxis, yaxis } = plot._fullLayout;
    const words = plot._fullData.find((trace) => trace.name === "words");
    if (!words?.x) return;
    const place = (name) => {
      const [x, y] = [xaxis.l2p(name.x), yaxis.l2p(name.y) + (name.ay ?? 0)];
      return { name, x, y, half: 3.3 * name.text.length + 8 };
    };
    const kept = (plot.layout.annotations ?? []).filter(({ name }) => name !== "word").map(place);
    const selected = kept.find(({ name }) => name.name === "selected")?.name.text;
    const texts = words.hovertext || words.customdata;
    for (let i = texts.length - 1; i >= 0 && kept.length < MOST; i--) {
      if (texts[i] === selected) continue;
      const name = { x: words.x[i], y: words.y[i], text: texts[i], ...LOOK };
      const box = place(name);
      const inside = box.x > box.half && box.x < xaxis._length - box.half && box.y > 18 && box.y < yaxis._length;
      const hits = (other) => Math.abs(other.x - box.x) < other.half + box.half && Math.abs(other.y - box.y) < 27;
      if (inside && !kept.some(hits)) kept.push(box);
    }
    Plotly.relayout(plot, { annotations: kept.map(({ name }) => name) });
  };

  // A name opens its own word, not that of the nearest dot. dashboard.js follows the link.
  const NAME = ".st-key-figure-vocabulary-map .annotation";
  document.addEventListener("click", ({ target }) => {
    const word = target.closest(NAME)?.textContent;
    if (!word) return;
    const link = Object.assign(document.createElement("a"), { className: "visit", href: "./?" + new URLSearchParams({ word }) });
    document.body.appendChild(link).click();
    link.remove();
  });

  // Names take the pointer's events, so the wheel is passed on to the map beneath.
  const passWheel = (event) => {
    if (!event.target.closest(NAME)) return;
    event.preventDefault();
    event.currentTarget.querySelector(".nsewdrag").dispatchEvent(new WheelEvent("wheel", event));
  };

  new MutationObserver(() => {
    const plot = document.querySelector(".st-key-figure-vocabulary-map .js-plotly-plot");
    if (!plot?.on || plot._ev?.listeners("plotly_relayout").includes(plot.onZoom)) return;
    plot.onZoom = (change) => Object.keys(change).some((key) => key.includes("axis")) && rename(plot);
    plot.on("plotly_relayout", plot.onZoom);
    plot.addEventListener("wheel", passWheel);
  }).observe(document.body, { childList: true, subtree: true });
}
