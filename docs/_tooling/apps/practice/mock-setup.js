// The offer of a mock exam, under the practice problem: go on, review the last, or start another.

import { complain, find } from "./page.js";
import { deadlineOf, handInIfExpired, isOver, PAPER_KEY, readPaper, savePaper } from "./paper.js";
import { deck, shuffled, TOPICS, topicsIn } from "./problems.js";
import { attempts } from "./progress.js";
import { showProgress } from "./progress-view.js";

const MINUTES_EACH = 4;
const SHARE_WITHOUT_CALCULATION = 1 / 3; // As in the real exam.
const setup = find(".mock-setup");
const startButton = setup.querySelector("[data-do=start]");
const discardQuestion = setup.querySelector(".discard");
let expiryTimer;

function isUnfinished(paper) {
  return Boolean(paper) && !isOver(paper);
}

export function offerPaper() {
  const paper = readPaper();
  const link = find(".resume");
  link.hidden = !paper;
  link.textContent = isUnfinished(paper) ? "Go on with your paper" : "Review your last paper";
  startButton.textContent = isUnfinished(paper) ? "Discard it and start another" : "Start";
  discardQuestion.hidden = true;
  clearTimeout(expiryTimer);
  if (!paper || paper.handedIn) return;
  if (isOver(paper)) {
    // Without the network it stays as it is, for the next visit.
    handInIfExpired().then(showProgress, () => null);
  } else if (Number.isFinite(deadlineOf(paper))) {
    expiryTimer = setTimeout(offerPaper, deadlineOf(paper) - Date.now());
  }
}

/** So many problems of one kind, from topics in turn, with those not yet tried first. */
function drawProblems(scope, kind, count) {
  const topics = topicsIn(scope).filter((key) => TOPICS[key].exam === kind);
  const tried = new Set(attempts().map(({ name }) => name));
  const untriedFirst = new Set([...deck(topics, (name) => !tried.has(name)), ...deck(topics)]);
  return [...untriedFirst].slice(0, count);
}

/** Call it once the address is that of the mock exam. */
export function setPaper() {
  const { scope, size, clock } = setup.elements;
  const count = Number(size.value);
  const inWords = Math.round(count * SHARE_WITHOUT_CALCULATION);
  const names = shuffled([
    ...drawProblems(scope.value, "no calculation", inWords),
    ...drawProblems(scope.value, "calculation", count - inWords),
  ]);
  const minutes = clock.checked ? MINUTES_EACH * count : null;
  savePaper({ names, answers: names.map(() => ""), minutes });
}

/** Calls `start` when the reader wants a new paper, and nothing would be lost without their consent. */
export function whenStarted(start) {
  setup.addEventListener("submit", async ({ submitter }) => {
    const paper = readPaper();
    if (isUnfinished(paper) && submitter?.dataset.do !== "discard") return askFirst(paper);
    try {
      await handInIfExpired();
    } catch {
      return complain("Your last paper has still to be marked. Check your connection and start again.");
    }
    start();
  });
}

function askFirst({ answers }) {
  const answered = `${answers.filter(Boolean).length} of its ${answers.length} questions`;
  discardQuestion.querySelector("p").textContent = `You have answered ${answered}. Discard this paper, unmarked?`;
  discardQuestion.hidden = false;
  setup.querySelector("[data-do=keep]").focus();
}

setup.querySelector("[data-do=keep]").addEventListener("click", () => {
  discardQuestion.hidden = true;
  startButton.focus();
});
addEventListener("storage", ({ key }) => {
  if (key === PAPER_KEY) offerPaper();
});
document.addEventListener("record-changed", offerPaper);
