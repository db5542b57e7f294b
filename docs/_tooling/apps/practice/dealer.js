// Chooses the next practice problem: mostly new ones, with a missed one now and then.

import { deck, topicOf, topicsIn } from "./problems.js";
import { attempts } from "./progress.js";
import { missed } from "./standing.js";

const NEW_BETWEEN_MISSED = 2;

// These last until the page is reloaded.
const seen = new Set();
const seenButNotAnswered = new Set();
let waiting = []; // The rest of the shuffled deck.
let dealtSinceMissed = NEW_BETWEEN_MISSED;

export function noteShown(name) {
  seen.add(name);
  seenButNotAnswered.add(name);
}

export function noteAnswered(name) {
  seenButNotAnswered.delete(name);
}

export function reshuffle() {
  waiting = [];
}

/**
 * The `selection` is the value of the menu of topics, and `current` the name of the problem that is shown.
 * Returns undefined if the reader asks for missed problems and has none.
 */
export function nextProblem(selection, current) {
  const history = attempts();
  const topics = topicsIn(selection);
  // The core is only where new problems come from. A miss in a mock exam may be from any lesson.
  const misses = missed(history).filter(({ name }) => selection === "core" || topics.includes(topicOf(name)));
  const otherMisses = misses.filter(({ name }) => name !== current);
  if (selection === "missed") {
    const unseen = otherMisses.find(({ name }) => !seen.has(name));
    const chosen = unseen ?? otherMisses[0] ?? misses[0];
    return chosen?.name;
  }
  const due = otherMisses.find((miss) => miss.due && !seenButNotAnswered.has(miss.name));
  if (due && dealtSinceMissed >= NEW_BETWEEN_MISSED) {
    dealtSinceMissed = 0;
    return due.name;
  }
  dealtSinceMissed += 1;
  return newProblem(topics, history, current);
}

function newProblem(topics, history, current) {
  const tried = new Set(history.map(({ name }) => name));
  const isNew = (name) => !tried.has(name) && !seen.has(name);
  waiting = waiting.filter((name) => isNew(name) && topics.includes(topicOf(name)));
  if (!waiting.length) waiting = deck(topics, isNew);
  if (waiting.length) return waiting.shift();
  // Every problem of these topics has been seen, so any other will do.
  return deck(topics, (name) => name !== current)[0];
}
