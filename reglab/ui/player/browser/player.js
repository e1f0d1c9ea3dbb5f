// Puts the slider, the readouts, the charts and the sentence together. It draws; Python computes.

import { change, followers, holders, params } from "./address.js";
import { Chart } from "./chart.js";
import { clicked } from "./clicker.js";
import { button, element } from "./dom.js";
import { Focus } from "./focus.js";
import { pageContent, scroller } from "./internals.js";
import { Look } from "./look.js";
import { at, digestOf, unpack } from "./payload.js";
import { defined, defineWithin, loadGlossary, setWords } from "./terms.js";
import { Transport } from "./transport.js";

const players = new WeakMap();
let loaded;

const added = (tag, properties) =>
  new Promise((onload, onerror) => document.head.append(element(tag, { ...properties, onload, onerror })));

const load = (plotlyUrl) =>
  Promise.all([
    added("link", { rel: "stylesheet", href: import.meta.resolve("./player.css") }),
    added("script", { src: plotlyUrl, charset: "utf-8" }),
    loadGlossary(),
  ]);

class Player {
  charts = [];

  constructor(parent) {
    this.widen = button("", () => this.leaveFocus(), { className: "widen" });
    this.transport = new Transport(() => this.show(), this.widen);
    this.table = element("table");
    this.readouts = element("div", { className: "readouts", tabIndex: 0, role: "group", ariaLabel: "Readouts" }, this.table);
    this.rows = element("div", { className: "rows" });
    this.sentence = element("p", { className: "sentence" });
    this.root = element("div", { className: "player" }, this.transport.node, this.readouts, this.rows, this.sentence);
    parent.replaceChildren(this.root);

    this.listeners = new AbortController();
    const { signal } = this.listeners;
    addEventListener("popstate", this.followAddress, { signal });
    clicked.add(this.transport.click);
    followers.add(this.followAddress);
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
    this.focus = new Focus(this.scene);
    this.refresh();
    for (const words of document.querySelectorAll(".defines:not(:has(dfn))")) defineWithin(words);
  }

  // An address that names charts which this scene lacks waits for its own.
  followAddress = () => {
    this.transport.followAddress();
    const focus = new Focus(this.scene);
    if (focus.fitsScene) this.focus = focus;
    this.refresh();
  };

  enlarge(name) {
    this.enlarged = { name, from: { chart: params("chart"), numbers: params("numbers") } };
    change({ chart: name });
    this.widen.focus({ preventScroll: true });
  }

  get isEnlarged() {
    return params("chart").join() === this.enlarged?.name && this.enlarged.from.chart.length > 0;
  }

  leaveFocus() {
    change(this.isEnlarged ? this.enlarged.from : { chart: "", numbers: "", hide: "" });
    this.enlarged = null;
  }

  // Draws whatever the scene, the theme, the window or the address has put out of date.
  refresh() {
    if (!this.root.isConnected) return;
    const look = new Look(this.root, this.scene.colours);
    const fresh = look.key !== this.look?.key || this.focus.key !== this.builtFor;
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
    const { focus, scene, transport } = this;
    Object.assign(this, { look, builtFor: focus.key });
    this.arrange();
    focus.rows.flat().forEach(({ spec }, i) => this.charts[i].load(spec, look, focus, transport.index, scene.private));
    this.texts = [[this.sentence, scene.sentence, focus.hidesHints ? "" : scene.hindsight]];
    this.tabulate(focus.table(scene.readouts));
    this.sentence.style.visibility = focus.hidden.has("sentence") ? "hidden" : "";
    transport.jumps.hidden = focus.hidesHints;
    this.root.classList.toggle("focused", focus.isOn);
    document.body.classList.toggle("is-dark", look.isDark);
    this.widen.hidden = !focus.isOn && !focus.hidden.size;
    this.widen.textContent = this.isEnlarged ? "Back to the charts" : "Show everything";
    this.write();
  }

  tabulate({ columns, rows }) {
    const live = (tag, text, properties) => {
      const node = element(tag, properties);
      this.texts.push([node, text]);
      return node;
    };
    const body = rows.map(({ label, colour, cells }) => {
      const heading = live("th", label, { scope: "row", style: `--mark: ${this.look.colour(colour)}` });
      return element("tr", {}, heading, ...columns.map((name) => live("td", cells[name] ?? "", { title: name })));
    });
    const headings = columns.map((name) => element("th", { scope: "col" }, ...defined(name)));
    this.table.replaceChildren(element("tr", {}, element("td"), ...headings), ...body);
    this.root.style.setProperty("--readouts", rows.length);
    this.root.style.setProperty("--numbers", columns.length);
    this.root.classList.toggle("wide-table", columns.length > 2);
    this.readouts.hidden = !rows.length;
  }

  // Charts outlive a scene of the same shape, so nothing flickers.
  arrange() {
    const { rows, isOn } = this.focus;
    const columns = isOn ? 0 : this.scene.columns;
    const shape = JSON.stringify([isOn, columns, rows.map((row) => row.map(({ spec, place }) => [spec.width, place]))]);
    if (shape === this.shape) return;
    this.shape = shape;
    for (const chart of this.charts) chart.remove();
    this.charts = rows.flat().map(({ place }) => new Chart(place, (name) => this.enlarge(name)));
    const nodes = this.charts.map((chart) => chart.node);
    this.rows.replaceChildren(
      ...rows.map((row) => {
        const widths = columns ? Array(columns).fill(1) : row.map(({ spec }) => (isOn ? 1 : spec.width));
        const style = `--columns: ${widths.map((width) => `minmax(0, ${width}fr)`).join(" ")}`;
        return element("div", { className: "row", style }, ...nodes.splice(0, row.length));
      }),
    );
    this.root.style.setProperty("--rows", rows.length);
  }

  write() {
    for (const [node, ...parts] of this.texts) {
      const words = parts.map((text) => at(text, this.transport.index)).join(" ");
      setWords(node, words.replace(/ +/g, " ").trim());
    }
  }

  show() {
    for (const chart of this.charts) chart.show(this.transport.index);
    this.write();
  }

  remove() {
    this.transport.halt();
    this.listeners.abort();
    holders.delete(this.transport.settle);
    clicked.delete(this.transport.click);
    followers.delete(this.followAddress);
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
