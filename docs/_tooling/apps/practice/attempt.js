// The attempt in hand at each problem: one state, in either style and at any address, until it is dealt again.
// It lasts as long as the tab. Version 1 keeps what `fresh` lists.

import { keepInHistory } from "../../common/address.js";
import { stored } from "../../common/storage.js";

const store = (name) => stored(`attempt ${name}`, 1, "sessionStorage");
const inHand = new Map();

/** Each style has its own questions: for each, { answer, checked, solved, queried }. */
const fresh = (name) => ({ name, judged: false, opened: false, typed: [], exam: [] });

export function attemptAt(name) {
  if (!inHand.has(name)) {
    const inHistory = history.state?.attempt?.name === name ? history.state.attempt : null;
    inHand.set(name, { ...fresh(name), ...(store(name).read() ?? inHistory) });
  }
  return inHand.get(name);
}

export function saveAttempt(attempt) {
  if (!store(attempt.name).write(attempt)) keepInHistory({ attempt });
}

export function startAgain(name) {
  inHand.set(name, fresh(name));
  store(name).write(null);
}
