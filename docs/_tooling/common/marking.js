// Marks an answer as a teacher would: is this what the right method gives, worked by hand?
// The key, the spans of values that rounded steps lead to, and the slips come from the build.

import { readNumber } from "./numbers.js";

const SOLUTION = "The worked solution is just below.";
const MORE_DIGITS = "Give more digits, and keep more in each step.";
const FAR_FROM_THE_KEY = 0.05; // As a share of it.

/** Returns an outcome (right, coarse, slip, wrong or unread) and the reply to show. Coarse is no miss. */
export function mark(question, typed) {
  if (question.choices.length) return markChoice(question, typed);
  const number = readNumber(typed);
  if (number.problem) return ["unread", number.problem];
  if (number.percent && !question.share)
    return ["unread", "This answer is not a percentage. Type it as a plain number."];
  const answer = { ...number, ...waysToMatch(number, question.whole), said: typed.trim() };
  return markIfRight(question, answer) ?? markIfRounded(question, answer) ?? markWrong(question, answer);
}

function markChoice({ key, hint, causes }, choice) {
  if (!choice) return ["unread", "Pick an answer first."];
  if (causes[choice]) return ["slip", `✗ Not that one. ${causes[choice]}`];
  return choice === key ? ["right", "✓ Right."] : ["wrong", `✗ Not that one. ${hint} ${SOLUTION}`];
}

function causesOf(slips, matches) {
  return [...new Set(slips.filter(([value]) => matches(value)).map(([, cause]) => cause))];
}

const orPerhaps = (causes) => causes.map((cause) => ` Or perhaps ${cause}`).join("");

function markIfRight({ key, fuller, right, slips }, answer) {
  if (answer.isExactly(key)) return ["right", "✓ Right."];
  if (!right.some(([low, high]) => answer.roundsAmply(low, high) || answer.isCutFrom(low, high))) return null;
  const causes = causesOf(slips, answer.roundsAmply);
  if (causes.length) {
    const doubt = `${answer.said} could be right, but a common slip gives the same digits.`;
    return ["coarse", `${doubt} ${MORE_DIGITS}${orPerhaps(causes)}`];
  }
  if (Number(fuller.replace("−", "-")) === answer.value) return ["right", "✓ Right."];
  if (Math.abs(answer.value - key) > FAR_FROM_THE_KEY * Math.abs(key) && !answer.roundsCoarsely(key)) {
    return ["right", `✓ Right method. With no step rounded it is ${fuller}, so here it pays to keep more digits.`];
  }
  return ["right", `✓ Right. More fully, it is ${fuller}.`];
}

/** Whatever rounding explains is never marked wrong. */
function markIfRounded({ key, right, rough, slips }, answer) {
  const causes = causesOf(slips, answer.isRoughly);
  if (answer.isRoughly(key) || right.some(([low, high]) => answer.roundsCoarsely(low, high))) {
    const both = causes.length ? ", but a common slip gives the same digits" : "";
    return ["coarse", `${answer.said} could be right${both}. ${MORE_DIGITS}${orPerhaps(causes)}`];
  }
  if (rough.some(([low, high]) => answer.roundsAmply(low, high))) {
    const rounded = `${answer.said} is what you get by rounding a step too far, so keep more digits.`;
    return ["coarse", rounded + orPerhaps(causes)];
  }
  return null;
}

function markWrong({ key, slips, hint, share }, answer) {
  const causes = causesOf(slips, answer.isRoughly);
  if (causes.length) return ["slip", `✗ You got ${answer.said}, so it seems ${causes.join(" Or perhaps ")}`];
  if (answer.isNear(key)) {
    return ["coarse", `${answer.said} is close. If you rounded a step on the way, keep more digits.`];
  }
  if (share && !answer.percent && Math.abs(answer.value / 100 - key) <= answer.unit / 100) {
    return ["unread", `If you mean ${answer.said}%, add the percent sign.`];
  }
  return ["wrong", `✗ Not yet. ${hint} ${SOLUTION}`];
}

/** The place to which a number is taken as given: two decimals or three figures, or more if it has them. */
function amplePlaceOf({ value, unit }) {
  const thirdFigure = 10 ** (Math.floor(Math.log10(Math.abs(value))) - 2);
  const endsInFillers = unit === 1 && thirdFigure > 1 && value % thirdFigure === 0; // As 2670 does.
  if (endsInFillers) return thirdFigure;
  // Zeros may have been left off the end: 0.8 can be 0.80, and 12 can be 12.0.
  return Math.min(unit, Math.max(0.01, thirdFigure));
}

/** Tests of whether the typed number could stand for a value, or for any from `low` to `high`. */
function waysToMatch(number, whole) {
  const { value, unit, digits } = number;
  const gap = (low, high = low) => Math.max(low - value, value - high, 0);
  const isExactly = (low, high) => gap(low, high) <= 1e-7 * Math.abs(low) + 1e-12;
  const roundsTo = (place, low, high) => !whole && gap(low, high) <= place * 0.500001;
  const isCut = (target) => !whole && Math.abs(value) < Math.abs(target) && gap(target) < unit * 0.999;
  // A lone digit, such as 0 or 1, says too little to be taken as a rounding of anything.
  const loneDigit = digits === 0 || (digits === 1 && unit >= 1);
  const roundsCoarsely = (low, high) => !loneDigit && roundsTo(unit, low, high);
  const roundsAmply = (low, high) => isExactly(low, high) || roundsTo(amplePlaceOf(number), low, high);
  return {
    isExactly,
    roundsAmply,
    isCutFrom: (low, high) => digits > 2 && (isCut(low) || isCut(high)),
    roundsCoarsely,
    isRoughly: (target) =>
      roundsAmply(target) ||
      roundsCoarsely(target) ||
      (unit <= 0.01 && isCut(target)) ||
      (digits > 3 && roundsTo(1e-3 * Math.abs(target), target)),
    isNear: (target) => roundsTo(0.01 * Math.abs(value), target),
  };
}
