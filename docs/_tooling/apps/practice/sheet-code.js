// A sheet's problems, written so that its address gives students no names to look up.
// It deters a glance, and is no lock. Addresses are shared, so this format must never change.
//
// The names are joined by commas. Two bytes of their checksum come first, and then their own bytes,
// scrambled by a stream that the checksum seeds. All that is written in the base 64 of addresses.

const LETTERS_OF_BASE_64 = /^[\w-]+$/;

function checksum(bytes) {
  return bytes.reduce((sum, byte) => (sum * 31 + byte) % 65_521, 7);
}

/** Scrambling again, with the same seed, undoes it. */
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
  return toBase64([Math.floor(sum / 256), sum % 256, ...scrambled(bytes, sum)]);
}

export function decode(code) {
  const [high, low, ...rest] = fromBase64(code);
  const sum = high * 256 + low;
  const bytes = scrambled(rest, sum);
  if (checksum(bytes) !== sum) throw new Error("This sheet’s address is incomplete. Ask for it again.");
  return new TextDecoder().decode(Uint8Array.from(bytes)).split(",");
}

function toBase64(bytes) {
  const text = btoa(String.fromCharCode(...bytes));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A damaged code gives no bytes, which then fail the checksum. */
function fromBase64(code) {
  const isPossibleLength = code.length % 4 !== 1;
  if (!LETTERS_OF_BASE_64.test(code) || !isPossibleLength) return [];
  const text = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  return Array.from(text, (letter) => letter.charCodeAt(0));
}
