// Loads each widget's code on the pages that have it, and fills gaps in the theme's labelling.

const widgets = {
  ".question": () => import("../apps/practice/questions.js"),
  ".runnable, .practice": () => import("../apps/runner/blocks.js"),
  ".tabled": () => import("../apps/explorers/explorers.js"),
  ".dragged": () => import("../apps/explorers/dragged.js"),
  ".shuffled": () => import("../apps/explorers/shuffled.js"),
  ".practice": () => import("../apps/practice/practice.js"),
  ".calculator": () => import("../apps/calculator/calculator.js"),
  ".your-data": () => import("../apps/your_data/your-data.js"),
};

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
document.querySelector(".md-sidebar--primary .md-nav--secondary")?.setAttribute("aria-label", "Sections of this page");
for (const table of document.querySelectorAll("article table")) table.tabIndex = 0;

// Without a mouse the theme takes the focus from code that scrolls, though a tablet may have keys.
for (const code of matchMedia("(hover)").matches ? [] : document.querySelectorAll("article pre > code")) {
  const keepFocusable = () => code.hasAttribute("tabindex") || code.setAttribute("tabindex", "0");
  new MutationObserver(keepFocusable).observe(code, { attributeFilter: ["tabindex"] });
  keepFocusable();
}

// Until a form's code has arrived, submitting it would reload the page.
document.addEventListener("submit", (event) => {
  if (event.target.closest("article")) event.preventDefault();
});

// The theme changes page on these keys, which would lose typed answers and edited code.
document.addEventListener("keydown", (event) => {
  if ([".", ",", "n", "p"].includes(event.key)) event.stopPropagation();
});

function reportFailure(selector) {
  for (const widget of document.querySelectorAll(selector)) {
    const textContent = "A script did not load, so this cannot work. Check your connection and reload the page.";
    widget.prepend(Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent }));
  }
}

const wanted = Object.entries(widgets).filter(([selector]) => document.querySelector(selector));
await Promise.all(wanted.map(([selector, load]) => load().catch(() => reportFailure(selector))));
document.documentElement.dataset.ready = "";
