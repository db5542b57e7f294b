// Shows what Python sends. Each part of its reply is HTML, for the element whose `data-part` names it.

import { copy } from "../../common/clipboard.js";
import { make } from "../../common/elements.js";
import { isBeingTypedIn } from "./cells-box.js";

// Work that ends sooner than this gets no Stop button.
const UNNOTICED_MS = 250;
const HEADER_HEIGHT = 56; // In pixels, at most. The theme's header covers that much of the page.

export const page = document.querySelector(".your-data");
export const statusLine = page.querySelector(".working-on .status");
const sourceBox = page.querySelector(".source");
const anotherButton = page.querySelector("[data-do=another]");
const readingFold = page.querySelector(".how-read");
const allParts = page.querySelector(".parts");
const retryButton = page.querySelector("[data-do=retry]");
const stopButton = page.querySelector("[data-do=stop]");

/** The HTML that was last put in each element. */
const shownHtml = new Map();
/** The report, by clipboard type. */
let reportToCopy;
/** Whether the last reply had a model, or null before the first. */
let hadModel = null;

function placeOf(partName) {
  return page.querySelector(`[data-part=${partName}]`);
}

/** Names the table that is open, if there is one. */
export function showSource(source) {
  statusLine.textContent = "";
  page.querySelector(".opened").hidden = !source;
  page.querySelector(".opened .name").textContent = source?.name ?? "";
  // The box makes way for the answer, unless it holds the cells.
  showSourceBox(!source || source.kind === "pasted");
}

export function showSourceBox(isShown) {
  const losesFocus = !isShown && sourceBox.contains(document.activeElement);
  sourceBox.hidden = !isShown;
  anotherButton.hidden = isShown;
  if (losesFocus) anotherButton.focus();
}

export function goToTheAnswer() {
  const menu = page.querySelector("#choose-focus");
  if (!menu) return;
  menu.focus({ preventScroll: true });
  const { top } = menu.getBoundingClientRect();
  const isHighOnScreen = top > HEADER_HEIGHT && top < innerHeight / 2;
  if (!isHighOnScreen) scrollBy(0, top - 1.5 * HEADER_HEIGHT);
}

export function openFolds() {
  return Array.from(page.querySelectorAll("[data-fold][open]"), (fold) => fold.dataset.fold);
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
  const isUsingTheReading = readingFold.contains(document.activeElement);
  keepingFocus(() => {
    fillPlaces(parts);
    foldTheReading(Boolean(parts.predictors), isUsingTheReading);
  });
  if (parts.question && !isBeingTypedIn()) {
    page.querySelector(".question-box").scrollIntoView({ block: "nearest" });
  }
  page.querySelector(".spoken").textContent = reply.spoken ?? "";
  reportToCopy = reply.copy;
}

/** How the table was read is on show until there is a model. It is never shut on a reader who is using it. */
function foldTheReading(hasModel, isUsingTheReading) {
  if (hasModel === hadModel) return;
  hadModel = hasModel;
  if (!hasModel) readingFold.open = true;
  else if (!isUsingTheReading) readingFold.open = false;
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

/**
 * If `redraw` replaces the control that has the focus, this gives the focus to its successor.
 * That stays where it was on the screen, even if what is above it has changed in height.
 */
function keepingFocus(redraw) {
  const focused = document.activeElement;
  const isRedrawn = allParts.contains(focused) || focused.id === "choose-sheet";
  const topBefore = focused.getBoundingClientRect().top;
  redraw();
  if (!isRedrawn) return;
  const sameControl = focused.isConnected ? focused : document.getElementById(focused.id);
  const firstRemedy = placeOf("remedies").querySelector("button");
  const menus = ["#choose-focus", "#choose-response"].map((selector) => page.querySelector(selector));
  const successor = [sameControl, firstRemedy, ...menus].find(Boolean);
  successor?.focus({ preventScroll: true });
  const wasOnScreen = topBefore >= 0 && topBefore < innerHeight;
  if (sameControl && wasOnScreen) scrollBy(0, sameControl.getBoundingClientRect().top - topBefore);
}

function contentsOf(name) {
  if (name === "report") return reportToCopy;
  const place = name === "paragraph" ? placeOf("report").querySelector("blockquote") : placeOf(name);
  return { "text/plain": place.textContent };
}

/** Copies the "report", its "paragraph" or the text of a part, and says beside the button whether that worked. */
export function copyPart(name, button) {
  const status = button.parentElement.querySelector(".status");
  if (isBusy()) status.textContent = "It is still being worked out. Try again in a moment.";
  else status.textContent = copy(contentsOf(name)) ? "Copied." : "Your browser would not copy it.";
}
