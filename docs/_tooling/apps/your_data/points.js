// Names the row of a point in a plot, by pointer, touch or keyboard. sections/scatter.py lists the points.

// In the SVG's units, how far from a point a pointer may be. A finger is less exact than a mouse.
const MOUSE_REACH = 14;
const FINGER_REACH = 30;
// The coordinate that each arrow key follows, and which way. An SVG's y grows downwards.
const MOVES = {
  ArrowRight: { axis: "x", step: 1 },
  ArrowLeft: { axis: "x", step: -1 },
  ArrowDown: { axis: "y", step: 1 },
  ArrowUp: { axis: "y", step: -1 },
};

/** For each plot that has been used: its `points`, the index of the `current` one, and whether a click `pinned` that. */
const states = new WeakMap();

function stateOf(plot) {
  if (!states.has(plot)) states.set(plot, { points: JSON.parse(plot.dataset.points), current: null, pinned: false });
  return states.get(plot);
}

function indexesOf(points) {
  return [...points.rows.keys()];
}

function mark(plot, index) {
  const state = stateOf(plot);
  if (index === state.current) return;
  state.current = index;
  const { points } = state;
  const marker = plot.querySelector(".marker");
  marker.setAttribute("cx", points.x[index]);
  marker.setAttribute("cy", points.y[index]);
  marker.setAttribute("visibility", "visible");

  const isHere = (other) => points.x[other] === points.x[index] && points.y[other] === points.y[index];
  const others = indexesOf(points).filter(isHere).length - 1;
  const shared = others ? `, with ${others} more at the same spot` : "";
  plot.querySelector(".readout span").textContent = `This is ${points.names[index]}${shared}.`;

  const button = plot.querySelector(".readout button");
  button.hidden = false;
  button.textContent = `Leave out row ${points.rows[index]}`;
  button.dataset.choices = JSON.stringify({ [`without ${points.rows[index]}`]: "true" });
}

/** The index of the point that is nearest to the pointer, or null if none is within reach. */
function pointAt(plot, { clientX, clientY, pointerType }) {
  const { points } = stateOf(plot);
  const toSvg = plot.querySelector("svg").getScreenCTM().inverse();
  const pointer = new DOMPoint(clientX, clientY).matrixTransform(toSvg);
  let nearest = null;
  let shortest = pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH;
  for (const index of indexesOf(points)) {
    const distance = Math.hypot(points.x[index] - pointer.x, points.y[index] - pointer.y);
    if (distance < shortest) {
      nearest = index;
      shortest = distance;
    }
  }
  return nearest;
}

/** The next point that way. With none marked yet, it is the furthest that way, as an outlier would be. */
function pointAfter({ points, current }, { axis, step }) {
  const inOrder = indexesOf(points).sort((a, b) => points[axis][a] - points[axis][b]);
  if (current === null) return step > 0 ? inOrder.at(-1) : inOrder[0];
  return inOrder[inOrder.indexOf(current) + step] ?? current;
}

/** What each event does on a plot. A click pins a point, so that the mouse can cross others to reach the button. */
const HANDLERS = {
  pointermove(plot, event) {
    if (event.pointerType !== "mouse" || stateOf(plot).pinned) return;
    const index = pointAt(plot, event);
    if (index !== null) mark(plot, index);
  },
  pointerup(plot, event) {
    const index = pointAt(plot, event);
    stateOf(plot).pinned = index !== null;
    if (index !== null) mark(plot, index);
  },
  pointerout(plot, { relatedTarget }) {
    if (!relatedTarget?.closest(".surface")) stateOf(plot).pinned = false;
  },
  keydown(plot, event) {
    const move = MOVES[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    mark(plot, pointAfter(stateOf(plot), move));
  },
};

/** Plots come and go, so their events are heard on the `page`. */
export function watchPoints(page) {
  for (const [type, handle] of Object.entries(HANDLERS)) {
    page.addEventListener(type, (event) => {
      const surface = event.target.closest(".surface");
      if (surface) handle(surface.closest(".scatter"), event);
    });
  }
}
