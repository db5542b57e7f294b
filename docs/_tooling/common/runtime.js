// The page's side of the Python worker. Nothing is downloaded before the first call.

import { make } from "./elements.js";

const PATIENCE_MS = 30_000; // For a download or a start that shows no progress.
const UNNOTICED_MS = 200; // A run that ends sooner needs no "Running…".

let worker = null;
let callInProgress = null;
let startFailed = false;

/**
 * Call the function `name` of a `module` in `_tooling.apps`, reporting progress in `status`.
 * The request may list bundles that it `needs`, and bring a `file`. One call runs at a time.
 */
export function callPython(request, status) {
  stopPython();
  if (!worker) {
    status.textContent = "Starting…";
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  }
  return new Promise((resolve, reject) => {
    const call = new Call(status, resolve, reject);
    callInProgress = call;
    worker.onerror = () => call.fail("failed");
    worker.onmessage = ({ data }) => call.receive(data);
    // The files that were kept may be why the last start failed, so they are fetched again.
    worker.postMessage({ ...request, afresh: startFailed });
    call.watchForStall();
  });
}

export function stopPython() {
  callInProgress?.abandon("Stopped.");
}

/** One request to the worker. It goes through the stages "download", "start" and "run". */
class Call {
  stage = "download";
  stallTimer;
  noticeTimer;

  constructor(status, resolve, reject) {
    this.status = status;
    this.resolve = resolve;
    this.reject = reject;
  }

  receive({ progress, result }) {
    if (progress) {
      this.advance(progress);
    } else if (result) {
      startFailed = false;
      this.finish("");
      this.resolve(result);
    } else {
      this.fail("failed");
    }
  }

  advance(progress) {
    this.stage = progress.stage;
    clearTimeout(this.noticeTimer);
    if (progress.label) showProgress(this.status, progress);
    else this.noticeTimer = setTimeout(() => this.status.replaceChildren("Running…"), UNNOTICED_MS);
    this.watchForStall();
  }

  /** A run may take as long as it likes: it has a Stop button. */
  watchForStall() {
    clearTimeout(this.stallTimer);
    if (this.stage !== "run") this.stallTimer = setTimeout(() => this.fail("has stalled"), PATIENCE_MS);
  }

  fail(whatTheDownloadDid) {
    if (callInProgress !== this) return;
    startFailed = this.stage === "start";
    const messages = {
      download: `The download ${whatTheDownloadDid}. Check your connection and try again.`,
      start: "Python failed to start. Try again.",
      run: "Python crashed, perhaps for lack of memory. Try again to restart it.",
    };
    this.abandon(messages[this.stage]);
  }

  /** Python cannot be interrupted, so the worker goes, and the next call starts another. */
  abandon(message) {
    worker.terminate();
    worker = null;
    this.finish(message);
    this.reject(new Error(message));
  }

  finish(words) {
    clearTimeout(this.stallTimer);
    clearTimeout(this.noticeTimer);
    callInProgress = null;
    this.status.textContent = words;
  }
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
  const wordsAt = {
    download: `Downloading ${label}: ${(total / 1e6).toFixed(1)} MB, kept for next time`,
    start: `Starting ${label}…`,
    run: `${label}…`,
  };
  // The words are set once, so that a screen reader hears them once.
  if (status.textContent !== wordsAt[stage]) status.replaceChildren(wordsAt[stage]);
  if (!total) return;
  if (!status.querySelector("progress")) status.append(make("progress", { ariaLabel: "Progress" }));
  Object.assign(status.querySelector("progress"), { max: total, value: loaded });
}
