// Has adjr2 write a report on the calculator's numbers, and keeps those numbers in the address.
//
// The numbers change in three ways: the reader types, presses Calculate, or opens an address.
// A number is often wrong on its way to being right, so while the reader types, complaints wait for a pause.

import { replaceAddress, whenQueryChanges } from "../../common/address.js";
import { callPython, oneAtATime } from "../../common/runtime.js";
import {
  addressOf,
  fillFromAddress,
  form,
  readForm,
  resetForm,
  showFieldsOfMode,
  showProblems,
  useStatedDf,
} from "./form.js";

const PAUSE_MS = 700;

const calculator = document.querySelector(".calculator");
const report = calculator.querySelector(".report");
const status = form.querySelector(".status");
const spoken = form.querySelector(".spoken");

let lastChange = "typed"; // Or "submitted", or "opened".
let problems = new Map(); // From an input to what is wrong with it, as the form or Python found.
let pauseTimer = null; // Set only while the reader is still typing.
let touched = false;

function complain() {
  // Someone who is typing is not yet told about the fields that they have still to fill.
  showProblems(problems, { evenIfEmpty: lastChange !== "typed" });
  if (lastChange === "submitted") form.querySelector("[aria-invalid=true]")?.focus();
}

/** Shows any problems, and gives a screen reader the verdict. */
function announce() {
  complain();
  spoken.textContent = report.querySelector(".verdict")?.textContent ?? "";
}

function keepAddress() {
  const reading = readForm();
  if (reading.problems.size === 0) replaceAddress(addressOf(reading.numbers));
}

/** Python's answer to the form, or null if it failed. */
async function askPython() {
  const reading = readForm();
  // With nothing to calculate yet, no function is named, and the call only gets Python ready.
  const name = reading.problems.size === 0 ? "answer" : "";
  const request = { module: "calculator.calculator", name, argument: JSON.stringify(reading.numbers) };
  try {
    return await callPython(request, status);
  } catch {
    return null; // The status line explains it, and the next change or press tries again.
  }
}

const calculate = oneAtATime(async (isOutOfDate) => {
  const answer = await askPython();
  calculator.toggleAttribute("data-live", answer !== null);
  if (isOutOfDate()) return;
  report.innerHTML = answer?.html ?? "";
  if (answer?.problem) problems = new Map([[form.elements[answer.field], answer.problem]]);
  if (pauseTimer === null) announce();
});

/** What every change begins with. */
function noteChange(how) {
  lastChange = how;
  clearTimeout(pauseTimer);
  pauseTimer = null;
  problems = readForm().problems;
  if (problems.size > 0) report.replaceChildren();
}

function afterTyping() {
  noteChange("typed");
  if (problems.size === 0) complain(); // This clears old complaints at once.
  calculate();
  pauseTimer = setTimeout(afterPause, PAUSE_MS);
}

function afterPause() {
  pauseTimer = null;
  keepAddress();
  announce();
}

function afterSubmitting() {
  noteChange("submitted");
  complain();
  keepAddress();
  calculate();
}

function afterOpening() {
  noteChange("opened");
  complain();
  // A bad address is no reason to download Python.
  if (problems.size === 0) calculate();
}

/** The first touch starts the download of Python. */
function afterTouching() {
  if (!touched) calculate();
  touched = true;
}

form.addEventListener("submit", afterSubmitting);
form.addEventListener("change", keepAddress);
form.addEventListener("focusin", afterTouching);
form.addEventListener("click", afterTouching);
form.addEventListener("input", (event) => {
  showFieldsOfMode();
  useStatedDf(event.target);
  afterTyping();
});

// A link within the page makes a second entry in the history, so Back can bring other numbers.
whenQueryChanges(() => {
  const hasNumbers = fillFromAddress();
  if (!hasNumbers) resetForm();
  report.replaceChildren();
  showFieldsOfMode();
  afterOpening();
});

const openedWithNumbers = fillFromAddress();
showFieldsOfMode();
if (openedWithNumbers) {
  afterOpening();
} else if (!report.hasChildNodes()) {
  afterTyping(); // The guard cleared the report, so the reader started before this script arrived.
}
