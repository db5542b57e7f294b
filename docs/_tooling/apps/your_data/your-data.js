// Connects what a reader does on the page to the table that is open.

import { stopPython } from "../../common/runtime.js";
import { box, fillBox, fitsInBox, watchBox } from "./cells-box.js";
import { picker, watchFiles } from "./file-picker.js";
import {
  addChoices,
  closeTable,
  downloadCleanCsv,
  openEditedTable,
  openSource,
  openTable,
  refuse,
  replaceChoices,
  undoChoices,
  update,
} from "./open-table.js";
import { watchPoints } from "./points.js";
import { makeSource, recall } from "./table-source.js";
import { copyPart, goToTheAnswer, page, showSourceBox } from "./view.js";

const MAX_BYTES = Number(page.dataset.maxBytes);
const BYTES_IN_MB = 1e6;
const LINE_END = /[\r\n]/;
// The places of the rent and of the body mass, among the columns of the two examples.
const COURSE_RESPONSE = "1";
const PENGUINS_RESPONSE = "5";
// What was chosen under one of these means nothing under another.
const STARTS_AFRESH = ["sheet", "separator"];

function refuseAsTooLarge(name, size) {
  refuse(`${name}: ${Math.ceil(size / BYTES_IN_MB)} MB. The limit is ${MAX_BYTES / BYTES_IN_MB} MB.`);
}

async function openFile(file) {
  if (file.size > MAX_BYTES) {
    refuseAsTooLarge(file.name, file.size);
    return;
  }
  const buffer = await file.arrayBuffer().catch(() => null);
  if (buffer) openTable(makeSource("file", file.name, new Uint8Array(buffer)));
  else refuse(`${file.name} could not be read. Is it a folder, or has it been moved?`);
}

function openFiles(files) {
  if (files.length > 1) refuse("Drop one file at a time.");
  else openFile(files[0]);
}

/** Opens typed or pasted text. `earlier` is the text of the open table, if this is an edit of it. */
function openCells(text, earlier = "") {
  const name = "Pasted cells";
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > MAX_BYTES) {
    refuseAsTooLarge(name, bytes.length);
    return;
  }
  const source = { ...makeSource("pasted", name, bytes), inBox: box.value };
  if (earlier) openEditedTable(source, earlier);
  else openTable(source);
}

function firstLineOf(text) {
  return text.trim().split(LINE_END)[0].trim();
}

/** Under the same header it is the same table, perhaps sorted or corrected, so the choices stay. */
function openPasted(text) {
  const earlier = openSource()?.inBox ?? "";
  openCells(text, firstLineOf(text) === firstLineOf(earlier) ? earlier : "");
}

function readBox() {
  const source = openSource();
  if (box.value.trim()) openCells(box.value, source?.inBox);
  else if (source?.kind === "pasted") closeTable();
}

/** What each button does, by its `data-do`. */
const ACTIONS = {
  course() {
    openTable(makeSource("course", "The course’s flats"), { response: COURSE_RESPONSE });
  },
  penguins() {
    openTable(makeSource("penguins", "The Palmer penguins"), { response: PENGUINS_RESPONSE });
  },
  another() {
    showSourceBox(true);
    picker.focus();
  },
  forget() {
    fillBox("");
    closeTable();
    picker.focus();
  },
  stop: stopPython,
  retry: update,
  reset: undoChoices,
  download: downloadCleanCsv,
};

/** Some buttons go when they are pressed, so the reader is taken to where their effect shows. */
function goToTheEffectOf(button) {
  if (button.closest(".findings .caution, #ask-last-step")) goToTheAnswer();
  const plotBeside = button.closest(".side-by-side > div")?.querySelector(".surface");
  plotBeside?.focus({ preventScroll: true });
}

function onClick({ target }) {
  const { do: action, choices, copy } = target.dataset;
  if (action) ACTIONS[action]();
  if (choices) {
    addChoices(JSON.parse(choices));
    goToTheEffectOf(target);
  }
  if (copy) copyPart(copy, target);
}

function onChange({ target }) {
  const { choice } = target.dataset;
  if (!choice) return;
  const value = target.type === "checkbox" ? String(target.checked) : target.value;
  const { also = "{}" } = (target.selectedOptions?.[0] ?? target).dataset;
  if (STARTS_AFRESH.includes(choice)) replaceChoices({ [choice]: value });
  else addChoices({ [choice]: value, ...JSON.parse(also) });
}

/** What each form does with its fields, by its `data-form`. */
const FORMS = {
  /** It names a column, and a text that is to count as missing there. */
  mark({ column, mark }) {
    // Python tidies the cells in the same way.
    const text = mark.value.normalize().replace(/\s+/g, " ").trim();
    if (text) addChoices({ [`means ${column.value} ${text}`]: "missing" });
  },
  /** It names two columns, or one for a square. The reader is then asking about their product. */
  product({ first, second }) {
    const columns = [first.value, second.value || first.value];
    const term = columns.sort((a, b) => a - b).join(" ");
    addChoices({ [`in ${term}`]: "true", focus: term, plot: "" });
    goToTheAnswer();
  },
};

function onSubmit(event) {
  event.preventDefault();
  FORMS[event.target.dataset.form](event.target.elements);
}

function onToggle({ target }) {
  if (target.dataset.fold && target.open) update();
}

async function reopen({ source, choices, madeOn }) {
  const { blob } = source.file;
  if (source.kind === "pasted" && fitsInBox(blob.size)) {
    fillBox(await blob.text());
    source.inBox = box.value;
  }
  openTable(source, choices, madeOn);
}

page.addEventListener("click", onClick);
page.addEventListener("change", onChange);
page.addEventListener("submit", onSubmit);
// The event does not bubble, so it is caught on its way down.
page.addEventListener("toggle", onToggle, { capture: true });
watchPoints(page);
watchFiles(openFiles);
watchBox({ onTyped: readBox, onPasted: openPasted });

// With nothing stored, the reader may still have chosen a file, or typed, before this script arrived.
const recalled = recall();
if (recalled) await reopen(recalled);
else if (picker.files.length) openFile(picker.files[0]);
else readBox();
