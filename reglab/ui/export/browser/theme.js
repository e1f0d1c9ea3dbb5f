// Light or dark: the system's, until the button chooses the other. A projector often wants that.

const KEY = "reglab theme";
const system = matchMedia("(prefers-color-scheme: dark)");

// The choice goes along to a site's other files, unless a sandbox forbids storage.
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {}
}

export function followTheme(button, redraw) {
  let chosen = stored((storage) => storage.getItem(KEY));
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    Object.assign(button, { textContent: isDark() ? "Light" : "Dark", title: "Change the colours", hidden: false });
  };
  system.onchange = () => (apply(), redraw());
  button.onclick = () => {
    chosen = isDark() ? "light" : "dark";
    stored((storage) => storage.setItem(KEY, chosen));
    system.onchange();
  };
  apply();
}
