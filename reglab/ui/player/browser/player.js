// Puts the slider, the readouts, the charts and the sentence together. It draws; Python computes.

import { holders } from "./address.js";
import { Chart } from "./chart.js";
import { element, setText } from "./dom.js";
import { pageContent, scroller } from "./internals.js";
import { Look } from "./look.js";
import { at, digestOf, unpack } from "./payload.js";
import { Transport } from "./transport.js";

const players = new WeakMap();
let loaded;

const added = (tag, properties) =>
  new Promise((onload, onerror) => document.head.append(element(tag, { ...properties, onload, onerror })));

const load = (plotlyUrl) =>
  Promise.all([
    added("link", { rel: "stylesheet", href: new URL("player.css", import.meta.url) }),
    added("script", { src: plotlyUrl, charset: "utf-8" }),
  ]);

class Player {
  charts = [];

  constructor(parent) {
    this.transport = new Transport(() => this.show());
    this.table = element("table");
    this.readouts = element("div", { className: "readouts", tabIndex: 0, role: "group", ariaLabel: "Readouts" }, this.table);
    this.rows = element("div", { className: "rows" });
    this.sentence = element("p", { className: "sentence" });
    this.root = element("div", { className: "player" }, this.transport.node, this.readouts, this.rows, this.sentence);
    parent.replaceChildren(this.root);

    this.listeners = new AbortController();
    const { signal } = this.listeners;
    addEventListener("popstate", () => this.followAddress(), { signal });
    holders.add(this.transport.settle);
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => this.refresh()));
    for (const node of [this.rows, pageContent()]) this.resizes.observe(node);
  }

  receive(bytes) {
    if (digestOf(bytes) !== this.digest) {
      this.digest = digestOf(bytes);
      this.scene = unpack(bytes);
      this.transport.load(this.scene.slider);
      this.look = null;
    }
    this.refresh();
  }

  followAddress() {
    this.transport.followAddress();
    this.refresh();
  }

  // Draws whatever the scene, the theme, the window or the address has put out of date.
  refresh() {
    if (!this.root.isConnected) return;
    const look = new Look(this.root, this.scene.colours);
    const fresh = look.key !== this.look?.key;
    if (fresh) this.build(look);
    const scrolled = scroller().scrollTop;
    this.root.style.setProperty("--top", `${Math.round(this.root.getBoundingClientRect().top + scrolled)}px`);
    const sizes = this.charts.map((chart) => chart.size);
    this.charts.forEach((chart, place) => {
      if (fresh) chart.renew(this.transport.index, sizes[place]);
      else if (chart.isOutOfDate(sizes[place])) chart.render(this.transport.index, sizes[place]);
    });
    this.root.dataset.scene = this.digest;
  }

  build(look) {
    const { rows, readouts, sentence } = this.scene;
    this.look = look;
    this.arrange(rows);
    rows.flat().forEach((spec, place) => this.charts[place].load(spec, look, this.transport.index, this.scene.private));
    this.texts = [[this.sentence, sentence]];
    const live = (tag, text, properties) => {
      const node = element(tag, properties);
      this.texts.push([node, text]);
      return node;
    };
    const columns = [...new Set(readouts.flatMap((row) => Object.keys(row.cells)))];
    const body = readouts.map(({ label, colour, cells }) => {
      const heading = live("th", label, { scope: "row", style: `--mark: ${look.colour(colour)}` });
      return element("tr", {}, heading, ...columns.map((name) => live("td", cells[name] ?? "", { title: name })));
    });
    const headings = columns.map((name) => element("th", { scope: "col", textContent: name }));
    this.table.replaceChildren(element("tr", {}, element("td"), ...headings), ...body);
    this.root.style.setProperty("--readouts", readouts.length);
    this.readouts.hidden = !readouts.length;
    this.write();
  }

  // Charts outlive a scene of the same shape, so nothing flickers.
  arrange(rows) {
    const { columns } = this.scene;
    const shape = JSON.stringify([columns, rows.map((row) => row.map((spec) => spec.width))]);
    if (shape === this.shape) return;
    this.shape = shape;
    for (const chart of this.charts) chart.remove();
    this.charts = rows.flat().map((_, place) => new Chart(place));
    const nodes = this.charts.map((chart) => chart.node);
    this.rows.replaceChildren(
      ...rows.map((row) => {
        const widths = columns ? Array(columns).fill(1) : row.map((spec) => spec.width);
        const style = `--columns: ${widths.map((width) => `minmax(0, ${width}fr)`).join(" ")}`;
        return element("div", { className: "row", style }, ...nodes.splice(0, row.length));
      }),
    );
    this.root.style.setProperty("--rows", rows.length);
  }

  write() {
    for (const [node, text] of this.texts) setText(node, at(text, this.transport.index));
  }

  show() {
    for (const chart of this.charts) chart.show(this.transport.index);
    this.write();
  }

  remove() {
    this.transport.halt();
    this.listeners.abort();
    holders.delete(this.transport.settle);
    this.resizes.disconnect();
    for (const chart of this.charts) chart.remove();
  }
}

// Streamlit calls this again whenever the data or the theme changes.
export async function mount({ parentElement, data }, plotlyUrl) {
  try {
    await (loaded ??= load(plotlyUrl));
  } catch (error) {
    loaded = undefined; // The next scene tries again.
    throw error;
  }
  if (!players.has(parentElement)) players.set(parentElement, new Player(parentElement));
  const player = players.get(parentElement);
  player.receive(data);
  return () => !parentElement.isConnected && player.remove();
}
