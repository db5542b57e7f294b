// A paper that has been handed in: its score, and then each topic's questions with their solutions.

import { addressOf, find, lessonLink, make, markAfter } from "./elements.js";
import { deadlineOf } from "./paper.js";
import { TOPICS, topicOf } from "./problems.js";
import { showMark } from "./questions.js";

function marked(original, answer, place) {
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
  return { problem, right };
}

function aboutMisses() {
  const retry = make("a", { href: addressOf({ topic: "missed" }) }, "retry them now");
  return [
    "Your weakest topics come first. The problems that you missed will come back in practice, or you can ",
    retry,
    ".",
  ];
}

export function showReview(paper, problems) {
  const { names, answers, started, handedIn } = paper;
  const all = problems.map((problem, place) => marked(problem, answers[place], place));
  const score = (some) => some.filter(({ right }) => right).length;
  const topics = [...new Set(names.map(topicOf))]
    .map((topic) => ({ topic, own: all.filter((_, place) => topicOf(names[place]) === topic) }))
    .sort((a, b) => score(a.own) / a.own.length - score(b.own) / b.own.length);
  const taken = Math.max(1, Math.round((handedIn - started) / 60_000));
  const late = handedIn >= deadlineOf(paper);
  const time = late ? "Time ran out." : `You took ${taken} ${taken > 1 ? "minutes" : "minute"}.`;
  const lines = topics.map(({ topic, own }) =>
    make(
      "li",
      {},
      make("a", { href: `#review-${topic}` }, TOPICS[topic].title),
      `${markAfter(topic, ":")} ${score(own)} of ${own.length}`,
    ),
  );
  find(".review").replaceChildren(
    make("p", { className: "verdict" }, `${score(all)} of ${all.length} right`),
    make("p", {}, `${time} `, ...(score(all) === all.length ? ["You missed nothing."] : aboutMisses())),
    make("ul", {}, ...lines),
    ...topics.flatMap(({ topic, own }) => [
      make("h3", { id: `review-${topic}` }, TOPICS[topic].title),
      make("p", { className: "taught" }, "Taught in ", lessonLink(topic)),
      ...own.map(({ problem }) => problem),
    ]),
  );
  find(".review").hidden = false;
}
