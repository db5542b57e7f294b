// A sheet for a class. The teacher's address, ?sheet=, has the key. The students', ?paper=, has none.

import { replaceAddress } from "../../common/address.js";
import { make } from "../../common/elements.js";
import { Latest } from "./latest.js";
import { addressOf, clearComplaint, complain, copyAddress, find } from "./page.js";
import { deck, EACH, exists, fetchProblem, takeSolution, topicsIn } from "./problems.js";
import { decode, encode, numberOf } from "./sheet-code.js";

const ONLY_DIGITS = /^\d+$/;

const handout = find(".handout");
const requests = new Latest();
let studentsAddress;
let teachersAddress; // Null on a student's page.

export function leaveSheet() {
  requests.cancel();
}

/** `asked` holds the parameters of the address. */
export async function showSheet(asked) {
  const isLatest = requests.start();
  const asExam = asked.get("style") === "exam";
  find(".sheet").hidden = true;
  let names;
  try {
    names = namesFor(asked);
  } catch (error) {
    return complain(error.message);
  }
  let problems;
  try {
    problems = await Promise.all(names.map((name) => fetchProblem(name, asExam)));
  } catch (error) {
    const retry = () => showSheet(asked);
    if (isLatest()) complain(error.message, names.every(exists) ? retry : null);
    return;
  }
  if (!isLatest()) return;
  clearComplaint();
  const isTeacher = asked.has("sheet");
  setAddresses(names, asExam, isTeacher);
  fillSheet(names, problems, isTeacher);
}

/** The address lists the problems, in code for students, or says how many to draw. */
function namesFor(asked) {
  const request = asked.get("sheet");
  if (request !== null && ONLY_DIGITS.test(request)) {
    const count = Number(request);
    requireFits(count);
    return deck(topicsIn(asked.get("topic"))).slice(0, count);
  }
  const names = request === null ? decode(asked.get("paper")) : request.split(",");
  requireFits(names.length);
  return names;
}

function requireFits(count) {
  if (count < 1 || count > EACH) throw new Error(`A sheet holds from 1 to ${EACH} problems.`);
}

function setAddresses(names, asExam, isTeacher) {
  const style = asExam ? "exam" : "";
  studentsAddress = addressOf({ paper: encode(names), style });
  find(".students-link").href = studentsAddress;
  teachersAddress = isTeacher ? addressOf({ sheet: names.join(), style }) : null;
  // Once it lists the problems, a reload draws no others.
  if (isTeacher) replaceAddress(teachersAddress);
}

function fillSheet(names, problems, isTeacher) {
  const keys = problems.map(toPaper);
  find(".sheet-problems ol").replaceChildren(...problems.map((problem) => make("li", {}, problem)));
  if (isTeacher) {
    find(".sheet-key ol").replaceChildren(...keys);
    find(".sheet-key .names").textContent = `Problems: ${names.join(", ")}`;
  } else {
    find(".sheet-key ol").replaceChildren();
    find(".sheet-key .names").textContent = "";
  }
  for (const label of handout.querySelectorAll(".sheet-name")) label.textContent = `Sheet ${numberOf(names)}`;
  for (const part of handout.querySelectorAll(".for-teacher")) part.hidden = !isTeacher;
  find(".sheet").hidden = false;
}

/** On paper, a solution has no button that opens it, no block, and no words that lead into the block. */
function isPrinted(partOfSolution) {
  return !partOfSolution.matches("summary, .runnable") && !partOfSolution.textContent.startsWith("The code");
}

/** Leaves the problem with blanks in place of its forms, and returns its entry for the key. */
function toPaper(problem) {
  const solution = takeSolution(problem);
  const parts = [...solution.children].filter(isPrinted);
  const forms = [...problem.querySelectorAll(".question")];
  const answers = make("b", {}, `Answer: ${forms.map((form) => form.dataset.answer).join("; ")}`);
  for (const choices of problem.querySelectorAll(".stand-in")) choices.classList.remove("stand-in");
  for (const form of forms) {
    if (form.querySelector("fieldset")) form.remove();
    else form.replaceWith(make("p", { className: "choices" }, "Answer: ______________"));
  }
  return make("li", {}, make("p", {}, answers), ...parts);
}

handout.addEventListener("click", ({ target }) => {
  if (target.dataset.do === "share") copyAddress(studentsAddress, find(".sheet .status"));
  if (!target.dataset.print) return;
  handout.dataset.printing = target.dataset.print;
  // Browsers print the address in the margin, and the teacher's would lead to the key.
  if (target.dataset.print === "problems") replaceAddress(studentsAddress);
  print();
});
addEventListener("afterprint", () => {
  if (handout.dataset.printing && teachersAddress) replaceAddress(teachersAddress);
  delete handout.dataset.printing;
});
