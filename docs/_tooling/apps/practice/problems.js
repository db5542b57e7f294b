// The bank of practice problems. Each is a file, named for its topic and number, such as sums-7.

const PATIENCE_MS = 20_000;
const page = document.querySelector(".practice");

/** By key: a `title`, its `lesson` and that lesson's `address`, and whether it is `core`. */
export const TOPICS = Object.fromEntries(JSON.parse(page.dataset.topics));
/** The problems in each topic, and so the most on a sheet. */
export const EACH = Number(page.dataset.each);

export const topicOf = (name) => name.replace(/-\d+$/, "");
const namesIn = (topic) => Array.from({ length: EACH }, (_, index) => `${topic}-${index + 1}`);
const NAMES = new Set(Object.keys(TOPICS).flatMap(namesIn));
export const exists = (name) => NAMES.has(name);

/** The topics meant by "core", by keys with commas between them, or by anything else: all of them. */
export function topicsIn(selection) {
  const all = Object.keys(TOPICS);
  const listed = all.filter((key) => (selection === "core" ? TOPICS[key].core : selection?.split(",").includes(key)));
  return listed.length ? listed : all;
}

/** The topics' problems in a random order, with one from every topic before any topic repeats. */
export function deck(topics, isWanted = () => true) {
  const piles = topics.map((topic) => shuffled(namesIn(topic).filter(isWanted)));
  return Array.from({ length: EACH }, (_, round) => shuffled(piles).flatMap((pile) => pile[round] ?? [])).flat();
}

function shuffled(items) {
  return items
    .map((item) => [Math.random(), item])
    .sort((a, b) => a[0] - b[0])
    .map(([, item]) => item);
}

export async function fetchProblem(name, asExam) {
  if (!exists(name)) throw new Error(`There is no problem called “${name.slice(0, 40)}”.`);
  const template = document.createElement("template");
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    const address = new URL(`../../problems/${asExam ? "exam/" : ""}${name}.json`, import.meta.url);
    template.innerHTML = (await (await fetch(address, { signal: waiting.signal })).json()).html;
  } catch {
    throw new Error("A problem did not load. Check your connection and try again.");
  } finally {
    clearTimeout(timer);
  }
  const problem = template.content.firstElementChild;
  problem.removeAttribute("id");
  return problem;
}

/** Takes out the worked solution, and the title, which is a hint. Returns the solution. */
export function takeSolution(problem) {
  const solution = problem.querySelector("details");
  solution.remove();
  problem.querySelector(".box-title").remove();
  return solution;
}
