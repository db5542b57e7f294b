// Refits each set of rents on standard input, as the page does, and again once tilted to the tie.

import { readFileSync } from "node:fs";
import { refit, rounded, tiltedToTie } from "../../../../docs/_tooling/apps/explorers/refit.js";

const STANDARD_INPUT = 0;
const { model, samples, numbers } = JSON.parse(readFileSync(STANDARD_INPUT, "utf-8"));

function fitTo(rents) {
  return { rents, ...refit(model, rents) };
}

const answer = {
  fits: samples.map(fitTo),
  tilted: samples.map((rents) => fitTo(tiltedToTie(model, rents))),
  texts: numbers.map(([value, places]) => rounded(value, places)),
};
console.log(JSON.stringify(answer));
