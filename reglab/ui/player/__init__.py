"""The one chart component. Python computes every position of the slider, and the browser plays them."""
