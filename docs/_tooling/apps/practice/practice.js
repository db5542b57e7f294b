// The practice page shows one of three views, by its address: a problem, a mock exam or a sheet.

import { pushAddress, whenQueryChanges } from "../../common/address.js";
import { leaveDrill, showDrill } from "./drill.js";
import { addressOf, complain, find, focusView } from "./elements.js";
import { leaveMock, returnToPlace, showMock } from "./mock.js";
import { offerPaper, setPaper, whenStarted } from "./mock-setup.js";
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
  returnToPlace();
}

/** The control that led here is no longer on the page, so the new view takes the focus. */
function changeView() {
  route();
  focusView();
}

function go(address, prepare) {
  pushAddress(address);
  prepare?.();
  scrollTo(0, 0);
  changeView();
}

function jumpTo(heading) {
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
}

// Links stay within the page, since a reload would lose the progress of a browser that keeps nothing.
page.addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href || !"?#".includes(href[0]) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (href[0] === "?") go(href);
  else jumpTo(document.getElementById(href.slice(1)));
});

whenStarted(() => go("?mock", setPaper));
find(".make-sheet").addEventListener("submit", ({ target }) => {
  const chosen = new FormData(target);
  const topic = chosen.getAll("topics").join();
  find(".make-sheet .problem").textContent = topic ? "" : "Tick at least one topic.";
  if (topic) go(addressOf({ topic, sheet: Number(chosen.get("sheet")), style: chosen.get("sheet-style") }));
});

whenQueryChanges(changeView);
await route();
