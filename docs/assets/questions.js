// Shows the mark for an answer under its question.

import { mark } from "./marking.js";

document.addEventListener("submit", ({ target: form }) => {
  if (!form.matches(".question")) return;
  const [outcome, reply] = mark(JSON.parse(form.dataset.question), form.elements.answer.value);
  const output = form.querySelector("output");
  output.dataset.outcome = outcome;
  output.textContent = reply;
  form.dispatchEvent(new CustomEvent("marked", { bubbles: true, detail: outcome }));
});

document.addEventListener("input", ({ target }) =>
  target.closest(".question")?.querySelector("output").replaceChildren(),
);
