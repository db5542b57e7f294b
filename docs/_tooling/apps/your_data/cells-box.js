// The box in which a reader types or pastes cells. A table may also be pasted anywhere else on the page.

// Typing has paused after this long.
const PAUSE_MS = 500;
// A longer text stays out of the box, where it would freeze the page.
const MAX_LENGTH = 100_000;
const USUAL_LINE_END = /[\r\n]/;
// Unicode's "next line", "line separator" and "paragraph separator".
const RARE_LINE_ENDS = /[\u0085\u2028\u2029]/g;
// Something visible on each side of a line end, as in "a,b \n1,2" but not in "a,b\n".
const TWO_FILLED_LINES = /\S[^\S\r\n]*[\r\n]\s*\S/;

export const box = document.querySelector("#table-cells");
let pendingRead;
let justPasted = false;

export function fitsInBox(length) {
  return length < MAX_LENGTH;
}

export function fillBox(text) {
  box.value = fitsInBox(text.length) ? text : "";
}

export function isBeingTypedIn() {
  return document.activeElement === box && !justPasted;
}

export function cancelPendingRead() {
  clearTimeout(pendingRead);
}

function withUsualLineEnds(text) {
  if (USUAL_LINE_END.test(text)) return text;
  return text.replace(RARE_LINE_ENDS, "\n");
}

function isAllSelected() {
  const selectedLength = box.selectionEnd - box.selectionStart;
  return selectedLength > 0 && selectedLength === box.value.length;
}

/** Calls `onTyped()` when typing pauses, and `onPasted(text)` when a whole table is pasted. */
export function watchBox({ onTyped, onPasted }) {
  /** Several lines are a table, and replace the old one. One line is left to mend a cell or a row. */
  function takeIfTable(event, pasted) {
    const text = withUsualLineEnds(pasted);
    if (!TWO_FILLED_LINES.test(text)) return;
    event.preventDefault();
    justPasted = true;
    fillBox(text);
    onPasted(text);
  }

  box.addEventListener("input", () => {
    cancelPendingRead();
    pendingRead = setTimeout(() => {
      justPasted = false;
      onTyped();
    }, PAUSE_MS);
  });

  document.addEventListener("paste", (event) => {
    const isInAnotherField = event.target.closest?.("input[type=text]");
    if (!isInAnotherField) takeIfTable(event, event.clipboardData.getData("text/plain"));
  });

  // A phone's keyboard can paste with no paste event, and text can be dropped.
  box.addEventListener("beforeinput", (event) => {
    if (!isAllSelected()) takeIfTable(event, event.data ?? "");
  });
}
