// A reader's edits to blocks, kept between visits. Version 1 keeps, for each page, a list of { original, index, code }:
// the block's code as it was published, its place among the page's blocks, and the reader's code.

import { SITE_PATH, stored } from "../../common/storage.js";

const PAGE = location.pathname.slice(SITE_PATH.length).replace(/index\.html$/, "");

export const SCOPES = "[data-problem], article"; // Each keeps the edits of the blocks in it.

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

/** The edits of this page or problem for which it has no block left. */
export function editsWithoutABlock(scope) {
  const { edits, editOf } = editsIn(scope);
  const placed = [...editOf.values()];
  return edits.filter((edit) => !placed.includes(edit));
}

/** The `store` of this block's page or problem, all its `edits`, the block's `index`, and its own `edit`. */
function lookUp(block) {
  const { store, edits, blocks, editOf } = editsIn(block.closest(SCOPES));
  return { store, edits, index: blocks.indexOf(block), edit: editOf.get(block) };
}

function editsIn(scope) {
  const store = stored(`edits ${PAGE}${scope.dataset.problem ?? ""}`, 1);
  const edits = store.readList().filter((edit) => typeof edit?.code === "string");
  const blocks = [...scope.querySelectorAll(".runnable")];
  return { store, edits, blocks, editOf: pairUp(blocks, edits) };
}

/** A map from block to edit. The page may have changed: a block that moved is known by its text, and one reworded by its place. */
function pairUp(blocks, edits) {
  const sameText = (block, edit) => originalOf(block) === edit.original;
  const samePlace = (block, edit) => block === blocks[edit.index];
  const sameInBoth = (block, edit) => sameText(block, edit) && samePlace(block, edit);
  const editOf = new Map();
  const waiting = new Set(edits);
  for (const matches of [sameInBoth, sameText, samePlace]) {
    for (const edit of waiting) {
      const block = blocks.find((block) => !editOf.has(block) && matches(block, edit));
      if (!block) continue;
      editOf.set(block, edit);
      waiting.delete(edit);
    }
  }
  return editOf;
}
