// Gives the glossary's terms their definitions, on hover, focus or tap, and sets subscripts.

import { element } from "./dom.js";

const SUBSCRIPT = /(?<=λ)_(\w+)/;
const definitions = new Map(); // By each spelling of a term.
const tip = element("div", { id: "definition", role: "tooltip", hidden: true });
let pattern, loading;

async function load() {
  const response = await fetch(import.meta.resolve("./glossary.json"));
  for (const [spellings, definition] of Object.entries(await response.json())) {
    for (const spelling of spellings.split(", ")) definitions.set(spelling.toLowerCase(), definition);
  }
  const longestFirst = [...definitions.keys()].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((term) => term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  // A name in quotation marks is a user's own.
  pattern = new RegExp(`(?<![\\p{L}\\d_"])(${escaped.join("|")})s?(?![\\p{L}\\d_])`, "giu");
  document.body.append(tip);
}

export const loadGlossary = () =>
  (loading ??= load().catch((error) => {
    loading = undefined; // The next run tries again.
    throw error;
  }));

// "λ_min" as mathematics.
export const typeset = (text) => text.split(SUBSCRIPT).map((part, i) => (i % 2 ? element("sub", {}, part) : part));

// The text as nodes, with each term marked where it first comes.
export function defined(text, seen = new Set()) {
  const nodes = [];
  let end = 0;
  for (const { 0: words, 1: term, index } of text.matchAll(pattern)) {
    const definition = definitions.get(term.toLowerCase());
    if (seen.has(definition) || !definition) continue;
    seen.add(definition);
    const node = element("dfn", { tabIndex: 0, definition }, ...typeset(words));
    nodes.push(...typeset(text.slice(end, index)), node);
    end = index + words.length;
  }
  return [...nodes, ...typeset(text.slice(end))];
}

export function setWords(node, text) {
  if (node.words === text) return;
  node.words = text;
  node.replaceChildren(...defined(text));
}

// A link cannot hold a second thing to focus, so its terms stay plain.
export function defineWithin(root) {
  const [walker, texts, seen] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), [], new Set()];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    text.replaceWith(...(text.parentElement.closest("a, h2, .progress") ? typeset(text.data) : defined(text.data, seen)));
  }
}

function show({ target }) {
  const term = target.closest?.("dfn");
  tip.term?.removeAttribute("aria-describedby");
  tip.hidden = !(tip.term = term);
  if (!term) return;
  term.setAttribute("aria-describedby", tip.id);
  tip.replaceChildren(...typeset(term.definition));
  const { fontFamily, colorScheme } = getComputedStyle(term);
  Object.assign(tip.style, { fontFamily, colorScheme, left: 0 });
  const [box, own] = [term.getClientRects()[0], tip.getBoundingClientRect()];
  tip.style.left = `${Math.max(8, Math.min(box.left, innerWidth - own.width - 8))}px`;
  tip.style.top = `${box.top > own.height + 70 ? box.top - own.height - 6 : box.bottom + 6}px`;
}

for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, show);
const hide = () => (tip.hidden = true);
document.addEventListener("scroll", hide, true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
