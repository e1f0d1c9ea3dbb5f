// Stands in for the address bar. The lab's address follows the file's "#", or in a notebook is only remembered.

import { BASE, contents, fileFor, screenAt, spelledOut } from "./contents.js";
import { needsPython } from "./live.js";

// A notebook's frame has no address of its own to write to.
const hasBar = window.location.protocol !== "about:";

export let location;

function go(given, isStep) {
  const { hash } = new URL(given);
  const wanted = spelledOut(new URL(hash ? hash.slice(1) : given, location));
  const fragment = (url) => `#${url.pathname}${url.search}`;
  const file = fileFor(wanted);
  if (file) return window.location[isStep ? "assign" : "replace"](file + fragment(wanted));
  const isHeld = Boolean(screenAt(wanted));
  if (isHeld) location = wanted;
  else needsPython(wanted);
  if (hasBar) window.history[isStep && isHeld ? "pushState" : "replaceState"]({}, "", fragment(location));
  dispatchEvent(new Event("addressed"));
}

export const history = {
  pushState: (state, title, url) => go(url, true),
  replaceState: (state, title, url) => go(url, false),
};

// At the start, after Back, and after an address has been typed.
export function readBar() {
  const first = new URL(contents.screens[0].address, BASE);
  location ??= first;
  go(hasBar && window.location.hash ? window.location.href : first, false);
}
