// A clicker's keys. They go to the slider while its step has stops left, and then to the links that claim them.

import { follow } from "./address.js";
import "./framed.js";
import { isOverlaid } from "./internals.js";

const DIRECTIONS = { PageDown: 1, PageUp: -1 };
// Each is given the direction, and says whether it has used the click.
export const clicked = new Set();

function press(event) {
  const { key, target } = event;
  if (!key || !document.querySelector(".presenting") || event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = target.matches?.("textarea, input:not([type=range], [type=number], [type=checkbox])");
  // Escape first closes what is open, such as the QR code.
  if (key in DIRECTIONS ? target.matches?.("textarea") : isTyping || isOverlaid()) return;
  const link = document.querySelector(`a.go[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!link && !(key in DIRECTIONS)) return;
  event.preventDefault();
  if (key in DIRECTIONS && [...clicked].some((use) => use(DIRECTIONS[key]))) return;
  if (link) follow(link);
  else if (parent !== window) parent.focus(); // Past either end, the keys go back to the slides around the frame.
}

// Capturing, so that they work while the slider has the focus.
document.addEventListener("keydown", press, true);
