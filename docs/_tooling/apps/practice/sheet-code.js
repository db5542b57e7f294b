// A sheet's problems, written so that its address gives students no names to look up.
// It deters a glance, and is no lock. Addresses are shared, so this format must never change.

function checksum(bytes) {
  return bytes.reduce((sum, byte) => (sum * 31 + byte) % 65_521, 7);
}

function scrambled(bytes, seed) {
  let state = seed;
  return bytes.map((byte) => {
    state = (state * 75 + 74) % 65_537;
    return byte ^ (state % 256);
  });
}

const bytesOf = (names) => [...new TextEncoder().encode(names.join())];

/** For matching a printed sheet to its key. */
export const numberOf = (names) => checksum(bytesOf(names));

export function encode(names) {
  const bytes = bytesOf(names);
  const sum = checksum(bytes);
  const text = btoa(String.fromCharCode(sum >> 8, sum % 256, ...scrambled(bytes, sum)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function decode(code) {
  const base64 = code.replaceAll("-", "+").replaceAll("_", "/");
  const text = /^[\w-]+$/.test(code) && code.length % 4 !== 1 ? atob(base64) : "";
  const [high, low, ...rest] = Array.from(text, (letter) => letter.charCodeAt(0));
  const bytes = scrambled(rest, high * 256 + low);
  if (checksum(bytes) !== high * 256 + low) throw new Error("This sheet’s address is incomplete. Ask for it again.");
  return new TextDecoder().decode(Uint8Array.from(bytes)).split(",");
}
