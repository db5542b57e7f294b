// Marks an answer as a teacher would: is this what the right method gives, worked by hand?
//
// The build gives each question these fields:
//   key      the exact answer, or the right choice
//   fuller   the key as text, to more figures than a reader needs
//   right    the [low, high] spans of values that carefully rounded steps lead to
//   rough    the same for steps that were rounded too far
//   slips    [value, cause] for each known mistake
//   causes   what is wrong with each wrong choice
//   whole    whether the answer is a count;  share  whether it may be given as a percentage

import { readNumber } from "./numbers.js";

const SOLUTION = "The worked solution is just below.";
const MORE_DIGITS = "Give more digits, and keep more in each step.";

// Each of these is a share of the value that an answer is compared with.
const FAR_FROM_THE_KEY = 0.05;
const NEAR = 0.01;
const ALMOST_EQUAL = 1e-3;
const FLOATING_POINT_ERROR = 1e-7;

// Half a unit, and a whole one, with room for the error of floating point.
const HALF = 0.500001;
const UNDER_ONE = 0.999;

const right = (reply) => ({ outcome: "right", reply });
const coarse = (reply) => ({ outcome: "coarse", reply }); // It may be right, and is no miss.
const slip = (reply) => ({ outcome: "slip", reply });
const wrong = (reply) => ({ outcome: "wrong", reply });
const unread = (reply) => ({ outcome: "unread", reply });

/** Returns { outcome, reply }: one of the five outcomes above, and the words to show. */
export function mark(question, typed) {
  if (question.choices.length) return markChoice(question, typed);
  const number = readNumber(typed);
  if (number.problem) return unread(number.problem);
  if (number.percent && !question.share) return unread("This answer is not a percentage. Type it as a plain number.");
  const answer = new Answer(typed.trim(), number, question.whole);
  return markIfRight(question, answer) ?? markIfRounded(question, answer) ?? markWrong(question, answer);
}

function markChoice({ key, hint, causes }, choice) {
  if (!choice) return unread("Pick an answer first.");
  if (causes[choice]) return slip(`✗ Not that one. ${causes[choice]}`);
  if (choice === key) return right("✓ Right.");
  return wrong(`✗ Not that one. ${hint} ${SOLUTION}`);
}

function markIfRight(question, answer) {
  const { key, fuller } = question;
  if (answer.isExactly(key)) return right("✓ Right.");
  const isReached = ([low, high]) => answer.roundsAmply(low, high) || answer.isCutFromEither(low, high);
  if (!question.right.some(isReached)) return null;
  const causes = causesOf(question.slips, (value) => answer.roundsAmply(value));
  if (causes.length) {
    const doubt = `${answer.said} could be right, but a common slip gives the same digits.`;
    return coarse(`${doubt} ${MORE_DIGITS}${orPerhaps(causes)}`);
  }
  if (Number(fuller.replace("−", "-")) === answer.value) return right("✓ Right.");
  if (answer.distanceTo(key) > FAR_FROM_THE_KEY * Math.abs(key) && !answer.roundsCoarsely(key)) {
    return right(`✓ Right method. With no step rounded it is ${fuller}, so here it pays to keep more digits.`);
  }
  return right(`✓ Right. More fully, it is ${fuller}.`);
}

/** Whatever rounding explains is never marked wrong. */
function markIfRounded(question, answer) {
  const causes = causesOf(question.slips, (value) => answer.isRoughly(value));
  if (answer.isRoughly(question.key) || question.right.some(([low, high]) => answer.roundsCoarsely(low, high))) {
    const doubt = causes.length ? ", but a common slip gives the same digits" : "";
    return coarse(`${answer.said} could be right${doubt}. ${MORE_DIGITS}${orPerhaps(causes)}`);
  }
  if (question.rough.some(([low, high]) => answer.roundsAmply(low, high))) {
    return coarse(
      `${answer.said} is what you get by rounding a step too far, so keep more digits.${orPerhaps(causes)}`,
    );
  }
  return null;
}

