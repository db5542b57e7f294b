// Reads [question, answers] pairs as JSON, and writes an [outcome, reply] for each answer.

import { readFileSync } from "node:fs";
import { mark } from "../../../../docs/_tooling/common/marking.js";

function markAll([question, answers]) {
  return answers.map((typed) => {
    const { outcome, reply } = mark(question, typed);
    return [outcome, reply];
  });
}

const cases = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(cases.map(markAll)));
