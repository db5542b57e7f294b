// Copying, which also works where the Clipboard API is missing, as on plain http.

import { make } from "./elements.js";

/** `flavours` maps a type such as text/html to its content. Call it from a click. Returns whether it worked. */
export function copy(flavours) {
  let copied = false;
  const fill = (event) => {
    for (const [type, content] of Object.entries(flavours)) event.clipboardData.setData(type, content);
    event.preventDefault();
    copied = true;
  };
  // Safari copies only while something is selected.
  const marker = make("span", {}, ".");
  document.body.append(marker);
  getSelection().selectAllChildren(marker);
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  marker.remove();
  return copied;
}
