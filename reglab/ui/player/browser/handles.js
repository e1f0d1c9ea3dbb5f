// Moving, adding and removing a chart's points. Each edit goes into the address, and Python refits.

import { change, param } from "./address.js";
import { button, element } from "./dom.js";
import { hoverOver, plotArea } from "./internals.js";

const GRAB_PX = 12;
const DOUBLE_CLICK_MS = 500;
const FIRST_ADDED_ID = 1000; // Above every sampled point's.
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 2], ArrowDown: [0, -2] };
const HINT = "Click to add, drag to move, click a point to remove. Keys: ← → choose, Shift+arrows move, A adds, Delete removes.";

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Handles {
  constructor(plot) {
    this.plot = plot;
    this.toggle = button("", () => this.setEditing(!this.editing));
    this.restore = button("Restore", () => change({ [this.spec.params[0]]: "" }), { title: "Undo every edit" });
    this.buttons = element("span", {}, this.restore, this.toggle);
    this.hint = element("p", { className: "hint" });
    // Capturing keeps Plotly from taking the same press for a zoom.
    for (const type of ["mousedown", "touchstart"]) {
      const claim = (event) => this.held && (event.stopPropagation(), event.preventDefault());
      plot.addEventListener(type, claim, { capture: true, passive: false });
    }
    plot.addEventListener("pointerdown", (event) => this.press(event), true);
    plot.onpointermove = (event) => this.drag(event);
    plot.onpointerup = (event) => this.drop(event);
    plot.onpointercancel = () => this.cancel();
    plot.onkeydown = (event) => this.key(event);
  }

  load(spec) {
    this.spec = spec;
    this.isSample = spec?.params.length === 1; // Otherwise it is one point, which can only be moved.
    this.buttons.hidden = !spec;
    this.toggle.textContent = this.isSample ? "Edit points" : "Move the point";
    this.toggle.className = this.isSample ? "" : "for-touch";
    this.hint.textContent = this.isSample ? HINT : "Drag the open circle, or tap where it should go.";
    this.restore.hidden = !this.isSample || !param(spec.params[0]);
    this.setEditing(Boolean(this.editing && spec));
  }

  setEditing(editing) {
    const began = editing && !this.editing;
    this.toggle.ariaPressed = this.editing = editing;
    this.hint.hidden = !editing;
    this.plot.tabIndex = editing ? 0 : -1;
    if (began) this.plot.focus({ preventScroll: true });
  }

  get points() {
    return this.plot.data.at(-1);
  }

  pixels(event) {
    const box = this.plot.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  nearest(event) {
    const [[left, top], area, { x, y }] = [this.pixels(event), plotArea(this.plot), this.points];
    const distances = Array.from(x, (_, i) => distance(area.toPixels(x[i], y[i]), [left, top]));
    const least = Math.min(...distances);
    return least <= GRAB_PX ? distances.indexOf(least) : -1;
  }

  place(event) {
    return this.bounded(plotArea(this.plot).toData(...this.pixels(event)));
  }

  bounded(place) {
    const { reach } = this.spec;
    const digits = this.isSample ? 3 : 2;
    return place.map((value, i) => Number(Math.max(-reach[i], Math.min(value, reach[i])).toFixed(digits)));
  }

  press(event) {
    // Outside edit mode, a finger scrolls the page wherever it starts.
    if (!this.spec || event.button || (event.pointerType === "touch" && !this.editing)) return;
    const index = this.nearest(event);
    if (index < 0 && !this.editing) return;
    this.held = { index, place: [this.points.x[index], this.points.y[index]], from: this.pixels(event), moved: false };
    this.plot.setPointerCapture(event.pointerId);
  }

  drag(event) {
    if (!this.spec) return;
    if (!this.held) {
      this.plot.dataset.over = this.nearest(event) >= 0 ? "point" : "";
      return;
    }
    const { index, from } = this.held;
    this.held.moved ||= distance(this.pixels(event), from) > 3;
    if (index >= 0 && this.held.moved) this.preview(index, this.place(event));
  }

  preview(index, place) {
    const [x, y] = [this.points.x, this.points.y].map((values, i) => [Array.from(values).with(index, place[i])]);
    Plotly.restyle(this.plot, { x, y }, [this.plot.data.length - 1]);
  }

  // The browser has taken the pointer, so the point goes back to where the fit has it.
  cancel() {
    if (this.held?.moved && this.held.index >= 0) this.preview(this.held.index, this.held.place);
    this.held = null;
  }

  drop(event) {
    if (!this.held) return;
    const { index, moved } = this.held;
    this.held = null;
    if (index >= 0 && moved) this.write(this.points.ids?.[index], this.place(event));
    else if (!this.editing || this.isSecondClick(event)) return;
    else if (index < 0) this.write(this.newId(), this.place(event));
    else if (this.isSample) this.write(this.points.ids[index], []);
  }

  // A double-click is one edit. A pointer event does not count its clicks.
  isSecondClick(event) {
    const last = this.click;
    this.click = { time: event.timeStamp, at: this.pixels(event) };
    return last && event.timeStamp - last.time < DOUBLE_CLICK_MS && distance(last.at, this.click.at) <= GRAB_PX;
  }

  key(event) {
    if (!this.editing || !this.isSample) return;
    const { x, y, ids } = this.points;
    const order = ids.map((_, i) => i).sort((a, b) => x[a] - x[b]);
    const index = ids.includes(this.chosen) ? ids.indexOf(this.chosen) : order[0];
    const nudge = NUDGES[event.key];
    if (nudge && event.shiftKey) {
      const place = this.bounded([x[index] + nudge[0] / 40, y[index] + nudge[1] / 40]);
      this.preview(index, place);
      this.write(ids[index], place);
    } else if (nudge) {
      const next = order.at((order.indexOf(index) + nudge[0]) % order.length);
      this.chosen = ids[next];
      hoverOver(this.plot, this.plot.data.length - 1, next);
    } else if (event.key === "Delete" || event.key === "Backspace") this.write(ids[index], []);
    else if (event.key.toLowerCase() === "a") this.write(this.newId(), [0, 0]);
    else return;
    event.preventDefault();
  }

  get edits() {
    return (param(this.spec.params[0]) ?? "").split("~").filter(Boolean);
  }

  newId() {
    return String(Math.max(FIRST_ADDED_ID - 1, ...this.edits.map((edit) => parseInt(edit) || 0)) + 1);
  }

  // An edit is "id_x_y", or the id alone for a point that is removed.
  write(id, place) {
    const [first, second] = this.spec.params;
    if (second) return change({ [first]: place[0], [second]: place[1] });
    this.chosen = id;
    const others = this.edits.filter((edit) => edit.split("_")[0] !== id);
    const leavesNoTrace = !place.length && id >= FIRST_ADDED_ID;
    change({ [first]: (leavesNoTrace ? others : [...others, [id, ...place].join("_")]).join("~") });
  }
}
