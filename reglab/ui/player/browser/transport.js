// The slider, with play, pause, step and a box for an exact value.

import { change, param, record } from "./address.js";
import { button, element, setText } from "./dom.js";
import { typeset } from "./terms.js";

const SETTLE_MS = 150; // A held arrow key is one release, not thirty a second.

export class Transport {
  index = 0;

  constructor(draw, ...extras) {
    this.draw = draw;
    this.range = element("input", { type: "range", min: 0, step: 1 });
    this.range.oninput = () => this.moveTo(Number(this.range.value));
    this.range.onchange = () => this.release();
    this.box = element("input", { type: "number", required: true, onchange: () => this.type() });
    this.box.oninput = () => setText(this.refusal, "");
    this.refusal = element("span", { className: "refusal", role: "status" });
    this.name = element("span");
    this.toggle = button("", () => (this.playing ? this.pause() : this.play()), { className: "play" });
    this.jumps = element("span", { className: "jumps" });
    const step = (by, className, ariaLabel) =>
      button("", () => this.jump(this.index + by), { className, ariaLabel, title: ariaLabel });
    this.node = element(
      "div",
      { className: "transport" },
      this.toggle,
      step(-1, "back", "Step back"),
      step(1, "forward", "Step forward"),
      this.range,
      element("label", {}, this.name, this.box),
      this.jumps,
      element("span", { className: "extras" }, ...extras),
      this.refusal,
    );
    this.halt();
  }

  load(slider) {
    const held = this.moving && slider?.dial.param === this.slider?.dial.param ? this.value : undefined;
    this.slider = slider;
    this.node.hidden = !slider;
    this.index = 0;
    if (!slider) return this.halt();
    const { label, low, high, whole } = slider.dial;
    this.range.max = slider.values.length - 1;
    this.range.ariaLabel = this.name.textContent = label;
    Object.assign(this.box, { min: low, max: high, step: whole ? 1 : "any", ariaLabel: `${label}, exactly` });
    const jumps = Object.entries(slider.jumps).map(([text, value]) =>
      element(
        "button",
        { type: "button", title: `Go to ${label} = ${value}`, onclick: () => this.jump(slider.values.indexOf(value)) },
        ...typeset(text),
      ),
    );
    this.jumps.replaceChildren(...jumps);
    const candidates = [held, this.linked, slider.dial.default].map((value) => slider.values.indexOf(value));
    this.show(candidates.find((index) => index >= 0) ?? 0);
  }

  get value() {
    return this.slider.values[this.index];
  }

  get linked() {
    return Number(param(this.slider.dial.param) || NaN);
  }

  // A value that is not on the slider yet comes with the next scene.
  followAddress() {
    if (!this.slider) return;
    this.halt();
    const index = this.slider.values.indexOf(isNaN(this.linked) ? this.slider.dial.default : this.linked);
    if (index < 0) return;
    this.show(index);
    this.draw();
  }

  show(index) {
    this.index = Math.max(0, Math.min(index, this.slider.values.length - 1));
    this.range.value = this.index;
    setText(this.refusal, "");
    this.range.ariaValueText = this.box.value = String(this.value);
  }

  moveTo(index) {
    this.halt();
    this.moving = true;
    this.show(index);
    this.draw();
  }

  jump(index) {
    this.moveTo(index);
    this.release();
  }

  release() {
    const settled = performance.now() - (this.releasedAt ?? 0) > SETTLE_MS;
    this.releasedAt = performance.now();
    if (settled) this.commit();
    else this.settling = setTimeout(() => this.commit(), SETTLE_MS);
  }

  commit() {
    this.halt();
    record({ [this.slider.dial.param]: this.value });
  }

  type() {
    if (!this.box.validity.valid) return this.refuse();
    const index = this.slider.values.indexOf(this.box.valueAsNumber);
    if (index >= 0) this.jump(index);
    else change({ [this.slider.dial.param]: this.box.valueAsNumber });
  }

  // The box goes back to the value that the charts show.
  refuse() {
    const { label, low, high, whole } = this.slider.dial;
    const ends = [low, high].map((end) => end.toLocaleString("en", { notation: end < 1e9 ? "standard" : "scientific" }));
    this.show(this.index);
    this.refusal.textContent = `${label} must be a ${whole ? "whole " : ""}number from ${ends.join(" to ")}.`;
  }

  // A step's `stops` or `play` lists the values that the next clicks take the slider to.
  click = (direction) => {
    const listed = param("play") ?? param("stops");
    if (!this.slider || !listed) return false;
    if (this.playing) {
      this.jump(this.goal);
      return true;
    }
    const stops = listed.split(",").map((stop) => this.nearest(Number(stop)));
    const step = ["lecture", "guide", "answer"].map(param).join() + listed;
    // After a reload, the slider's position tells how far the clicks have come.
    if (step !== this.clicks?.step) this.clicks = { step, start: this.index, made: stops.indexOf(this.index) + 1 };
    const made = this.clicks.made + direction;
    if (made < 0 || made > stops.length) {
      this.clicks = null;
      return false;
    }
    this.clicks.made = made;
    const goal = made ? stops[made - 1] : this.clicks.start;
    if (direction > 0 && param("play")) this.playTo(goal);
    else this.jump(goal);
    return true;
  };

  nearest(value) {
    const distances = this.slider.values.map((each) => Math.abs(each - value));
    return Math.max(distances.indexOf(Math.min(...distances)), 0);
  }

  play() {
    const last = this.slider.values.length - 1;
    if (this.index === last) this.show(0);
    this.playTo(last);
  }

  playTo(goal) {
    this.moveTo(this.index);
    this.goal = goal;
    const [first, began] = [this.index, performance.now()];
    const tick = () => {
      const { values, seconds } = this.slider;
      const steps = Math.floor(((performance.now() - began) / 1000 / seconds) * values.length);
      const index = first + Math.sign(goal - first) * Math.min(steps, Math.abs(goal - first));
      if (index !== this.index) {
        this.show(index);
        this.draw();
      }
      if (index === goal || index !== this.index) this.pause();
      else this.playing = requestAnimationFrame(tick);
    };
    this.playing = requestAnimationFrame(tick);
    this.toggle.ariaLabel = this.toggle.title = "Pause";
  }

  pause() {
    this.commit();
  }

  settle = () => this.moving && this.commit();

  halt() {
    cancelAnimationFrame(this.playing);
    clearTimeout(this.settling);
    this.playing = this.moving = false;
    this.toggle.ariaLabel = this.toggle.title = "Play";
  }
}
