// Starts an explorer's own page: its colours, and the script of its kind.

import { addressedState, keepInAddress } from "./own-page.js";

const SCRIPT_OF_KIND = { tabled: "./explorers.js", dragged: "./dragged.js", shuffled: "./shuffled.js" };

const explorer = document.querySelector(".explorer");
const darkButton = document.querySelector("#dark");

function setDark(isDark) {
  document.body.dataset.mdColorScheme = isDark ? "slate" : "default";
  darkButton.setAttribute("aria-pressed", isDark);
}

// A lecturer's laptop may be dark where a projector should not be, so the address can say which.
const theme = addressedState(explorer).get("theme");
setDark(theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
darkButton.addEventListener("click", () => {
  const isDark = darkButton.getAttribute("aria-pressed") === "false";
  setDark(isDark);
  keepInAddress({ theme: isDark ? "dark" : "light" });
});

const kind = Object.keys(SCRIPT_OF_KIND).find((name) => explorer.classList.contains(name));
try {
  await import(SCRIPT_OF_KIND[kind]);
} catch {
  explorer.querySelector(".status").textContent = "A script did not load. Reload the page.";
}
document.documentElement.dataset.ready = "";
