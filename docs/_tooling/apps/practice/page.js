// What the practice page's views share: finding its parts, its links and addresses, and its line for failures.

import { copy } from "../../common/clipboard.js";
import { make } from "../../common/elements.js";
import { TOPICS } from "./problems.js";

export const find = (selector) => document.querySelector(`.practice ${selector}`);

export const link = (href, words) => make("a", { href }, words);

export const lessonLink = (topic) => link(TOPICS[topic].address, TOPICS[topic].lesson);

/** The mark to follow a topic's title, unless the title ends in one of its own. */
export const markAfter = (topic, mark) => (TOPICS[topic].title.endsWith("?") ? "" : mark);

/** Empty parameters are left out. Commas are left as they are, so that a list of names can be read. */
export function addressOf(parameters) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value) query.set(name, value);
  }
  return `?${query}`.replaceAll("%2C", ",");
}

/** If the browser will not copy it, the address is shown in `status` instead. */
export function copyAddress(query, status) {
  const { href } = new URL(query, location.href);
  const isCopied = copy({ "text/plain": href });
  status.textContent = isCopied ? "Link copied." : href;
}

/** For someone who has no pointer: the start of whichever view is shown. */
export function focusView() {
  find("> .view:not([hidden])")?.focus({ preventScroll: true });
}

/** Shows a failure, with a button that runs `retry` if there is any point in trying again. */
export function complain(message, retry = null) {
  showFailure(message, retry);
  find(".failure").scrollIntoView({ block: "nearest" });
}

export function clearComplaint() {
  showFailure("", null);
}

export const hasComplaint = () => find(".failure p").textContent !== "";

function showFailure(message, retry) {
  // Its button is about to go, and the focus must not go with it.
  if (!retry && find(".failure").contains(document.activeElement)) focusView();
  find(".failure p").textContent = message;
  const button = find(".failure button");
  button.hidden = !retry;
  button.onclick = retry;
}
