// One Plotly chart, with its title, legend, zoom and downloads.

import { param, record } from "./address.js";
import { button, element } from "./dom.js";
import { Handles } from "./handles.js";
import { plotArea } from "./internals.js";
import { legendItems } from "./legend.js";
import { at, moves, PerFrame } from "./payload.js";
import { setWords } from "./terms.js";

const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false, showAxisDragHandles: false };
// Redraws only the traces that moved. Plotly can do that for scatter traces alone.
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const NUMBERS = new Set(["x", "y", "ids", "customdata", "hovertemplate"]);

const isScatter = (trace) => trace.type === "scatter";
const frameOf = (entries, index) => Object.fromEntries(entries.map(([key, value]) => [key, at(value, index)]));

// A curve as far as the cursor. The NaN between a trace's pieces stays.
function upTo(trace, cursor) {
  const kept = Array.from(trace.x, (x, i) => (x > cursor + 1e-6 ? -1 : i)).filter((i) => i >= 0);
  const lists = ["x", "y", "customdata", "text"].filter((key) => typeof trace[key] === "object");
  return { ...trace, ...Object.fromEntries(lists.map((key) => [key, kept.map((i) => trace[key][i])])) };
}

export class Chart {
  constructor(place, enlarge) {
    this.zoomParam = `zoom${place + 1}`;
    this.title = element("strong");
    this.legend = element("span", { className: "legend" });
    this.plot = element("div", { className: "plot", role: "img", ondblclick: () => this.zoomOut() });
    this.handles = new Handles(this.plot);
    this.unzoom = button("Reset zoom", () => this.zoomOut());
    const saves = ["png", "svg"].map((format) =>
      button(format.toUpperCase(), () => this.save(format), { title: `Save as ${format.toUpperCase()}` }),
    );
    this.enlarge = button("", () => enlarge(this.spec.name), { className: "enlarge" });
    const tools = element("span", { className: "tools" }, element("span", { className: "saves" }, ...saves));
    tools.append(this.unzoom, this.handles.buttons, this.enlarge);
    const heading = element("div", { className: "heading" }, this.title, tools);
    this.cursor = element("div", { className: "cursor" });
    this.frame = element("div", { className: "frame" }, this.plot, this.cursor, this.handles.hint);
    this.node = element("figure", {}, element("figcaption", {}, heading, this.legend), this.frame);
  }

  // Kept apart from drawing, so that the browser lays out all the charts once.
  load(spec, look, focus, index, privateName) {
    if (privateName !== this.privateName) this.privateZoom = "";
    Object.assign(this, { spec, look, privateName });
    this.traces = spec.traces.filter((trace) => focus.shows(trace)).map((trace) => look.apply(trace));
    if (focus.hidesAhead && spec.cursor) this.traces = this.traces.map((trace) => this.growing(trace));
    const isAlone = focus.isOn && focus.rows.flat().length === 1;
    this.enlarge.hidden = isAlone;
    this.enlarge.ariaLabel = this.enlarge.title = "Enlarge this chart";
    this.moving = this.traces
      .map((trace, place) => ({ place, entries: Object.entries(trace).filter(([, value]) => moves(value)) }))
      .filter(({ entries }) => entries.length);
    // All that a quick redraw cannot change.
    const styles = this.traces.map((trace) => Object.entries(trace).map(([key, value]) => (NUMBERS.has(key) ? key : value)));
    this.style = this.traces.every(isScatter) && JSON.stringify([look.key, spec.layout, styles]);
    this.legend.replaceChildren(...legendItems(this.traces));
    this.handles.load(spec.handles);
    this.label(index);
  }

  // A trace that is drawn as the slider comes to it.
  growing(trace) {
    if (!isScatter(trace) || trace.legendgroup?.includes("reference") || moves(trace.x) || moves(trace.y)) return trace;
    const frames = Array.from(this.spec.cursor, (cursor) => upTo(trace, cursor));
    const lists = Object.keys(trace).filter((key) => frames[0][key] !== trace[key]);
    return { ...trace, ...Object.fromEntries(lists.map((key) => [key, new PerFrame({ frames: frames.map((each) => each[key]) })])) };
  }

  label(index) {
    setWords(this.title, (this.plot.ariaLabel = at(this.spec.title, index)));
  }

