// The page's side of the Python worker. Nothing is downloaded before the first call.

const PATIENCE_MS = 30_000;
let worker;
let abandon;
let startFailed = false;

/** Call a function of the `browser` package, reporting progress in `status`. One call runs at a time. */
export function callPython(module, name, argument, status) {
  stopPython();
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  status.textContent = "Starting…";
  return new Promise((resolve, reject) => {
    let stage = "download";
    let watchdog;
    abandon = (error) => {
      clearTimeout(watchdog);
      worker.terminate();
      worker = abandon = null;
      status.textContent = error.message;
      reject(error);
    };
    const fail = (downloadProblem) => {
      // The files that were kept may be the cause, so the next try fetches them again.
      startFailed = stage === "start";
      const messages = {
        download: `The download ${downloadProblem}. Check your connection and try again.`,
        start: "Python failed to start. Try again.",
        run: "Python crashed. Try again to restart it.",
      };
      abandon?.(new Error(messages[stage]));
    };
    // The reader's own code may take as long as it likes: it has a Stop button.
    const watch = () => {
      clearTimeout(watchdog);
      if (stage !== "run") watchdog = setTimeout(() => fail("has stalled"), PATIENCE_MS);
    };
    worker.onerror = () => fail("failed");
    worker.onmessage = ({ data: { progress, result } }) => {
      if (progress) {
        stage = progress.total ? "download" : progress.label ? "start" : "run";
        showProgress(status, progress);
        watch();
      } else if (result) {
        abandon = null;
        startFailed = false;
        status.textContent = "";
        resolve(result);
      } else fail("failed");
    };
    worker.postMessage({ module, name, argument, afresh: startFailed });
    watch();
  });
}

export function stopPython() {
  abandon?.(new Error("Stopped."));
}

function showProgress(status, { label, loaded, total }) {
  if (!total) {
    status.textContent = label ? `Starting ${label}…` : "Running…";
    return;
  }
  // The words are set once, so that a screen reader hears them once.
  const words = `Downloading ${label}: ${(total / 1e6).toFixed(1)} MB, kept for next time`;
  if (status.textContent !== words) {
    const bar = Object.assign(document.createElement("progress"), { max: total, ariaLabel: "Download" });
    status.replaceChildren(words, bar);
  }
  status.querySelector("progress").value = loaded;
}
