// Points of an SVG that move up and down by mouse, touch and keyboard. Heights are in the data's units.

const KEY_STEPS = { ArrowUp: 0.5, ArrowRight: 0.5, ArrowDown: -0.5, ArrowLeft: -0.5, PageUp: 2, PageDown: -2 };
// A point that is outside the plot by less than this is on its edge.
const ROUNDING_ERROR = 1e-9;

export class Handles {
  heights = [];
  // For each pointer that holds a point: the point's index, and how far it lies above the pointer.
  held = new Map();

  /** Calls `onMove(index, by)` when a reader moves a point. The point stays until it is placed. */
  constructor(svg, onMove) {
    this.svg = svg;
    this.onMove = onMove;
    this.nodes = [...svg.querySelectorAll(".handle")];
    this.low = Number(this.nodes[0].getAttribute("aria-valuemin"));
    this.high = Number(this.nodes[0].getAttribute("aria-valuemax"));
    const area = svg.querySelector(".units");
    this.top = area.y.baseVal.value;
    this.scale = area.height.baseVal.value / (this.high - this.low);

    svg.addEventListener("pointerdown", (event) => this.grab(event));
    svg.addEventListener("pointermove", (event) => this.drag(event));
    svg.addEventListener("pointerup", (event) => this.held.delete(event.pointerId));
    svg.addEventListener("pointercancel", (event) => this.held.delete(event.pointerId));
    svg.addEventListener("keydown", (event) => this.press(event));
    svg.addEventListener("touchstart", preventScrollFromPoint, { passive: false });
  }

  /** Puts a point at a height or, if that is outside the plot, hollow on the edge. */
  place(index, height, description) {
    this.heights[index] = height;
    const shown = this.withinPlot(height);
    const node = this.nodes[index];
    node.setAttribute("transform", `translate(0 ${this.top + this.scale * (this.high - shown)})`);
    node.setAttribute("aria-valuenow", Number(shown.toFixed(2)));
    node.setAttribute("aria-valuetext", description);
    node.classList.toggle("beyond", Math.abs(height - shown) > ROUNDING_ERROR);
  }

  grab(event) {
    if (event.button !== 0 || !event.target.closest(".handle")) return;
    event.preventDefault();
    const index = this.nearestTo(event);
    const offset = this.withinPlot(this.heights[index]) - this.heightOf(event);
    this.held.set(event.pointerId, { index, offset });
    this.svg.setPointerCapture(event.pointerId);
    this.nodes[index].focus({ preventScroll: true });
  }

  drag(event) {
    const hold = this.held.get(event.pointerId);
    if (!hold) return;
    const tenths = Math.round(10 * (this.heightOf(event) + hold.offset));
    this.moveTo(hold.index, tenths / 10);
  }

  press(event) {
    const index = this.nodes.indexOf(event.target);
    if (index < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Home") this.moveTo(index, this.low);
    else if (event.key === "End") this.moveTo(index, this.high);
    else if (event.key in KEY_STEPS) this.moveTo(index, this.heights[index] + KEY_STEPS[event.key]);
    else return;
    event.preventDefault();
  }

  moveTo(index, height) {
    this.onMove(index, this.withinPlot(height) - this.heights[index]);
  }

  withinPlot(height) {
    return Math.min(Math.max(height, this.low), this.high);
  }

  heightOf({ clientX, clientY }) {
    const { y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return this.high - (y - this.top) / this.scale;
  }

  // A fingertip covers several points, so the one on top need not be the one that was meant.
  nearestTo({ clientX, clientY }) {
    const distances = this.nodes.map((node) => {
      const { x, y, width, height } = node.querySelector(".knob").getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    });
    return distances.indexOf(Math.min(...distances));
  }
}

// A touch anywhere else must still scroll the page.
function preventScrollFromPoint(event) {
  if (event.target.closest(".handle")) event.preventDefault();
}
