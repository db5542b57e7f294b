// Marks an answer as a teacher would: is this what the right method gives, worked by hand?
//
// The build gives each question these fields, from `Question` in apps/practice/questions.py:
//   key       the exact answer, or the right choice
//   fuller    the key as text, for a reply such as "More fully, it is 2.7778"
//   hint      what to say after a wrong answer that no slip explains
//   choices   empty if the answer is a number
//   causes    what is wrong with each wrong choice
//   right     the [low, high] spans of values that carefully rounded steps lead to
//   rough     the same for steps that were rounded too far
//   slips     [value, cause] for each known mistake
//   whole     whether the answer is a count
//   share     whether it may be given as a percentage

import { readNumber } from "./numbers.js";

const SOLUTION = "The worked solution is just below.";
const MORE_DIGITS = "Give more digits, and keep more in each step.";

// Each of these is a share of the value that an answer is compared with.
const FAR_FROM_THE_KEY = 0.05;
const NEAR = 0.01;
const ALMOST_EQUAL = 1e-3;
const FLOATING_POINT_ERROR = 1e-7;

// Rounding moves a value by up to half a unit of its last place, and truncating by less than a whole unit.
// These shares of that unit leave room for the error of floating point.
const MOST_MOVED_BY_ROUNDING = 0.500001;
const MOST_MOVED_BY_TRUNCATING = 0.999;

const right = (reply) => ({ outcome: "right", reply });
const coarse = (reply) => ({ outcome: "coarse", reply }); // Too few digits to tell. It is not counted as wrong.
const slip = (reply) => ({ outcome: "slip", reply }); // Wrong, by a known mistake.
const wrong = (reply) => ({ outcome: "wrong", reply });
const unread = (reply) => ({ outcome: "unread", reply }); // Not an answer that can be marked.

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

/** Marks an answer that careful work gives, to enough digits. Returns null for any other. */
function markIfRight(question, answer) {
  const { key, fuller } = question;
  if (answer.isExactly(key)) return right("✓ Right.");
  const isReached = ([low, high]) => answer.isFineRoundingOf(low, high) || answer.isTruncationOfEitherEnd(low, high);
  if (!question.right.some(isReached)) return null;
  const causes = causesOf(question.slips, (value) => answer.isFineRoundingOf(value));
  if (causes.length) {
    const doubt = `${answer.said} could be right, but a common slip gives the same digits.`;
    return coarse(`${doubt} ${MORE_DIGITS}${orPerhaps(causes)}`);
  }
  if (Number(fuller.replace("−", "-")) === answer.value) return right("✓ Right.");
  if (answer.distanceTo(key) > FAR_FROM_THE_KEY * Math.abs(key) && !answer.isAnyRoundingOf(key)) {
    return right(`✓ Right method. With no step rounded it is ${fuller}, so here it pays to keep more digits.`);
  }
  return right(`✓ Right. More fully, it is ${fuller}.`);
}

/** Asks for more digits if rounding explains the answer, which is then never marked wrong. Otherwise returns null. */
function markIfRounded(question, answer) {
  const causes = causesOf(question.slips, (value) => answer.isRoughly(value));
  if (answer.isRoughly(question.key) || question.right.some(([low, high]) => answer.isAnyRoundingOf(low, high))) {
    const doubt = causes.length ? ", but a common slip gives the same digits" : "";
    return coarse(`${answer.said} could be right${doubt}. ${MORE_DIGITS}${orPerhaps(causes)}`);
  }
  if (question.rough.some(([low, high]) => answer.isFineRoundingOf(low, high))) {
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
    this.said = said; // As it was typed.
    this.value = value;
    this.unit = unit; // The size of its last place: 0.01 for 2.78.
    this.digits = digits; // How many significant figures it has.
    this.isPercentage = Boolean(percent);
    this.isCount = isCount; // A count is never a rounding of anything.
  }

  distanceTo(low, high = low) {
    return Math.max(low - this.value, this.value - high, 0);
  }

  isExactly(low, high = low) {
    return this.distanceTo(low, high) <= FLOATING_POINT_ERROR * Math.abs(low) + 1e-12;
  }

  /** Whether it is within half of `place`, as it would be after rounding to that place. */
  isWithinHalf(place, low, high = low) {
    return !this.isCount && this.distanceTo(low, high) <= place * MOST_MOVED_BY_ROUNDING;
  }

  /** Whether it agrees to two decimals or three figures, and in any further digits that it has: 2.78 for 2.7778. */
  isFineRoundingOf(low, high = low) {
    return this.isExactly(low, high) || this.isWithinHalf(this.finePlace(), low, high);
  }

  /** The size of the last place in which it must agree, to count as a fine rounding. */
  finePlace() {
    const thirdFigure = 10 ** (Math.floor(Math.log10(Math.abs(this.value))) - 2);
    const endsInPlaceholderZeros = this.unit === 1 && thirdFigure > 1 && this.value % thirdFigure === 0; // As 2670 does.
    if (endsInPlaceholderZeros) return thirdFigure;
    // Zeros may have been left off the end: 0.8 can be 0.80, and 12 can be 12.0.
    return Math.min(this.unit, Math.max(0.01, thirdFigure));
  }

  /** Whether it agrees in the figures that it has, however few: 2.8 for 2.7778. */
  isAnyRoundingOf(low, high = low) {
    // A lone digit, such as 0 or 1, says too little to be taken as a rounding of anything.
    const isLoneDigit = this.digits === 0 || (this.digits === 1 && this.unit >= 1);
    return !isLoneDigit && this.isWithinHalf(this.unit, low, high);
  }

  /** Whether it is the target with its last digits dropped: 2.77 for 2.7778. */
  isTruncationOf(target) {
    const isNearerZero = Math.abs(this.value) < Math.abs(target);
    return !this.isCount && isNearerZero && this.distanceTo(target) < this.unit * MOST_MOVED_BY_TRUNCATING;
  }

  isTruncationOfEitherEnd(low, high) {
    return this.digits >= 3 && (this.isTruncationOf(low) || this.isTruncationOf(high));
  }

  /** Whether it is the target rounded, or truncated to two decimals or more, or right but for the last of many figures. */
  isRoughly(target) {
    if (this.isFineRoundingOf(target) || this.isAnyRoundingOf(target)) return true;
    if (this.unit <= 0.01 && this.isTruncationOf(target)) return true;
    return this.digits >= 4 && this.isWithinHalf(ALMOST_EQUAL * Math.abs(target), target);
  }

  isNear(target) {
    return this.isWithinHalf(NEAR * Math.abs(this.value), target);
  }

  /** Whether it would be right as a percentage, as 52 would for 0.52. */
  lacksPercentSignFor(share) {
    return !this.isPercentage && Math.abs(this.value / 100 - share) <= this.unit / 100;
  }
}
