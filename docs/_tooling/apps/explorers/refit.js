// Refits two models to dragged rents, with the matrices that adjr2 computed for them.

// A sum of squares below this is the rounding error of the matrices.
const ROUNDING_ERROR = 1e-18;
// An F this near to 1 is a tie.
const TIE_TOLERANCE = 1e-10;

function dot(first, second) {
  return first.reduce((sum, value, index) => sum + value * second[index], 0);
}

function multiply(matrix, vector) {
  return matrix.map((row) => dot(row, vector));
}

function sumOfSquares(vector) {
  const sum = dot(vector, vector);
  return sum < ROUNDING_ERROR ? 0 : sum;
}

function verdict(sse_change, mse_full) {
  if (Math.abs(sse_change - mse_full) <= TIE_TOLERANCE * mse_full) return "unchanged";
  return sse_change > mse_full ? "rises" : "falls";
}

/** The residuals of each model, and adjr2's fields by their names. An undefined one is not finite. */
export function refit({ matrices, df, addedResiduals }, rents) {
  const reduced = multiply(matrices.reduced, rents);
  const full = multiply(matrices.full, rents);
  const sst = sumOfSquares(multiply(matrices.mean, rents));
  const sse_reduced = sumOfSquares(reduced);
  const sse_full = sumOfSquares(full);
  const sse_change = sumOfSquares(reduced.map((residual, index) => residual - full[index]));
  const variance = sst / df.mean;
  const mse_reduced = sse_reduced / df.reduced;
  const mse_full = sse_full / df.full;
  const slope = dot(reduced, addedResiduals) / sumOfSquares(addedResiduals);
  const se = Math.sqrt(mse_full / sumOfSquares(addedResiduals));
  return {
    residuals: { reduced, full },
    sst,
    sse_reduced,
    sse_full,
    sse_change,
    mse_full,
    slope,
    se,
    t: slope / se,
    f: sse_change / mse_full,
    r2_reduced: 1 - sse_reduced / sst,
    r2_full: 1 - sse_full / sst,
    r2_change: sse_change / sst,
    adj_r2_reduced: 1 - mse_reduced / variance,
    adj_r2_full: 1 - mse_full / variance,
    verdict: verdict(sse_change, mse_full),
  };
}

/** The rents that leave the full model's residuals alone, but make the slope one standard error. */
export function tiltedToTie(model, rents) {
  const { slope, se } = refit(model, rents);
  const slopeAtTie = slope > 0 ? se : -se;
  return rents.map((rent, index) => rent + (slopeAtTie - slope) * model.addedResiduals[index]);
}

/** As adjr2 rounds: halves go away from zero, even when a float has just missed the half. */
export function rounded(value, places) {
  if (!Number.isFinite(value)) return "undefined";
  const scaled = Math.abs(value) * 10 ** places;
  const units = Math.round(Number(scaled.toFixed(6)));
  const sign = value < 0 && units > 0 ? "−" : "";
  return sign + (units / 10 ** places).toFixed(places);
}
