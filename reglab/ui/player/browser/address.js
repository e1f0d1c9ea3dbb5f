// The address is the page's whole state, and only this module writes it.

import { history, location } from "./bar.js";
import { onReconnect, rerunWithAddress, scroller } from "./internals.js";

export const param = (name) => new URLSearchParams(location.search).get(name);
export const params = (name) => new URLSearchParams(location.search).getAll(name);
// Each is called when the server has had the address changed.
export const followers = new Set();
// Each is called before the server is told the address, to record what it still holds.
export const holders = new Set();

let unsent = false;
let hasGuide = false;
let published, requestRun, released;
const applied = new Set();

// The style sheets know the modes by these classes.
export function markModes() {
  const modes = { present: "is-presenting", controls: "has-controls", bare: "is-bare" };
  for (const [name, mode] of Object.entries(modes)) document.body.classList.toggle(mode, param(name) === "1");
}
addEventListener("popstate", markModes);

// Each name takes a value or a list of values. "" or an empty list removes it.
function patched(changes) {
  const url = new URL(location.href);
  for (const [name, given] of Object.entries(changes)) {
    const values = given === "" ? [] : [given].flat().map(String);
    if (JSON.stringify(values) === JSON.stringify(url.searchParams.getAll(name))) continue;
    url.searchParams.delete(name);
    for (const value of values) url.searchParams.append(name, value);
  }
  // A bare address would open the guide.
  if (hasGuide && [...url.searchParams.keys()].every((name) => name.startsWith("embed"))) url.searchParams.set("guide", 0);
  return url.href.replaceAll("%7E", "~");
}

function send() {
  markModes();
  unsent = false;
  rerunWithAddress();
}

function flush() {
  for (const holder of holders) holder();
  if (unsent) send();
}

// A step that Back undoes.
export function change(changes) {
  history.pushState({}, "", patched(changes));
  send();
}

// For what is on screen already. A hosting frame learns of the address only when the server does.
function write(changes) {
  const address = patched(changes);
  if (address === location.href) return;
  history.replaceState({}, "", address);
  unsent = true;
  if (parent !== window) send();
}

// For what the browser has drawn by itself. The server hears only if it shows something that depends on it.
export function record(changes) {
  write(changes);
  if (unsent && document.querySelector(".follows-slider")) send();
}

// The server calls this at the start of each run, with what its widgets show.
export function mount({ data, setStateValue }) {
  requestRun = (ticket) => setStateValue("ticket", ticket);
  markModes();
  const isOwnPage = location.pathname.split("/").at(-1) === data.path;
  if (!isOwnPage || JSON.stringify(data) === published) return;
  published = JSON.stringify(data);
  hasGuide = data.hasGuide;
  document.body.classList.toggle("is-home", !data.path);
  const fresh = Object.keys(data.changes).filter((id) => !applied.has(id));
  for (const id of fresh) applied.add(id);
  write(Object.assign({}, ...fresh.map((id) => data.changes[id]), data.settings));
  if (fresh.length) for (const follower of followers) follower();
}

export function follow(link) {
  if (link.dataset.set) return change(Object.fromEntries(new URLSearchParams(link.dataset.set)));
  const url = new URL(link.href);
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (name.startsWith("embed")) url.searchParams.append(name, value);
  }
  history.pushState({}, "", url);
  send();
  scroller().scrollTo({ top: 0, behavior: "smooth" });
}

// The address may have moved on in the meantime, and the server may be another one.
onReconnect(send);

// To copy the link, or to carry a setting into another view, the server has to know what is on screen.
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (!target.closest?.(".st-key-share, .st-key-adding, .st-key-question")) return;
    flush();
  });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.go");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link);
});

// A download's click waits for one more run, so that a value typed just before it is in the file.
document.addEventListener(
  "click",
  (event) => {
    const place = event.target.closest("button")?.closest("[class*=st-key-download-]");
    if (!place || !requestRun || event.target === released) return;
    event.stopPropagation();
    const key = [...place.classList].find((name) => name.startsWith("st-key-"));
    const ticket = String(Math.random());
    const watcher = new MutationObserver(() => {
      if (document.querySelector(".ready")?.dataset.ticket !== ticket) return;
      watcher.disconnect();
      released = document.querySelector(`.${key} button`);
      released?.click();
      released = null;
    });
    watcher.observe(document.body, { subtree: true, childList: true });
    flush();
    requestRun(ticket);
  },
  true,
);

