// The address is the page's whole state. Links, presets and the player all act by changing it.

export const param = (name) => new URLSearchParams(location.search).get(name);

let unsent = false;

function patched(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === "") url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  return url.href.replaceAll("%7E", "~");
}

// Streamlit takes this for the Back button: it reads every setting from the address, and reruns.
function send() {
  unsent = false;
  dispatchEvent(new PopStateEvent("popstate"));
}

export function change(changes) {
  history.pushState({}, "", patched(changes));
  send();
}

// For what the browser has already drawn. The server hears only if it shows something that depends
// on it, or if it has to pass the address on to a hosting frame.
export function record(changes) {
  history.replaceState({}, "", patched(changes));
  unsent = true;
  if (document.querySelector(".follows-slider") || parent !== window) send();
}

export function flush() {
  if (unsent) send();
}

function follow(link) {
  if (link.dataset.set) return change(Object.fromEntries(new URLSearchParams(link.dataset.set)));
  const url = new URL(link.href);
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (name.startsWith("embed")) url.searchParams.append(name, value);
  }
  history.pushState({}, "", url);
  send();
  document.querySelector("[data-testid=stMain]").scrollTo({ top: 0, behavior: "smooth" });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a.go");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link);
});

// A clicker's keys follow the links that claim them, even while the slider has the focus.
document.addEventListener(
  "keydown",
  (event) => {
    const link = event.key && document.querySelector(`a.go[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
    if (!link) return;
    event.preventDefault();
    follow(link);
  },
  true,
);