function markWrong({ key, slips, hint, share }, answer) {
  const causes = causesOf(slips, (value) => answer.isRoughly(value));
  if (causes.length) return slip(`✗ You got ${answer.said}, so it seems ${causes.join(" Or perhaps ")}`);
  if (answer.isNear(key)) return coarse(`${answer.said} is close. If you rounded a step on the way, keep more digits.`);
  if (share && answer.lacksPercentSignFor(key)) return unread(`If you mean ${answer.said}%, add the percent sign.`);
  return wrong(`✗ Not yet. ${hint} ${SOLUTION}`);
}

/** The different causes of the slips whose value `matches`. */
function causesOf(slips, matches) {
  const causes = new Set();
  for (const [value, cause] of slips) {
    if (matches(value)) causes.add(cause);
  }
  return [...causes];
}

function orPerhaps(causes) {
  return causes.map((cause) => ` Or perhaps ${cause}`).join("");
}

/** A typed number, with tests of whether it could stand for a value, or for any from `low` to `high`. */
class Answer {
  constructor(said, { value, unit, digits, percent }, isCount) {
    this.said = said;
    this.value = value;
    this.unit = unit; // The size of its last place: 0.01 for 2.78.
    this.digits = digits;
    this.isPercentage = Boolean(percent);
    this.isCount = isCount; // A count is never a rounding of anything.
  }

  distanceTo(low, high = low) {
    return Math.max(low - this.value, this.value - high, 0);
  }

  isExactly(low, high = low) {
    return this.distanceTo(low, high) <= FLOATING_POINT_ERROR * Math.abs(low) + 1e-12;
  }

  roundsTo(place, low, high = low) {
    return !this.isCount && this.distanceTo(low, high) <= place * HALF;
  }

  /** To two decimals or three figures, or to more if it has them: 2.78 for 2.7778. */
  roundsAmply(low, high = low) {
    return this.isExactly(low, high) || this.roundsTo(this.amplePlace(), low, high);
  }

  amplePlace() {
    const thirdFigure = 10 ** (Math.floor(Math.log10(Math.abs(this.value))) - 2);
    const endsInFillers = this.unit === 1 && thirdFigure > 1 && this.value % thirdFigure === 0; // As 2670 does.
    if (endsInFillers) return thirdFigure;
    // Zeros may have been left off the end: 0.8 can be 0.80, and 12 can be 12.0.
    return Math.min(this.unit, Math.max(0.01, thirdFigure));
  }

  /** To however few figures it has: 2.8 for 2.7778. */
  roundsCoarsely(low, high = low) {
    // A lone digit, such as 0 or 1, says too little to be taken as a rounding of anything.
    const isLoneDigit = this.digits === 0 || (this.digits === 1 && this.unit >= 1);
    return !isLoneDigit && this.roundsTo(this.unit, low, high);
  }

  /** Cut short, and not rounded: 2.77 for 2.7778. */
  isCutFrom(target) {
    const isNearerZero = Math.abs(this.value) < Math.abs(target);
    return !this.isCount && isNearerZero && this.distanceTo(target) < this.unit * UNDER_ONE;
  }

  isCutFromEither(low, high) {
    return this.digits >= 3 && (this.isCutFrom(low) || this.isCutFrom(high));
  }

  /** Rounded or cut in any way, or right but for the last of many figures. */
  isRoughly(target) {
    if (this.roundsAmply(target) || this.roundsCoarsely(target)) return true;
    if (this.unit <= 0.01 && this.isCutFrom(target)) return true;
    return this.digits >= 4 && this.roundsTo(ALMOST_EQUAL * Math.abs(target), target);
  }

  isNear(target) {
    return this.roundsTo(NEAR * Math.abs(this.value), target);
  }

  /** As 52 does for 0.52. */
  lacksPercentSignFor(share) {
    return !this.isPercentage && Math.abs(this.value / 100 - share) <= this.unit / 100;
  }
}
