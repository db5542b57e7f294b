// The page's side of the Python worker. Nothing is downloaded before the first call.

const PATIENCE_MS = 30_000;
const UNNOTICED_MS = 200;
let worker;
let abandon;
let startFailed = false;

/**
 * Call the function `name` of a `module` in `_tooling.apps`, reporting progress in `status`.
 * The request may list bundles that it `needs`, and bring a `file`. One call runs at a time.
 */
export function callPython(request, status) {
  stopPython();
  if (!worker) status.textContent = "Starting…";
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    let stage = "download";
    let watchdog, notice;
    const finish = (words) => {
      clearTimeout(watchdog);
      clearTimeout(notice);
      abandon = null;
      status.textContent = words;
    };
    abandon = (error) => {
      worker.terminate();
      worker = null;
      finish(error.message);
      reject(error);
    };
    const fail = (downloadProblem) => {
      // The files that were kept may be the cause, so the next try fetches them again.
      startFailed = stage === "start";
      const messages = {
        download: `The download ${downloadProblem}. Check your connection and try again.`,
        start: "Python failed to start. Try again.",
        run: "Python crashed, perhaps for lack of memory. Try again to restart it.",
      };
      abandon?.(new Error(messages[stage]));
    };
    // A run may take as long as it likes: it has a Stop button.
    const watch = () => {
      clearTimeout(watchdog);
      if (stage !== "run") watchdog = setTimeout(() => fail("has stalled"), PATIENCE_MS);
    };
    worker.onerror = () => fail("failed");
    worker.onmessage = ({ data: { progress, result } }) => {
      if (progress) {
        stage = progress.stage;
        clearTimeout(notice);
        if (progress.label) showProgress(status, progress);
        else notice = setTimeout(() => status.replaceChildren("Running…"), UNNOTICED_MS);
        watch();
      } else if (result) {
        startFailed = false;
        finish("");
        resolve(result);
      } else fail("failed");
    };
    worker.postMessage({ ...request, afresh: startFailed });
    watch();
  });
}

export function stopPython() {
  abandon?.(new Error("Stopped."));
}

/**
 * Gives a function that starts `task` or, if it is running, runs it once more afterwards.
 * The task is passed a function that says whether it has been asked for again, and so is out of date.
 */
export function oneAtATime(task) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await task(() => again);
      }
    } finally {
      running = false;
    }
  };
}

function showProgress(status, { stage, label, loaded, total }) {
  const words = {
    download: `Downloading ${label}: ${(total / 1e6).toFixed(1)} MB, kept for next time`,
    start: `Starting ${label}…`,
    run: `${label}…`,
  }[stage];
  // The words are set once, so that a screen reader hears them once.
  if (status.textContent !== words) status.replaceChildren(words);
  if (!total) return;
  const bar = status.querySelector("progress") ?? status.appendChild(document.createElement("progress"));
  Object.assign(bar, { max: total, value: loaded, ariaLabel: "Progress" });
}
