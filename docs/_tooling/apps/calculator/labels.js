// Says which quantity a pasted figure's label names, such as "Adj R-squared" or "F(3, 96)".

// Parts of the patterns below. They match a label as `simplified` writes it: "Adj. R²" is "adj r2".
const R2 = "r ?(2|sq|square|squared)";
const ADJUSTED = "(adj|adjusted|a|bar)";
const STATISTIC = "( (statistic|stat|ratio|value|test|obs))?";
const SQUARES = "(ss|sums? (of )?(sq|squares))";

/**
 * `quantity` is the name that fields.js uses, and `called` is how a message words it. Each of the `labels` is a
 * regular expression for a whole label. The first quantity to match is the one meant.
 */
const QUANTITIES = [
  { quantity: "p", called: "a p-value", labels: ["(p|pr|prob|sig|significance)( .*)?"] },
  {
    quantity: "partial f",
    called: "a partial F",
    labels: [`(δ ?f|delta ?f|partial f|f partial|f ?change|change in f)${STATISTIC}`],
  },
  { quantity: "f", called: "an F", labels: [`(overall )?f${STATISTIC}`, "t2"] },
  { quantity: "t", called: "a t statistic", labels: [`t${STATISTIC}`] },
  { quantity: "r2 change", called: "a change in R²", labels: [`(δ|delta|change in) ?${R2}`, `${R2} change`] },
  {
    quantity: "adj r2",
    called: "an adjusted R²",
    labels: [`${ADJUSTED} ?${R2}`, `${R2} ?${ADJUSTED}`, `r ?${ADJUSTED} ?2`],
  },
  { quantity: "r2", called: "a plain R²", labels: [`(multiple )?${R2}`, "coefficient of determination"] },
  { quantity: "r", called: "a correlation, whose square is R²", labels: ["r", "multiple r"] },
  {
    quantity: "s",
    called: "a residual standard error",
    labels: [
      "s",
      "rse",
      "σ",
      "sigma",
      "root mse",
      "s ?e of regression",
      "residual (standard|std) error",
      "(standard|std) error of (the )?(estimate|regression)",
    ],
  },
  {
    quantity: "se",
    called: "a standard error, often a coefficient’s",
    labels: ["s ?e( b)?", "(standard|std) (error|err)"],
  },
  { quantity: "b", called: "a coefficient", labels: ["b", "β", "beta", "coef", "coefficient", "estimate"] },
  { quantity: "mse", called: "a mean square", labels: ["mse", "ms( .*)?", "s2", "mean squared?( error)?"] },
  {
    quantity: "sst",
    called: "the total sum of squares",
    labels: ["sst", "ssto", "tss", `total( ${SQUARES})?`, "ss (t|tot|total)"],
  },
  {
    quantity: "sse",
    called: "a residual sum of squares",
    labels: [
      "sse",
      "rss",
      `(residuals?|error)( ${SQUARES})?`,
      "ss (e|res|residual|error)",
      "sum (of )?squared (resid|residuals|errors)",
    ],
  },
  {
    quantity: "either ss",
    called: "the residual sum of squares in some books, and the regression one in others",
    labels: ["ssr", "ess"],
  },
  {
    quantity: "n",
    called: "the number of rows",
    labels: ["n", "rows", "(number of |no )?(obs|observations)", "sample size"],
  },
  { quantity: "df1", called: "the numerator’s df", labels: ["df ?1", "df model", "numerator df"] },
  {
    quantity: "df2",
    called: "the residual df",
    labels: ["df ?2", "ν", "df (residuals?|error)", "(residual|error|denominator) df"],
  },
  { quantity: "df", called: "a number of degrees of freedom", labels: ["d ?f", "degrees of freedom"] },
  { quantity: "k", called: "a number of slopes", labels: ["k", "slopes", "predictors"] },
  { quantity: "q", called: "a number of added slopes", labels: ["q"] },
];

