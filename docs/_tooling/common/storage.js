// What the site keeps in the browser. Storage may be blocked, full or damaged, and nothing depends on it.

/** The path of the site's home page, such as "/adjr2/". This script is served from assets/common/. */
export const SITE_PATH = new URL("../../", import.meta.url).pathname;

// Each key holds the site's path, since sites may share an origin, and the version of its format.
const SITE = `adjr2 ${SITE_PATH}`;

/** One JSON value under `name`. The `area` is "localStorage" or, to end with the tab, "sessionStorage". */
export function stored(name, version, area = "localStorage") {
  const key = `${SITE} ${name} v${version}`;
  const read = () => {
    try {
      return JSON.parse(window[area].getItem(key));
    } catch {
      return null;
    }
  };
  return {
    key,
    read,
    /** For a value that should be a list. Anything else counts as an empty one. */
    readList() {
      const value = read();
      return Array.isArray(value) ? value : [];
    },
    /** Null removes it. Returns whether the browser did as asked. */
    write(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** The rest of each name in localStorage that begins with `start`. */
export function namesStored(start, version) {
  const before = `${SITE} ${start}`;
  const after = ` v${version}`;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(before) && key.endsWith(after));
    return keys.map((key) => key.slice(before.length, -after.length));
  } catch {
    return [];
  }
}
