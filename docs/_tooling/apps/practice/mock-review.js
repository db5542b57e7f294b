// A paper that has been handed in: its score, and then each topic's questions with their solutions.

import { make } from "../../common/elements.js";
import { addressOf, find, lessonLink, link, markAfter } from "./page.js";
import { deadlineOf, MINUTE_MS } from "./paper.js";
import { TOPICS, topicOf } from "./problems.js";
import { showMark } from "./questions.js";
import { countRight } from "./standing.js";

export function showReview(paper, problems) {
  const questions = problems.map((problem, place) => marked(problem, paper, place));
  const topics = weakestFirst(questions);
  const score = countRight(questions);
  const advice = score === questions.length ? ["You missed nothing."] : aboutMisses();
  const review = find(".review");
  review.replaceChildren(
    make("p", { className: "verdict" }, `${score} of ${questions.length} right`),
    make("p", {}, `${timeTaken(paper)} `, ...advice),
    make("ul", {}, ...topics.map(scoreLine)),
    ...topics.flatMap(section),
  );
  review.hidden = false;
}

/** Returns { topic, problem, right }, with a copy of the problem that shows its answer and its mark. */
function marked(original, paper, place) {
  const answer = paper.answers[place];
  const problem = original.cloneNode(true);
  const form = problem.querySelector(".question");
  form.elements.answer.value = answer;
  const right = showMark(form) === "right";
  const output = form.querySelector("output");
  if (!answer) output.textContent = "✗ Not answered.";
  if (!right) output.append(` The answer is ${form.dataset.answer}.`);
  form.querySelector("fieldset").disabled = true;
  form.querySelector("button").remove();
  problem.querySelector(".box-title").replaceChildren(`Question ${place + 1}`);
  problem.querySelector("details").open = !right;
  return { topic: topicOf(paper.names[place]), problem, right };
}

/** Returns { topic, own, score } for each topic, with its own questions and how many were right. */
function weakestFirst(questions) {
  const groups = [];
  for (const topic of new Set(questions.map((question) => question.topic))) {
    const own = questions.filter((question) => question.topic === topic);
    groups.push({ topic, own, score: countRight(own) });
  }
  const shareRight = (group) => group.score / group.own.length;
  return groups.sort((first, second) => shareRight(first) - shareRight(second));
}

function timeTaken(paper) {
  if (paper.handedIn >= deadlineOf(paper)) return "Time ran out.";
  const minutes = Math.round((paper.handedIn - paper.started) / MINUTE_MS);
  return minutes > 1 ? `You took ${minutes} minutes.` : "You took 1 minute.";
}

function aboutMisses() {
  return [
    "Your weakest topics come first. The problems that you missed will come back in practice, or you can ",
    link(addressOf({ topic: "missed" }), "retry them now"),
    ".",
  ];
}

function scoreLine({ topic, own, score }) {
  const title = link(`#review-${topic}`, TOPICS[topic].title);
  return make("li", {}, title, `${markAfter(topic, ":")} ${score} of ${own.length}`);
}

function section({ topic, own }) {
  return [
    make("h3", { id: `review-${topic}` }, TOPICS[topic].title),
    make("p", { className: "taught" }, "Taught in ", lessonLink(topic)),
    ...own.map(({ problem }) => problem),
  ];
}
