// Run, edit and reset for the Python blocks of a lesson.

import { make } from "../../common/elements.js";
import { callPython, stopPython } from "../../common/runtime.js";
import { editsWithoutABlock, keepEdit, keptEdit, originalOf, SCOPES } from "./edits.js";

const ACTIONS = { run, stop: stopPython, edit, reset };
const publishedOutput = new WeakMap();

function partsOf(block) {
  return {
    code: block.querySelector(".highlight"),
    editor: block.querySelector("textarea"),
    output: block.querySelector("output"),
    status: block.querySelector(".status"),
    button: (action) => block.querySelector(`[data-action=${action}]`),
  };
}

const codeOf = (block) => partsOf(block).editor?.value.trimEnd() ?? originalOf(block);

const isRunning = (block) => partsOf(block).button("run").hidden;

/** While a block runs, its status line belongs to the run. */
function sayIfIdle(block, words) {
  if (!isRunning(block)) partsOf(block).status.textContent = words;
}

function rememberPublishedOutput(block) {
  if (!publishedOutput.has(block)) publishedOutput.set(block, partsOf(block).output.textContent);
}

function swapButtons(leaving, arriving) {
  const hadFocus = document.activeElement === leaving;
  arriving.hidden = false;
  if (hadFocus) arriving.focus();
  leaving.hidden = true;
}

async function run(block) {
  if (isRunning(block)) return;
  const { status, button } = partsOf(block);
  swapButtons(button("run"), button("stop"));
  const code = codeOf(block);
  try {
    const result = await callPython({ module: "runner.runner", name: "run", argument: code }, status);
    if (code === codeOf(block)) showResult(block, result);
    else status.textContent = "You changed the code while it ran. Press Run again.";
  } catch {
    // The status line already says why, and the reader's code is untouched.
  } finally {
    swapButtons(button("stop"), button("run"));
  }
}

function showResult(block, { output: printed, error }) {
  const { output, status } = partsOf(block);
  output.textContent = printed;
  if (error) {
    const lineBreak = printed && !printed.endsWith("\n") ? "\n" : "";
    output.append(make("span", { className: "error" }, lineBreak + error));
    output.scrollTop = output.scrollHeight;
    status.textContent = "";
  } else if (printed) {
    status.textContent = "Done.";
  } else {
    status.textContent = "Done. To see a value, wrap it in print(…).";
  }
}

async function edit(block) {
  await openEditor(block, originalOf(block));
  partsOf(block).editor?.focus();
}

async function openEditor(block, text) {
  rememberPublishedOutput(block);
  const editing = await import("./editor.js").catch(() => null);
  if (!editing) {
    sayIfIdle(block, "The editor did not load. Check your connection and reload.");
    return;
  }
  sayIfIdle(block, "");
  const { code, button } = partsOf(block);
  if (code.hidden) return; // Another press opened it while the editor was loading.
  const onChange = (value) => {
    const isKept = keepEdit(block, value);
    clearOutput(block, isKept ? "" : "Your browser will not keep this edit. ");
  };
  code.after(editing.makeEditor(text, { onChange, onRun: () => run(block) }));
  code.hidden = true;
  swapButtons(button("edit"), button("reset"));
  if (text !== originalOf(block)) clearOutput(block, "This is your edit. ");
}

/** The output that was shown is not that of the edited code. */
function clearOutput(block, remark) {
  partsOf(block).output.replaceChildren();
  sayIfIdle(block, `${remark}Press Run to see what this prints.`);
}

function reset(block) {
  const { code, editor, output, status, button } = partsOf(block);
  if (isRunning(block)) stopPython();
  editor.closest(".editor").remove();
  keepEdit(block, originalOf(block));
  code.hidden = false;
  output.textContent = publishedOutput.get(block);
  status.textContent = "";
  swapButtons(button("reset"), button("edit"));
}

/** Gives an edit a block of its own, at the end of a page that no longer has one for it. */
function addBlockFor(edit, scope) {
  const block = scope.querySelector(".runnable").cloneNode(true);
  const { code, output } = partsOf(block);
  code.querySelector("code").textContent = edit.original;
  output.replaceChildren();
  scope.append(make("p", {}, "You edited a block that is no longer here. This is what you wrote."), block);
}

/** Reopens the blocks under `root` that the reader has edited. */
function restoreEdits(root) {
  const blocks = () => [...root.querySelectorAll(".runnable")];
  for (const scope of new Set(blocks().map((block) => block.closest(SCOPES)))) {
    for (const edit of editsWithoutABlock(scope)) addBlockFor(edit, scope);
  }
  const edited = blocks().filter((block) => keptEdit(block) !== undefined);
  for (const block of edited) block.closest(".box-details")?.setAttribute("open", "");
  return Promise.all(edited.map((block) => openEditor(block, keptEdit(block))));
}

document.addEventListener("click", ({ target, detail: clicks }) => {
  const block = target.closest(".runnable");
  // Buttons trade places, so the second half of a double click would undo the first.
  if (!block || !target.dataset.action || clicks > 1) return;
  rememberPublishedOutput(block);
  ACTIONS[target.dataset.action](block);
});

// The practice page brings in blocks of its own, with each problem.
document.addEventListener("blocks-added", (event) => restoreEdits(event.target));

await restoreEdits(document);
