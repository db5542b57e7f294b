// The address of the practice page or the calculator. Its query says what is shown.
// A jump to a heading changes nothing.

let query = location.search;
let state = history.state;

function noteAddress() {
  query = location.search;
  state = history.state;
}

export function pushAddress(address) {
  history.pushState(null, "", address);
  noteAddress();
}

export function replaceAddress(address) {
  history.replaceState(null, "", address);
  noteAddress();
}

/** Keeps something through a reload, where the browser's storage may be blocked. */
export function keepInHistory(kept) {
  state = kept;
  try {
    history.replaceState(kept, "");
  } catch {
    // Safari limits how often a page may do this. The next change will be kept.
  }
}

/** Calls `show` when Back or Forward brings another query. */
export function whenQueryChanges(show) {
  addEventListener("popstate", () => {
    if (location.search === query) {
      keepInHistory(state); // A link to a heading starts an entry with nothing in it.
    } else {
      noteAddress();
      show();
    }
  });
}
