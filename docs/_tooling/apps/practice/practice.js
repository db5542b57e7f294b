// The practice page shows one of three views, by its address: a problem, a mock exam or a sheet.

import { pushAddress, whenQueryChanges } from "../../common/address.js";
import { leaveDrill, showDrill } from "./drill.js";
import { leaveMock, returnToPlace, showMock } from "./mock.js";
import { offerPaper, setPaper, whenStarted } from "./mock-setup.js";
import { addressOf, clearComplaint, find, focusView } from "./page.js";
import { leaveSheet, showSheet } from "./sheet.js";

const page = document.querySelector(".practice");
const VIEWS = {
  drill: { element: find(".drill"), show: showDrill, leave: leaveDrill },
  mock: { element: find(".mock"), show: showMock, leave: leaveMock },
  sheet: { element: find(".handout"), show: showSheet, leave: leaveSheet },
};

function viewFor(asked) {
  if (asked.has("sheet") || asked.has("paper")) return VIEWS.sheet;
  if (asked.has("mock")) return VIEWS.mock;
  return VIEWS.drill;
}

async function route() {
  const asked = new URLSearchParams(location.search);
  const wanted = viewFor(asked);
  for (const view of Object.values(VIEWS)) view.leave();
  clearComplaint();
  offerPaper();
  for (const view of Object.values(VIEWS)) view.element.hidden = view !== wanted;
  page.toggleAttribute("data-loading", true);
  await wanted.show(asked);
  page.toggleAttribute("data-loading", false);
  returnToPlace();
}

/** The control that led here is no longer on the page, so the new view takes the focus. */
function changeView() {
  route();
  focusView();
}

/** `prepare` runs once the address has changed, and before the view does. */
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
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href || opensElsewhere) return;
  if (href.startsWith("?")) {
    event.preventDefault();
    go(href);
  } else if (href.startsWith("#")) {
    event.preventDefault();
    jumpTo(document.getElementById(href.slice(1)));
  }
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
