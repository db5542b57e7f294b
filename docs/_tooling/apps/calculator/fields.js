// Reads one field of the calculator, and holds a pasted figure's label and df against the form.

import { readNumber } from "../../common/numbers.js";
import { readLabel } from "./labels.js";

/** The quantities that each field takes, by its name without "_reduced" or "_full". */
const TAKES = {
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
const ADVICE = {
  t: "Choose “A t ratio” for it.",
  f: "Choose “An F” for it.",
  "partial f": "Choose “An F” for it.",
  r2: "Choose “Two R²” or “One model” for it.",
  "adj r2": "Choose “Two adjusted R²” or “One model” for it.",
  se: "The t ratio is the coefficient divided by it.",
  b: "The t ratio is the coefficient divided by its standard error.",
};
// As R ends a line: "on 3 and 96 DF", or "on 25 degrees of freedom".
const DF_AS_R_WRITES = /\s+on\s+(\d+)(?:\s+and\s+(\d+))?\s+(?:DF|degrees of freedom),?$/i;
const P_VALUE_AFTER = /(?<=[\d*]|DF)[,;]\s+p(-value)?\s*[=<>:≤]+\s*<?\s*[\d.,e-]+$/i;
// "R Square 0.523", as two cells of a spreadsheet are copied.
const LABEL_WITHOUT_SIGN = /^(\p{L}[^=≈~:<>]*?)\s+(?=[-−+.]?\d[\d.,]*%?\**$)/u;
const DF_SPELT_OUT = /\(df\s*=\s*/i; // t(df = 25)
const POINT_AND_THREE_ZEROS = /(?<![\d.,])([1-9]\d{0,2})\.000$/; // 30.000
const THOUSANDS_COMMA = /,(?=\d{3}\b)/g; // 1,200
const THOUSANDS_POINT = /(?<![\d.])([1-9]\d{0,2})\.(\d{3})$/; // 1.200
// Labels that could mean this field's figure, or another.
const DOUBTFUL = { sse: "either ss", s: "se" };

/** Returns { problem }, or the number's `text` with any `df` that came with it. */
export function readField(input) {
  const typed = input.value
    .trim()
    .replace(P_VALUE_AFTER, "")
    .replace(DF_SPELT_OUT, "(")
    .replace(LABEL_WITHOUT_SIGN, "$1 = ");
  const ending = DF_AS_R_WRITES.exec(typed);
  const figure = typed.replace(DF_AS_R_WRITES, "");
  const number = input.inputMode === "numeric" ? readCount(figure) : readNumber(figure);
  if (number.problem) return number;
  if (number.percent && !input.name.includes("r2"))
    return { problem: "This is not a percentage. Type a plain number." };
  const label = readLabel(number.label);
  const problem = number.label && wrongLabel(input.name, number.label, label);
  if (problem) return { problem };
  return { text: number.text, df: ending ? ending.slice(1).filter(Boolean).map(Number) : label.df };
}

/** A count is whole, so a mark before three digits marks thousands. But 30.000 may be plain 30. */
function readCount(typed) {
  const [ambiguous, start] = POINT_AND_THREE_ZEROS.exec(typed) ?? [];
  if (ambiguous) return { problem: `Is ${ambiguous} meant as ${start}000 or as ${start}? Type it one of those ways.` };
  return readNumber(typed.replace(THOUSANDS_COMMA, "").replace(THOUSANDS_POINT, "$1$2"));
}

function wrongLabel(field, written, { quantity, called, model }) {
  const [, kind, modelOfField] = /^(.+?)(?:_(reduced|full))?$/.exec(field);
  if (!quantity) return `“${written}” may be some other figure. If it is this one, type the number alone.`;
  if (DOUBTFUL[kind] === quantity)
    return `“${written}” is ${called}. If it is the residual one, type the number alone.`;
  if (!TAKES[kind].includes(quantity)) {
    return `“${written}” is ${called}, which is not what goes here. ${ADVICE[quantity] ?? ""}`.trim();
  }
  if (model && modelOfField && model !== modelOfField) return `“${written}” belongs to the ${model} model.`;
  return null;
}

/** The fields that the df of an F settle, with their values. */
export function settledBy(field, df) {
  if (df.length !== 2 || !df.every(Number.isInteger)) return {};
  const [numerator, denominator] = df;
  if (field === "f") return { df1: numerator, df2: denominator };
  if (field === "f_overall") return { slopes: numerator, n: numerator + denominator + 1 };
  return {};
}

/** What is wrong if a figure states other `df` than the form's `numbers` give it. */
export function wrongDf(field, df, numbers) {
  const { n, k, q, slopes, df1, df2 } = Object.fromEntries(
    Object.entries(numbers).map(([name, text]) => [name, Number(text)]),
  );
  const fromForm = {
    f: [df1, df2],
    f_overall: [slopes, n - slopes - 1],
    t: [n - k - 2],
    s_reduced: [n - k - 1],
    s_full: [n - k - q - 1],
  }[field];
  if (!df.length || fromForm?.some(Number.isNaN)) return null;
  if (!fromForm) return "This figure has a number in brackets that is not understood. Type its value alone.";
  if (df.join() === fromForm.join()) return null;
  const mismatch = `It has ${df.join(" and ")} degrees of freedom, but the other boxes give ${fromForm.join(" and ")}.`;
  if (fromForm.length > 1 || df.length > 1 || !Number.isInteger(df[0])) return mismatch;
  return `${mismatch} With these slopes, n would be ${n + df[0] - fromForm[0]}.`;
}
