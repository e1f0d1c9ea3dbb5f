// Keeps the viewer's own lecture in this browser, so that neither a reload nor a restart loses it.

const KEY = "reglab lecture";
const stored = new Set(); // The server's revisions that are in the storage, or were.
let offer = () => {};

// Another tab has changed it.
addEventListener("storage", ({ key }) => key === KEY && offer());

export function mount({ data: { markdown, revision }, setTriggerValue }) {
  if (revision && !stored.has(revision)) {
    localStorage.setItem(KEY, markdown);
    stored.add(revision);
  }
  let offered = markdown;
  offer = () => {
    const kept = localStorage.getItem(KEY) ?? "";
    if (kept !== offered) setTriggerValue("stored", (offered = kept));
  };
  offer();
}
