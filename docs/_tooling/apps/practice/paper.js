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
export const MINUTE_MS = 60_000;

/** Null if there is none, or if it is damaged. */
export function readPaper() {
  unsaved ??= history.state?.paper;
  const paper = unsaved ?? store.read();
  return isSound(paper) ? paper : null;
}

function isSound(paper) {
  if (!Array.isArray(paper?.names) || !Array.isArray(paper.answers)) return false;
  return paper.names.length > 0 && paper.names.every(exists);
}

/** Null removes it. */
export function savePaper(paper) {
  const isStored = store.write(paper);
  unsaved = isStored ? null : paper;
  keepInHistory({ ...history.state, paper: unsaved });
  return paper;
}

/** A paper with no clock, or one that has not been shown yet, has none. */
export function deadlineOf({ minutes, started }) {
  if (!minutes || !started) return Infinity;
  return started + minutes * MINUTE_MS;
}

export const isOver = (paper) => Boolean(paper.handedIn) || Date.now() >= deadlineOf(paper);

export const fetchProblemsOf = (paper) => Promise.all(paper.names.map((name) => fetchProblem(name, true)));

/** Marks it and records each answer, unless that has been done. */
export function handInPaper(paper, problems) {
  if (paper.handedIn) return paper;
  const handedIn = Math.min(Date.now(), deadlineOf(paper));
  for (const [place, name] of paper.names.entries()) {
    const question = JSON.parse(problems[place].querySelector(".question").dataset.question);
    const { outcome } = mark(question, paper.answers[place]);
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
