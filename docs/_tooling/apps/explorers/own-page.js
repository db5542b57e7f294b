// An explorer's state as an address, such as explorers/rule/?sse=100&n=15. People share these, so
// the names must never change. On its own page the state is kept in the address bar, and in a lesson
// it is kept in the link to that page.

// Browsers refuse to change the address as often as a slider moves.
const PAUSE_MS = 150;

const query = new URLSearchParams(location.search);
let pause = null;

const isOnItsOwnPage = (explorer) => explorer.closest(".stage") !== null;

/** What the address asks for. A lesson's address asks nothing of its explorers. */
export function addressedState(explorer) {
  return new URLSearchParams(isOnItsOwnPage(explorer) ? query : "");
}

/** Says that the explorer cannot show these values of its address, if there are any. */
export function refuse(explorer, names) {
  if (!names.length) return;
  const words = `This figure cannot show what its address gives for ${names.join(" and ")}, so that is as usual.`;
  explorer.querySelector("[role=alert]").textContent = words;
}

/** `state` has a text for each name, or null for one that is as it starts. */
export function share(explorer, state) {
  if (isOnItsOwnPage(explorer)) {
    keepInAddress(state);
    return;
  }
  const address = new URL(`../../../explorers/${explorer.dataset.explorer}/`, import.meta.url);
  setAll(address.searchParams, state);
  explorer.querySelector(".own-page a").href = address;
}

export function keepInAddress(state) {
  setAll(query, state);
  if (pause === null) writeAddress();
}

function setAll(parameters, state) {
  for (const [name, text] of Object.entries(state)) {
    if (text === null) parameters.delete(name);
    else parameters.set(name, text);
  }
}

/** Writes it now if it has changed, and looks again after a pause. */
function writeAddress() {
  pause = null;
  const address = new URL(location);
  address.search = query;
  if (address.href === location.href) return;
  history.replaceState(null, "", address);
  pause = setTimeout(writeAddress, PAUSE_MS);
}
