// Links that keep the session, and exports of figures. The listeners sit on the document, so they are added once.
if (!window.neurosemListening) {
  window.neurosemListening = true;

  // Streamlit follows the browser's history, so this opens a view with no reload, and Back returns.
  const visit = (url) => {
    history.pushState(null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
    document.querySelector('[data-testid="stMain"]').scrollTo({ top: 0 });
  };

  const exportFigure = (button) => {
    const plot = button.closest('[class*="st-key-figure-"]').querySelector(".js-plotly-plot");
    const { format, name, title } = button.dataset;
    const { clientWidth: width, clientHeight: height } = plot;
    const layout = {
      ...plot.layout,
      paper_bgcolor: "#ffffff",
      // The file is drawn without the page's font, so its text must be measured in one that every machine has.
      font: { ...plot.layout.font, family: "Arial, Helvetica, sans-serif" },
      title: { text: title, x: 0.01, xref: "container", y: 1, yanchor: "top", pad: { t: 14 } },
      margin: { ...plot.layout.margin, t: plot._fullLayout._size.t + 40 },
      updatemenus: [],
      sliders: [],
    };
    const scale = format === "png" ? 3 : 1;
    Plotly.downloadImage({ data: plot.data, layout }, { format, filename: name, width, height: height + 40, scale });
  };

  const openWord = ({ points: [point] }) => {
    if (point.data.meta !== "word-links") return;
    const word = [point.customdata].flat()[0];
    // A classroom's mask is no word to open.
    if (word && !word.includes("‹")) visit("./?" + new URLSearchParams({ word }));
  };

  const NAVIGATION = 'a[data-testid^="stTopNav"], a[data-testid="stSidebarNavLink"]';

  const followLink = (event) => {
    const link = event.target.closest(`a.visit, ${NAVIGATION}`);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const url = new URL(link.href);
    const word = new URLSearchParams(location.search).get("word");
    if (link.matches(NAVIGATION)) url.search = word ? new URLSearchParams({ word }) : "";
    event.preventDefault();
    event.stopPropagation();
    visit(url);
    document.querySelector('[data-testid="stTopNavSection"][aria-expanded="true"]')?.click();
  };

  document.addEventListener("click", followLink, { capture: true });
  document.addEventListener("click", ({ target }) => target.matches("button.export") && exportFigure(target));

  const closeNotes = (keep) => document.querySelectorAll(".method[open]").forEach((note) => (note.open = note === keep));
  document.addEventListener("click", ({ target }) => closeNotes(target.closest(".method")));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeNotes());

  // The search box holds the last word, which the next one should replace.
  document.addEventListener("focusin", ({ target }) => target.matches(".st-key-search-word input") && target.select());

  // Labels are placed for a laptop's screen. On a narrower one, those that would collide or be cut off give way.
  const thinLabels = (plot) => {
    if (!plot.layout.width) return; // Streamlit draws each plot once out of sight, before it knows the width.
    const labels = [...plot.querySelectorAll(".annotation-text, .textpoint text")];
    labels.sort((a, b) => b.matches(".annotation-text") - a.matches(".annotation-text"));
    const boxes = labels.map((label) => label.getBoundingClientRect());
    const cut = labels.map((label, index) => {
      const subplot = label.closest("[clip-path]")?.closest(".subplot")?.classList[1];
      const frame = plot.querySelector(`.nsewdrag[data-subplot="${subplot}"]`)?.getBoundingClientRect();
      return frame && (boxes[index].left < frame.left - 2 || boxes[index].right > frame.right + 2);
    });
    const kept = [];
    boxes.forEach((a, index) => {
      const hit = (b) => a.left < b.right && b.left < a.right && a.top + 4 < b.bottom && b.top + 4 < a.bottom;
      const hidden = labels[index].matches(".textpoint text") && (cut[index] || kept.some(hit));
      labels[index].style.visibility = hidden ? "hidden" : "";
      if (!hidden) kept.push(a);
    });
  };

  // Plotly rejects an animation that a click interrupts.
  const play = (plot) => plot.isConnected && Plotly.animate(plot, ...plot.layout.updatemenus[0].buttons[0].args).catch(() => {});

  // The rules that repaint figures slow their drawing, so they apply only under this class.
  const app = document.querySelector('[data-testid="stApp"]');
  const markTheme = () => document.body.classList.toggle("dark", getComputedStyle(app).colorScheme === "dark");
  new MutationObserver(markTheme).observe(app, { attributeFilter: ["class"] });
  markTheme();

  // Streamlit draws each chart out of sight before it knows the width, and then again from a copy. Given the width
  // at once, the first drawing is the only one needed.
  const drawOnce = (Plotly) => {
    const react = Plotly.react;
    const latest = new WeakMap();
    // Drawing adds to a figure, such as its arrays decoded, and the copy is taken either before that or after.
    const text = ({ data, layout }) => JSON.stringify([data, layout], (key, value) => (key === "_inputArray" ? undefined : value));
    Plotly.react = (plot, figure, ...rest) => {
      const width = plot.closest?.('[data-testid="stFullScreenFrame"]')?.getBoundingClientRect().width;
      if (width && figure.layout && !figure.layout.width) figure.layout.width = width;
      const [last, wanted] = [latest.get(plot), text(figure)];
      const drawn = last && last.config === figure.config && (last.first === wanted || text(plot) === wanted);
      latest.set(plot, { config: figure.config, first: !last && wanted });
      return drawn ? Promise.resolve(plot) : react(plot, figure, ...rest);
    };
    return Plotly;
  };
  let library = window.Plotly && drawOnce(window.Plotly);
  Object.defineProperty(window, "Plotly", { get: () => library, set: (loaded) => (library = drawOnce(loaded)) });

  // Plotly's events do not bubble, so each new plot gets listeners of its own.
  const plots = document.getElementsByClassName("js-plotly-plot");
  new MutationObserver(() => {
    for (const plot of plots) {
      if (!plot.on || plot._ev?.listeners("plotly_click").includes(openWord)) continue;
      plot.on("plotly_click", openWord);
      plot.on("plotly_afterplot", () => thinLabels(plot));
      thinLabels(plot);
      if (plot.layout.meta === "autoplay") setTimeout(play, 700, plot);
    }
  }).observe(document.body, { childList: true, subtree: true });
}
