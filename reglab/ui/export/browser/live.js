// Leads from a saved page to the live lab, for all that needs Python.

import { contents } from "./contents.js";
import { button, element } from "./dom.js";

const notice = document.getElementById("notice");

// The whole lesson at these settings, without the steps, which that lab may not have.
export function inTheLab(url) {
  const settings = new URLSearchParams(url.search);
  for (const name of ["lecture", "guide", "answer", "present", ...contents.drawnHere]) settings.delete(name);
  const link = `${url.pathname.slice(1)}?${settings.size ? settings : "guide=0"}`;
  if (!contents.lab) return ["In a running Regularization Lab, open ", element("code", {}, link)];
  return [element("a", { href: contents.lab + link, target: "_blank", rel: "noopener" }, "Open it in the live lab")];
}

export function needsPython(url) {
  const words = "That needs a new calculation, which a saved page cannot do. ";
  notice.replaceChildren(element("span", {}, words, ...inTheLab(url)), button("Close", closeNotice));
}

export const closeNotice = () => notice.replaceChildren();
