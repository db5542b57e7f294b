// Shows the state that an explorer's sliders point to. Every state was computed at build time.

function attach(explorer) {
  const all = (selector) => [...explorer.querySelectorAll(selector)];
  const sliders = all("input[type=range]");
  const alert = explorer.querySelector("[role=alert]");
  let table, loading;

  function stateAt(positions = sliders.map((slider) => slider.value)) {
    const at = table.keys.indexOf(positions.join());
    return Object.fromEntries(Object.entries(table.columns).map(([field, column]) => [field, column[at]]));
  }

  function show() {
    const state = stateAt();
    for (const node of all("[data-text]")) {
      if (node.textContent !== state[node.dataset.text]) node.textContent = state[node.dataset.text];
    }
    for (const node of all("[data-at]")) node.style.setProperty("--at", `${state[node.dataset.at]}%`);
    for (const node of all("[data-tone]")) node.dataset.value = state[node.dataset.tone];
    for (const slider of sliders) slider.setAttribute("aria-valuetext", state[slider.dataset.shows]);
    for (const button of all("[data-by]")) {
      const slider = sliders[button.dataset.slider];
      button.setAttribute("aria-disabled", slider.value === (button.dataset.by > 0 ? slider.max : slider.min));
    }
    if (all("[data-path]").length) drawPaths();
  }

  // A path runs through the states from the first slider's start to where it stands.
  function drawPaths() {
    const [steps, ...others] = sliders.map((slider) => Number(slider.value));
    const states = Array.from({ length: steps + 1 }, (_, step) => stateAt([step, ...others]));
    for (const path of all("[data-path]")) {
      const heights = states.map((state) => state[path.dataset.path]).filter(Boolean);
      const points = heights.map((height, step) => `${step},${height}`);
      // A tip is a very short line, whose round ends make a dot. Safari stretches one of no length.
      const tip = [points.at(-1), `${points.length - 0.999},${heights.at(-1)}`];
      path.setAttribute("points", (path.matches(".tip") ? tip : points).join(" "));
    }
  }

  async function load() {
    try {
      const response = await fetch(new URL(`../../explorers/${explorer.dataset.explorer}.json`, import.meta.url));
      table = await response.json();
      alert.textContent = "";
      explorer.dataset.loaded = "";
    } catch {
      alert.textContent = "This figure’s data did not load. Move a slider to try again.";
      loading = null;
    }
  }

  async function update(change = () => {}) {
    loading ??= load();
    if (!table) await loading;
    if (!table) return;
    change();
    show();
  }

  explorer.addEventListener("input", () => update());
  explorer.addEventListener("click", ({ target }) => {
    const { slider, to, by } = target.dataset;
    if (!slider) return;
    update(() => {
      sliders[slider].value = to ? stateAt()[to] : Number(sliders[slider].value) + Number(by);
    });
  });
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    update();
  });
  watcher.observe(explorer);
}

document.querySelectorAll(".tabled").forEach(attach);
