// The offer of a mock exam, under the practice problem: go on, review the last, or start another.

import { complain, find } from "./page.js";
import { deadlineOf, handInIfExpired, isOver, PAPER_KEY, readPaper, savePaper } from "./paper.js";
import { deck, topicsIn } from "./problems.js";
import { attempts } from "./progress.js";
import { showProgress } from "./progress-view.js";

const MINUTES_EACH = 4;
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

/** Call it once the address is that of the mock exam. */
export function setPaper() {
  const { scope, size, clock } = setup.elements;
  const tried = new Set(attempts().map(({ name }) => name));
  const topics = topicsIn(scope.value);
  const count = Number(size.value);
  const untriedFirst = new Set([...deck(topics, (name) => !tried.has(name)), ...deck(topics)]);
  const names = [...untriedFirst].slice(0, count);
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
