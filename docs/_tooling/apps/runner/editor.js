// The code editor, which is downloaded only when a block is edited.

import { make } from "../../common/elements.js";
import {
  defaultKeymap,
  editHistory,
  editorCommands,
  setIgnoreTab,
} from "../../vendor/editor/extensions/commands/index.js";
import { createEditor } from "../../vendor/editor/index.js";
import "../../vendor/editor/languages/python.js";
import "../../vendor/editor/prism/languages/python.js";

const HINT = "Tab indents. Escape, then Tab, leaves the editor. Ctrl+Enter runs.";

const loadStyles = (name) =>
  new Promise((onload, onerror) => {
    const href = new URL(name, import.meta.url);
    document.head.append(make("link", { rel: "stylesheet", href, onload, onerror }));
  });
await Promise.all(["../../vendor/editor/layout.css", "editor.css"].map(loadStyles));

let editors = 0;

/** Returns an element that holds a textarea with the code. */
export function makeEditor(code, { onChange, onRun }) {
  const frame = make("div", { className: "editor" });
  const runByKey = () => {
    onRun();
    return true; // The key has been dealt with.
  };
  const keys = { ...defaultKeymap, Escape: () => setIgnoreTab(true), "Mod+Enter": runByKey };
  // Brackets and quotes are not closed for the reader, so what is typed is what appears.
  const commands = editorCommands(keys, []);
  const options = { language: "python", value: code, tabSize: 4, lineNumbers: true };
  const { textarea, on } = createEditor(frame, options, commands, editHistory());
  editors += 1;
  const hint = make("p", { id: `editor-hint-${editors}` }, HINT);
  frame.append(hint);
  textarea.setAttribute("aria-label", "Python code");
  textarea.setAttribute("aria-describedby", hint.id);
  textarea.setAttribute("autocorrect", "off");
  textarea.addEventListener("blur", () => setIgnoreTab(false));
  on("update", (value) => {
    setIgnoreTab(false);
    onChange(value);
  });
  return frame;
}
