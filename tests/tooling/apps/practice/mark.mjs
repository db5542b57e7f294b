// Reads [question, answers] pairs as JSON, and writes the marks.

import { readFileSync } from "node:fs";
import { mark } from "../../../../docs/_tooling/common/marking.js";

const cases = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(cases.map(([question, answers]) => answers.map((typed) => mark(question, typed)))));
