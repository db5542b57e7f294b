// Loads each widget's code on the pages that have it, and fills gaps in the theme's labelling.

const widgets = {
  ".question, .practice": () => import("./questions.js"),
  ".runnable, .practice": () => import("./blocks.js"),
  ".explorer": () => import("./explorers.js"),
  ".practice": () => import("./practice.js"),
  ".calculator": () => import("./calculator.js"),
};

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
document.querySelector(".md-sidebar--primary .md-nav--secondary")?.setAttribute("aria-label", "Sections of this page");
for (const table of document.querySelectorAll(".md-typeset__scrollwrap")) table.tabIndex = 0;

// Until a form's code has arrived, submitting it would reload the page.
document.addEventListener("submit", (event) => {
  if (event.target.closest("article")) event.preventDefault();
});

const wanted = Object.entries(widgets).filter(([selector]) => document.querySelector(selector));
await Promise.all(wanted.map(([, load]) => load()));
document.documentElement.dataset.ready = "";
