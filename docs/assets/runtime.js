// The page's side of the Python worker. Nothing is downloaded before the first call.

let worker, abandon;

/** Call a function of the `browser` package, reporting progress in `status`. One call runs at a time. */
export function callPython(module, name, argument, status) {
  stopPython();
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  status.textContent = "Starting…";
  return new Promise((resolve, reject) => {
    let running = false;
    abandon = (error) => {
      worker.terminate();
      worker = abandon = null;
      status.textContent = error.message;
      reject(error);
    };
    const fail = () =>
      abandon(new Error(running ? "Python crashed. Try again to restart it." : "The download failed. Check your connection and try again."));
    worker.onerror = fail;
    worker.onmessage = ({ data: { progress, result } }) => {
      if (progress) {
        running = !progress.label;
        showProgress(status, progress);
      } else if (result) {
        abandon = null;
        status.textContent = "";
        resolve(result);
      } else fail();
    };
    worker.postMessage({ module, name, argument });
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
