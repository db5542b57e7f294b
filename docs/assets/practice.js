// The practice page shows one of three views, by its address: a problem, a mock exam or a sheet.

import { leaveDrill, showDrill } from "./drill.js";
import { addressOf, complain, find } from "./elements.js";
import { leaveMock, offerPaper, setPaper, showMock } from "./mock.js";
import { leaveSheet, showSheet } from "./sheet.js";

const page = document.querySelector(".practice");
const VIEWS = { ".drill": showDrill, ".mock": showMock, ".handout": showSheet };

async function route() {
  const asked = new URLSearchParams(location.search);
  const wanted = asked.has("sheet") || asked.has("paper") ? ".handout" : asked.has("mock") ? ".mock" : ".drill";
  for (const leave of [leaveDrill, leaveMock, leaveSheet, complain, offerPaper]) leave();
  for (const view of Object.keys(VIEWS)) find(view).hidden = view !== wanted;
  page.toggleAttribute("data-loading", true);
  await VIEWS[wanted](asked);
  page.toggleAttribute("data-loading", false);
}

function go(address, prepare) {
  history.pushState(null, "", address);
  prepare?.();
  scrollTo(0, 0);
  route();
}

// Links stay within the page, since a reload would lose the progress of a browser that keeps nothing.
page.addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href || !"?#".includes(href[0]) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (href[0] === "?") go(href);
  else document.getElementById(href.slice(1)).scrollIntoView();
});

find(".mock-setup").addEventListener("submit", () => go("?mock", setPaper));
find(".make-sheet").addEventListener("submit", ({ target }) => {
  const chosen = new FormData(target);
  const topic = chosen.getAll("topics").join();
  find(".make-sheet .problem").textContent = topic ? "" : "Tick at least one topic.";
  if (topic) go(addressOf({ topic, sheet: Number(chosen.get("sheet")), style: chosen.get("sheet-style") }));
});

addEventListener("popstate", route);
await route();
