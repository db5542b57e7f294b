// Reads the calculator's fields, has adjr2 write the report, and keeps the numbers in the address.

import { readNumber } from "./numbers.js";
import { callPython } from "./runtime.js";

const form = document.querySelector(".calculator form");
const report = document.querySelector(".report");
const status = form.querySelector(".status");
const fields = [...form.querySelectorAll(".field input")];
let pending = Promise.resolve();
let edits = 0;

// The theme takes `q` in an address for a search.
const inAddress = (name) => (name === "q" ? "added" : name);

function showMode() {
  for (const field of form.querySelectorAll(".field")) {
    field.hidden = !field.dataset.modes.split(" ").includes(form.elements.mode.value);
  }
}

function complain(input, problem) {
  input.setAttribute("aria-invalid", Boolean(problem));
  input.nextElementSibling.textContent = problem;
}

function read() {
  const numbers = {};
  for (const input of fields) {
    complain(input, "");
    if (input.parentElement.hidden || (input.name === "sst" && !input.value.trim())) continue;
    const { problem, text, percent } = readNumber(input.value);
    const misplaced = percent && !input.name.startsWith("r2") ? "This is not a percentage. Type a plain number." : "";
    complain(input, problem ?? misplaced);
    numbers[input.name] = text;
  }
  return form.querySelector("[aria-invalid=true]") ? null : numbers;
}

async function calculate() {
  const numbers = read();
  if (!numbers) {
    report.replaceChildren();
    form.querySelector("[aria-invalid=true]").focus();
    return;
  }
  const address = Object.entries(numbers).map(([name, text]) => [inAddress(name), text]);
  history.replaceState(null, "", `?${new URLSearchParams(address)}`);
  const asked = edits;
  // A failure is explained in the status line, and pressing Calculate tries again.
  const result = await callPython("calculator", "answer", JSON.stringify(numbers), status).catch(() => null);
  if (!result) return;
  if (asked !== edits) return askAgain();
  report.innerHTML = result.html ?? "";
  if (result.problem) {
    complain(form.elements[result.field], result.problem);
    form.elements[result.field].focus();
  }
}

function askAgain() {
  status.textContent = "Press Calculate for these numbers.";
}

form.addEventListener("submit", () => {
  pending = pending.then(calculate);
});
form.addEventListener("input", () => {
  edits += 1;
  showMode();
  askAgain();
});

const shared = new URLSearchParams(location.search);
if (fields.some((input) => shared.has(inAddress(input.name)))) {
  form.elements.mode.value = shared.has("t") ? "t" : shared.has("r2_full") ? "r2" : "sse";
  for (const input of fields)
    input.value = (shared.get(inAddress(input.name)) ?? (input.name === "q" ? "1" : "")).slice(0, 200);
  showMode();
  pending = calculate();
} else showMode();
