// Sends a reader's table and choices to Python, and shows the parts of the page that come back.

import { copy } from "../../common/clipboard.js";
import { callPython, oneAtATime, stopPython } from "../../common/runtime.js";
import { makeSource, recall, remember } from "./table-source.js";

const TYPING_MS = 500;
const UNNOTICED_MS = 250;
const BOX_LETTERS = 100_000; // A longer text stays out of the box, where it would freeze the page.
const USUAL_LINE_END = /[\r\n]/;
const RARE_LINE_ENDS = /[\u0085\u2028\u2029]/g;
const TWO_FILLED_LINES = /\S[^\S\r\n]*[\r\n]\s*\S/;
// What was chosen under one of these means nothing under another.
const STARTS_AFRESH = ["sheet", "separator"];
const page = document.querySelector(".your-data");
const find = (selector) => page.querySelector(selector);
const button = (name) => find(`[data-do=${name}]`);
const [picker, cells, status] = ["#table-file", "#table-cells", ".working-on .status"].map(find);
const maxBytes = Number(page.dataset.maxBytes);
const shown = new Map();
let source, tableToCopy, typing, justPasted;
let choices = {};
// Until Python has carried the choices over: the `earlier` text or the `version` that they were made on.
let madeOn = {};
// What they would be for cells that are half edited. They count only if the reader builds on them.
let provisional = null;

function ask(name) {
  const { kind, needs, file } = source;
  const argument = JSON.stringify({ kind, name: source.name, path: file.path, choices, ...madeOn });
  return callPython({ module: "your_data.page", name, argument, needs, file }, status);
}

/** Python escapes the reader's text in each part. A part that has not changed is left alone. */
function show({ parts = {}, copy: flavours, spoken = "" } = {}) {
  const { id } = document.activeElement;
  const hadFocus = find(".parts").contains(document.activeElement);
  for (const place of page.querySelectorAll("[data-part]")) {
    const html = parts[place.dataset.part] ?? "";
    if (html !== shown.get(place)) place.innerHTML = html;
    shown.set(place, html);
  }
  for (const section of page.querySelectorAll("[data-needs]")) section.hidden = !parts[section.dataset.needs];
  for (const said of page.querySelectorAll(".parts .status")) said.textContent = "";
  const next = (id && document.getElementById(id)) || find("[data-part=remedies] button") || find("#choose-response");
  if (hadFocus || id === "choose-sheet") next?.focus({ preventScroll: true });
  const typingCells = document.activeElement === cells && !justPasted;
  if (parts.question && !parts.answer && !typingCells) find(".question-box").scrollIntoView({ block: "nearest" });
  find(".spoken").textContent = spoken;
  tableToCopy = flavours;
}

const update = oneAtATime(async (outOfDate) => {
  if (!source) return;
  button("retry").hidden = true;
  find(".parts").ariaBusy = "true";
  const slow = setTimeout(() => button("stop").removeAttribute("hidden"), UNNOTICED_MS);
  const reply = await ask("show").catch(() => null);
  clearTimeout(slow);
  button("stop").hidden = true;
  find(".parts").ariaBusy = "false";
  if (outOfDate() || !source) return;
  provisional = reply?.provisional ? reply.choices : null;
  if (reply?.choices && !provisional) adopt(reply.choices);
  // The status line says why there is no reply.
  show(reply ?? undefined);
  button("retry").hidden = Boolean(reply);
  if (!reply) status.scrollIntoView({ block: "center" });
});

function adopt(carriedOver) {
  choices = carriedOver;
  madeOn = {};
  provisional = null;
  remember(source, choices, madeOn);
}

function addChoices(more) {
  if (provisional) adopt(provisional);
  choose({ ...choices, ...more });
}

/** A choice with an empty value is withdrawn. */
function choose(made) {
  choices = Object.fromEntries(Object.entries(made).filter(([, value]) => value));
  remember(source, choices, madeOn);
  return update();
}

function open(chosen, made = {}, choicesMadeOn = {}) {
  clearTimeout(typing);
  // Work on a large table is abandoned. A download or a small table is left to finish.
  if (source?.base64 === null) stopPython();
  source = chosen;
  madeOn = choicesMadeOn;
  provisional = null;
  if (source?.kind !== "file") picker.value = "";
  status.textContent = "";
  find(".opened").hidden = !source;
  find(".opened .name").textContent = source?.name ?? "";
  // While a cell is mended, the page keeps its place.
  if (!madeOn.earlier) show();
  choose(made);
}

function refuse(words) {
  open(null);
  const question = find("[data-part=question]");
  question.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
  shown.delete(question);
}

