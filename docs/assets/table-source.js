// Where a reader's table comes from, and how a small one outlasts a reload.
// Version 1 keeps { kind, name, base64, choices }.

import { stored } from "./storage.js";

const KEPT_BYTES = 1_000_000;
const kept = stored("table", 1, "sessionStorage");
let opened = 0;

/** `kind` is "file", "pasted" or "course". */
export function makeSource(kind, name, bytes = new Uint8Array()) {
  opened += 1;
  const workbook = bytes[0] === 0x50 && bytes[1] === 0x4b;
  const readers = kind === "file" ? [workbook ? "python_calamine" : "chardet"] : [];
  const small = bytes.length <= KEPT_BYTES;
  return {
    kind,
    name,
    needs: ["numpy", ...readers],
    file: { path: `/tmp/table-${opened}`, blob: new Blob([bytes]) },
    base64: small ? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) : null,
  };
}

export function remember(source, choices) {
  const { kind, name, base64 } = source ?? {};
  if (typeof base64 !== "string" || !kept.write({ kind, name, base64, choices })) kept.write(null);
}

export function recall() {
  try {
    const { kind, name, base64, choices } = kept.read();
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return { source: makeSource(kind, name, bytes), choices: { ...choices } };
  } catch {
    return null;
  }
}
