// Shows a step, which Python has written as HTML.

import "./clicker.js";
import { element } from "./dom.js";
import { defineWithin, loadGlossary } from "./terms.js";

export async function mount({ parentElement, data }) {
  await loadGlossary();
  if (parentElement.html === data) return;
  parentElement.html = data;
  document.body.classList.toggle("has-step", Boolean(data));
  const hadFocus = parentElement.contains(document.activeElement);
  const step = element("section", { className: "step", ariaLabel: "The guide", innerHTML: data });
  defineWithin(step);
  parentElement.replaceChildren(...(data ? [step] : []));
  // The link that was followed is gone, so the keyboard goes on from the new words.
  const next = step.querySelector(".reason") ?? step.querySelector("h2");
  if (!hadFocus || !next) return;
  next.tabIndex = -1;
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest" });
}
