// The reader's record by topic, and what to do next.

import { make } from "../../common/elements.js";
import { addressOf, find, lessonLink, link, markAfter } from "./page.js";
import { isOver, readPaper, savePaper } from "./paper.js";
import { TOPICS } from "./problems.js";
import { attempts, clearProgress, isKept } from "./progress.js";
import { missed, standing } from "./standing.js";

const HEADINGS = { weak: "Needs work", fair: "On the way", strong: "Strong" };
const MOST_STEPS = 3;
let undoClearing;

const linkToPractise = (topic, words = TOPICS[topic].title) => link(addressOf({ topic }), words);

export function showProgress() {
  const all = attempts();
  const standings = Object.keys(TOPICS).map((topic) => standing(all, topic));
  const steps = nextSteps(standings, missed(all).length).slice(0, MOST_STEPS);
  find(".tally").replaceChildren(...tally(standings));
  find(".next-steps ul").replaceChildren(...steps);
  const isEmpty = all.length === 0;
  for (const part of [".next-steps", ".ratings", "[data-do=clear]"]) find(part).hidden = isEmpty;
  find(".not-kept").hidden = isKept();
  find("[data-do=undo]").hidden = !undoClearing || !isEmpty;
}

/** A heading and a list of scores for each rating that some topic has. */
function tally(standings) {
  const parts = [];
  for (const [rating, heading] of Object.entries(HEADINGS)) {
    const lines = standings.filter((each) => each.rating === rating).map(scoreLine);
    if (lines.length) parts.push(make("h3", { className: rating }, heading), make("ul", {}, ...lines));
  }
  return parts;
}

function scoreLine({ topic, right, tried }) {
  return make("li", {}, linkToPractise(topic), `${markAfter(topic, ":")} ${right} of ${tried}`);
}

/** Items for a list, the most useful first. */
function nextSteps(standings, missCount) {
  const weak = lowestRated(standings, "weak");
  const fair = lowestRated(standings, "fair");
  const untried = standings.filter((each) => each.rating === "untried").map((each) => each.topic);
  const untriedCore = untried.filter((topic) => TOPICS[topic].core);
  const steps = [];
  const add = (...parts) => steps.push(make("li", {}, ...parts));
  if (weak) add("Reread ", lessonLink(weak), ", and then practise ", ...endingIn(weak));
  if (missCount) {
    const problems = missCount > 1 ? `${missCount} problems` : "problem";
    add(linkToPractise("missed", `Retry the ${problems} that you missed`), ".");
  }
  if (!untriedCore.length && !weak) add("Test yourself with ", link("#a-mock-exam", "a mock exam"), ".");
  if (untried.length) add("Try a new topic: ", ...endingIn(untriedCore[0] ?? untried[0]));
  if (fair) add("Do a few more of ", ...endingIn(fair));
  return steps;
}

/** Of the topics with this rating, the one with the lowest share right. */
function lowestRated(standings, rating) {
  const rated = standings.filter((each) => each.rating === rating);
  rated.sort((first, second) => first.share - second.share);
  return rated[0]?.topic;
}

/** The end of a sentence: a link to the topic, and a full stop. */
function endingIn(topic) {
  return [linkToPractise(topic), markAfter(topic, ".")];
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
  undoClearing = clearRecord();
  document.dispatchEvent(new Event("record-changed"));
  showProgress();
  find("[data-do=undo]").focus();
});
find("[data-do=undo]").addEventListener("click", ({ detail: clicks }) => {
  // It takes the place of Clear, so the second half of a double click would land on it.
  if (clicks > 1) return;
  undoClearing();
  document.dispatchEvent(new Event("record-changed"));
  showProgress();
  find("[data-do=clear]").focus();
});
addEventListener("storage", showProgress);
