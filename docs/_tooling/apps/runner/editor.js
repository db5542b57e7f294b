// The code editor, which is downloaded only when a block is edited.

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
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  });
await Promise.all(["../../vendor/editor/layout.css", "editor.css"].map(loadStyles));

let editors = 0;

/** Returns an element that holds a textarea with the code. */
export function makeEditor(code, { onChange, onRun }) {
  const frame = Object.assign(document.createElement("div"), { className: "editor" });
  const keys = { ...defaultKeymap, Escape: () => setIgnoreTab(true), "Mod+Enter": () => Boolean(onRun()) };
  // Brackets and quotes are not closed for the reader, so what is typed is what appears.
  const commands = editorCommands(keys, []);
  const options = { language: "python", value: code, tabSize: 4, lineNumbers: true };
  const { textarea, on } = createEditor(frame, options, commands, editHistory());
  const hint = frame.appendChild(document.createElement("p"));
  editors += 1;
  Object.assign(hint, { id: `editor-hint-${editors}`, textContent: HINT });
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
