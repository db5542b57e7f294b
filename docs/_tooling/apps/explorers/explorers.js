// Shows the state that an explorer's sliders point to. Every state was computed at build time.

import { addressedState, refuse, share } from "./own-page.js";

/** The text of each field, with the sliders at these positions. */
function stateAt(table, positions) {
  const row = table.keys.indexOf(positions.join(","));
  const state = {};
  for (const [field, column] of Object.entries(table.columns)) state[field] = column[row];
  return state;
}

/** A control for each position: a slider, or the radio button that is chosen. */
function controlsOf(explorer) {
  return [...explorer.querySelectorAll("input[type=range], input[type=radio]:checked")];
}

function positionsOf(explorer) {
  return controlsOf(explorer).map((control) => Number(control.value));
}

/** An address holds values as they are shown, without the comma of 2,000. */
function inAnAddress(text) {
  return text.replaceAll(",", "");
}

/** The position at which this control shows this value, or null. A reader may write 3 for 3.0. */
function positionShowing(table, field, index, wanted) {
  const isWanted = (text) => text === wanted || (wanted !== "" && Number(text) === Number(wanted));
  const row = table.columns[field].map(inAnAddress).findIndex(isWanted);
  return row < 0 ? null : table.keys[row].split(",")[index];
}

function followAddress(explorer, table) {
  const asked = addressedState(explorer);
  const refused = [];
  for (const [index, control] of controlsOf(explorer).entries()) {
    const field = control.dataset.shows;
    if (!asked.has(field)) continue;
    const position = positionShowing(table, field, index, asked.get(field));
    if (position === null) refused.push(field);
    else if (control.type === "range") control.value = position;
    else control.closest("fieldset").querySelector(`[value="${position}"]`).checked = true;
  }
  refuse(explorer, refused);
}

function shareControls(explorer, state) {
  const fields = controlsOf(explorer).map((control) => control.dataset.shows);
  share(explorer, Object.fromEntries(fields.map((field) => [field, inAnAddress(state[field])])));
}

function showFields(explorer, state) {
  for (const node of explorer.querySelectorAll("[data-text]")) {
    const text = state[node.dataset.text];
    // A screen reader would repeat a status that was only rewritten.
    if (node.textContent !== text) node.textContent = text;
  }
  for (const node of explorer.querySelectorAll("[data-at]")) {
    node.style.setProperty("--at", `${state[node.dataset.at]}%`);
  }
  for (const path of explorer.querySelectorAll("[data-outline]")) path.setAttribute("d", state[path.dataset.outline]);
  for (const node of explorer.querySelectorAll("[data-tone]")) node.dataset.value = state[node.dataset.tone];
}

function showControls(explorer, sliders, state) {
  for (const slider of sliders) slider.setAttribute("aria-valuetext", state[slider.dataset.shows]);
  for (const button of explorer.querySelectorAll("[data-by]")) {
    const slider = sliders[button.dataset.slider];
    const end = Number(button.dataset.by) > 0 ? slider.max : slider.min;
    button.setAttribute("aria-disabled", slider.value === end);
  }
}

/** A path runs through the states from the first slider's start to where it stands. */
function showPaths(explorer, table, positions) {
  const paths = explorer.querySelectorAll("[data-path]");
  if (paths.length === 0) return;
  const [lastStep, ...others] = positions;
  const states = [];
  for (let step = 0; step <= lastStep; step += 1) states.push(stateAt(table, [step, ...others]));
  for (const path of paths) {
    // An undefined value has no height, and ends its path.
    const heights = states.map((state) => state[path.dataset.path]).filter((height) => height !== "");
    path.setAttribute("points", path.matches(".tip") ? tipOf(heights) : lineThrough(heights));
  }
}

function lineThrough(heights) {
  return heights.map((height, step) => `${step},${height}`).join(" ");
}

/** A very short line, whose round ends make a dot. Safari stretches one of no length. */
function tipOf(heights) {
  const step = heights.length - 1;
  return `${step},${heights[step]} ${step + 0.001},${heights[step]}`;
}

/** A button moves its slider `to` the value of a field, or `by` a number of steps. */
function press(button, sliders, state) {
  const slider = sliders[button.dataset.slider];
  if (button.dataset.to) {
    slider.value = state[button.dataset.to];
  } else {
    slider.value = Number(slider.value) + Number(button.dataset.by);
  }
}

/** Resolves to the explorer's table of states or, having told the reader, to null. */
async function fetchTable(explorer) {
  const alert = explorer.querySelector("[role=alert]");
  try {
    const response = await fetch(new URL(`../../explorers/${explorer.dataset.explorer}.json`, import.meta.url));
    const table = await response.json();
    alert.textContent = "";
    followAddress(explorer, table);
    explorer.dataset.loaded = "";
    return table;
  } catch {
    alert.textContent = "This figure’s data did not load. Move a slider to try again.";
    return null;
  }
}

function whenFirstSeen(element, act) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    act();
  });
  observer.observe(element);
}

function attach(explorer) {
  const sliders = [...explorer.querySelectorAll("input[type=range]")];
  let table = null;
  let loading = null;

  async function update(pressedButton) {
    if (!table) {
      loading ??= fetchTable(explorer);
      table = await loading;
      loading = null;
      if (!table) return;
    }
    if (pressedButton) press(pressedButton, sliders, stateAt(table, positionsOf(explorer)));
    const positions = positionsOf(explorer);
    const state = stateAt(table, positions);
    showFields(explorer, state);
    showControls(explorer, sliders, state);
    showPaths(explorer, table, positions);
    shareControls(explorer, state);
  }

  explorer.addEventListener("input", () => update());
  for (const button of explorer.querySelectorAll("[data-slider]")) {
    button.addEventListener("click", () => update(button));
  }
  share(explorer, {});
  whenFirstSeen(explorer, () => update());
}

document.querySelectorAll(".tabled").forEach(attach);
