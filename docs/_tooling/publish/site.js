// Loads each app's code on the pages that have it, and fills gaps in the theme's labelling.

const SCRIPTS = [
  { selector: "article:has(.term)", load: () => import("./terms.js") },
  { selector: "article:has(.drawing, .practice)", load: () => import("./saving.js") },
  { selector: ".question", load: () => import("../apps/practice/questions.js") },
  // The solution of a practice problem has a block to run.
  { selector: ".runnable, .practice", load: () => import("../apps/runner/blocks.js") },
  { selector: ".tabled", load: () => import("../apps/explorers/explorers.js") },
  { selector: ".dragged", load: () => import("../apps/explorers/dragged.js") },
  { selector: ".shuffled", load: () => import("../apps/explorers/shuffled.js") },
  { selector: ".practice", load: () => import("../apps/practice/practice.js") },
  { selector: ".calculator", load: () => import("../apps/calculator/calculator.js") },
  { selector: ".your-data", load: () => import("../apps/your_data/your-data.js") },
];
const KEYS_THAT_CHANGE_PAGE = [".", ",", "n", "p"];

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
document.querySelector(".md-sidebar--primary .md-nav--secondary")?.setAttribute("aria-label", "Sections of this page");
for (const table of document.querySelectorAll("article table")) table.tabIndex = 0;

// Without a mouse the theme takes the focus from code that scrolls, though a tablet may have keys.
if (!matchMedia("(hover)").matches) {
  for (const code of document.querySelectorAll("article pre > code")) keepFocusable(code);
}

// Until a form's code has arrived, submitting it would reload the page.
document.addEventListener("submit", (event) => {
  if (event.target.closest("article")) event.preventDefault();
});

// The theme's shortcuts would lose typed answers and edited code.
document.addEventListener("keydown", (event) => {
  if (KEYS_THAT_CHANGE_PAGE.includes(event.key)) event.stopPropagation();
});

function keepFocusable(element) {
  const restore = () => {
    if (!element.hasAttribute("tabindex")) element.setAttribute("tabindex", "0");
  };
  new MutationObserver(restore).observe(element, { attributeFilter: ["tabindex"] });
  restore();
}

async function loadIfWanted({ selector, load }) {
  const widgets = document.querySelectorAll(selector);
  if (!widgets.length) return;
  try {
    await load();
  } catch {
    for (const widget of widgets) warnThatAScriptFailed(widget); // It is defined in main.html.
  }
}

await Promise.all(SCRIPTS.map(loadIfWanted));
document.documentElement.dataset.ready = "";
