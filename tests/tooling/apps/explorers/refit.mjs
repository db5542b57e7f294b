// Refits each set of rents on standard input, as the page does, and again once tilted to the tie.

import { readFileSync } from "node:fs";
import { refit, rounded, tiltedToTie } from "../../../../docs/_tooling/apps/explorers/refit.js";

const { model, samples, numbers } = JSON.parse(readFileSync(0, "utf-8"));
const both = samples.flatMap((rents) => [rents, tiltedToTie(model, rents)]);
const fits = both.map((rents) => ({ rents, ...refit(model, rents) }));
console.log(JSON.stringify({ fits, texts: numbers.map(([value, places]) => rounded(value, places)) }));
