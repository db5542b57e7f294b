// Sitting a mock exam.

import { stored } from "../../common/storage.js";
import { complain, find, make } from "./elements.js";
import { showReview } from "./mock-review.js";
import { deadlineOf, fetchProblemsOf, handInPaper, PAPER_KEY, readPaper, savePaper } from "./paper.js";
import { takeSolution } from "./problems.js";

// Which question of which paper is at the top of the screen: { started, place, top }.
const placeKept = stored("place in the paper", 1, "sessionStorage");
const questions = find(".mock .questions");
const handInButton = find("[data-do=hand-in]");
let problems = [];
let drawnFor, ticking;
let latest = 0;

export function leaveMock() {
  latest += 1;
  drawnFor = null;
  clearInterval(ticking);
}

export async function showMock() {
  leaveMock();
  const turn = latest;
  for (const part of [".sitting", ".review"]) find(part).hidden = true;
  if (!readPaper()) return complain("There is no paper in this browser. Go back to practice to start one.");
  const { names } = readPaper();
  const loaded = await fetchProblemsOf({ names }).catch((error) => error);
  if (turn !== latest) return;
  if (loaded instanceof Error) return complain(loaded.message, showMock);
  complain();
  [problems, drawnFor] = [loaded, String(names)];
  if (!isCurrent()) return showMock();
  // The clock starts only when the questions can be read.
  const paper = savePaper({ started: Date.now(), ...readPaper() });
  if (paper.handedIn) return showReview(paper, problems);
  questions.replaceChildren(...problems.map(asQuestion));
  find(".sitting").hidden = false;
  ticking = setInterval(tick, 1000);
  refresh();
}

/** Returns to where the reader was or, where that could not be kept, to the last question answered. */
export function returnToPlace() {
  const paper = readPaper();
  if (!drawnFor || paper?.handedIn) return;
  const kept = placeKept.read();
  const lastAnswered = { place: paper.answers.findLastIndex(Boolean), top: innerHeight / 4 };
  const { place, top } = kept?.started === paper.started ? kept : lastAnswered;
  const question = questions.children[place];
  if (!question) return;
  scrollBy(0, question.getBoundingClientRect().top - top);
  question.focus({ preventScroll: true });
}

function keepPlace() {
  if (!drawnFor || !questions.offsetParent) return;
  const boxes = [...questions.children].map((question) => question.getBoundingClientRect());
  const place = boxes.findIndex(({ bottom }) => bottom > innerHeight / 4);
  if (place >= 0) placeKept.write({ started: readPaper()?.started, place, top: boxes[place].top });
}

const isCurrent = () => String(readPaper()?.names) === drawnFor;

/** With no key and no solution in it. */
function asQuestion(original, place) {
  const problem = original.cloneNode(true);
  takeSolution(problem);
  const choices = problem.querySelector("fieldset");
  for (const input of choices.querySelectorAll("input")) input.name = place;
  choices.setAttribute("aria-label", `Your answer to question ${place + 1}`);
  problem.querySelector(".question").replaceWith(choices);
  problem.tabIndex = -1;
  problem.prepend(make("h3", { className: "box-title" }, `Question ${place + 1}`));
  return problem;
}

function refresh() {
  const { answers, names } = readPaper();
  for (const input of questions.querySelectorAll("input")) input.checked = answers[input.name] === input.value;
  find(".answered").textContent = `${answers.filter(Boolean).length} of ${names.length} answered`;
  handInButton.textContent = "Hand in";
  find(".sitting .status").textContent = "";
  tick();
}

function tick() {
  if (!isCurrent()) return showMock();
  const paper = readPaper();
  const left = Math.ceil((deadlineOf(paper) - Date.now()) / 1000);
  find(".clock").textContent = paper.minutes
    ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`
    : "";
  if (left <= 0) handIn();
}

function handIn() {
  clearInterval(ticking);
  const paper = handInPaper(readPaper(), problems);
  find(".sitting").hidden = true;
  questions.replaceChildren();
  showReview(paper, problems);
  find(".review").focus();
  scrollTo(0, 0);
}

/** Shows what another tab has done. Only a different paper needs the network. */
function catchUp() {
  if (!isCurrent()) showMock();
  else if (readPaper().handedIn) handIn();
  else refresh();
}

// The paper is read again for each answer, so that another tab's answers are kept.
questions.addEventListener("change", ({ target }) => {
  const paper = readPaper();
  if (!isCurrent() || paper.handedIn) return catchUp();
  paper.answers[target.name] = target.value;
  savePaper(paper);
  refresh();
});

handInButton.addEventListener("click", ({ detail: clicks }) => {
  if (!isCurrent()) return showMock();
  if (clicks > 1) return;
  const blank = readPaper().answers.flatMap((answer, place) => (answer ? [] : place + 1));
  const warning = find(".sitting .status");
  if (!blank.length || warning.textContent) return handIn();
  warning.textContent = `Not answered: ${blank.join(", ")}.`;
  handInButton.textContent = "Hand in anyway";
});

addEventListener("scroll", keepPlace, { passive: true });
addEventListener("storage", ({ key }) => {
  if (key === PAPER_KEY && drawnFor) catchUp();
});