function refuseIfTooLarge(name, size) {
  if (size > maxBytes) refuse(`${name}: ${Math.ceil(size / 1e6)} MB. The limit is ${maxBytes / 1e6} MB.`);
  return size > maxBytes;
}

async function openFile(file) {
  if (refuseIfTooLarge(file.name, file.size)) return;
  const buffer = await file.arrayBuffer().catch(() => null);
  if (buffer) open(makeSource("file", file.name, new Uint8Array(buffer)));
  else refuse(`${file.name} could not be read. Is it a folder, or has it been moved?`);
}

function openCells(text, made = {}, choicesMadeOn = {}) {
  const bytes = new TextEncoder().encode(text);
  if (refuseIfTooLarge("Pasted cells", bytes.length)) return;
  open({ ...makeSource("pasted", "Pasted cells", bytes), inBox: cells.value }, made, choicesMadeOn);
}

/** After typing in the box. If that mends the table which is open, the choices stay. */
function readBox() {
  justPasted = false;
  if (!cells.value.trim()) {
    if (source?.kind === "pasted") open(null);
  } else if (source?.inBox) {
    openCells(cells.value, choices, { earlier: source.inBox, ...madeOn });
  } else {
    openCells(cells.value);
  }
}

/** Several lines are a table, and replace the old one. One line is left to mend a cell or a row. */
function takeIfTable(event, pasted) {
  const text = USUAL_LINE_END.test(pasted) ? pasted : pasted.replace(RARE_LINE_ENDS, "\n");
  if (!TWO_FILLED_LINES.test(text)) return;
  event.preventDefault();
  justPasted = true;
  cells.value = text.length < BOX_LETTERS ? text : "";
  openCells(text);
}

function only(names) {
  return Object.fromEntries(names.map((name) => [name, choices[name]]));
}

const actions = {
  course: () => open(makeSource("course", "The course’s flats"), { response: "1" }),
  stop: stopPython,
  retry: update,
  // Under another separator, the response's place would be some other column's.
  reset: () => choose(only(choices.separator ? ["sheet"] : ["sheet", "response"])),
  forget() {
    cells.value = "";
    open(null);
    picker.focus();
  },
  async download() {
    if (find(".parts").ariaBusy === "true") return;
    const { name, text } = await ask("clean_csv").catch(() => ({}));
    if (!text) return;
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },
};

page.addEventListener("click", ({ target }) => {
  const { do: action, choices: remedy, copy: part } = target.dataset;
  if (action) actions[action]();
  if (remedy) addChoices(JSON.parse(remedy));
  if (!part) return;
  const copied = copy(part === "table" ? tableToCopy : { "text/plain": find(`[data-part=${part}]`).textContent });
  target.parentElement.querySelector(".status").textContent = copied ? "Copied." : "Your browser would not copy it.";
});

page.addEventListener("change", ({ target }) => {
  if (target === picker && picker.files.length) openFile(picker.files[0]);
  const { choice } = target.dataset;
  const value = target.type === "checkbox" ? String(target.checked) : target.value;
  if (STARTS_AFRESH.includes(choice)) choose({ [choice]: value });
  else if (choice) addChoices({ [choice]: value });
});
page.addEventListener("submit", (event) => {
  event.preventDefault();
  const { column, mark } = event.target.elements;
  const text = mark.value.normalize().replace(/\s+/g, " ").trim();
  if (text) addChoices({ [`means ${column.value} ${text}`]: "missing" });
});
// So that choosing the same file again, after mending it, reads it again.
picker.addEventListener("click", () => {
  picker.value = "";
});

cells.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(readBox, TYPING_MS);
});
document.addEventListener("paste", (event) => {
  if (!event.target.closest?.("input[type=text]")) takeIfTable(event, event.clipboardData.getData("text/plain"));
});
// A phone's keyboard can paste with no paste event, and text can be dropped.
cells.addEventListener("beforeinput", (event) => {
  const replacesAll = cells.value && cells.selectionEnd - cells.selectionStart === cells.value.length;
  if (!replacesAll) takeIfTable(event, event.data ?? "");
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    page.toggleAttribute("data-dragging", type === "dragover");
    const { files } = event.dataTransfer;
    if (type !== "drop" || !files.length) return;
    picker.value = "";
    if (files.length > 1) refuse("Drop one file at a time.");
    else openFile(files[0]);
  });
}

const recalled = recall();
if (recalled) {
  const { kind, file } = recalled.source;
  if (kind === "pasted" && file.blob.size < BOX_LETTERS) {
    cells.value = await file.blob.text();
    recalled.source.inBox = cells.value;
  }
  open(recalled.source, recalled.choices, recalled.madeOn);
} else if (picker.files.length) {
  // The reader may have started before this script arrived.
  openFile(picker.files[0]);
} else {
  readBox();
}
