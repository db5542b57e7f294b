// The paper of a mock exam. Version 1 keeps one: { names, answers, minutes, started, handedIn }.

import { keepInHistory } from "../../common/address.js";
import { mark } from "../../common/marking.js";
import { stored } from "../../common/storage.js";
import { exists, fetchProblem } from "./problems.js";
import { record } from "./progress.js";

const store = stored("mock exam", 1);
// Where storage is blocked, the history entry holds the paper, and that too outlasts a reload.
let unsaved;

export const PAPER_KEY = store.key;

export function readPaper() {
  unsaved ??= history.state?.paper;
  const paper = unsaved ?? store.read();
  const sound = Array.isArray(paper?.names) && paper.names.length && paper.names.every(exists);
  return sound && Array.isArray(paper.answers) ? paper : null;
}

/** Null removes it. */
export function savePaper(paper) {
  unsaved = store.write(paper) ? null : paper;
  keepInHistory({ ...history.state, paper: unsaved });
  return paper;
}

export const deadlineOf = ({ minutes, started }) => (minutes && started ? started + minutes * 60_000 : Infinity);

export const isOver = (paper) => Boolean(paper.handedIn) || Date.now() >= deadlineOf(paper);

export const fetchProblemsOf = (paper) => Promise.all(paper.names.map((name) => fetchProblem(name, true)));

/** Marks it and records each answer, unless that has been done. */
export function handInPaper(paper, problems) {
  if (paper.handedIn) return paper;
  const handedIn = Math.min(Date.now(), deadlineOf(paper));
  for (const [place, name] of paper.names.entries()) {
    const question = JSON.parse(problems[place].querySelector(".question").dataset.question);
    const [outcome] = mark(question, paper.answers[place]);
    record(name, outcome === "right", handedIn);
  }
  return savePaper({ ...paper, handedIn });
}

/** For a paper whose time ran out while it was not on the page. It fails without the network. */
export async function handInIfExpired() {
  const paper = readPaper();
  if (!paper || paper.handedIn || !isOver(paper)) return;
  const problems = await fetchProblemsOf(paper);
  // Another tab may have dealt with it meanwhile.
  if (readPaper()?.started === paper.started) handInPaper(readPaper(), problems);
}
