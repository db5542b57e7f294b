// Run, edit and reset for the Python blocks of a lesson.

import { callPython, stopPython } from "./runtime.js";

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

function codeOf(block) {
  const { code, editor } = partsOf(block);
  return (editor?.value ?? code.textContent).trimEnd();
}

function swap(leaving, arriving) {
  const focused = document.activeElement === leaving;
  arriving.hidden = false;
  if (focused) arriving.focus();
  leaving.hidden = true;
}

const actions = {
  async run(block) {
    const { output, status, button } = partsOf(block);
    if (button("run").hidden) return;
    swap(button("run"), button("stop"));
    const code = codeOf(block);
    try {
      const result = await callPython("runner", "run", code, status);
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

  edit(block) {
    const { code, output, status, button } = partsOf(block);
    const editor = document.createElement("textarea");
    const settings = {
      "aria-label": "Python code",
      wrap: "off",
      spellcheck: false,
      autocapitalize: "off",
      autocorrect: "off",
    };
    for (const [name, value] of Object.entries(settings)) editor.setAttribute(name, value);
    editor.value = code.textContent.trimEnd();
    const fit = () => editor.setAttribute("rows", editor.value.split("\n").length + 1);
    fit();
    editor.addEventListener("input", () => {
      fit();
      output.replaceChildren();
      if (!button("run").hidden) status.textContent = "Press Run to see what this prints.";
    });
    editor.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) actions.run(block);
    });
    code.after(editor);
    code.hidden = true;
    swap(button("edit"), button("reset"));
    editor.focus();
  },

  reset(block) {
    const { code, editor, output, status, button } = partsOf(block);
    if (button("run").hidden) stopPython();
    editor.remove();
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
