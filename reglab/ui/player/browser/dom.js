// Elements are built from nodes and never from markup, so users' text stays text.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(text, onclick, properties = {}) {
  return element("button", { type: "button", textContent: text, onclick, ...properties });
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
