// Reads one field of the calculator, and checks that a pasted figure's label and df agree with the form.

import { readNumber } from "../../common/numbers.js";
import { readLabel } from "./labels.js";

/** The quantities of labels.js that each field accepts, by the field's name without "_reduced" or "_full". */
const ACCEPTED_QUANTITIES = {
  n: ["n"],
  rows: ["n"],
  k: ["k"],
  slopes: ["k", "df1"],
  q: ["q", "df1"],
  df1: ["df1", "df", "q"],
  df2: ["df2", "df"],
  sse: ["sse"],
  sst: ["sst"],
  r2: ["r2"],
  adj_r2: ["adj r2"],
  s: ["s"],
  t: ["t"],
  f: ["f", "partial f"],
  f_overall: ["f"],
};
/** By field, a quantity whose label may or may not mean that field's figure, as "SSR" and "Std. Error" do. */
const AMBIGUOUS_QUANTITY = { sse: "either ss", s: "se" };
/** What to do with a quantity that was pasted into the wrong field. */
const ADVICE = {
  t: "Choose “A t statistic” for it.",
  f: "Choose “An F” for it.",
  "partial f": "Choose “An F” for it.",
  r2: "Choose “Two R²” or “One model” for it.",
  "adj r2": "Choose “Two adjusted R²” or “One model” for it.",
  se: "The t statistic is the coefficient divided by it.",
  b: "The t statistic is the coefficient divided by its standard error.",
};

