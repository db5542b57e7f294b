// Reads a number as people type it.

const LARGEST_EXPONENT = 100;

// Words before a colon, as in "Multiple R-squared: 0.52". A ratio such as 3:4 has none.
const LABEL_WITH_COLON = /^([^=≈~:]*\p{L}[^=≈~:]*):/u;
const SIGNIFICANCE_STARS = /(?<=[\d%])\s*[*∗†‡]+$/;

/**
 * Returns { problem } or { value, text, unit, digits, percent, label }: `text` is the number in plain
 * notation, `unit` the size of its last place (0 for a fraction), `digits` its significant ones.
 */
export function readNumber(typed) {
  const shown = typed.trim();
  if (!shown) return { problem: "Type a number first." };
  // A label and working may come first, as in F(1, 16) = 8/7 ≈ 1.14, but no other result.
  const sides = shown.replace(LABEL_WITH_COLON, "$1=").split(/[=≈~]/);
  const last = sides.pop().trim().replace(SIGNIFICANCE_STARS, "");
  if (sides.some(startsAnotherResult)) return several(shown);
  if (/^p(.value)?\s*[=:]/i.test(shown)) return { problem: `“${shown}” is a p-value, which is not what goes here.` };
  const label = /^\D*\p{L}/u.test(sides[0] ?? "") ? sides[0].trim() : "";
  return { ...readResult(last, shown), label };
}

function several(shown) {
  return { problem: `“${shown}” holds more than one number. Keep only the one that you mean.` };
}

/** The `last` side of all that was `shown`. */
function readResult(last, shown) {
  if (/\d\s*(?:[,;]\s|\t|\s\s)\s*[-−+.]?\d/.test(last)) return several(shown);
  const tidy = last
    .replace(/(\.\d+)[.,;]$/, "$1")
    .replace(/[−–—‐‑﹣－]/g, "-")
    .replace(/\s+/g, " ")
    .replace(/ ?([-+/%]) ?|(\.) /g, "$1$2");
  const percent = tidy.endsWith("%");
  const pieces = (percent ? tidy.slice(0, -1) : tidy).split("/");
  const parts = pieces.map(readDecimal);
  if (parts.length > (percent ? 1 : 2) || parts.includes(null)) {
    if (/\d[\s,;(][^/]*\d/.test(last)) return several(shown);
    return { problem: `“${shown}” is not a number. Type one such as 0.75 or 3/4.` };
  }
  const refused = parts.find((part) => part.problem);
  if (refused) return refused;
  const [top, bottom] = parts;
  if (percent) return { ...top, value: top.value / 100, unit: top.unit / 100, text: `${top.text}%`, percent };
  if (!bottom) return top;
  if (bottom.value === 0) return { problem: `“${shown}” divides by zero.` };
  return { value: top.value / bottom.value, text: `${top.text}/${bottom.text}`, unit: 0, digits: Infinity };
}

/** As "2.45, p" does. Degrees of freedom in brackets, and the 2 of R2, belong to a label. */
function startsAnotherResult(side) {
  const bare = side
    .replace(/([a-z_])\s?[([{][\d\s,.;]+[)\]}]|([a-z^_])\d/gi, "$1$2")
    .replace(/\d\s?[ex]\s?-?\d?/gi, "0");
  return /\d.*[a-z]|\d[,;]\s/i.test(bare);
}

function readDecimal(piece) {
  const match = /^([-+]?)([\d.,'’ ]*\d[\d.,'’ ]*)(?:e([-+]?\d+))?$/i.exec(piece);
  if (!match) return null;
  const [, sign, body, exponent] = match;
  if (/^[1-9]\d{0,2},\d{3}$/.test(body)) {
    const [large, small] = ["", "."].map((mark) => sign + body.replace(",", mark));
    return { problem: `Is ${sign}${body} meant as ${large} or as ${small}? Type it one of those ways.` };
  }
  const plain = withoutGrouping(body);
  if (!plain) return null;
  const [whole, decimals = ""] = plain.split(".");
  const text = `${sign.replace("+", "")}${whole || 0}${decimals && "."}${decimals}${exponent ? `e${exponent}` : ""}`;
  const value = Number(text);
  const scale = Math.abs(Math.log10(Math.abs(value) || 1));
  if (Math.abs(exponent ?? 0) > LARGEST_EXPONENT || scale > LARGEST_EXPONENT) {
    return { problem: `That is out of range: sizes from 1e-${LARGEST_EXPONENT} to 1e${LARGEST_EXPONENT} are allowed.` };
  }
  const digits = (whole + decimals).replace(/^0+/, "").length;
  return { value, text, unit: 10 ** (Number(exponent ?? 0) - decimals.length), digits };
}

function withoutGrouping(body) {
  const ungrouped = /^(\d*)(?:[.,](\d*))?$/.exec(body);
  if (ungrouped) return `${ungrouped[1]}.${ungrouped[2] ?? ""}`;
  const grouped = /^([1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/.exec(body);
  return grouped && `${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? ""}`;
}
