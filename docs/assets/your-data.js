// Sends a reader's table and choices to Python, and shows the parts of the page that come back.

import { copy } from "./clipboard.js";
import { callPython, oneAtATime, stopPython } from "./runtime.js";
import { makeSource, recall, remember } from "./table-source.js";

const TYPING_MS = 500;
const UNNOTICED_MS = 250;
const page = document.querySelector(".your-data");
const find = (selector) => page.querySelector(selector);
const button = (name) => find(`[data-do=${name}]`);
const [picker, cells, status] = ["#table-file", "#table-cells", ".working-on .status"].map(find);
const maxBytes = Number(page.dataset.maxBytes);
const shown = new Map();
let source, tableToCopy, typing;
let choices = {};

function ask(name) {
  const { kind, needs, file } = source;
  const argument = JSON.stringify({ kind, name: source.name, path: file.path, choices });
  return callPython({ module: "table.page", name, argument, needs, file }, status);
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
  if (parts.question && !parts.answer) find(".question-box").scrollIntoView({ block: "nearest" });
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
  // The status line says why there is no reply.
  show(reply ?? undefined);
  button("retry").hidden = Boolean(reply);
  if (!reply) status.scrollIntoView({ block: "center" });
});

function choose(made) {
  choices = made;
  remember(source, choices);
  return update();
}

function open(chosen, made = {}) {
  clearTimeout(typing);
  // Work on a large table is abandoned. A download or a small table is left to finish.
  if (source?.base64 === null) stopPython();
  source = chosen;
  if (source?.kind !== "file") picker.value = "";
  status.textContent = "";
  find(".opened").hidden = !source;
  find(".opened .name").textContent = source?.name ?? "";
  show();
  choose(made);
}

function refuse(words) {
  open(null);
  const question = find("[data-part=question]");
  question.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
  shown.delete(question);
}

async function openBlob(kind, name, blob) {
  if (blob.size > maxBytes)
    return refuse(`${name}: ${Math.ceil(blob.size / 1e6)} MB. The limit is ${maxBytes / 1e6} MB.`);
  const buffer = await blob.arrayBuffer().catch(() => null);
  if (!buffer) return refuse(`${name} could not be read. Is it a folder, or has it been moved?`);
  open(makeSource(kind, name, new Uint8Array(buffer)));
}

function openCells(text) {
  if (text.trim()) openBlob("pasted", "Pasted cells", new Blob([text]));
  else if (source?.kind === "pasted") open(null);
}

const actions = {
  course: () => open(makeSource("course", "The course’s flats"), { response: "1" }),
  stop: stopPython,
  retry: update,
  reset: () => choose(choices.response ? { response: choices.response } : {}),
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
  if (remedy) choose({ ...choices, ...JSON.parse(remedy) });
  if (!part) return;
  const copied = copy(part === "table" ? tableToCopy : { "text/plain": find(`[data-part=${part}]`).textContent });
  target.parentElement.querySelector(".status").textContent = copied ? "Copied." : "Your browser would not copy it.";
});

page.addEventListener("change", ({ target }) => {
  if (target === picker && picker.files.length) openBlob("file", picker.files[0].name, picker.files[0]);
  const { choice } = target.dataset;
  const value = target.type === "checkbox" ? String(target.checked) : target.value;
  // What was chosen for one sheet means nothing on another.
  if (choice) choose({ ...(choice === "sheet" ? {} : choices), [choice]: value });
});
// So that choosing the same file again, after mending it, reads it again.
picker.addEventListener("click", () => {
  picker.value = "";
});

cells.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => openCells(cells.value), TYPING_MS);
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (event.target.closest?.("input[type=text]") || !/\n.*\n/.test(text)) return;
  // A new table replaces the old one. A huge one stays out of the box, which would freeze the page.
  event.preventDefault();
  cells.value = text.length < 100_000 ? text : "";
  openCells(text);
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
    else openBlob("file", files[0].name, files[0]);
  });
}

const earlier = recall();
if (earlier) open(earlier.source, earlier.choices);
// The reader may have started before this script arrived.
else if (picker.files.length) openBlob("file", picker.files[0].name, picker.files[0]);
else openCells(cells.value);
if (earlier?.source.kind === "pasted" && earlier.source.file.blob.size < 100_000)
  cells.value = await earlier.source.file.blob.text();
