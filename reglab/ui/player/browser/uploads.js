// Says so where the server would refuse every upload, and offers the way on.

import { element } from "./dom.js";
import { hasUploadToken } from "./internals.js";

function ownTab() {
  const link = element("a", { href: location.href, target: "_blank" }, "Open this page in its own tab");
  // The address moves on after the link is made.
  link.onpointerdown = link.onfocus = link.onclick = () => {
    const url = new URL(location.href);
    for (const name of ["embed", "embed_options"]) url.searchParams.delete(name);
    link.href = url;
  };
  return link;
}

export function mount({ parentElement, data: { needsToken } }) {
  if (!needsToken || hasUploadToken() || parentElement.querySelector(".no-uploads")) return;
  const words =
    parent === window
      ? ["An upload needs a cookie, which this browser blocks. Allow cookies for this site, and reload the page."]
      : ["Your browser allows no uploads while the lab is inside another site. ", ownTab(), " to upload a file."];
  parentElement.replaceChildren(element("p", { className: "no-uploads" }, ...words));
}
