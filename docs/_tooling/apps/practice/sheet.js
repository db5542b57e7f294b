// A sheet for a class. The teacher's address, ?sheet=, has the key. The students', ?paper=, has none.

import { replaceAddress } from "../../common/address.js";
import { addressOf, complain, copyAddress, find, make } from "./elements.js";
import { deck, EACH, exists, fetchProblem, takeSolution, topicsIn } from "./problems.js";
import { decode, encode, numberOf } from "./sheet-code.js";

const handout = find(".handout");
let forStudents, forTeacher;
let latest = 0;

/** The address lists the problems, or says how many to draw. */
function namesFor(asked) {
  const request = asked.get("sheet");
  const listed = request === null ? decode(asked.get("paper")) : /^\d+$/.test(request) ? null : request.split(",");
  const count = listed?.length ?? Number(request);
  if (count < 1 || count > EACH) throw new Error(`A sheet holds from 1 to ${EACH} problems.`);
  return listed ?? deck(topicsIn(asked.get("topic"))).slice(0, count);
}

export function leaveSheet() {
  latest += 1;
}

export async function showSheet(asked) {
  leaveSheet();
  const [turn, teacher, style] = [latest, asked.has("sheet"), asked.get("style") === "exam" && "exam"];
  find(".sheet").hidden = true;
  let names, problems;
  try {
    names = namesFor(asked);
    problems = await Promise.all(names.map((name) => fetchProblem(name, style)));
  } catch (error) {
    return turn === latest && complain(error.message, names?.every(exists) ? () => showSheet(asked) : null);
  }
  if (turn !== latest) return;
  complain();
  forStudents = addressOf({ paper: encode(names), style });
  forTeacher = teacher && addressOf({ sheet: names.join(), style });
  if (teacher) replaceAddress(forTeacher);
  const keys = problems.map(toPaper);
  find(".sheet-problems ol").replaceChildren(...problems.map((problem) => make("li", {}, problem)));
  find(".sheet-key ol").replaceChildren(...(teacher ? keys : []));
  find(".sheet-key .names").textContent = teacher ? `Problems: ${names.join(", ")}` : "";
  for (const label of handout.querySelectorAll(".sheet-name")) label.textContent = `Sheet ${numberOf(names)}`;
  for (const part of handout.querySelectorAll(".for-teacher")) part.hidden = !teacher;
  find(".students-link").href = forStudents;
  find(".sheet").hidden = false;
}

/** Leaves the problem with blanks in place of its forms, and returns its entry for the key. */
function toPaper(problem) {
  const solution = takeSolution(problem);
  const parts = [...solution.children].filter(
    (part) => !part.matches("summary, .runnable") && !part.textContent.startsWith("The code"),
  );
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
  if (target.dataset.do === "share") copyAddress(forStudents, find(".sheet .status"));
  if (!target.dataset.print) return;
  handout.dataset.printing = target.dataset.print;
  // Browsers print the address in the margin, and the teacher's would lead to the key.
  if (target.dataset.print === "problems") replaceAddress(forStudents);
  print();
});
addEventListener("afterprint", () => {
  if (handout.dataset.printing && forTeacher) replaceAddress(forTeacher);
  delete handout.dataset.printing;
});
