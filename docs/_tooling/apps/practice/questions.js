// Shows the mark for an answer under its question.

import { mark } from "../../common/marking.js";

/** Returns the outcome. */
export function showMark(form) {
  const { outcome, reply } = mark(JSON.parse(form.dataset.question), form.elements.answer.value);
  const output = form.querySelector("output");
  output.dataset.outcome = outcome;
  output.textContent = reply;
  return outcome;
}

document.addEventListener("submit", ({ target: form }) => {
  if (!form.matches(".question")) return;
  const outcome = showMark(form);
  form.dispatchEvent(new CustomEvent("marked", { bubbles: true, detail: outcome }));
});

// A changed answer has no mark until it is checked again.
document.addEventListener("input", ({ target }) => {
  target.closest(".question")?.querySelector("output").replaceChildren();
});