  get size() {
    return { width: this.frame.clientWidth, height: this.frame.clientHeight };
  }

  get zoom() {
    return (this.privateName ? this.privateZoom : param(this.zoomParam)) ?? "";
  }

  set zoom(ranges) {
    if (this.privateName) this.privateZoom = ranges;
    else record({ [this.zoomParam]: ranges });
  }

  // After a new scene. It is several times quicker where only the numbers are new.
  renew(index, size) {
    if (!this.style || this.style !== this.drawn?.style || this.isOutOfDate(size)) return this.render(index, size);
    this.index = index;
    this.redraw(this.traces.map((trace, place) => ({ place, entries: Object.entries(trace) })));
    this.placeCursor();
  }

  render(index, size) {
    this.drawn = { ...size, zoom: this.zoom, style: this.style };
    const layout = { ...this.look.layout(this.spec.layout), ...size };
    const zoom = this.zoom.split("_").map(Number);
    this.unzoom.hidden = zoom.length !== 4 || !zoom.every(isFinite);
    if (!this.unzoom.hidden) [layout.xaxis.range, layout.yaxis.range] = [zoom.slice(0, 2), zoom.slice(2)];
    const first = !this.plot.data;
    this.index = index;
    Plotly.react(this.plot, this.traces.map((trace) => frameOf(Object.entries(trace), index)), layout, CONFIG);
    if (first) this.plot.on("plotly_relayout", () => this.zoomed());
    this.placeCursor();
  }

  // An element over the chart, so that a chart on which nothing else moves is never redrawn.
  placeCursor() {
    const area = plotArea(this.plot);
    const [left] = area.toPixels(this.spec.cursor?.[this.index] ?? NaN, NaN);
    this.cursor.hidden = !(left >= area.left && left <= area.left + area.width);
    this.cursor.style.cssText = `translate: ${left}px ${area.top}px; height: ${area.height}px`;
  }

  isOutOfDate({ width, height }) {
    return width !== this.drawn.width || height !== this.drawn.height || this.zoom !== this.drawn.zoom;
  }

  show(index) {
    this.label(index);
    const before = this.index;
    const moved = this.moving.filter(({ entries }) => entries.some(([, v]) => at(v, index) !== at(v, before)));
    this.index = index;
    this.placeCursor();
    if (!moved.length) return;
    if (moved.every(({ place }) => isScatter(this.traces[place]))) this.redraw(moved);
    else this.render(index, { width: this.drawn.width, height: this.drawn.height });
  }

  redraw(moved) {
    const frame = { data: moved.map(({ entries }) => frameOf(entries, this.index)), traces: moved.map((m) => m.place) };
    Plotly.animate(this.plot, frame, AT_ONCE).catch(() => {}); // Rejected when a newer frame overtakes it.
  }

  zoomed() {
    const { xaxis, yaxis } = this.plot.layout;
    this.drawn.zoom = [...xaxis.range, ...yaxis.range].map((end) => Number(end.toPrecision(7))).join("_");
    this.unzoom.hidden = false;
    this.zoom = this.drawn.zoom;
    this.placeCursor();
  }

  zoomOut() {
    if (this.unzoom.hidden) return;
    this.zoom = "";
    this.render(this.index, this.size);
  }

  save(format) {
    const data = this.plot.data.map((trace) => ({ ...trace, showlegend: Boolean(trace.name) }));
    const paper = this.look.colour("@paper");
    const title = this.title.textContent;
    const x = this.spec.cursor?.[this.index];
    const cursor = { type: "line", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line: { color: this.look.colour("@ink"), width: 1 } };
    const layout = {
      ...this.plot.layout,
      shapes: this.cursor.hidden ? [] : [cursor],
      title: { text: element("p", { textContent: title }).innerHTML },
      showlegend: true,
      margin: { t: 60 },
      paper_bgcolor: paper,
      plot_bgcolor: paper,
    };
    const filename = title.toLowerCase().replace(/[^\p{L}\d]+/gu, "-");
    Plotly.downloadImage({ data, layout }, { format, filename, width: 900, height: 560, scale: format === "png" ? 2 : 1 });
  }

  remove() {
    setTimeout(() => Plotly.purge(this.plot), 500); // Once any drawing that is under way has ended.
  }
}
