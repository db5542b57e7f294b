// The two explorers whose points are dragged: the scatter plot, and the added-variable plot.

import { Handles } from "./handles.js";
import { addressedState, refuse, share } from "./own-page.js";
import { refit, rounded, tiltedToTie } from "./refit.js";

// Every other field has four decimal places.
const PLACES = { sst: 1, sse_reduced: 2, sse_full: 2, sse_change: 2, mse_full: 2, slope: 3, se: 3, t: 3, f: 3 };
const FAR = 1000; // A line is drawn far past its plot, which clips it.
const LARGEST_RENT = 1000; // In an address. No drag could come near it.

function setPath(explorer, name, path) {
  explorer.querySelector(`.units .${name}`).setAttribute("d", path);
}

/** How many units of x are drawn as long as one unit of y. */
function aspectOf(units) {
  const box = units.viewBox.baseVal;
  const xScale = units.width.baseVal.value / box.width;
  const yScale = units.height.baseVal.value / box.height;
  return yScale / xScale;
}

/** Each point is as high as its rent. */
function scatterPlot(explorer) {
  const areas = [...explorer.querySelectorAll(".handle")].map((handle) => Number(handle.dataset.across));
  const aspect = aspectOf(explorer.querySelector(".units"));
  const doorSwitch = explorer.querySelector("[type=checkbox]");

  function draw(handles, rents, fit) {
    const onLine = rents.map((rent, index) => rent - fit.residuals.reduced[index]);
    const slope = (onLine[1] - onLine[0]) / (areas[1] - areas[0]);
    const intercept = onLine[0] - slope * areas[0];
    setPath(explorer, "reduced", `M0 ${intercept}l${FAR} ${FAR * slope}`);

    const residuals = doorSwitch.checked ? fit.residuals.full : fit.residuals.reduced;
    // Each square lies on the side where the line does not cross it.
    const side = slope < 0 ? aspect : -aspect;
    let squares = "";
    let fittedMarks = "";
    for (const [index, rent] of rents.entries()) {
      const residual = residuals[index];
      handles.place(index, rent, rounded(rent, 1));
      squares += `M${areas[index]} ${rent}v${-residual}h${side * residual}v${residual}z`;
      if (doorSwitch.checked) fittedMarks += `M${areas[index] - 1.5} ${rent - residual}h3`;
    }
    setPath(explorer, "squares", squares);
    setPath(explorer, "fitted", fittedMarks);
  }

  return { draw, heightPerRent: () => 1 };
}

/** Each point is as high as its residual in the reduced model. */
function addedVariablePlot(explorer, model) {
  function draw(handles, rents, { residuals, slope, se }) {
    for (const [index, residual] of residuals.reduced.entries()) {
      handles.place(index, residual, `${rounded(residual, 1)}, at a rent of ${rounded(rents[index], 1)}`);
    }
    const edge = FAR * se;
    setPath(explorer, "wedge", `M${-FAR} ${-edge}L${FAR} ${edge}V${-edge}L${-FAR} ${edge}z`);
    setPath(explorer, "full", `M${-FAR} ${-FAR * slope}L${FAR} ${FAR * slope}`);
  }

  // The line follows a rent part of the way, so its residual moves by only 1 − leverage.
  return { draw, heightPerRent: (index) => model.matrices.reduced[index][index] };
}

function gainInWords({ r2_change }) {
  if (!Number.isFinite(r2_change)) return "Equal rents have no R²";
  if (r2_change === 0) return "R² is unchanged";
  const shown = rounded(r2_change, 4);
  return shown === "0.0000" ? "R² rises, by a hair" : `R² rises by ${shown}`;
}

function verdictInWords(fit, headlines) {
  const headline = headlines[fit.verdict];
  const looksTied = rounded(fit.adj_r2_full, 4) === rounded(fit.adj_r2_reduced, 4);
  return looksTied && fit.verdict !== "unchanged" ? `only just ${headline}` : headline;
}

function textOf(field, fit, headlines) {
  if (field === "gain") return gainInWords(fit);
  if (field === "sentence") return verdictInWords(fit, headlines);
  return rounded(fit[field], PLACES[field] ?? 4);
}

/** An address names each flat whose rent has moved, as in ?C=12.5. */
function rentsInAddress(explorer, model) {
  const asked = addressedState(explorer);
  const refused = [];
  const rents = model.flats.map((flat, index) => {
    if (!asked.has(flat)) return model.rents[index];
    const rent = Number.parseFloat(asked.get(flat));
    if (Math.abs(rent) <= LARGEST_RENT) return rent;
    refused.push(flat);
    return model.rents[index];
  });
  refuse(explorer, refused);
  return rents;
}

/** A rent keeps all its digits, so that a tie is still one. */
function shareRents(explorer, model, rents, doorSwitch) {
  const state = { door: doorSwitch?.checked ? "added" : null };
  for (const [index, flat] of model.flats.entries()) {
    state[flat] = rents[index] === model.rents[index] ? null : String(rents[index]);
  }
  share(explorer, state);
}

function attach(explorer) {
  const model = JSON.parse(explorer.querySelector("script").textContent);
  const plot = explorer.dataset.explorer === "points" ? scatterPlot(explorer) : addedVariablePlot(explorer, model);
  const handles = new Handles(explorer.querySelector(".plot"), move);
  const doorSwitch = explorer.querySelector("[type=checkbox]");
  if (doorSwitch) doorSwitch.checked ||= addressedState(explorer).get("door") === "added";
  let rents = rentsInAddress(explorer, model);

  function move(index, by) {
    const rent = rents[index] + by / plot.heightPerRent(index);
    show(rents.with(index, rent));
  }

  function show(newRents) {
    rents = newRents;
    const fit = refit(model, rents);
    plot.draw(handles, rents, fit);
    for (const node of explorer.querySelectorAll("[data-text]")) {
      const text = textOf(node.dataset.text, fit, model.headlines);
      // A screen reader would repeat a status that was only rewritten.
      if (node.textContent !== text) node.textContent = text;
    }
    explorer.querySelector("[data-verdict]")?.setAttribute("data-value", fit.verdict);
    shareRents(explorer, model, rents, doorSwitch);
  }

  doorSwitch?.addEventListener("change", () => show(rents));
  explorer.querySelector("[data-action=reset]").addEventListener("click", () => show(model.rents));
  explorer.querySelector("[data-action=tie]")?.addEventListener("click", () => show(tiltedToTie(model, rents)));
  show(rents);
  explorer.dataset.loaded = "";
}

document.querySelectorAll(".dragged").forEach(attach);
