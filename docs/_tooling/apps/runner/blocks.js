// Run, edit and reset for the Python blocks of a lesson.

import { callPython, stopPython } from "../../common/runtime.js";
import { keepEdit, keptEdit, originalOf } from "./edits.js";

const shownAtFirst = new WeakMap();

function partsOf(block) {
  const find = (selector) => block.querySelector(selector);
  const button = (action) => find(`[data-action=${action}]`);
  return {
    code: find(".highlight"),
    editor: find("textarea"),
    output: find("output"),
    status: find(".status"),
    button,
  };
}

const codeOf = (block) => partsOf(block).editor?.value.trimEnd() ?? originalOf(block);

function swap(leaving, arriving) {
  const focused = document.activeElement === leaving;
  arriving.hidden = false;
  if (focused) arriving.focus();
  leaving.hidden = true;
}

async function openEditor(block, text) {
  const { code, output, status, button } = partsOf(block);
  if (!shownAtFirst.has(block)) shownAtFirst.set(block, output.textContent);
  const { makeEditor } = await import("./editor.js").catch(() => ({}));
  if (!button("run").hidden)
    status.textContent = makeEditor ? "" : "The editor did not load. Check your connection and reload.";
  if (!makeEditor || code.hidden) return;
  const outdate = (words) => {
    output.replaceChildren();
    if (!button("run").hidden) status.textContent = `${words}Press Run to see what this prints.`;
  };
  const onChange = (value) => outdate(keepEdit(block, value) ? "" : "Your browser will not keep this edit. ");
  code.after(makeEditor(text, { onChange, onRun: () => actions.run(block) }));
  code.hidden = true;
  swap(button("edit"), button("reset"));
  if (text !== originalOf(block)) outdate("This is your edit. ");
}

/** Reopens the blocks under `root` that the reader has edited. */
function restoreEdits(root) {
  const edited = [...root.querySelectorAll(".runnable")].filter((block) => keptEdit(block) !== undefined);
  return Promise.all(edited.map((block) => openEditor(block, keptEdit(block))));
}

const actions = {
  async run(block) {
    const { output, status, button } = partsOf(block);
    if (button("run").hidden) return;
    swap(button("run"), button("stop"));
    const code = codeOf(block);
    try {
      const result = await callPython({ module: "runner.runner", name: "run", argument: code }, status);
      if (code !== codeOf(block)) {
        status.textContent = "You changed the code while it ran. Press Run again.";
        return;
      }
      output.textContent = result.output;
      if (result.error) {
        const gap = result.output && !result.output.endsWith("\n") ? "\n" : "";
        output.append(
          Object.assign(document.createElement("span"), { className: "error", textContent: gap + result.error }),
        );
        output.scrollTop = output.scrollHeight;
      }
      status.textContent = result.error ? "" : result.output ? "Done." : "Done. To see a value, wrap it in print(…).";
    } catch {
      // The status line already says why, and the reader's code is untouched.
    } finally {
      swap(button("stop"), button("run"));
    }
  },

  stop: stopPython,

  async edit(block) {
    await openEditor(block, originalOf(block));
    partsOf(block).editor?.focus();
  },

  reset(block) {
    const { code, editor, output, status, button } = partsOf(block);
    if (button("run").hidden) stopPython();
    editor.closest(".editor").remove();
    keepEdit(block, originalOf(block));
    code.hidden = false;
    output.textContent = shownAtFirst.get(block);
    status.textContent = "";
    swap(button("reset"), button("edit"));
  },
};

document.addEventListener("click", ({ target, detail: clicks }) => {
  const block = target.closest(".runnable");
  // Buttons trade places, so the second half of a double click would undo the first.
  if (!block || !target.dataset.action || clicks > 1) return;
  if (!shownAtFirst.has(block)) shownAtFirst.set(block, partsOf(block).output.textContent);
  actions[target.dataset.action](block);
});

// The practice page brings in blocks of its own, with each problem.
document.addEventListener("blocksadded", (event) => restoreEdits(event.target));

await restoreEdits(document);
