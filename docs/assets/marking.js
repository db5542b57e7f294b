// Marks an answer against the key, the slips and the rounded workings computed at build time.

import { readNumber } from "./numbers.js";

const SOLUTION = "The worked solution is just below.";

/** Returns an outcome (right, coarse, slip, wrong or unread) and the reply to show. */
export function mark(question, typed) {
  if (question.choices.length) return markChoice(question, typed);
  const number = readNumber(typed);
  if (number.problem) return ["unread", number.problem];
  if (number.percent && !question.share)
    return ["unread", "This answer is not a percentage. Type it as a plain number."];
  return markNumber(question, number, typed.trim());
}

function markChoice({ key, hint, causes }, choice) {
  if (!choice) return ["unread", "Pick an answer first."];
  if (causes[choice]) return ["slip", `✗ Not that one. ${causes[choice]}`];
  return choice === key ? ["right", "✓ Right."] : ["wrong", `✗ Not that one. ${hint} ${SOLUTION}`];
}

function markNumber({ key, fuller, fine, rough, slips, hint, share, whole }, number, said) {
  const { isExactly, isAmply, isRoughly, isNear } = waysToMatch(number, whole);

  if (isExactly(key)) return ["right", "✓ Right."];

  // The key to two decimals or three figures is right, unless a slip would look the same.
  if (isAmply(...fine)) {
    if (slips.some(([value]) => isAmply(value))) {
      return ["coarse", `${said} could be right, but a common slip rounds to it too. Give more digits.`];
    }
    const isFull = Number(fuller.replace("−", "-")) === number.value;
    return ["right", isFull ? "✓ Right." : `✓ Right. More fully, it is ${fuller}.`];
  }

  // Whatever rounding explains is never marked wrong.
  const causes = [...new Set(slips.filter(([value]) => isRoughly(value)).map(([, cause]) => cause))];
  if (isRoughly(key)) {
    const both = causes.length ? ", but a common slip rounds to it too" : "";
    const advice =
      number.unit <= 0.01 && number.digits > 3
        ? "Keep more digits in the steps on the way."
        : "Give more digits: two decimals or more, rounded.";
    return ["coarse", `${said} could be right${both}. ${advice}`];
  }
  if (rough.some(isRoughly)) {
    const both = causes.map((cause) => ` Or perhaps ${cause}`).join("");
    return ["coarse", `${said} is what you get by rounding a step on the way, so keep more digits.${both}`];
  }

  if (causes.length) return ["slip", `✗ You got ${said}, so it seems ${causes.join(" Or perhaps ")}`];
  if (isNear(key, ...rough)) return ["coarse", `${said} is close. If you rounded a step on the way, keep more digits.`];
  if (share && !number.percent && Math.abs(number.value / 100 - key) <= number.unit / 100) {
    return ["unread", `If you mean ${said}%, add the percent sign.`];
  }
  return ["wrong", `✗ Not yet. ${hint} ${SOLUTION}`];
}

/** Tests of whether the typed number could stand for a value, from the strictest to the loosest. */
function waysToMatch({ value, unit, digits }, whole) {
  const gap = (low, high = low) => Math.max(low - value, value - high, 0);
  const isExactly = (target) => gap(target) <= 1e-7 * Math.abs(target) + 1e-12;
  const roundsFrom = (place, low, high) => !whole && gap(low, high) <= place * 0.500001;
  const cutFrom = (target) => !whole && Math.abs(value) < Math.abs(target) && gap(target) < unit * 0.999;
  // Zeros may have been left off the end: 0.8 can be 0.80, and 12 can be 12.0.
  const thirdFigure = 10 ** (Math.floor(Math.log10(Math.abs(value))) - 2);
  const padded = unit === 1 && thirdFigure > 1 && value % thirdFigure === 0; // As in 2670.
  const amplePlace = padded ? thirdFigure : Math.min(unit, Math.max(0.01, thirdFigure));
  // A lone digit, such as 0 or 1, says too little to be taken as a rounding of anything.
  const loneDigit = digits === 0 || (digits === 1 && unit >= 1);
  return {
    isExactly,
    isAmply: (low, high = low) => isExactly(low) || roundsFrom(amplePlace, low, high) || (digits > 2 && cutFrom(high)),
    isRoughly: (target) =>
      isExactly(target) ||
      (!loneDigit && roundsFrom(unit, target)) ||
      (unit <= 0.01 && cutFrom(target)) ||
      (digits > 3 && roundsFrom(1e-3 * Math.abs(target), target)),
    isNear: (...targets) => roundsFrom(0.01 * Math.abs(value), Math.min(...targets), Math.max(...targets)),
  };
}
