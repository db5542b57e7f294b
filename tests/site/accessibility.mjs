// Runs every rule of axe on the page, without repeating work whose result cannot differ.
// axe has been loaded already. built.py calls `window.accessibilityFaults`.

const TEXT_STYLES = ["color", "-webkit-text-fill-color", "font-size", "font-weight", "text-shadow"];
const BACKGROUND_STYLES = ["background-color", "background-image", "opacity", "mix-blend-mode"];
const NO_BACKGROUND = "rgba(0, 0, 0, 0),none,1,normal";

const contrastOfLook = new Map();
const backgrounds = new Map();

function stylesOf(element, names) {
  const style = getComputedStyle(element);
  return names.map((name) => style.getPropertyValue(name)).join();
}

/** Describes all that is painted behind an element's text. */
function backgroundOf(element) {
  if (element === null) return "";
  if (backgrounds.has(element)) return backgrounds.get(element);
  let background = backgroundOf(element.parentElement);
  const own = stylesOf(element, BACKGROUND_STYLES);
  if (own !== NO_BACKGROUND) background += ` ${own}`;
  // An element that is out of the flow may lie over anything, so it is like no other.
  if (["absolute", "fixed", "sticky"].includes(getComputedStyle(element).position)) {
    background += ` layer ${backgrounds.size}`;
  }
  backgrounds.set(element, background);
  return background;
}

/** Contrast is most of axe's work, and text that looks the same has the same contrast. */
function measureEachLookOnce() {
  const check = axe._audit.checks["color-contrast"];
  const measure = check.evaluate;
  check.evaluate = function (element, ...others) {
    const visible = axe.commons.dom.isVisibleOnScreen(element);
    const look = `${visible} ${stylesOf(element, TEXT_STYLES)} ${backgroundOf(element)}`;
    if (contrastOfLook.has(look)) return contrastOfLook.get(look);
    const passes = measure.call(this, element, ...others);
    // Undefined means that axe cannot tell, which over a gradient it never can.
    const hopeless = passes === undefined && look.includes("gradient");
    if (passes || hopeless) contrastOfLook.set(look, passes);
    return passes;
  };
}

function hasOneColour(formula) {
  const { color } = getComputedStyle(formula);
  return [...formula.querySelectorAll("*")].every((part) => getComputedStyle(part).color === color);
}

/**
 * Most of a lesson's elements are KaTeX's, and all its formulas are built alike. So each but the
 * first gives way to plain text of the same size and colour. Returns a function that undoes this.
 */
function simplifyFormulas() {
  const formulas = [...document.querySelectorAll(".katex")];
  const plain = formulas.filter((formula) => formula.checkVisibility() && hasOneColour(formula));
  const swaps = plain.slice(1).map((formula) => {
    const { width, height } = formula.getBoundingClientRect();
    const text = document.createElement("span");
    text.textContent = "formula";
    text.style = `display: inline-block; overflow: hidden; width: ${width}px; height: ${height}px`;
    return { formula, text, parts: [...formula.childNodes] };
  });
  for (const { formula, text } of swaps) formula.replaceChildren(text);
  return () => {
    for (const { formula, parts } of swaps) formula.replaceChildren(...parts);
  };
}

measureEachLookOnce();

/** Each rule that the page breaks, with the first few elements that break it. */
window.accessibilityFaults = async () => {
  // A colour on its way from one theme to the other is in neither.
  for (const animation of document.getAnimations()) {
    if (animation instanceof CSSTransition) animation.finish();
  }
  contrastOfLook.clear();
  backgrounds.clear();
  const restoreFormulas = simplifyFormulas();
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  restoreFormulas();
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 150)}`));
};
