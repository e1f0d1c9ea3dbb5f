// Does the server's part in a saved page: it gives the player and the stepper what the address asks for.

import { markModes } from "./address.js";
import { location, readBar } from "./bar.js";
import { contents, screenAt } from "./contents.js";
import { element } from "./dom.js";
import { closeNotice, inTheLab } from "./live.js";
import { mount as mountPlayer } from "./player.js";
import { mount as mountStepper } from "./stepper.js";
import { followTheme } from "./theme.js";

const byId = (id) => document.getElementById(id);
const stage = element("div");
let carried, plotlyUrl, shown;

function fill(slots) {
  for (const node of document.querySelectorAll("[data-slot]")) {
    const piece = slots[node.dataset.slot];
    if (piece !== shown?.slots[node.dataset.slot]) node.innerHTML = contents.pieces[piece];
  }
}

function offerTheLab() {
  byId("live").replaceChildren("A saved page cannot change its settings. ", ...inTheLab(location));
}

async function show() {
  const screen = screenAt(location);
  if (shown && screen !== shown) closeNotice();
  fill(screen.slots);
  shown = screen;
  offerTheLab();
  await mountStepper({ parentElement: byId("stepper"), data: contents.pieces[screen.slots.step] });
  if (!screen.scene) return stage.remove();
  if (!stage.isConnected) byId("player").append(stage);
  await mountPlayer({ parentElement: stage, data: new Uint8Array(carried[`scene-${screen.scene}`]) }, plotlyUrl);
}

export async function start(...given) {
  addEventListener("addressed", markModes);
  [carried, plotlyUrl] = given;
  Object.assign(contents, JSON.parse(new TextDecoder().decode(carried.contents)));
  readBar();
  // The player announces its own changes of address with the event that Back gives.
  addEventListener("popstate", ({ isTrusted }) => {
    if (isTrusted) readBar();
    show();
  });
  addEventListener("addressed", offerTheLab);
  addEventListener("keydown", ({ key }) => key === "Escape" && closeNotice());
  followTheme(byId("theme"), show);
  await show();
  document.querySelector(".st-key-reading").hidden = false;
}
