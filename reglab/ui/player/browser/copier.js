// A button that copies the code below it, and says whether it has.

import { button, element } from "./dom.js";

// Over plain http there is no navigator.clipboard, and a frame may be refused it. The older way needs a selection.
async function copy(text, code) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    getSelection().selectAllChildren(code);
    document.oncopy = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    const isCopied = document.execCommand("copy");
    document.oncopy = null;
    if (isCopied) getSelection().removeAllRanges();
    return isCopied;
  }
}

export function mount({ parentElement, data: { title, text } }) {
  if (parentElement.text === text) return;
  parentElement.text = text;
  const outcome = element("span", { role: "status" });
  const press = async () => {
    outcome.textContent = "";
    const isCopied = await copy(text, parentElement.closest("[class*=st-key-copyable-]").querySelector("code"));
    outcome.classList.toggle("refused", !isCopied);
    outcome.textContent = isCopied ? "Copied" : "The browser refused to copy. The text is selected: press Ctrl+C or ⌘C.";
  };
  const copier = button("Copy", press, { ariaLabel: `Copy ${title.toLowerCase()}` });
  parentElement.replaceChildren(element("div", { className: "copier" }, element("b", {}, title), outcome, copier));
}
