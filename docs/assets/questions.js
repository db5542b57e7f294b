// Marks an answer by comparing it with the key and the slips that were computed at build time.

import { readNumber } from "./numbers.js";

const SOLUTION = "The worked solution is just below.";

function markChoice(question, choice) {
  if (!choice) return ["unread", "Pick an answer first."];
  return choice === question.key ? ["right", "✓ Right."] : ["wrong", `✗ Not that one. ${question.hint} ${SOLUTION}`];
}

function markNumber(question, typed) {
  const number = readNumber(typed);
  if (number.problem) return ["unread", number.problem];
  if (number.percent && !question.share) return ["unread", "This answer is not a percentage. Type it as a plain number."];

  const gap = (target) => Math.abs(number.value - target);
  const equals = (target) => gap(target) <= 1e-9 * Math.abs(target) + 1e-12;
  const rounds = (target) => equals(target) || (!question.whole && gap(target) <= number.unit * 0.500001);
  // With enough digits, allow for a last one that was cut off, or steps that were rounded.
  const precise = number.digits >= 3 || (number.unit <= 0.001 && number.digits >= 2);
  const cutOff = (target) => number.digits >= 4 || Math.abs(number.value) < Math.abs(target);
  const room = (target) => Math.max(cutOff(target) ? number.unit * 0.999 : 0, 1e-4, 2e-4 * Math.abs(target));
  const near = (target) => rounds(target) || (precise && !question.whole && gap(target) <= room(target));

  const [slip] = question.slips.filter(([wrong]) => near(wrong)).sort((a, b) => gap(a[0]) - gap(b[0]));
  const said = typed.trim();
  if (equals(question.key)) return ["right", "✓ Right."];
  const rounded = question.almost.find(near);
  if (rounded !== undefined && !near(question.key) && !(slip && gap(slip[0]) < gap(rounded) && number.digits > 3)) {
    return ["coarse", `${said} is what you get by rounding a step on the way. Keep all the digits until the end.`];
  }
  if (slip && (equals(slip[0]) || (!rounds(question.key) && gap(slip[0]) < gap(question.key)))) {
    if (precise || equals(slip[0]) || number.digits >= 2) return ["slip", `✗ You got ${said}, so it seems ${slip[1]}`];
  }
  if (near(question.key)) {
    if (precise && !(slip && rounds(slip[0]))) return ["right", "✓ Right."];
    return ["coarse", `${said} agrees as far as it goes. Give more digits: four decimal places will do.`];
  }
  if (!question.whole && gap(question.key) <= 0.005 * Math.abs(question.key)) {
    return ["coarse", `${said} is close. If you rounded a step on the way, keep all its digits and try again.`];
  }
  if (question.share && !number.percent && Math.abs(number.value / 100 - question.key) <= number.unit / 100) {
    return ["unread", `If you mean ${said}%, add the percent sign.`];
  }
  return ["wrong", `✗ Not yet. ${question.hint} ${SOLUTION}`];
}

document.addEventListener("submit", ({ target: form }) => {
  if (!form.matches(".question")) return;
  const question = JSON.parse(form.dataset.question);
  const mark = question.choices.length ? markChoice : markNumber;
  const [outcome, reply] = mark(question, form.elements.answer.value);
  const output = form.querySelector("output");
  output.dataset.outcome = outcome;
  output.textContent = reply;
  form.dispatchEvent(new CustomEvent("marked", { bubbles: true, detail: outcome }));
});

document.addEventListener("input", ({ target }) => target.closest(".question")?.querySelector("output").replaceChildren());
