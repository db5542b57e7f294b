// Refits two models to dragged rents, with the matrices that adjr2 computed for them.

const dot = (first, second) => first.reduce((sum, value, index) => sum + value * second[index], 0);
// Below this, a sum of squares is the rounding error of the matrices.
const squared = (vector) => (dot(vector, vector) < 1e-18 ? 0 : dot(vector, vector));

/** The residuals of each model, and adjr2's fields by their names. An undefined one is not finite. */
export function refit({ matrices, df, leftover }, rents) {
  const [mean, reduced, full] = ["mean", "reduced", "full"].map((name) => matrices[name].map((row) => dot(row, rents)));
  const [sst, sse_reduced, sse_full] = [mean, reduced, full].map(squared);
  const sse_change = squared(reduced.map((residual, index) => residual - full[index]));
  const mse_full = sse_full / df.full;
  const slope = dot(reduced, leftover) / squared(leftover);
  const se = Math.sqrt(mse_full / squared(leftover));
  const tied = Math.abs(sse_change - mse_full) <= 1e-10 * mse_full;
  return {
    residuals: { reduced, full },
    ...{ sst, sse_reduced, sse_full, sse_change, mse_full, slope, se },
    t: slope / se,
    f: sse_change / mse_full,
    r2_reduced: 1 - sse_reduced / sst,
    r2_full: 1 - sse_full / sst,
    r2_change: sse_change / sst,
    adj_r2_reduced: 1 - sse_reduced / df.reduced / (sst / df.mean),
    adj_r2_full: 1 - mse_full / (sst / df.mean),
    verdict: tied ? "unchanged" : sse_change > mse_full ? "rises" : "falls",
  };
}

/** The rents that leave the full model's residuals alone, but make the slope one standard error. */
export function tiltedToTie(model, rents) {
  const { slope, se } = refit(model, rents);
  const turn = (slope > 0 ? se : -se) - slope;
  return rents.map((rent, index) => rent + turn * model.leftover[index]);
}

/** As adjr2 rounds: halves go away from zero, even when a float has just missed the half. */
export function rounded(value, places) {
  if (!Number.isFinite(value)) return "undefined";
  const units = Math.round(Number((Math.abs(value) * 10 ** places).toFixed(6)));
  return (value < 0 && units ? "−" : "") + (units / 10 ** places).toFixed(places);
}
