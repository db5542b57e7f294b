// A mock exam. Version 1 keeps one paper: { names, answers, minutes, started, handedIn }.

import { complain, find, make } from "./elements.js";
import { mark } from "./marking.js";
import { deadlineOf, showReview } from "./mock-review.js";
import { deck, exists, fetchProblem, takeSolution, topicsIn } from "./problems.js";
import { attempts, record } from "./progress.js";
import { stored } from "./storage.js";

const MINUTES_EACH = 4;
const store = stored("mock exam", 1);
const [setup, questions, handInButton] = [".mock-setup", ".mock .questions", "[data-do=hand-in]"].map(find);
let problems = [];
let drawnFor, ticking, unsaved;
let latest = 0;

/** Where storage is blocked, the history entry holds the paper, and that too outlasts a reload. */
function read() {
  const paper = unsaved ?? history.state?.paper ?? store.read();
  const sound = Array.isArray(paper?.names) && paper.names.length && paper.names.every(exists);
  return sound && Array.isArray(paper.answers) ? paper : null;
}

function save(paper) {
  unsaved = store.write(paper) ? null : paper;
  history.replaceState(unsaved && { paper }, "");
  return paper;
}

export function offerPaper() {
  const paper = read();
  const open = paper && !paper.handedIn;
  Object.assign(find(".resume"), {
    hidden: !paper,
    textContent: open ? "Go on with your paper" : "Review your last paper",
  });
  setup.querySelector("button").textContent = open ? "Discard it and start another" : "Start";
}

/** Call it once the address is that of the mock exam. */
export function setPaper() {
  const { scope, size, clock } = setup.elements;
  const tried = new Set(attempts().map(({ name }) => name));
  const [topics, count] = [topicsIn(scope.value), Number(size.value)];
  const names = [...new Set([...deck(topics, (name) => !tried.has(name)), ...deck(topics)])].slice(0, count);
  save({ names, answers: names.map(() => ""), minutes: clock.checked ? MINUTES_EACH * count : null });
}

export function leaveMock() {
  latest += 1;
  drawnFor = null;
  clearInterval(ticking);
}

export async function showMock() {
  leaveMock();
  const turn = latest;
  for (const part of [".sitting", ".review"]) find(part).hidden = true;
  if (!read()) return complain("There is no paper in this browser. Go back to practice to start one.");
  const { names } = read();
  const loaded = await Promise.all(names.map((name) => fetchProblem(name, true))).catch((error) => error);
  if (turn !== latest) return;
  if (loaded instanceof Error) return complain(loaded.message, showMock);
  complain();
  [problems, drawnFor] = [loaded, String(names)];
  if (!isCurrent()) return showMock();
  // The clock starts only when the questions can be read.
  const paper = save({ started: Date.now(), ...read() });
  if (paper.handedIn) return showReview(paper, problems);
  questions.replaceChildren(...problems.map(asQuestion));
  find(".sitting").hidden = false;
  ticking = setInterval(tick, 1000);
  refresh();
}

const isCurrent = () => String(read()?.names) === drawnFor;

/** With no key and no solution in it. */
function asQuestion(original, place) {
  const problem = original.cloneNode(true);
  takeSolution(problem);
  const choices = problem.querySelector("fieldset");
  for (const input of choices.querySelectorAll("input")) input.name = place;
  choices.setAttribute("aria-label", `Your answer to question ${place + 1}`);
  problem.querySelector(".question").replaceWith(choices);
  problem.prepend(make("h3", { className: "box-title" }, `Question ${place + 1}`));
  return problem;
}

function refresh() {
  const { answers, names } = read();
  for (const input of questions.querySelectorAll("input")) input.checked = answers[input.name] === input.value;
  find(".answered").textContent = `${answers.filter(Boolean).length} of ${names.length} answered`;
  handInButton.textContent = "Hand in";
  find(".sitting .status").textContent = "";
  tick();
}

function tick() {
  if (!isCurrent()) return showMock();
  const paper = read();
  const left = Math.ceil((deadlineOf(paper) - Date.now()) / 1000);
  find(".clock").textContent = paper.minutes
    ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`
    : "";
  if (left <= 0) handIn();
}

function handIn() {
  clearInterval(ticking);
  const paper = read();
  if (!paper.handedIn) {
    paper.handedIn = Math.min(Date.now(), deadlineOf(paper));
    for (const [place, name] of paper.names.entries()) {
      const question = JSON.parse(problems[place].querySelector(".question").dataset.question);
      record(name, mark(question, paper.answers[place])[0] === "right", paper.handedIn);
    }
  }
  find(".sitting").hidden = true;
  questions.replaceChildren();
  showReview(save(paper), problems);
  find(".review").focus();
  scrollTo(0, 0);
}

/** Shows what another tab has done. Only a different paper needs the network. */
function catchUp() {
  if (!isCurrent()) showMock();
  else if (read().handedIn) handIn();
  else refresh();
}

// The paper is read again for each answer, so that another tab's answers are kept.
questions.addEventListener("change", ({ target }) => {
  const paper = read();
  if (!isCurrent() || paper.handedIn) return catchUp();
  paper.answers[target.name] = target.value;
  save(paper);
  refresh();
});

handInButton.addEventListener("click", ({ detail: clicks }) => {
  if (!isCurrent()) return showMock();
  if (clicks > 1) return;
  const blank = read().answers.flatMap((answer, place) => (answer ? [] : place + 1));
  const warning = find(".sitting .status");
  if (!blank.length || warning.textContent) return handIn();
  warning.textContent = `Not answered: ${blank.join(", ")}.`;
  handInButton.textContent = "Hand in anyway";
});

addEventListener("storage", ({ key }) => {
  if (key !== store.key) return;
  offerPaper();
  if (drawnFor) catchUp();
});
