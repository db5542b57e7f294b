// Reads the calculator's fields, has adjr2 write the report, and keeps the numbers in the address.

import { replaceAddress, whenQueryChanges } from "../../common/address.js";
import { callPython, oneAtATime } from "../../common/runtime.js";
import { readField, settledBy, wrongDf } from "./fields.js";

const PAUSE_MS = 700;
// The field that tells each mode from the others in an address.
const MODE_OF = { t: "t", r2_full: "r2", adj_r2_full: "adj", s_full: "s", f: "f", slopes: "one" };

const calculator = document.querySelector(".calculator");
const form = calculator.querySelector("form");
const report = calculator.querySelector(".report");
const status = form.querySelector(".status");
const fields = [...form.querySelectorAll(".field input")];
let problems = new Map();
let manner = "typing";
let pause;

// The theme takes `q` in an address for a search.
const inAddress = (name) => (name === "q" ? "added" : name);

function showMode() {
  for (const field of form.querySelectorAll(".field")) {
    field.hidden = !field.dataset.modes.split(" ").includes(form.elements.mode.value);
  }
}

function read() {
  const numbers = {};
  const faults = new Map();
  const statedDf = new Map();
  const blame = (input, problem) => faults.set(input, `${input.labels[0].textContent}: ${problem}`);
  for (const input of fields) {
    if (input.parentElement.hidden || !(input.required || input.value.trim())) continue;
    const { problem, text, df = [] } = readField(input);
    if (problem) blame(input, problem);
    numbers[input.name] = text;
    statedDf.set(input, df);
  }
  for (const [input, df] of statedDf) {
    const problem = wrongDf(input.name, df, numbers);
    if (problem) blame(input, problem);
  }
  return { numbers, faults };
}

/** An F that is pasted with its df fills in the boxes that they settle, and says so. */
function useStatedDf(input) {
  const settled = fields.includes(input) ? settledBy(input.name, readField(input).df ?? []) : {};
  const taken = [];
  for (const [name, value] of Object.entries(settled)) {
    form.elements[name].value = value;
    taken.push(`${form.elements[name].labels[0].textContent} = ${value}`);
  }
  form.querySelector(".taken").textContent = taken.length ? `Taken from your F: ${taken.join("; ")}.` : "";
}

/** Someone who is typing is not yet told about the fields that they have still to fill. */
function complain() {
  for (const input of fields) {
    const problem = (manner !== "typing" || input.value.trim() ? problems.get(input) : "") ?? "";
    const message = document.getElementById(`problem-${input.name}`);
    input.setAttribute("aria-invalid", Boolean(problem));
    if (message.textContent !== problem) message.textContent = problem;
  }
  if (manner === "submitted") form.querySelector("[aria-invalid=true]")?.focus();
}

function keepAddress() {
  const { numbers, faults } = read();
  const address = Object.entries(numbers).map(([name, text]) => [inAddress(name), text]);
  if (!faults.size) replaceAddress(`?${new URLSearchParams(address)}`);
}

function settle() {
  complain();
  form.querySelector(".spoken").textContent = report.querySelector(".verdict")?.textContent ?? "";
}

const calculate = oneAtATime(async (outOfDate) => {
  const { numbers, faults } = read();
  const argument = JSON.stringify(numbers);
  // With nothing to calculate yet, this only gets Python ready.
  const request = { module: "calculator.calculator", name: faults.size ? "" : "answer", argument };
  // A failure is explained in the status line, and the next change or press tries again.
  const result = await callPython(request, status).catch(() => null);
  calculator.toggleAttribute("data-live", Boolean(result));
  if (outOfDate()) return;
  report.innerHTML = result?.html ?? "";
  if (result?.problem) problems = new Map([[form.elements[result.field], result.problem]]);
  if (manner !== "typing" || !pause) settle();
});

function update(how) {
  manner = how;
  clearTimeout(pause);
  pause = null;
  problems = read().faults;
  if (problems.size) report.replaceChildren();
  if (how !== "typing" || !problems.size) complain();
  if (how === "submitted") keepAddress();
  if (how !== "opened" || !problems.size) calculate();
  if (how !== "typing") return;
  // A number is often wrong on its way to being right, so complaints wait for a pause.
  pause = setTimeout(() => {
    pause = null;
    keepAddress();
    settle();
  }, PAUSE_MS);
}

form.addEventListener("submit", () => update("submitted"));
form.addEventListener("input", ({ target }) => {
  showMode();
  useStatedDf(target);
  update("typing");
});
form.addEventListener("change", keepAddress);

let touched = false;
for (const touch of ["focusin", "click"]) {
  form.addEventListener(touch, () => {
    if (!touched) calculate();
    touched = true;
  });
}

/** Returns whether the address has any numbers. */
function fillFromAddress() {
  const shared = new URLSearchParams(location.search);
  if (!fields.some((input) => shared.has(inAddress(input.name)))) return false;
  form.elements.mode.value = Object.entries(MODE_OF).find(([name]) => shared.has(name))?.[1] ?? "sse";
  for (const input of fields) {
    const unstated = input.name === "q" ? "1" : "";
    input.value = (shared.get(inAddress(input.name)) ?? unstated).slice(0, 200);
  }
  return true;
}

// A link within the page makes a second entry in the history, so Back can bring other numbers.
whenQueryChanges(() => {
  if (!fillFromAddress()) form.reset();
  form.querySelector(".taken").textContent = "";
  report.replaceChildren();
  showMode();
  update("opened");
});

const opened = fillFromAddress();
showMode();
if (opened) update("opened");
// The reader may have started before this script arrived.
else if (!report.hasChildNodes()) update("typing");
