// One problem at a time. Each has an entry in the browser's history, which holds what was typed.

import { restoreEdits } from "./blocks.js";
import { addressOf, complain, copyAddress, find, lessonLink } from "./elements.js";
import { deck, fetchProblem, topicOf, topicsIn } from "./problems.js";
import { attempts, record } from "./progress.js";
import { showProgress } from "./progress-view.js";
import { showMark } from "./questions.js";
import { missed } from "./standing.js";
import { stored } from "./storage.js";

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
  const misses = missed(all).filter(({ name }) => topics.includes(topicOf(name)));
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
    complain(problem.message, () => load(name, asExam, enter));
    return false;
  }
  complain();
  enter?.(addressOf({ topic: topic.value, problem: name, style: styleName(asExam) }));
  shown = { name, asExam };
  seen.add(name);
  skipped.add(name);
  current.replaceChildren(problem);
  current.dataset.problem = name;
  const again = !history.state?.judged && missed(attempts()).some((miss) => miss.name === name);
  if (again) problem.querySelector(".box-kind").textContent = "You missed this one before";
  find(".taught").replaceChildren("Taught in ", lessonLink(topicOf(name)));
  restoreDraft();
  restoreEdits(current);
  return true;
}

function empty(words = "") {
  latest += 1;
  shown = null;
  current.textContent = words;
  for (const part of [".taught", ".after .status"]) find(part).textContent = "";
}

const push = (address) => history.pushState(null, "", address);
const replace = (address) => history.replaceState(null, "", address);

async function deal(enter) {
  const name = nextName();
  if (name) return load(name, style.checked, enter);
  enter(addressOf({ topic: topic.value, style: styleName(style.checked) }));
  empty("No missed problem is waiting. Choose another topic.");
  return true;
}

function saveDraft(more = {}) {
  const answers = forms().map((form) => form.elements.answer.value);
  const checked = forms().map((form) => Boolean(form.querySelector("output").textContent));
  const opened = current.querySelector("details").open;
  try {
    history.replaceState({ ...history.state, answers, checked, opened, ...more }, "");
  } catch {
    // Safari limits how often a page may do this. The next key will save it.
  }
}

function restoreDraft() {
  const { answers = [], checked = [], opened = false } = history.state ?? {};
  for (const [place, form] of forms().entries()) {
    form.elements.answer.value = answers[place] ?? "";
    if (checked[place]) showMark(form);
  }
  current.querySelector("details").open = opened;
}

/** Only the first outcome counts, and it goes to the problem that is on the page. */
function judge(right) {
  if (history.state?.judged) return;
  record(shown.name, right);
  skipped.delete(shown.name);
  saveDraft({ judged: true });
  showProgress();
}

current.addEventListener("marked", ({ target, detail: outcome }) => {
  // A part that was right stays right, whatever is tried in its box afterwards.
  const solved = forms().map(
    (form, place) => history.state?.solved?.[place] || (form === target && outcome === "right"),
  );
  saveDraft({ solved });
  if (solved.every(Boolean)) judge(true);
  else if (["wrong", "slip"].includes(outcome) && !solved[forms().indexOf(target)]) judge(false);
});
// On the document, so that it runs after the mark of a changed answer is cleared.
document.addEventListener("input", ({ target }) => shown && target.closest(".current .question") && saveDraft());
current.addEventListener("toggle", () => shown && saveDraft(), true);
current.addEventListener("click", ({ target }) => target.matches("summary") && judge(false));

function remember() {
  preferred.write({ topic: topic.value === "missed" ? preferred.read()?.topic : topic.value, exam: style.checked });
}

topic.addEventListener("change", () => {
  remember();
  waiting = [];
  deal(push);
});
style.addEventListener("change", () => {
  remember();
  if (!shown) return;
  // It is the same problem, so it is not judged twice.
  const enter = (address) => history.pushState({ judged: history.state?.judged }, "", address);
  load(shown.name, style.checked, enter);
});
find("[data-do=next]").addEventListener("click", async ({ detail: clicks }) => {
  if (clicks > 1 || !(await deal(push))) return;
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
  // The old problem goes at once, since the history entry that its answers were saved in has gone.
  empty("Loading…");
  const loading = asked.has("problem") ? load(asked.get("problem"), style.checked) : deal(replace);
  return loading.then(() => current.textContent === "Loading…" && find(".failure p").textContent && empty());
}
