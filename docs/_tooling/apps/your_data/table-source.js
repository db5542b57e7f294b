// Where a reader's table comes from, and how a small one outlasts a reload.
// Version 2 keeps { kind, name, base64, choices, madeOn }, and table/choices.py lists the choices.
// Version 1 had no madeOn, and other choices, which table/carry.py translates.

import { stored } from "../../common/storage.js";

const KEPT_BYTES = 1_000_000;
const kept = stored("table", 2, "sessionStorage");
const keptByVersion1 = stored("table", 1, "sessionStorage");
let opened = 0;

/** The bundles that will read a file, judging by its first bytes. Python asks for any other. */
function readersFor(bytes) {
  const start = String.fromCharCode(...bytes.slice(0, 2));
  if (start === "PK") return ["python_calamine"];
  if (start === "\xd0\xcf") return ["python_calamine", "olefile"];
  return ["chardet"];
}

/** `kind` is "file", "pasted" or "course". */
export function makeSource(kind, name, bytes = new Uint8Array()) {
  opened += 1;
  const readers = kind === "file" ? readersFor(bytes) : [];
  const small = bytes.length <= KEPT_BYTES;
  return {
    kind,
    name,
    needs: ["numpy", ...readers],
    file: { path: `/tmp/table-${opened}`, blob: new Blob([bytes]) },
    base64: small ? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) : null,
  };
}

/** `madeOn` says what the choices still refer to, if that is not this table in this version. */
export function remember(source, choices, madeOn) {
  const { kind, name, base64 } = source ?? {};
  keptByVersion1.write(null);
  if (typeof base64 !== "string" || !kept.write({ kind, name, base64, choices, madeOn })) kept.write(null);
}

export function recall() {
  try {
    const { kind, name, base64, choices, madeOn } = kept.read() ?? { ...keptByVersion1.read(), madeOn: { version: 1 } };
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return { source: makeSource(kind, name, bytes), choices: { ...choices }, madeOn: { ...madeOn } };
  } catch {
    return null;
  }
}
