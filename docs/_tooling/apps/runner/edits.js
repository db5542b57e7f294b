// A reader's edits to blocks, kept between visits. Version 1 keeps, for each page, a list of { original, index, code }.

import { SITE_PATH, stored } from "../../common/storage.js";

const PAGE = location.pathname.slice(SITE_PATH.length).replace(/index\.html$/, "");

export const originalOf = (block) => block.querySelector(".highlight").textContent.trimEnd();

function find(block) {
  const scope = block.closest("[data-problem], article");
  const blocks = [...scope.querySelectorAll(".runnable")];
  const store = stored(`edits ${PAGE}${scope.dataset.problem ?? ""}`, 1);
  const edits = [store.read()].flat().filter((edit) => typeof edit?.code === "string");
  const [original, index, originals] = [originalOf(block), blocks.indexOf(block), blocks.map(originalOf)];
  // The page may have changed since: a block that moved is known by its text, and one reworded by its place.
  const owner = (edit) => {
    const moved = originals[edit.index] === edit.original ? -1 : originals.indexOf(edit.original);
    return moved < 0 ? Math.min(edit.index, blocks.length - 1) : moved;
  };
  const own = edits.filter((edit) => owner(edit) === index);
  return { store, edits, original, index, edit: own.find((edit) => edit.original === original) ?? own[0] };
}

export const keptEdit = (block) => find(block).edit?.code;

/** Keeping the original forgets the edit. Returns whether the browser allowed it. */
export function keepEdit(block, code) {
  const { store, edits, original, index, edit } = find(block);
  const others = edits.filter((other) => other !== edit);
  if (code !== original) others.push({ original, index, code });
  return store.write(others.length ? others : null);
}
