// The attempt in hand at each problem: one state, in either style and at any address, until it is dealt again.
// It lasts as long as the tab. Version 1 keeps what `fresh` lists.

import { keepInHistory } from "../../common/address.js";
import { stored } from "../../common/storage.js";

const store = (name) => stored(`attempt ${name}`, 1, "sessionStorage");
const inHand = new Map();

/**
 * It is `judged` once it has counted as right or missed, and `opened` while its solution shows.
 * Each style, `typed` and `exam`, has its own questions: for each, { answer, checked, solved, queried }.
 */
const fresh = (name) => ({ name, judged: false, opened: false, typed: [], exam: [] });

export function attemptAt(name) {
  if (!inHand.has(name)) {
    const kept = store(name).read() ?? keptInHistory(name);
    inHand.set(name, { ...fresh(name), ...kept });
  }
  return inHand.get(name);
}

function keptInHistory(name) {
  const attempt = history.state?.attempt;
  return attempt?.name === name ? attempt : null;
}

/** Where storage is blocked, the history entry holds the attempt, and that too outlasts a reload. */
export function saveAttempt(attempt) {
  const isStored = store(attempt.name).write(attempt);
  if (!isStored) keepInHistory({ attempt });
}

export function startAgain(name) {
  inHand.set(name, fresh(name));
  store(name).write(null);
}
