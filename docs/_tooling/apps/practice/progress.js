// What the reader has tried. Version 1 keeps, for each problem, a list of { at, right }.
// Each problem has a key of its own, so tabs do not overwrite each other and damage stays small.

import { namesStored, stored } from "../../common/storage.js";
import { exists } from "./problems.js";

const VERSION = 1;
const KEPT_FOR_EACH = 10;
const unsaved = new Map();

const store = (name) => stored(`progress ${name}`, VERSION);
const names = () => [...new Set([...namesStored("progress ", VERSION), ...unsaved.keys()])].filter(exists);

function attemptsAt(name) {
  const found = [unsaved.get(name) ?? store(name).read()].flat();
  return found.filter((attempt) => Number.isFinite(attempt?.at) && typeof attempt.right === "boolean");
}

function keep(name, list) {
  if (store(name).write(list) || !list) unsaved.delete(name);
  else unsaved.set(name, list);
}

/** Every { name, at, right }, oldest first. `right` means at the first try, with the solution unopened. */
export const attempts = () =>
  names()
    .flatMap((name) => attemptsAt(name).map(({ at, right }) => ({ name, at, right })))
    .sort((a, b) => a.at - b.at);

/** An attempt is known by its time, so recording it twice does no harm. */
export function record(name, right, at = Date.now()) {
  const others = attemptsAt(name).filter((attempt) => attempt.at !== at);
  keep(name, [...others, { at, right }].slice(-KEPT_FOR_EACH));
}

export const isKept = () => !unsaved.size;

/** Returns a function that puts it all back. */
export function clearProgress() {
  const before = attempts();
  for (const name of names()) keep(name, null);
  return () => {
    for (const { name, right, at } of before) record(name, right, at);
  };
}
