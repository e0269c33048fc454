// A click on a slice moves the crosshair: it writes ?at=x,y,z, and Streamlit follows the browser's history.
if (!window.neurosemSlices) {
  window.neurosemSlices = true;

  const moveTo = ({ points: [point] }) => {
    const place = point.data.meta?.place;
    if (!place) return;
    const url = new URL(location);
    url.searchParams.set("at", place.map((mm) => ({ "%{x}": point.x, "%{y}": point.y })[mm] ?? mm).join());
    history.replaceState(null, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
  };

  document.addEventListener("pointermove", (event) => {
    const plot = event.target.closest(".st-key-figure-brain-slices .js-plotly-plot");
    plot?.removeListener?.("plotly_click", moveTo);
    plot?.on?.("plotly_click", moveTo);
  });
}
