// Where a reader's table comes from, and how a small one outlasts a reload.
// Version 3 stores { kind, name, base64, choices, madeOn }, and reading/choices.py lists the choices.
// Older versions had other choices, which reading/carry.py translates, and version 1 had no madeOn.

import { stored } from "../../common/storage.js";

// A tab's storage holds only a few megabytes.
const MAX_STORED_BYTES = 1_000_000;
// The first two bytes of a zip archive (xlsx, ods), and of an OLE file (xls).
const ZIP_START = "PK";
const OLE_START = "\xd0\xcf";

const OLDER_VERSIONS = [2, 1];

const storedAs = (version) => stored("table", version, "sessionStorage");
const current = storedAs(3);
let sourcesMade = 0;

/** The bundles that will read a file, judging by its first bytes. Python asks for any other. */
function readersFor(bytes) {
  const start = String.fromCharCode(...bytes.slice(0, 2));
  if (start === ZIP_START) return ["python_calamine"];
  if (start === OLE_START) return ["python_calamine", "olefile"];
  return ["chardet"];
}

function toBase64(bytes) {
  const characters = Array.from(bytes, (byte) => String.fromCharCode(byte));
  return btoa(characters.join(""));
}

function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** `kind` is "file", "pasted", "course" or "penguins". */
export function makeSource(kind, name, bytes = new Uint8Array()) {
  // Python tells one table from the next by its path.
  sourcesMade += 1;
  const readers = kind === "file" ? readersFor(bytes) : [];
  return {
    kind,
    name,
    needs: ["numpy", ...readers],
    file: { path: `/tmp/table-${sourcesMade}`, blob: new Blob([bytes]) },
    base64: bytes.length <= MAX_STORED_BYTES ? toBase64(bytes) : null,
  };
}

export function isSmall(source) {
  return source.base64 !== null;
}

/**
 * Stores a small table. Whatever was stored before is forgotten, even if this one cannot be stored.
 * `madeOn` says what the choices still refer to, if that is not this table in this version.
 */
export function remember(source, choices, madeOn) {
  for (const version of OLDER_VERSIONS) storedAs(version).write(null);
  if (!source || !isSmall(source)) {
    current.write(null);
    return;
  }
  const { kind, name, base64 } = source;
  const written = current.write({ kind, name, base64, choices, madeOn });
  if (!written) current.write(null);
}

function readStored() {
  const table = current.read();
  if (table !== null) return table;
  for (const version of OLDER_VERSIONS) {
    const old = storedAs(version).read();
    // Its own madeOn may name a version that is older still.
    if (old !== null) return { ...old, madeOn: { version, ...old.madeOn } };
  }
  return null;
}

/** The stored { source, choices, madeOn }, or null if there is none or it is damaged. */
export function recall() {
  const table = readStored();
  if (!table) return null;
  try {
    const source = makeSource(table.kind, table.name, fromBase64(table.base64));
    return { source, choices: { ...table.choices }, madeOn: { ...table.madeOn } };
  } catch {
    return null;
  }
}
