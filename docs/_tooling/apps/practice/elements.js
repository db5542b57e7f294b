// Small helpers for the practice page's views.

import { copy } from "../../common/clipboard.js";
import { TOPICS } from "./problems.js";

export const find = (selector) => document.querySelector(`.practice ${selector}`);

/** Text among the `children` stays text. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The mark to follow a topic's title, unless the title ends in one of its own. */
export const markAfter = (topic, mark) => (TOPICS[topic].title.endsWith("?") ? "" : mark);

export const lessonLink = (topic) => make("a", { href: TOPICS[topic].address }, TOPICS[topic].lesson);

/** Commas are left as they are, so that a list of names can be read. */
export const addressOf = (parameters) =>
  `?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`.replaceAll("%2C", ",");

export function copyAddress(query, status) {
  const { href } = new URL(query, location.href);
  status.textContent = copy({ "text/plain": href }) ? "Link copied." : href;
}

/** For someone who has no pointer: the start of whichever view is shown. */
export function focusView() {
  find("> .view:not([hidden])")?.focus({ preventScroll: true });
}

/** Shows a failure, with a button that runs `retry`. Without a message, clears it. */
export function complain(message = "", retry = null) {
  // Its button is about to go, and the focus must not go with it.
  if (!retry && find(".failure").contains(document.activeElement)) focusView();
  find(".failure p").textContent = message;
  Object.assign(find(".failure button"), { hidden: !retry, onclick: retry });
  if (message) find(".failure").scrollIntoView({ block: "nearest" });
}
