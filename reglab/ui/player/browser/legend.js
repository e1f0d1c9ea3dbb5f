// Legends are HTML: they wrap on narrow charts, and cost a redraw nothing.

import { element } from "./dom.js";
import { defined } from "./terms.js";

const GLYPHS = { circle: "●", "circle-open": "○", diamond: "◆", "diamond-open": "◇", square: "■", "x-thin": "×", star: "★", "triangle-up": "▲", "triangle-down": "▼", "square-open": "□" };
const BORDERS = { solid: "solid", dash: "dashed", dot: "dotted" };

function swatch({ fillcolor, marker, line }) {
  const node = element("i", { ariaHidden: "true" });
  if (fillcolor) node.style.cssText = `height: 0.7em; background: ${fillcolor}`;
  else if (line) node.style.borderTop = `0.18em ${BORDERS[line.dash] ?? "dashed"} ${line.color}`;
  else {
    node.dataset.glyph = GLYPHS[marker.symbol] ?? "●";
    node.style.cssText = `width: auto; color: ${marker.color}`;
  }
  return node;
}

// Names are written for Plotly, which takes entities.
const decoded = (name) => (/&/.test(name) ? new DOMParser().parseFromString(name, "text/html").body.textContent : name);

export const legendItems = (traces) =>
  traces
    .filter((trace) => trace.name)
    .map((trace) => element("span", {}, swatch(trace), element("span", {}, ...defined(decoded(trace.name)))));
