// Says which quantity a pasted figure's label names, such as "Adj R-squared" or "F(3, 96)".

const R2 = "r ?(2|sq|square|squared)";
const ADJUSTED = "(adj|adjusted|a|bar)";
const STATISTIC = "( (statistic|stat|ratio|value|test|obs))?";
const SQUARES = "(ss|sums? (of )?(sq|squares))";

/** Each pattern is for a whole label, as `simplified` writes it. The first to match is meant. */
const QUANTITIES = [
  ["p", "a p-value", "(p|pr|prob|sig|significance)( .*)?"],
  ["partial f", "a partial F", `(δ ?f|delta ?f|partial f|f partial|f ?change|change in f)${STATISTIC}`],
  ["f", "an F", `(overall )?f${STATISTIC}|t2`],
  ["t", "a t ratio", `t${STATISTIC}`],
  ["r2 change", "a change in R²", `(δ|delta|change in) ?${R2}|${R2} change`],
  ["adj r2", "an adjusted R²", `${ADJUSTED} ?${R2}|${R2} ?${ADJUSTED}|r ?${ADJUSTED} ?2`],
  ["r2", "a plain R²", `(multiple )?${R2}|coefficient of determination`],
  ["r", "a correlation, whose square is R²", "(multiple )?r"],
  ["s", "a residual standard error", "s|rse|σ|sigma|root mse|s ?e of regression"],
  [
    "s",
    "a residual standard error",
    "residual (standard|std) error|(standard|std) error of (the )?(estimate|regression)",
  ],
  ["se", "a standard error, often a coefficient’s", "s ?e( b)?|(standard|std) (error|err)"],
  ["b", "a coefficient", "b|β|beta|coef|coefficient|estimate"],
  ["mse", "a mean square", "mse|ms( .*)?|s2|mean squared?( error)?"],
  ["sst", "the total sum of squares", `sst|ssto|tss|total( ${SQUARES})?|ss (t|tot|total)`],
  ["sse", "a residual sum of squares", `sse|rss|(residuals?|error)( ${SQUARES})?|ss (e|res|residual|error)`],
  ["sse", "a residual sum of squares", "sum (of )?squared (resid|residuals|errors)"],
  ["either ss", "the residual sum of squares in some books, and the regression one in others", "ssr|ess"],
  ["n", "the number of rows", "n|rows|(number of |no )?(obs|observations)|sample size"],
  ["df1", "the numerator’s df", "df ?1|df model|numerator df"],
  ["df2", "the residual df", "df ?2|ν|df (residuals?|error)|(residual|error|denominator) df"],
  ["df", "a number of degrees of freedom", "d ?f|degrees of freedom"],
  ["k", "a number of slopes", "k|slopes|predictors"],
  ["q", "a number of added slopes", "q"],
].map(([quantity, called, pattern]) => ({ quantity, called, pattern: new RegExp(`^(?:${pattern})$`) }));

// At either end of a label, as in "SSE_R" or "full model's R²".
const MODELS = {
  reduced: /^(reduced|restricted)( model)?( s)? | (r|red|reduced|restricted)( model)?$/,
  full: /^(full|unrestricted)( model)?( s)? | (f|u|ur|full|unrestricted)( model)?$/,
};
// F(3, 96), F[3; 96], F_{3,96}, F3,96 and t(120). A lone 2 after t is its square.
const DEGREES_OF_FREEDOM = /[([{]\s*(\d[\d\s.,;]*)[)\]}]\s*$|(?<=^[Ft]_?)(\d+,\s?\d+|(?!2\s*$)\d+)\s*$/;

function simplified(label) {
  const barred = label.normalize("NFKD").replace(/\u0304/g, " bar ");
  const words = barred.toLowerCase().replace(/[\u0300-\u036f^]/g, "");
  return words.replace(/[^\p{L}\d]+/gu, " ").trim();
}

/** A comma before three digits marks thousands only if something else divides the two numbers. */
function listedNumbers(text, count) {
  const divided = count === 1 || /,\s|;/.test(text);
  return text.split(divided ? /,\s|;/ : ",").map((number) => Number(number.replace(/,(?=\d{3}\b)|\s/g, "")));
}

function lookUp(words) {
  return QUANTITIES.find(({ pattern }) => pattern.test(words));
}

/** Returns { quantity, called, model, df }. The first three are undefined if the label does not say. */
export function readLabel(label) {
  const plain = label.normalize("NFKC").trim();
  const stated = DEGREES_OF_FREEDOM.exec(plain);
  const words = simplified(plain.replace(DEGREES_OF_FREEDOM, ""));
  let found = lookUp(words);
  let model;
  for (const [name, pattern] of Object.entries(MODELS)) {
    if (found || !pattern.test(words)) continue;
    found = lookUp(words.replace(pattern, ""));
    model = name;
  }
  // F(2, 1.000) may have one degree of freedom or a thousand.
  if (/\d\.\d{3}\b/.test(stated?.[0] ?? "")) return { df: [] };
  const df = stated ? listedNumbers(stated[1] ?? stated[2], found?.quantity === "t" ? 1 : 2) : [];
  return { quantity: found?.quantity, called: found?.called, model, df };
}
