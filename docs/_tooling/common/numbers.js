// Reads a number as people type it, for the calculator and for answers to questions.

const LARGEST_EXPONENT = 100; // A number may be from 1e-100 to 1e100 in size.

// What may stand around the number.
const EQUALS_SIGN = /[=≈~]/;
const LABEL_WITH_COLON = /^([^=≈~:]*\p{L}[^=≈~:]*):/u; // "Multiple R-squared: 0.52", but not the ratio 3:4
const LETTER_BEFORE_ANY_DIGIT = /^\D*\p{L}/u; // "F(1, 16)", but not "8/7"
const P_VALUE_LABEL = /^p(.value)?\s*[=:]/i; // "p-value: 0.03"
const SIGNIFICANCE_STARS = /(?<=[\d%])\s*[*∗†‡]+$/; // 2.45**
const STOP_AFTER_DECIMALS = /(\.\d+)[.,;]$/; // "0.75.", at the end of a sentence

// Digits and letters that could be mistaken for a second result, but belong to a label or to working.
const DF_IN_BRACKETS = /([a-z_])\s?[([{][\d\s,.;]+[)\]}]/; // F(1, 16)
const DIGIT_IN_A_NAME = /([a-z^_])\d/; // R2, R^2
const DIGITS_OF_A_LABEL = new RegExp(`${DF_IN_BRACKETS.source}|${DIGIT_IN_A_NAME.source}`, "gi");
const EXPONENT_OR_TIMES = /\d\s?[ex]\s?-?\d?/gi; // 1e-3, 2 x 3

