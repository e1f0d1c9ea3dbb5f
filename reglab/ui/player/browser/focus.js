// What the address asks to be shown of a scene: which charts and numbers, and what is held back.

import { param, params } from "./address.js";

const names = (text) => text.split(",").map((name) => name.trim()).filter(Boolean);

export class Focus {
  constructor(scene) {
    const charts = scene.rows.flat().map((spec, place) => ({ spec, place }));
    const asked = params("chart").map(names);
    const found = asked.map((row) => row.flatMap((name) => charts.filter(({ spec }) => spec.name === name)));
    // Otherwise the address is ahead of the scene, or names a chart of another view.
    this.fitsScene = found.flat().length === asked.flat().length;
    // A bare embed has no room for them all.
    if (param("bare") === "1" && !found.flat().length) found.push(charts.slice(0, 2));
    this.isOn = found.flat().length > 0;
    this.rows = this.isOn ? withoutRepeats(found) : scene.rows.map((row) => charts.splice(0, row.length));
    this.hidden = new Set(params("hide").flatMap(names));
    this.numbers = this.isOn && params("numbers").flatMap(names);
    this.key = JSON.stringify([this.rows.map((row) => row.map(({ place }) => place)), [...this.hidden], this.numbers]);
  }

  // Whether to keep back all that lies beyond the slider's position.
  get hidesAhead() {
    return this.hidden.has("ahead");
  }

  // The buttons that go to the best positions, and the words about them.
  get hidesHints() {
    return this.hidesAhead || this.hidden.has("hints");
  }

  shows({ legendgroup = "" }) {
    return !legendgroup.split(" ").some((tag) => this.hidden.has(tag));
  }

  // `numbers` names columns, and may narrow the rows too.
  table(readouts) {
    const columns = [...new Set(readouts.flatMap((row) => Object.keys(row.cells)))];
    const rows = readouts.filter((row) => !(row.hindsight && this.hidesAhead));
    if (!this.numbers) return { columns, rows: this.hidden.has("sentence") ? [] : rows };
    const named = rows.filter((row) => this.numbers.includes(row.label));
    const chosen = this.numbers.filter((name) => columns.includes(name));
    return { columns: chosen, rows: chosen.length ? (named.length ? named : rows) : [] };
  }
}

function withoutRepeats(rows) {
  const seen = new Set();
  return rows.map((row) => row.filter((chart) => !seen.has(chart) && seen.add(chart))).filter((row) => row.length);
}