// The words for a model, at either end of a label, as in "full model's R²" or "SSE_R".
// Once simplified, these are "full model s r2" and "sse r": hence the lone s, and the lone letters.
const MODELS = {
  reduced: /^(reduced|restricted)( model)?( s)? | (r|red|reduced|restricted)( model)?$/,
  full: /^(full|unrestricted)( model)?( s)? | (f|u|ur|full|unrestricted)( model)?$/,
};

// The end of F(3, 96), F[3; 96], F_{3,96} or t(120).
const DF_IN_BRACKETS = /[([{]\s*(?<df>\d[\d\s.,;]*)[)\]}]\s*$/;
// The end of F3,96 or t_120, as a subscript is pasted. A lone 2 is a square, as in t2.
const DF_AS_SUBSCRIPT = /(?<=^[Ft]_?)(?<df>\d+,\s?\d+|(?!2\s*$)\d+)\s*$/;
// F(2, 1.000) may have one degree of freedom or a thousand, so such a label is not recognised.
const POINT_BEFORE_THREE_DIGITS = /\d\.\d{3}\b/;
const UNMISTAKABLE_SEPARATOR = /,\s|;/; // The first comma of F(2, 1,200), but not the second.
const THOUSANDS_COMMA_OR_SPACE = /,(?=\d{3}\b)|\s/g;

const BAR_ABOVE = /\u0304/g; // As in R̄².
const ACCENTS_AND_CARETS = /[\u0300-\u036f^]/g;
const NOT_LETTERS_OR_DIGITS = /[^\p{L}\d]+/gu;

/** Returns { quantity, called, model, df }. The first three are undefined if the label does not say. */
export function readLabel(label) {
  // This makes plain digits of raised and lowered ones, as in F₄,₂₀.
  const plain = label.normalize("NFKC").trim();
  const stated = DF_IN_BRACKETS.exec(plain) ?? DF_AS_SUBSCRIPT.exec(plain);
  if (!stated) return { ...meaningOf(plain), df: [] };
  if (POINT_BEFORE_THREE_DIGITS.test(stated.groups.df)) return { df: [] };
  const meaning = meaningOf(plain.slice(0, stated.index));
  const df = listedNumbers(stated.groups.df, { isSingle: meaning.quantity === "t" });
  return { ...meaning, df };
}

/** Returns { quantity, called, model } for a label that has no df, or as much of that as it says. */
function meaningOf(label) {
  const words = simplified(label);
  const whole = lookUp(words);
  if (whole) return whole;
  for (const [model, pattern] of Object.entries(MODELS)) {
    if (!pattern.test(words)) continue;
    const rest = lookUp(words.replace(pattern, ""));
    if (rest) return { ...rest, model };
  }
  return {};
}

/** The label as plain lower-case words, with one space between them. */
function simplified(label) {
  return label
    .normalize("NFKD")
    .replace(BAR_ABOVE, " bar ")
    .toLowerCase()
    .replace(ACCENTS_AND_CARETS, "")
    .replace(NOT_LETTERS_OR_DIGITS, " ")
    .trim();
}

/** Returns { quantity, called }, or null if the words name no quantity. */
function lookUp(words) {
  for (const { quantity, called, labels } of QUANTITIES) {
    const wholeLabel = new RegExp(`^(?:${labels.join("|")})$`);
    if (wholeLabel.test(words)) return { quantity, called };
  }
  return null;
}

/**
 * The df in a label's brackets. A comma separates two, as in F(3,120), unless only one is expected, as in t(1,200),
 * or something else separates them, as in F(2; 1,200). Then it marks thousands.
 */
function listedNumbers(text, { isSingle }) {
  const commaMayMarkThousands = isSingle || UNMISTAKABLE_SEPARATOR.test(text);
  const numbers = text.split(commaMayMarkThousands ? UNMISTAKABLE_SEPARATOR : ",");
  return numbers.map((number) => Number(number.replace(THOUSANDS_COMMA_OR_SPACE, "")));
}
