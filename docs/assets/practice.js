// Deals problems from the bank, one at a time with a tally, or as a sheet to print.

import { restoreEdits } from "./blocks.js";
import { showSheet } from "./sheet.js";
import { deck, fetchProblem, topicOf } from "./problems.js";

const page = document.querySelector(".practice");
const topic = page.querySelector("[name=topic]");
const current = page.querySelector(".current");
const TALLY = "adjr2 practice tally";
// Each problem's outcome at the first try.
const tried = JSON.parse(sessionStorage.getItem(TALLY) ?? "{}");
let waiting = [];
let showing;

async function show(name) {
  showing = name;
  const problem = await fetchProblem(name).catch((error) => error.message);
  if (showing !== name) return;
  current.replaceChildren(problem);
  current.dataset.problem = name;
  restoreEdits(current);
  page.querySelector(".stage .buttons").hidden = false;
  page.querySelector(".permalink").href = `?problem=${encodeURIComponent(name)}`;
  history.replaceState(null, "", `?${new URLSearchParams({ topic: topic.value, problem: name })}`);
}

function deal() {
  const fresh = (name) => !(name in tried) && name !== showing;
  waiting = waiting.filter(fresh);
  if (!waiting.length) waiting = deck(topic.value).filter(fresh);
  return show(waiting.shift() ?? deck(topic.value)[0]);
}

function record(right) {
  tried[showing] ??= right;
  sessionStorage.setItem(TALLY, JSON.stringify(tried));
  showTally();
}

function showTally() {
  const lines = [...topic.options].flatMap((option) => {
    const outcomes = Object.keys(tried).filter((name) => topicOf(name) === option.value).map((name) => tried[name]);
    const textContent = `${option.text}: ${outcomes.filter(Boolean).length} of ${outcomes.length}`;
    return outcomes.length ? [Object.assign(document.createElement("li"), { textContent })] : [];
  });
  page.querySelector(".tally").replaceChildren(...lines);
}

current.addEventListener("marked", ({ target, detail }) => {
  if (detail === "wrong" || detail === "slip") record(false);
  if (detail === "right") target.dataset.solved = "";
  if (!current.querySelector(".question:not([data-solved])")) record(true);
});
current.addEventListener("click", ({ target }) => {
  if (target.matches("summary")) record(false);
});
topic.addEventListener("change", () => {
  waiting = [];
  deal();
});
for (const button of page.querySelectorAll("[data-action=next]")) {
  button.addEventListener("click", async () => {
    await deal();
    current.focus({ preventScroll: true });
    if (current.getBoundingClientRect().top < 0) current.scrollIntoView();
  });
}
page.querySelector(".make-sheet").addEventListener("submit", ({ target }) => {
  location.search = new URLSearchParams({ topic: topic.value, sheet: target.elements.sheet.value });
});

const asked = new URLSearchParams(location.search);
topic.value = asked.get("topic");
topic.value ||= "mix";
showTally();
if (asked.has("sheet")) await showSheet(page, asked.get("sheet"), topic.value);
else if (asked.has("problem")) await show(asked.get("problem"));
else await deal();