// Signs of a second number.
const NUMBER_THEN_LABEL = /\d.*[a-z]|\d[,;]\s/i; // "2.45, p"
const NUMBERS_IN_A_LIST = /\d\s*(?:[,;]\s|\t|\s\s)\s*[-−+.]?\d/; // "1.5, 2", or two cells of a spreadsheet
const NUMBERS_APART = /\d[\s,;(][^/]*\d/; // "1.5 (0.3)"

// The number itself.
const DASH = /[−–—‐‑﹣－]/g;
const SPACED_SYMBOL = / ?([-+/%]) ?|(\.) /g; // "3 / 4", "0. 75"
const DECIMAL = /^(?<sign>[-+]?)(?<body>[\d.,'’ ]*\d[\d.,'’ ]*)(?:e(?<exponent>[-+]?\d+))?$/i; // -1,200.5e3
const AMBIGUOUS_COMMA = /^[1-9]\d{0,2},\d{3}$/; // 1,200 is 1200 in English, and 1.2 in German.
const UNGROUPED = /^(?<whole>\d*)(?:[.,](?<decimals>\d*))?$/; // 1200.5 or 1200,5
// 1,200.5 or 1.200,5 or 1 200 000: one mark parts the thousands, and the decimals take another.
const GROUPED = /^(?<whole>[1-9]\d{0,2}(?<mark>[.,'’ ])\d{3}(?:\k<mark>\d{3})*)(?:(?!\k<mark>)[.,](?<decimals>\d*))?$/;

/**
 * Returns a `problem` to show to the reader, or else these. The examples are for "R² = 52,5%".
 *   value    the number: 0.525
 *   text     the number as Python is to read it: "52.5%"
 *   unit     the size of its last place, or 0 for a fraction: 0.001
 *   digits   how many significant figures it has, or Infinity for a fraction: 3
 *   percent  true if it was typed as a percentage
 *   label    what it was called, or "": "R²"
 */
export function readNumber(typed) {
  const shown = typed.trim();
  if (!shown) return { problem: "Type a number first." };
  // A label and working may come first, as in F(1, 16) = 8/7 ≈ 1.14, but no other result.
  const sides = shown.replace(LABEL_WITH_COLON, "$1=").split(EQUALS_SIGN);
  const earlierSides = sides.slice(0, -1);
  if (earlierSides.some(startsAnotherResult)) return severalNumbers(shown);
  if (P_VALUE_LABEL.test(shown)) return { problem: `“${shown}” is a p-value, which is not what goes here.` };
  const result = sides.at(-1).trim().replace(SIGNIFICANCE_STARS, "");
  const firstSide = earlierSides[0] ?? "";
  const label = LETTER_BEFORE_ANY_DIGIT.test(firstSide) ? firstSide.trim() : "";
  return { ...readResult(result, shown), label };
}

function severalNumbers(shown) {
  return { problem: `“${shown}” holds more than one number. Keep only the one that you mean.` };
}

/** Whether the text between two equals signs ends one result and starts another, as in "t = 2.45, p = 0.03". */
function startsAnotherResult(side) {
  // Labels lose their digits, so "F(1, 16)" becomes "F", and "1e-3" becomes a plain digit.
  const simplified = side.replace(DIGITS_OF_A_LABEL, "$1$2").replace(EXPONENT_OR_TIMES, "0");
  return NUMBER_THEN_LABEL.test(simplified);
}

/** Reads what follows the last equals sign: a decimal, a percentage or a fraction. A message quotes `shown`. */
function readResult(result, shown) {
  if (NUMBERS_IN_A_LIST.test(result)) return severalNumbers(shown);
  const tidy = result
    .replace(STOP_AFTER_DECIMALS, "$1")
    .replace(DASH, "-")
    .replace(/\s+/g, " ")
    .replace(SPACED_SYMBOL, "$1$2");
  const isPercentage = tidy.endsWith("%");
  const parts = tidy.replace(/%$/, "").split("/").map(readDecimal);
  const mostParts = isPercentage ? 1 : 2;
  if (parts.length > mostParts || parts.includes(null)) {
    if (NUMBERS_APART.test(result)) return severalNumbers(shown);
    return { problem: `“${shown}” is not a number. Type one such as 0.75 or 3/4.` };
  }
  const refused = parts.find((part) => part.problem);
  if (refused) return refused;
  const [top, bottom] = parts;
  if (isPercentage)
    return { ...top, value: top.value / 100, unit: top.unit / 100, text: `${top.text}%`, percent: true };
  if (!bottom) return top;
  if (bottom.value === 0) return { problem: `“${shown}” divides by zero.` };
  return { value: top.value / bottom.value, text: `${top.text}/${bottom.text}`, unit: 0, digits: Infinity };
}

/** Returns { value, text, unit, digits }, or { problem }, or null if the piece is no decimal at all. */
function readDecimal(piece) {
  const match = DECIMAL.exec(piece);
  if (!match) return null;
  const { sign, body, exponent } = match.groups;
  if (AMBIGUOUS_COMMA.test(body)) {
    const large = sign + body.replace(",", "");
    const small = sign + body.replace(",", ".");
    return { problem: `Is ${sign}${body} meant as ${large} or as ${small}? Type it one of those ways.` };
  }
  const parts = UNGROUPED.exec(body) ?? GROUPED.exec(body);
  if (!parts) return null;
  const whole = parts.groups.whole.replace(/\D/g, "");
  const decimals = parts.groups.decimals ?? "";
  const text = inPlainNotation({ sign, whole, decimals, exponent });
  const value = Number(text);
  const power = Number(exponent ?? 0);
  if (isOutOfRange(value, power)) {
    return { problem: `That is out of range: sizes from 1e-${LARGEST_EXPONENT} to 1e${LARGEST_EXPONENT} are allowed.` };
  }
  const digits = (whole + decimals).replace(/^0+/, "").length;
  return { value, text, unit: 10 ** (power - decimals.length), digits };
}

function inPlainNotation({ sign, whole, decimals, exponent }) {
  let text = whole === "" ? "0" : whole;
  if (sign === "-") text = `-${text}`;
  if (decimals) text += `.${decimals}`;
  if (exponent) text += `e${exponent}`;
  return text;
}

function isOutOfRange(value, power) {
  if (Math.abs(power) > LARGEST_EXPONENT) return true;
  return value !== 0 && Math.abs(Math.log10(Math.abs(value))) > LARGEST_EXPONENT;
}
