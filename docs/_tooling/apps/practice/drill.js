// One problem at a time. Each has an entry in the browser's history.

import { pushAddress, replaceAddress } from "../../common/address.js";
import { stored } from "../../common/storage.js";
import { attemptAt, saveAttempt, startAgain } from "./attempt.js";
import { addressOf, complain, copyAddress, find, lessonLink } from "./elements.js";
import { deck, exists, fetchProblem, topicOf, topicsIn } from "./problems.js";
import { attempts, record } from "./progress.js";
import { showProgress } from "./progress-view.js";
import { showMark } from "./questions.js";
import { missed } from "./standing.js";

const NEW_BETWEEN_MISSED = 2;
const [topic, style, current, status] = ["[name=topic]", "[name=style]", ".current", ".after .status"].map(find);
const preferred = stored("practice choices", 1);
const seen = new Set();
const skipped = new Set();
let waiting = [];
let sinceMissed = NEW_BETWEEN_MISSED;
let latest = 0;
let shown = null;

const forms = () => [...current.querySelectorAll(".question")];
const styleName = (asExam) => (asExam ? "exam" : "");

function nextName() {
  const all = attempts();
  const topics = topicsIn(topic.value);
  // The core is only where new problems come from. A miss in a mock exam may be from any lesson.
  const isWanted = ({ name }) => topic.value === "core" || topics.includes(topicOf(name));
  const misses = missed(all).filter(isWanted);
  const others = misses.filter(({ name }) => name !== shown?.name);
  if (topic.value === "missed") return (others.find(({ name }) => !seen.has(name)) ?? others[0] ?? misses[0])?.name;
  const again = others.find(({ name, due }) => due && !skipped.has(name));
  sinceMissed = again && sinceMissed >= NEW_BETWEEN_MISSED ? 0 : sinceMissed + 1;
  if (!sinceMissed) return again.name;
  const tried = new Set(all.map(({ name }) => name));
  const isFresh = (name) => !tried.has(name) && !seen.has(name);
  waiting = waiting.filter((name) => isFresh(name) && topics.includes(topicOf(name)));
  if (!waiting.length) waiting = deck(topics, isFresh);
  return waiting.shift() ?? deck(topics, (name) => name !== shown?.name)[0];
}

/** The problem on the page stays, and can be answered, until the next has arrived. */
async function load(name, asExam, enter) {
  latest += 1;
  const turn = latest;
  status.textContent = "Loading…";
  const problem = await fetchProblem(name, asExam).catch((error) => error);
  if (turn !== latest) return false;
  status.textContent = "";
  if (problem instanceof Error) {
    complain(problem.message, exists(name) ? () => load(name, asExam, enter) : null);
    return false;
  }
  complain();
  enter?.(addressOf({ topic: topic.value, problem: name, style: styleName(asExam) }));
  shown = { name, asExam, attempt: attemptAt(name) };
  seen.add(name);
  skipped.add(name);
  current.replaceChildren(problem);
  current.dataset.problem = name;
  const again = !shown.attempt.judged && missed(attempts()).some((miss) => miss.name === name);
  if (again) problem.querySelector(".box-kind").textContent = "You missed this one before";
  find(".taught").replaceChildren("Taught in ", lessonLink(topicOf(name)));
  restoreDraft();
  current.dispatchEvent(new Event("blocksadded", { bubbles: true }));
  return true;
}

function empty(words = "") {
  latest += 1;
  shown = null;
  current.textContent = words;
  for (const part of [".taught", ".after .status"]) find(part).textContent = "";
}

async function deal(enter) {
  const name = nextName();
  const enterAfresh = (address) => {
    startAgain(name);
    enter(address);
  };
  if (name) return load(name, style.checked, enterAfresh);
  enter(addressOf({ topic: topic.value, style: styleName(style.checked) }));
  empty("No missed problem is waiting. Choose another topic.");
  return true;
}

/** What the attempt holds for this form, in the style that is shown. */
function partFor(form) {
  const parts = shown.asExam ? shown.attempt.exam : shown.attempt.typed;
  const place = forms().indexOf(form);
  parts[place] ??= {};
  return parts[place];
}

function saveDraft() {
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
  skipped.delete(shown.name);
  showProgress();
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
document.addEventListener("input", ({ target }) => shown && target.closest(".current .question") && saveDraft());
current.addEventListener("toggle", () => shown && saveDraft(), true);
current.addEventListener("click", ({ target }) => {
  if (!target.matches("summary")) return;
  // Someone whose answer may have been right is free to look, and find out.
  const inDoubt = shown.attempt.typed.some((part) => part?.queried && !part.solved);
  judge(inDoubt ? "neither" : "miss");
});

function remember() {
  preferred.write({ topic: topic.value === "missed" ? preferred.read()?.topic : topic.value, exam: style.checked });
}

topic.addEventListener("change", () => {
  remember();
  waiting = [];
  deal(pushAddress);
});
style.addEventListener("change", () => {
  remember();
  if (shown) load(shown.name, style.checked, pushAddress);
});
find("[data-do=next]").addEventListener("click", async ({ detail: clicks }) => {
  if (clicks > 1 || !(await deal(pushAddress))) return;
  current.focus({ preventScroll: true });
  if (current.getBoundingClientRect().top < 60) current.scrollIntoView();
});
find("[data-do=link]").addEventListener("click", () => {
  if (shown) copyAddress(addressOf({ problem: shown.name, style: styleName(shown.asExam) }), status);
});

export function leaveDrill() {
  empty();
}

export function showDrill(asked) {
  const usual = preferred.read() ?? {};
  topic.value = asked.get("topic") ?? usual.topic;
  topic.value ||= "core";
  style.checked = asked.has("problem") || asked.has("style") ? asked.get("style") === "exam" : usual.exam === true;
  showProgress();
  empty("Loading…");
  const loading = asked.has("problem") ? load(asked.get("problem"), style.checked) : deal(replaceAddress);
  return loading.then(() => current.textContent === "Loading…" && find(".failure p").textContent && empty());
}
