// Points of an SVG that move up and down by mouse, touch and keyboard.

const KEY_STEPS = { ArrowUp: 0.5, ArrowRight: 0.5, ArrowDown: -0.5, ArrowLeft: -0.5, PageUp: 2, PageDown: -2 };

/** Calls `move(index, by)` for a reader's move. Returns a function that puts a point at its height. */
export function attachHandles(svg, move) {
  const handles = [...svg.querySelectorAll(".handle")];
  const area = svg.querySelector(".units");
  const [top, span] = [area.y.baseVal.value, area.height.baseVal.value];
  const [low, high] = ["min", "max"].map((end) => Number(handles[0].getAttribute(`aria-value${end}`)));
  const within = (height) => Math.min(Math.max(height, low), high);
  const heights = [];
  const held = new Map();
  const moveTo = (index, height) => move(index, within(height) - heights[index]);

  function heightOf({ clientX, clientY }) {
    const { y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return high - ((y - top) / span) * (high - low);
  }

  // A fingertip covers several points, so the one on top need not be the one that was meant.
  function nearest({ clientX, clientY }) {
    const distances = handles.map((handle) => {
      const { x, y, width, height } = handle.querySelector(".knob").getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    });
    return distances.indexOf(Math.min(...distances));
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button || !event.target.closest(".handle")) return;
    event.preventDefault();
    const index = nearest(event);
    held.set(event.pointerId, { index, grip: within(heights[index]) - heightOf(event) });
    svg.setPointerCapture(event.pointerId);
    handles[index].focus({ preventScroll: true });
  });
  svg.addEventListener("pointermove", (event) => {
    const hold = held.get(event.pointerId);
    if (hold) moveTo(hold.index, Math.round(10 * (heightOf(event) + hold.grip)) / 10);
  });
  for (const type of ["pointerup", "pointercancel"])
    svg.addEventListener(type, (event) => held.delete(event.pointerId));
  // A touch on a point must not scroll the page, and one anywhere else must.
  svg.addEventListener("touchstart", (event) => event.target.closest(".handle") && event.preventDefault(), {
    passive: false,
  });
  svg.addEventListener("keydown", (event) => {
    const index = handles.indexOf(event.target);
    const height = { Home: low, End: high }[event.key] ?? heights[index] + KEY_STEPS[event.key];
    if (index < 0 || Number.isNaN(height) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moveTo(index, height);
  });

  return (index, height, description) => {
    const handle = handles[index];
    heights[index] = height;
    handle.setAttribute("transform", `translate(0 ${top + (span * (high - within(height))) / (high - low)})`);
    handle.setAttribute("aria-valuenow", Number(within(height).toFixed(2)));
    handle.setAttribute("aria-valuetext", description);
    handle.classList.toggle("beyond", Math.abs(height - within(height)) > 1e-9);
  };
}
