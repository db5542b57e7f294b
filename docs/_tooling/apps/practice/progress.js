// What the reader has tried. Version 1 keeps, for each problem, a list of { at, right }.
// Each problem has a key of its own, so tabs do not overwrite each other and damage stays small.

import { namesStored, stored } from "../../common/storage.js";
import { exists } from "./problems.js";

const VERSION = 1;
const KEPT_FOR_EACH = 10;
const unsaved = new Map(); // The lists that the browser refused to store.

const store = (name) => stored(`progress ${name}`, VERSION);

function namesTried() {
  const names = new Set([...namesStored("progress ", VERSION), ...unsaved.keys()]);
  return [...names].filter(exists);
}

function attemptsAt(name) {
  const found = unsaved.get(name) ?? store(name).readList();
  return found.filter((attempt) => Number.isFinite(attempt?.at) && typeof attempt.right === "boolean");
}

function keep(name, list) {
  const isStored = store(name).write(list);
  if (isStored) unsaved.delete(name);
  else unsaved.set(name, list);
}

function forget(name) {
  store(name).write(null);
  unsaved.delete(name);
}

/** Every { name, at, right }, oldest first. `right` means at the first try, with the solution unopened. */
export function attempts() {
  const all = [];
  for (const name of namesTried()) {
    for (const { at, right } of attemptsAt(name)) all.push({ name, at, right });
  }
  return all.sort((first, second) => first.at - second.at);
}

/** An attempt is known by its time, so recording it twice does no harm. */
export function record(name, right, at = Date.now()) {
  const others = attemptsAt(name).filter((attempt) => attempt.at !== at);
  keep(name, [...others, { at, right }].slice(-KEPT_FOR_EACH));
}

export const isKept = () => unsaved.size === 0;

/** Returns a function that puts it all back. */
export function clearProgress() {
  const before = attempts();
  for (const name of namesTried()) forget(name);
  return () => {
    for (const { name, right, at } of before) record(name, right, at);
  };
}
