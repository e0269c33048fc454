"""Pure functions from results to Plotly figures, for pages and notebooks alike."""
