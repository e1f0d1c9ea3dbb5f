// What document.py has put into this file, and which of its screens an address shows.

// The lab's addresses have no host here. Nothing is ever asked of this one.
export const BASE = "https://lab.invalid/";
export const contents = {};

function spelled(address, without = []) {
  const url = new URL(address, BASE);
  for (const name of without) url.searchParams.delete(name);
  url.searchParams.sort();
  return url.pathname + url.search;
}

function shows(screen, url) {
  const { param, values } = contents.sliders[screen.scene] ?? {};
  const position = url.searchParams.get(param);
  const free = [param, ...contents.drawnHere];
  return spelled(url, free) === spelled(screen.address, free) && (!position || values.includes(Number(position)));
}

// None, if the address asks for something that Python has not worked out.
export const screenAt = (url) => contents.screens.find((screen) => shows(screen, url));

// An address that only names a step takes that step's settings.
export function spelledOut(url) {
  const screen = contents.screens.find(({ short }) => spelled(short) === spelled(url));
  return screen ? new URL(screen.address, BASE) : url;
}

// On a site, the other file that has this address's lesson.
export function fileFor(url) {
  const isHere = contents.screens.some(({ address }) => new URL(address, BASE).pathname === url.pathname);
  const page = url.pathname.slice(1);
  return !isHere && Object.hasOwn(contents.files, page) && contents.files[page];
}
