// Shows what Python sends. Each part of its reply is HTML, for the element whose `data-part` names it.

import { copy } from "../../common/clipboard.js";
import { make } from "../../common/elements.js";
import { isBeingTypedIn } from "./cells-box.js";

// Work that ends sooner than this gets no Stop button.
const UNNOTICED_MS = 250;

export const page = document.querySelector(".your-data");
export const statusLine = page.querySelector(".working-on .status");
const allParts = page.querySelector(".parts");
const retryButton = page.querySelector("[data-do=retry]");
const stopButton = page.querySelector("[data-do=stop]");

/** The HTML that was last put in each element. */
const shownHtml = new Map();
/** The table of predictors, by clipboard type. */
let tableToCopy;

function placeOf(partName) {
  return page.querySelector(`[data-part=${partName}]`);
}

/** Names the table that is open, if there is one. */
export function showSource(source) {
  statusLine.textContent = "";
  page.querySelector(".opened").hidden = !source;
  page.querySelector(".opened .name").textContent = source?.name ?? "";
}

/** Marks the page as busy until `work` is done, and gives its result. */
export async function whileBusy(work) {
  retryButton.hidden = true;
  allParts.ariaBusy = "true";
  const offerToStop = setTimeout(() => {
    stopButton.hidden = false;
  }, UNNOTICED_MS);
  const result = await work();
  clearTimeout(offerToStop);
  stopButton.hidden = true;
  allParts.ariaBusy = "false";
  return result;
}

export function isBusy() {
  return allParts.ariaBusy === "true";
}

export function showReply(reply) {
  const { parts } = reply;
  keepingFocus(() => fillPlaces(parts));
  if (parts.question && !parts.answer && !isBeingTypedIn()) {
    page.querySelector(".question-box").scrollIntoView({ block: "nearest" });
  }
  page.querySelector(".spoken").textContent = reply.spoken ?? "";
  tableToCopy = reply.copy;
}

export function clearParts() {
  showReply({ parts: {} });
}

/** Python gave no reply, and the status line says why. */
export function showFailure() {
  clearParts();
  retryButton.hidden = false;
  statusLine.scrollIntoView({ block: "center" });
}

export function showRefusal(reason) {
  const place = placeOf("question");
  place.replaceChildren(make("p", {}, reason));
  shownHtml.delete(place);
}

/** Python has escaped the reader's text in each part. A part that has not changed is left alone. */
function fillPlaces(parts) {
  for (const place of page.querySelectorAll("[data-part]")) {
    const html = parts[place.dataset.part] ?? "";
    if (html !== shownHtml.get(place)) place.innerHTML = html;
    shownHtml.set(place, html);
  }
  for (const section of page.querySelectorAll("[data-needs]")) {
    section.hidden = !parts[section.dataset.needs];
  }
  for (const copyStatus of allParts.querySelectorAll(".status")) {
    copyStatus.textContent = "";
  }
}

/** If `redraw` replaces the control that has the focus, this gives the focus to its successor. */
function keepingFocus(redraw) {
  const focused = document.activeElement;
  const isRedrawn = allParts.contains(focused) || focused.id === "choose-sheet";
  redraw();
  if (!isRedrawn) return;
  const sameControl = document.getElementById(focused.id);
  const firstRemedy = placeOf("remedies").querySelector("button");
  const successor = sameControl ?? firstRemedy ?? page.querySelector("#choose-response");
  successor?.focus({ preventScroll: true });
}

/** Copies the text of a part, or the "table", and says beside the button whether that worked. */
export function copyPart(partName, button) {
  const contents = partName === "table" ? tableToCopy : { "text/plain": placeOf(partName).textContent };
  const copied = copy(contents);
  button.parentElement.querySelector(".status").textContent = copied ? "Copied." : "Your browser would not copy it.";
}
