// The one way in which scripts make an element of their own. Whole parts of a page come from templates.

/** Text among the `children` stays text. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
