// The table that is open, and the reader's choices about it. Each change is stored and sent to Python.

import { make } from "../../common/elements.js";
import { callPython, oneAtATime, stopPython } from "../../common/runtime.js";
import { cancelPendingRead } from "./cells-box.js";
import { clearPicker } from "./file-picker.js";
import { isSmall, remember } from "./table-source.js";
import * as view from "./view.js";

/** From `makeSource`, or null if no table is open. */
let source = null;
/** Text by text, as reading/choices.py lists them. */
let choices = {};
/** Until Python has carried the choices over: the `earlier` text, or the `version`, that they were made on. */
let madeOn = {};
/** What the choices would be for cells that are half edited. They count only if the reader builds on them. */
let provisionalChoices = null;

export function openSource() {
  return source;
}

export function openTable(newSource, newChoices = {}, newMadeOn = {}) {
  cancelPendingRead();
  // Work on a large table is abandoned. A download or a small table is left to finish.
  if (source && !isSmall(source)) stopPython();
  source = newSource;
  madeOn = newMadeOn;
  provisionalChoices = null;
  if (source?.kind !== "file") clearPicker();
  view.showSource(source);
  // While a cell is mended, the page keeps its place.
  if (!madeOn.earlier) view.clearParts();
  replaceChoices(newChoices);
}

/** The choices stay, for Python to carry over. If that is still due from an earlier edit, they refer to its text. */
export function openEditedTable(newSource, earlier) {
  openTable(newSource, choices, { earlier, ...madeOn });
}

export function closeTable() {
  openTable(null);
}

/** Closes any table, and says why the one that was offered cannot be opened. */
export function refuse(reason) {
  closeTable();
  view.showRefusal(reason);
}

/** A choice with an empty value is withdrawn. */
export function replaceChoices(newChoices) {
  const made = Object.entries(newChoices).filter(([, value]) => value);
  choices = Object.fromEntries(made);
  remember(source, choices, madeOn);
  update();
}

export function addChoices(more) {
  if (provisionalChoices) adopt(provisionalChoices);
  replaceChoices({ ...choices, ...more });
}

export function undoChoices() {
  const { sheet, separator, response } = choices;
  // Under another separator, the response's place would be some other column's.
  if (separator) replaceChoices({ sheet });
  else replaceChoices({ sheet, response });
}

/** Takes the choices that Python carried over as the reader's own. */
function adopt(carriedOver) {
  choices = carriedOver;
  madeOn = {};
  provisionalChoices = null;
  remember(source, choices, madeOn);
}

/** Calls a function of page.py. If that fails it gives null, and the status line says why. */
function askPython(functionName) {
  const { kind, name, needs, file } = source;
  const argument = JSON.stringify({ kind, name, path: file.path, choices, openFolds: view.openFolds(), ...madeOn });
  const request = { module: "your_data.page", name: functionName, argument, needs, file };
  return callPython(request, view.statusLine).catch(() => null);
}

/** Brings the page up to date with the table and the choices. */
export const update = oneAtATime(async (isOutOfDate) => {
  if (!source) return;
  const reply = await view.whileBusy(() => askPython("show"));
  if (isOutOfDate() || !source) return;
  provisionalChoices = null;
  if (!reply) {
    view.showFailure();
    return;
  }
  if (reply.provisional) provisionalChoices = reply.choices;
  else if (reply.choices) adopt(reply.choices);
  view.showReply(reply);
});

export async function downloadCleanCsv() {
  if (view.isBusy()) return;
  const file = await askPython("clean_csv");
  if (!file?.text) return;
  const href = URL.createObjectURL(new Blob([file.text], { type: "text/csv" }));
  make("a", { href, download: file.name }).click();
}
