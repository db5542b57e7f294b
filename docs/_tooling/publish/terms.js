// Shows a term's meaning beside it on hover, tap or focus. Without this, a term is a link to the glossary.

import { make } from "../common/elements.js";

const MARGIN = 8; // The least distance from the tip to the edge of the screen, in pixels.

const meaning = make("span", {});
const link = make("a", { tabIndex: -1 }, "Glossary");
const tip = make("p", { className: "term-tip", hidden: true }, meaning, " ", link);
const article = document.querySelector("article");
article.append(tip);

function show(term) {
  meaning.textContent = term.getAttribute("aria-description");
  link.href = term.href;
  tip.hidden = false;
  placeBeside(term);
}

/** Below the term's last line or, if the screen ends there, above its first. */
function placeBeside(term) {
  const around = term.getBoundingClientRect();
  const origin = tip.offsetParent.getBoundingClientRect();
  const furthestLeft = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  const left = Math.max(MARGIN, Math.min(around.left, furthestLeft));
  const fitsBelow = around.bottom + tip.offsetHeight + MARGIN < innerHeight;
  const top = fitsBelow ? around.bottom : around.top - tip.offsetHeight;
  tip.style.left = `${left - origin.left}px`;
  tip.style.top = `${top - origin.top}px`;
}

function hide() {
  tip.hidden = true;
}

/** Shows the meaning of the term that this element is in. Anywhere else but in the tip, hides it. */
function attendTo(element) {
  const term = element.closest(".term");
  if (term) show(term);
  else if (!tip.contains(element)) hide();
}

// The browser would show a title as well, in a second tip.
for (const term of article.querySelectorAll(".term")) {
  term.setAttribute("aria-description", term.title);
  term.removeAttribute("title");
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "mouse") attendTo(target);
});
document.addEventListener("focusin", ({ target }) => attendTo(target));
// Not "click", which Safari on a phone does not send from plain text.
document.addEventListener("pointerup", ({ target }) => attendTo(target));
document.addEventListener("click", (event) => {
  const isFromKeyboard = event.detail === 0;
  if (event.target.closest(".term") && !isFromKeyboard) event.preventDefault();
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") hide();
});
addEventListener("resize", hide);
