// The reader's record by topic, and what to do next.

import { addressOf, find, lessonLink, make, markAfter } from "./elements.js";
import { isOver, readPaper, savePaper } from "./paper.js";
import { TOPICS } from "./problems.js";
import { attempts, clearProgress, isKept } from "./progress.js";
import { missed, standing } from "./standing.js";

const RATINGS = { weak: "Needs work", fair: "On the way", strong: "Strong" };
let undo;

const practise = (topic, words = TOPICS[topic].title) => make("a", { href: addressOf({ topic }) }, words);

const ending = (topic) => [practise(topic), markAfter(topic, ".")];

function nextSteps(topics, misses) {
  const rated = (rating) => topics.filter((each) => each.rating === rating).sort((a, b) => a.share - b.share);
  const [[weak], [fair], untried] = [rated("weak"), rated("fair"), rated("untried")];
  const fresh = untried.find(({ topic }) => TOPICS[topic].core) ?? untried[0];
  const coreDone = topics.every(({ topic, tried }) => tried || !TOPICS[topic].core);
  return [
    weak && ["Reread ", lessonLink(weak.topic), ", and then practise ", ...ending(weak.topic)],
    misses && [practise("missed", `Retry the ${misses > 1 ? `${misses} problems` : "problem"} that you missed`), "."],
    coreDone && !weak && ["Test yourself with ", make("a", { href: "#a-mock-exam" }, "a mock exam"), "."],
    fresh && ["Try a new topic: ", ...ending(fresh.topic)],
    fair && ["Do a few more of ", ...ending(fair.topic)],
  ].filter(Boolean);
}

export function showProgress() {
  const all = attempts();
  const topics = Object.keys(TOPICS).map((topic) => standing(all, topic));
  const groups = Object.entries(RATINGS).flatMap(([rating, heading]) => {
    const lines = topics
      .filter((each) => each.rating === rating)
      .map(({ topic, right, tried }) =>
        make("li", {}, practise(topic), `${markAfter(topic, ":")} ${right} of ${tried}`),
      );
    return lines.length ? [make("h3", { className: rating }, heading), make("ul", {}, ...lines)] : [];
  });
  const steps = nextSteps(topics, missed(all).length).slice(0, 3);
  find(".tally").replaceChildren(...groups);
  find(".next-steps ul").replaceChildren(...steps.map((parts) => make("li", {}, ...parts)));
  for (const part of [".next-steps", ".ratings", "[data-do=clear]"]) find(part).hidden = !all.length;
  find(".not-kept").hidden = isKept();
  find("[data-do=undo]").hidden = !undo || all.length > 0;
}

/** The last paper goes too, unless it is still being sat. Returns a function that puts it all back. */
function clearRecord() {
  const paper = readPaper();
  const restoreProgress = clearProgress();
  if (paper && isOver(paper)) savePaper(null);
  return () => {
    restoreProgress();
    if (paper && !readPaper()) savePaper(paper);
  };
}

find("[data-do=clear]").addEventListener("click", () => {
  undo = clearRecord();
  document.dispatchEvent(new Event("record-changed"));
  showProgress();
  find("[data-do=undo]").focus();
});
find("[data-do=undo]").addEventListener("click", ({ detail: clicks }) => {
  // It takes the place of Clear, so the second half of a double click would land on it.
  if (clicks > 1) return;
  undo();
  document.dispatchEvent(new Event("record-changed"));
  showProgress();
  find("[data-do=clear]").focus();
});
addEventListener("storage", showProgress);
