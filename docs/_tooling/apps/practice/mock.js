// Sitting a mock exam.

import { make } from "../../common/elements.js";
import { stored } from "../../common/storage.js";
import { Latest } from "./latest.js";
import { showReview } from "./mock-review.js";
import { clearComplaint, complain, find } from "./page.js";
import { deadlineOf, fetchProblemsOf, handInPaper, PAPER_KEY, readPaper, savePaper } from "./paper.js";
import { takeSolution } from "./problems.js";

// Which question of which paper is at the top of the screen: { started, place, top }.
const placeKept = stored("place in the paper", 1, "sessionStorage");
const questions = find(".mock .questions");
const handInButton = find("[data-do=hand-in]");
const requests = new Latest();
let problems = [];
let namesShown = null; // Those of the paper that `problems` belong to, joined. Another tab may start a new paper.
let clockTimer;

const isShowingTheStoredPaper = () => readPaper()?.names.join() === namesShown;
// The question that reaches below this line, in pixels from the top of the screen, is the one being read.
const readingLine = () => innerHeight / 4;

export function leaveMock() {
  requests.cancel();
  namesShown = null;
  clearInterval(clockTimer);
}

export async function showMock() {
  leaveMock();
  const isLatest = requests.start();
  find(".sitting").hidden = true;
  find(".review").hidden = true;
  const paper = readPaper();
  if (!paper) return complain("There is no paper in this browser. Go back to practice to start one.");
  let loaded;
  try {
    loaded = await fetchProblemsOf(paper);
  } catch (error) {
    if (isLatest()) complain(error.message, showMock);
    return;
  }
  if (!isLatest()) return;
  clearComplaint();
  problems = loaded;
  namesShown = paper.names.join();
  if (!isShowingTheStoredPaper()) return showMock();
  beginSitting();
}

function beginSitting() {
  // The clock starts only when the questions can be read. A paper that has started keeps its time.
  const paper = savePaper({ started: Date.now(), ...readPaper() });
  if (paper.handedIn) return showReview(paper, problems);
  questions.replaceChildren(...problems.map(asQuestion));
  find(".sitting").hidden = false;
  clockTimer = setInterval(tick, 1000);
  refresh();
}

/** Returns to where the reader was or, where that could not be kept, to the last question answered. */
export function returnToPlace() {
  const paper = readPaper();
  if (!namesShown || paper?.handedIn) return;
  const kept = placeKept.read();
  const lastAnswered = { place: paper.answers.findLastIndex(Boolean), top: readingLine() };
  const { place, top } = kept?.started === paper.started ? kept : lastAnswered;
  const question = questions.children[place];
  if (!question) return;
  scrollBy(0, question.getBoundingClientRect().top - top);
  question.focus({ preventScroll: true });
}

function keepPlace() {
  const isVisible = questions.offsetParent !== null;
  if (!namesShown || !isVisible) return;
  const boxes = [...questions.children].map((question) => question.getBoundingClientRect());
  const place = boxes.findIndex(({ bottom }) => bottom > readingLine());
  if (place >= 0) placeKept.write({ started: readPaper()?.started, place, top: boxes[place].top });
}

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
  if (!isShowingTheStoredPaper()) return showMock();
  const paper = readPaper();
  const secondsLeft = Math.ceil((deadlineOf(paper) - Date.now()) / 1000);
  find(".clock").textContent = paper.minutes ? `${asClock(secondsLeft)} left` : "";
  if (secondsLeft <= 0) handIn();
}

function asClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function handIn() {
  clearInterval(clockTimer);
  const paper = handInPaper(readPaper(), problems);
  find(".sitting").hidden = true;
  questions.replaceChildren();
  showReview(paper, problems);
  find(".review").focus();
  scrollTo(0, 0);
}

function numbersNotAnswered({ answers }) {
  const numbers = [];
  for (const [place, answer] of answers.entries()) {
    if (!answer) numbers.push(place + 1);
  }
  return numbers;
}

/** Shows what another tab has done. Only a different paper needs the network. */
function catchUp() {
  if (!isShowingTheStoredPaper()) showMock();
  else if (readPaper().handedIn) handIn();
  else refresh();
}

// The paper is read again for each answer, so that another tab's answers are kept.
questions.addEventListener("change", ({ target }) => {
  const paper = readPaper();
  if (!isShowingTheStoredPaper() || paper.handedIn) return catchUp();
  paper.answers[target.name] = target.value;
  savePaper(paper);
  refresh();
});

handInButton.addEventListener("click", ({ detail: clicks }) => {
  if (!isShowingTheStoredPaper()) return showMock();
  if (clicks > 1) return;
  const blank = numbersNotAnswered(readPaper());
  const warning = find(".sitting .status");
  const wasWarned = warning.textContent !== "";
  if (!blank.length || wasWarned) return handIn();
  warning.textContent = `Not answered: ${blank.join(", ")}.`;
  handInButton.textContent = "Hand in anyway";
});

addEventListener("scroll", keepPlace, { passive: true });
addEventListener("storage", ({ key }) => {
  if (key === PAPER_KEY && namesShown) catchUp();
});
