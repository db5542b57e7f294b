// The two explorers whose points are dragged: the scatter plot, and the added-variable plot.

import { attachHandles } from "./handles.js";
import { refit, rounded, tiltedToTie } from "./refit.js";

const PLACES = { sst: 1, sse_reduced: 2, sse_full: 2, sse_change: 2, mse_full: 2, slope: 3, se: 3, t: 3, f: 3 };
const FAR = 1000; // A line is drawn far past its plot, which clips it.

const scatter = {
  heights: (rents) => rents,
  give: () => 1,
  describe: (rent) => rounded(rent, 1),
  paths({ across, rents, fit, added, aspect }) {
    const residuals = fit.residuals[added ? "full" : "reduced"];
    const onLine = (index) => rents[index] - fit.residuals.reduced[index];
    const slope = (onLine(1) - onLine(0)) / (across[1] - across[0]);
    const each = (draw) => residuals.map((residual, index) => draw(across[index], rents[index], residual)).join("");
    // Each square lies on the side where the line does not cross it.
    const side = slope < 0 ? aspect : -aspect;
    return {
      squares: each((x, rent, residual) => `M${x} ${rent}v${-residual}h${side * residual}v${residual}z`),
      reduced: `M0 ${onLine(0) - slope * across[0]}l${FAR} ${FAR * slope}`,
      fitted: added ? each((x, rent, residual) => `M${x - 1.5} ${rent - residual}h3`) : "",
    };
  },
};

const addedVariable = {
  heights: (_, fit) => fit.residuals.reduced,
  // The line follows a rent part of the way, so its residual moves by less than the rent does.
  give: (model, index) => model.matrices.reduced[index][index],
  describe: (rent, residual) => `${rounded(residual, 1)}, at a rent of ${rounded(rent, 1)}`,
  paths: ({ fit: { slope, se } }) => ({
    wedge: `M${-FAR} ${-FAR * se}L${FAR} ${FAR * se}V${-FAR * se}L${-FAR} ${FAR * se}z`,
    full: `M${-FAR} ${-FAR * slope}L${FAR} ${FAR * slope}`,
  }),
};

function gainInWords({ r2_change }) {
  if (!Number.isFinite(r2_change)) return "Equal rents have no R²";
  if (!r2_change) return "R² is unchanged";
  return r2_change < 0.00005 ? "R² rises, by a hair" : `R² rises by ${rounded(r2_change, 4)}`;
}

function verdictInWords(fit, headlines) {
  const unseen = fit.verdict !== "unchanged" && rounded(fit.adj_r2_full, 4) === rounded(fit.adj_r2_reduced, 4);
  return (unseen ? "only just " : "") + headlines[fit.verdict];
}

function attach(explorer) {
  const view = explorer.dataset.explorer === "points" ? scatter : addedVariable;
  const model = JSON.parse(explorer.querySelector("script").textContent);
  const [svg, units, toggle] = [".plot", ".units", "[type=checkbox]"].map((part) => explorer.querySelector(part));
  const across = [...svg.querySelectorAll(".handle")].map((handle) => Number(handle.dataset.across));
  const box = units.viewBox.baseVal;
  const aspect = units.height.baseVal.value / box.height / (units.width.baseVal.value / box.width);
  let rents;

  const place = attachHandles(svg, (index, by) => show(rents.with(index, rents[index] + by / view.give(model, index))));

  function show(newRents) {
    const fit = refit(model, newRents);
    rents = newRents;
    const heights = view.heights(rents, fit);
    for (const [index, height] of heights.entries()) place(index, height, view.describe(rents[index], height));
    for (const [name, path] of Object.entries(view.paths({ across, rents, fit, added: toggle?.checked, aspect }))) {
      units.querySelector(`.${name}`).setAttribute("d", path);
    }
    const words = { gain: gainInWords(fit), sentence: verdictInWords(fit, model.headlines) };
    for (const node of explorer.querySelectorAll("[data-text]")) {
      const field = node.dataset.text;
      const text = words[field] ?? rounded(fit[field], PLACES[field] ?? 4);
      if (node.textContent !== text) node.textContent = text;
    }
    explorer.querySelector("[data-verdict]")?.setAttribute("data-value", fit.verdict);
  }

  toggle?.addEventListener("change", () => show(rents));
  explorer.querySelector("[data-action=reset]").addEventListener("click", () => show(model.rents));
  explorer.querySelector("[data-action=tie]")?.addEventListener("click", () => show(tiltedToTie(model, rents)));
  show(model.rents);
  explorer.dataset.loaded = "";
}

document.querySelectorAll(".dragged").forEach(attach);