// The end of a field's name that says which model it is for, as in "sse_full".
const MODEL_SUFFIX = /_(?<model>reduced|full)$/;
// As R ends a line: "on 3 and 96 DF", or "on 25 degrees of freedom".
const DF_AS_R_WRITES = /\s+on\s+(?<first>\d+)(?:\s+and\s+(?<second>\d+))?\s+(?:DF|degrees of freedom),?$/i;
// The end of "F = 12.4, p < .001", or of R's "on 2 and 9 DF,  p-value: < 2.2e-16".
const P_VALUE_AFTER = /(?<=[\d*]|DF)[,;]\s+p(-value)?\s*[=<>:≤]+\s*<?\s*[\d.,e-]+$/i;
// The words of "R Square 0.523", as two cells of a spreadsheet are copied.
const LABEL_WITHOUT_SIGN = /^(?<label>\p{L}[^=≈~:<>]*?)\s+(?=[-−+.]?\d[\d.,]*%?\**$)/u;
const DF_SPELT_OUT = /\(df\s*=\s*/i; // t(df = 25)
const POINT_AND_THREE_ZEROS = /(?<![\d.,])(?<start>[1-9]\d{0,2})\.000$/; // 30.000
const THOUSANDS_COMMA = /,(?=\d{3}\b)/g; // 1,200
const THOUSANDS_POINT = /(?<![\d.])(?<thousands>[1-9]\d{0,2})\.(?<rest>\d{3})$/; // 1.200

/** Returns { problem }, or the number's `text` and a list of any `df` that came with it. */
export function readField(input) {
  const typed = tidied(input.value);
  const figure = typed.replace(DF_AS_R_WRITES, "");
  const isCount = input.inputMode === "numeric";
  const number = isCount ? readCount(figure) : readNumber(figure);
  if (number.problem) return number;
  if (number.percent && !input.name.includes("r2")) {
    return { problem: "This is not a percentage. Type a plain number." };
  }
  const label = readLabel(number.label);
  if (number.label) {
    const problem = wrongLabel(input.name, number.label, label);
    if (problem) return { problem };
  }
  return { text: number.text, df: dfAsRWrites(typed) ?? label.df };
}

/** What was pasted, without a p-value after it, and with any label written as "t(25) = ". */
function tidied(pasted) {
  return pasted.trim().replace(P_VALUE_AFTER, "").replace(DF_SPELT_OUT, "(").replace(LABEL_WITHOUT_SIGN, "$<label> = ");
}

/** The one or two df that end a line of R's output, or null. */
function dfAsRWrites(typed) {
  const found = DF_AS_R_WRITES.exec(typed);
  if (!found) return null;
  const { first, second } = found.groups;
  return second ? [Number(first), Number(second)] : [Number(first)];
}

/** Reads a count. It is whole, so 1,200 and 1.200 are both 1200. But 30.000 may be 30, so the reader is asked. */
function readCount(typed) {
  const ambiguous = POINT_AND_THREE_ZEROS.exec(typed);
  if (ambiguous) {
    const { start } = ambiguous.groups;
    return { problem: `Is ${start}.000 meant as ${start}000 or as ${start}? Type it one of those ways.` };
  }
  const unmarked = typed.replace(THOUSANDS_COMMA, "").replace(THOUSANDS_POINT, "$<thousands>$<rest>");
  return readNumber(unmarked);
}

/** What is wrong with a label in this field, or null. `written` is its text, and the rest is from `readLabel`. */
function wrongLabel(field, written, { quantity, called, model }) {
  const kind = field.replace(MODEL_SUFFIX, "");
  const modelOfField = MODEL_SUFFIX.exec(field)?.groups.model;
  if (!quantity) {
    return `“${written}” may be some other figure. If it is this one, type the number alone.`;
  }
  if (AMBIGUOUS_QUANTITY[kind] === quantity) {
    return `“${written}” is ${called}. If it is the residual one, type the number alone.`;
  }
  if (!ACCEPTED_QUANTITIES[kind].includes(quantity)) {
    const problem = `“${written}” is ${called}, which is not what goes here.`;
    return quantity in ADVICE ? `${problem} ${ADVICE[quantity]}` : problem;
  }
  if (model && modelOfField && model !== modelOfField) {
    return `“${written}” belongs to the ${model} model.`;
  }
  return null;
}

/** The other fields that an F's df fill in. For F(3, 96) in the field "f", they are { df1: 3, df2: 96 }. */
export function settledBy(field, df) {
  if (df.length !== 2 || !df.every(Number.isInteger)) return {};
  const [numerator, denominator] = df;
  if (field === "f") return { df1: numerator, df2: denominator };
  if (field === "f_overall") return { slopes: numerator, n: numerator + denominator + 1 };
  return {};
}

/** The df that the form's counts give a field's figure, or undefined if such a figure has none. */
function dfFromCounts(field, numbers) {
  const n = Number(numbers.n);
  const k = Number(numbers.k);
  const q = Number(numbers.q);
  const slopes = Number(numbers.slopes);
  const dfOfField = {
    f: [Number(numbers.df1), Number(numbers.df2)],
    f_overall: [slopes, n - slopes - 1],
    t: [n - k - 2],
    s_reduced: [n - k - 1],
    s_full: [n - k - q - 1],
  };
  return dfOfField[field];
}

/** What is wrong if a figure's `stated` df are not those that the form's `numbers` give it, or null. */
export function wrongDf(field, stated, numbers) {
  if (stated.length === 0) return null;
  const expected = dfFromCounts(field, numbers);
  if (!expected) return "This figure has a number in brackets that is not understood. Type its value alone.";
  if (expected.some(Number.isNaN)) return null; // A count is missing, and its own field says so.

  const statedText = stated.join(" and ");
  const expectedText = expected.join(" and ");
  if (statedText === expectedText) return null;
  const mismatch = `It has ${statedText} degrees of freedom, but the other boxes give ${expectedText}.`;
  const isOneWholeDf = stated.length === 1 && expected.length === 1 && Number.isInteger(stated[0]);
  if (!isOneWholeDf) return mismatch;
  // Each further row is one more degree of freedom.
  const rows = Number(numbers.n) + stated[0] - expected[0];
  return `${mismatch} With these slopes, n would be ${rows}.`;
}
