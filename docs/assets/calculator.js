// Reads the calculator's fields, has adjr2 write the report, and keeps the numbers in the address.

import { readNumber } from "./numbers.js";
import { callPython, oneAtATime } from "./runtime.js";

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
  const [numbers, faults] = [{}, new Map()];
  for (const input of fields) {
    if (input.parentElement.hidden || !(input.required || input.value.trim())) continue;
    // A count is whole, so its comma can only mark thousands.
    const typed = input.inputMode === "numeric" ? input.value.replace(/,(?=\d{3}\b)/g, "") : input.value;
    const { problem, text, percent } = readNumber(typed);
    const misplaced = percent && !input.name.includes("r2") && "This is not a percentage. Type a plain number.";
    if (problem || misplaced) faults.set(input, `${input.labels[0].textContent}: ${problem || misplaced}`);
    numbers[input.name] = text;
  }
  return { numbers, faults };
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
  if (!faults.size) history.replaceState(null, "", `?${new URLSearchParams(address)}`);
}

function settle() {
  complain();
  form.querySelector(".spoken").textContent = report.querySelector(".verdict")?.textContent ?? "";
}

const calculate = oneAtATime(async (outOfDate) => {
  const { numbers, faults } = read();
  const argument = JSON.stringify(numbers);
  // With nothing to calculate yet, this only gets Python ready.
  const request = { module: "calculator", name: faults.size ? "" : "answer", argument };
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
form.addEventListener("input", () => {
  showMode();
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

const shared = new URLSearchParams(location.search);
const opened = fields.some((input) => shared.has(inAddress(input.name)));
if (opened) {
  form.elements.mode.value = Object.entries(MODE_OF).find(([name]) => shared.has(name))?.[1] ?? "sse";
  for (const input of fields)
    input.value = (shared.get(inAddress(input.name)) ?? (input.name === "q" ? "1" : "")).slice(0, 200);
}
showMode();
if (opened) update("opened");
// The reader may have started before this script arrived.
else if (!report.hasChildNodes()) update("typing");
