// A reader's edits to blocks, kept between visits. Version 1 keeps, for each page, a list of { original, index, code }:
// the block's code as it was published, its place among the page's blocks, and the reader's code.

import { SITE_PATH, stored } from "../../common/storage.js";

const PAGE = location.pathname.slice(SITE_PATH.length).replace(/index\.html$/, "");

export const originalOf = (block) => block.querySelector(".highlight").textContent.trimEnd();

export const keptEdit = (block) => lookUp(block).edit?.code;

/** Keeping the original forgets the edit. Returns whether the browser allowed it. */
export function keepEdit(block, code) {
  const { store, edits, index, edit } = lookUp(block);
  const original = originalOf(block);
  const kept = edits.filter((other) => other !== edit);
  if (code !== original) kept.push({ original, index, code });
  return store.write(kept.length ? kept : null);
}

/** The `store` of this block's page or problem, all its `edits`, the block's `index`, and its own `edit`. */
function lookUp(block) {
  const scope = block.closest("[data-problem], article");
  const store = stored(`edits ${PAGE}${scope.dataset.problem ?? ""}`, 1);
  const edits = store.readList().filter((edit) => typeof edit?.code === "string");
  const blocks = [...scope.querySelectorAll(".runnable")];
  const originals = blocks.map(originalOf);
  const index = blocks.indexOf(block);
  const own = edits.filter((edit) => indexNow(edit, originals) === index);
  const edit = own.find(({ original }) => original === originals[index]) ?? own[0];
  return { store, edits, index, edit };
}

/** The page may have changed since: a block that moved is known by its text, and one reworded by its place. */
function indexNow(edit, originals) {
  if (originals[edit.index] === edit.original) return edit.index;
  if (originals.includes(edit.original)) return originals.indexOf(edit.original);
  return Math.min(edit.index, originals.length - 1);
}
