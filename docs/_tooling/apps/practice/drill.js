// One problem at a time. Each has an entry in the browser's history.

import { pushAddress, replaceAddress } from "../../common/address.js";
import { stored } from "../../common/storage.js";
import { attemptAt, saveAttempt, startAgain } from "./attempt.js";
import { nextProblem, noteAnswered, noteShown, reshuffle } from "./dealer.js";
import { Latest } from "./latest.js";
import { addressOf, clearComplaint, complain, copyAddress, find, hasComplaint, lessonLink } from "./page.js";
import { exists, fetchProblem, topicOf } from "./problems.js";
import { attempts, record } from "./progress.js";
import { showProgress } from "./progress-view.js";
import { showMark } from "./questions.js";
import { missed } from "./standing.js";

const LOADING = "Loading…";
const HEADER_HEIGHT = 60; // In pixels. The theme's header covers whatever is higher.

const topicMenu = find("[name=topic]");
const examStyle = find("[name=style]");
const current = find(".current");
const status = find(".after .status");
const preferred = stored("practice choices", 1); // { topic, exam }
const requests = new Latest();
let shown = null; // { name, asExam, attempt }

const forms = () => [...current.querySelectorAll(".question")];
const styleName = (asExam) => (asExam ? "exam" : "");

/** `asked` holds the parameters of the address. */
export async function showDrill(asked) {
  const usual = preferred.read() ?? {};
  topicMenu.value = asked.get("topic") ?? usual.topic;
  if (!topicMenu.value) topicMenu.value = "core"; // The menu has no such topic.
  if (asked.has("problem") || asked.has("style")) examStyle.checked = asked.get("style") === "exam";
  else examStyle.checked = usual.exam === true;
  showProgress();
  showNoProblem(LOADING);
  if (asked.has("problem")) await load(asked.get("problem"), examStyle.checked);
  else await deal(replaceAddress);
  if (current.textContent === LOADING && hasComplaint()) showNoProblem("");
}

export function leaveDrill() {
  showNoProblem("");
}

function showNoProblem(words) {
  requests.cancel();
  shown = null;
  current.textContent = words;
  find(".taught").textContent = "";
  status.textContent = "";
}

/** Shows the next problem, and gives its address to `enter`. Returns whether the page changed. */
async function deal(enter) {
  const name = nextProblem(topicMenu.value, shown?.name);
  if (!name) {
    enter(addressOf({ topic: topicMenu.value, style: styleName(examStyle.checked) }));
    showNoProblem("No missed problem is waiting. Choose another topic.");
    return true;
  }
  return load(name, examStyle.checked, (address) => {
    startAgain(name);
    enter(address);
  });
}

/** The problem on the page stays, and can be answered, until the next has arrived. Returns whether it did. */
async function load(name, asExam, enter) {
  const isLatest = requests.start();
  status.textContent = LOADING;
  let problem;
  try {
    problem = await fetchProblem(name, asExam);
  } catch (error) {
    if (!isLatest()) return false;
    status.textContent = "";
    const retry = () => load(name, asExam, enter);
    complain(error.message, exists(name) ? retry : null);
    return false;
  }
  if (!isLatest()) return false;
  status.textContent = "";
  clearComplaint();
  enter?.(addressOf({ topic: topicMenu.value, problem: name, style: styleName(asExam) }));
  showProblem(problem, name, asExam);
  return true;
}

function showProblem(problem, name, asExam) {
  shown = { name, asExam, attempt: attemptAt(name) };
  noteShown(name);
  current.replaceChildren(problem);
  current.dataset.problem = name;
  const wasMissed = missed(attempts()).some((miss) => miss.name === name);
  if (wasMissed && !shown.attempt.judged) problem.querySelector(".box-kind").textContent = "You missed this one before";
  find(".taught").replaceChildren("Taught in ", lessonLink(topicOf(name)));
  restoreDraft();
  current.dispatchEvent(new Event("blocks-added", { bubbles: true }));
}

/** What the attempt holds for this form, in the style that is shown. */
function partFor(form) {
  const parts = shown.asExam ? shown.attempt.exam : shown.attempt.typed;
  const place = forms().indexOf(form);
  parts[place] ??= {};
  return parts[place];
}

function saveDraft() {
  if (!shown) return;
  for (const form of forms()) {
    const part = partFor(form);
    part.answer = form.elements.answer.value;
    part.checked = Boolean(form.querySelector("output").textContent);
  }
  shown.attempt.opened = current.querySelector("details").open;
  saveAttempt(shown.attempt);
}

function restoreDraft() {
  for (const form of forms()) {
    const { answer = "", checked } = partFor(form);
    form.elements.answer.value = answer;
    if (checked) showMark(form);
  }
  current.querySelector("details").open = shown.attempt.opened;
  saveAttempt(shown.attempt);
}

/** Only the first outcome counts: "right", "miss", or "neither", which is not recorded. */
function judge(outcome) {
  if (shown.attempt.judged) return;
  shown.attempt.judged = true;
  saveDraft();
  if (outcome === "neither") return;
  record(shown.name, outcome === "right");
  noteAnswered(shown.name);
  showProgress();
}

function rememberChoices() {
  // "Those that you missed" runs out, so it is no topic to come back to.
  const topic = topicMenu.value === "missed" ? preferred.read()?.topic : topicMenu.value;
  preferred.write({ topic, exam: examStyle.checked });
}

current.addEventListener("marked", ({ target, detail: outcome }) => {
  const part = partFor(target);
  // A part that was right stays right, whatever is tried in its box afterwards.
  if (outcome === "right") part.solved = true;
  if (outcome === "coarse") part.queried = true;
  saveDraft();
  if (forms().every((form) => partFor(form).solved)) judge("right");
  else if (["wrong", "slip"].includes(outcome) && !part.solved) judge("miss");
});

// On the document, so that it runs after the mark of a changed answer is cleared.
document.addEventListener("input", ({ target }) => {
  if (target.closest(".current .question")) saveDraft();
});

current.addEventListener("toggle", saveDraft, { capture: true });

current.addEventListener("click", ({ target }) => {
  if (!target.matches("summary")) return;
  // Someone whose answer may have been right is free to look, and find out.
  const inDoubt = shown.attempt.typed.some((part) => part?.queried && !part.solved);
  judge(inDoubt ? "neither" : "miss");
});

topicMenu.addEventListener("change", () => {
  rememberChoices();
  reshuffle();
  deal(pushAddress);
});

examStyle.addEventListener("change", () => {
  rememberChoices();
  if (shown) load(shown.name, examStyle.checked, pushAddress);
});

find("[data-do=next]").addEventListener("click", async ({ detail: clicks }) => {
  if (clicks > 1) return;
  const hasChanged = await deal(pushAddress);
  if (!hasChanged) return;
  current.focus({ preventScroll: true });
  if (current.getBoundingClientRect().top < HEADER_HEIGHT) current.scrollIntoView();
});

find("[data-do=link]").addEventListener("click", () => {
  if (shown) copyAddress(addressOf({ problem: shown.name, style: styleName(shown.asExam) }), status);
});
