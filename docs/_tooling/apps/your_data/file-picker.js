// The two ways to offer a file: by choosing it, or by dropping it anywhere on the page.

import { page } from "./view.js";

export const picker = document.querySelector("#table-file");

export function clearPicker() {
  picker.value = "";
}

/** Calls `handle` for those events of a `type` in which files are dragged, and not text. */
function onDragOfFiles(type, handle) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    handle(event.dataTransfer.files);
  });
}

function showDragging(isDragging) {
  page.toggleAttribute("data-dragging", isDragging);
}

/** Calls `onFiles` with a list of one file or more. */
export function watchFiles(onFiles) {
  picker.addEventListener("change", () => {
    if (picker.files.length) onFiles(picker.files);
  });
  // So that choosing the same file again, after mending it, reads it again.
  picker.addEventListener("click", clearPicker);

  onDragOfFiles("dragover", () => showDragging(true));
  onDragOfFiles("dragleave", () => showDragging(false));
  onDragOfFiles("drop", (files) => {
    showDragging(false);
    if (!files.length) return;
    clearPicker();
    onFiles(files);
  });
}
