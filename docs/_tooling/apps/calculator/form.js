// The calculator's form: which fields it shows, what they hold, and how an address holds the same.

import { readField, settledBy, wrongDf } from "./fields.js";

// The field that tells each mode from the others in an address. With none of them, it is "sse".
const MODE_OF_FIELD = { t: "t", r2_full: "r2", adj_r2_full: "adj", s_full: "s", f: "f", slopes: "one" };

export const form = document.querySelector(".calculator form");
const inputs = [...form.querySelectorAll(".field input")];
const takenNote = form.querySelector(".taken");

function labelOf(input) {
  return input.labels[0].textContent;
}

function isFilled(input) {
  return input.value.trim() !== "";
}

/** An optional field that is empty is not in use. */
function isInUse(input) {
  const isShown = !input.parentElement.hidden;
  return isShown && (input.required || isFilled(input));
}

export function showFieldsOfMode() {
  const mode = form.elements.mode.value;
  for (const field of form.querySelectorAll(".field")) {
    const modes = field.dataset.modes.split(" ");
    field.hidden = !modes.includes(mode);
  }
}

/** Returns `numbers`, as text by the name of their field, and `problems`, a Map from input to message. */
export function readForm() {
  const readings = new Map();
  const numbers = {};
  for (const input of inputs.filter(isInUse)) {
    const reading = readField(input);
    readings.set(input, reading);
    numbers[input.name] = reading.text;
  }
  // The df that came with a figure can be checked only when all the fields have been read.
  const problems = new Map();
  for (const [input, reading] of readings) {
    const problem = reading.problem ?? wrongDf(input.name, reading.df, numbers);
    if (problem) problems.set(input, `${labelOf(input)}: ${problem}`);
  }
  return { numbers, problems };
}

/** Shows each problem under the form. One with an empty field is shown only if `evenIfEmpty`. */
export function showProblems(problems, { evenIfEmpty }) {
  for (const input of inputs) {
    const isShown = problems.has(input) && (evenIfEmpty || isFilled(input));
    const text = isShown ? problems.get(input) : "";
    input.setAttribute("aria-invalid", isShown);
    // A screen reader would repeat a message that was written again.
    const message = document.getElementById(`problem-${input.name}`);
    if (message.textContent !== text) message.textContent = text;
  }
}

/** An F that is pasted with its df fills in the fields that they settle, and says so. */
export function useStatedDf(changed) {
  takenNote.textContent = "";
  if (!inputs.includes(changed)) return;
  const { df = [] } = readField(changed);
  const taken = [];
  for (const [name, value] of Object.entries(settledBy(changed.name, df))) {
    const input = form.elements[name];
    input.value = value;
    taken.push(`${labelOf(input)} = ${value}`);
  }
  if (taken.length > 0) takenNote.textContent = `Taken from your F: ${taken.join("; ")}.`;
}

/** The theme takes `q` in an address for a search, so it goes by another name there. */
function nameInAddress(name) {
  return name === "q" ? "added" : name;
}

export function addressOf(numbers) {
  const query = new URLSearchParams();
  for (const [name, text] of Object.entries(numbers)) query.set(nameInAddress(name), text);
  return `?${query}`;
}

/** Fills the form from the page's address, if that has any numbers, and returns whether it had. */
export function fillFromAddress() {
  const query = new URLSearchParams(location.search);
  if (!inputs.some((input) => query.has(nameInAddress(input.name)))) return false;
  const telling = Object.keys(MODE_OF_FIELD).find((name) => query.has(name));
  form.elements.mode.value = telling ? MODE_OF_FIELD[telling] : "sse";
  for (const input of inputs) {
    const ifUnstated = input.name === "q" ? "1" : "";
    const text = query.get(nameInAddress(input.name)) ?? ifUnstated;
    input.value = text.slice(0, input.maxLength);
  }
  takenNote.textContent = "";
  return true;
}

/** Puts back the example that the page opens with. */
export function resetForm() {
  form.reset();
  takenNote.textContent = "";
}
