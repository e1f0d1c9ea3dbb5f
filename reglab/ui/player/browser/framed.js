// A frame hears no keys until it has the focus. Only a slide takes it, and only on coming wholly into view.

import { element } from "./dom.js";

const notice = element("p", { className: "no-keys", role: "status" }, "Click this slide to use the clicker or the keys.");
// It has the frame's size, and is something to focus that cannot scroll the page around it.
const pane = element("div", { tabIndex: -1, style: "position: fixed; inset: 0; outline: none; pointer-events: none" });
let isInView = false;
let wasOnShow = false;

function update() {
  const isSlide = Boolean(document.querySelector(".presenting"));
  const isOnShow = isSlide && isInView;
  const hasAppeared = isOnShow && !wasOnShow;
  wasOnShow = isOnShow;
  if (hasAppeared && !document.hasFocus()) pane.focus({ preventScroll: true });
  notice.hidden = !isSlide || document.hasFocus();
}

if (parent !== window) {
  document.body.append(pane, notice);
  update();
  const watch = (entries) => {
    isInView = entries.at(-1).intersectionRatio >= 0.95;
    update();
  };
  new IntersectionObserver(watch, { threshold: 0.95 }).observe(pane);
  new MutationObserver(update).observe(document.body, { subtree: true, childList: true });
  for (const type of ["focus", "blur"]) addEventListener(type, update);
}
