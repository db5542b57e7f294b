// Saves a figure as an SVG file that needs nothing from the site, for a slide or a handout.

import { make } from "../common/elements.js";

// Many drawing programs know no variables. In var(--ink,#222222), the colour is the one for paper.
const VARIABLE_AND_COLOUR = /var\(--\w+,\s*(?<colour>#\w+)\)/g;
const WIDTH_IN_PIXELS = 900;
const SVG = "http://www.w3.org/2000/svg";

function element(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function asFile(drawn) {
  const svg = drawn.cloneNode(true);
  const { width, height } = drawn.viewBox.baseVal;
  svg.setAttribute("width", WIDTH_IN_PIXELS);
  svg.setAttribute("height", Math.round((WIDTH_IN_PIXELS * height) / width));
  svg.setAttribute("font-family", "'DejaVu Sans', Verdana, sans-serif");
  svg.setAttribute("stroke-linejoin", "round");
  const title = element("title", {});
  title.textContent = drawn.getAttribute("aria-label");
  svg.prepend(title, element("rect", { width, height, fill: "#ffffff" }));
  const text = new XMLSerializer().serializeToString(svg);
  return new Blob([text.replace(VARIABLE_AND_COLOUR, "$<colour>")], { type: "image/svg+xml" });
}

/** Such as the-rule-2.svg, for the second figure of that lesson. */
function nameOf(drawing) {
  const page = location.pathname.split("/").filter(Boolean).at(-1) ?? "adjr2";
  const figures = [...document.querySelectorAll(".drawing:not(.stand-in *)")];
  return `${page}-${figures.indexOf(drawing) + 1}.svg`;
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".drawing .save")) return;
  const drawing = target.parentElement;
  const href = URL.createObjectURL(asFile(drawing.querySelector("svg")));
  make("a", { href, download: nameOf(drawing) }).click();
});
