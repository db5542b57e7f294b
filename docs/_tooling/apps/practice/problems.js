// The bank of practice problems. Each is a file, named for its topic and number, such as sums-7.

const PATIENCE_MS = 20_000;
const NUMBER_OF_A_PROBLEM = /-\d+$/; // The -7 of sums-7.
const LONGEST_NAME_QUOTED = 40;
const page = document.querySelector(".practice");

/** By key: a `title`, its `lesson` and that lesson's `address`, whether it is `core`, and its kind of `exam` question. */
export const TOPICS = Object.fromEntries(JSON.parse(page.dataset.topics));
/** The problems in each topic, and so the most on a sheet. */
export const EACH = Number(page.dataset.each);

export const topicOf = (name) => name.replace(NUMBER_OF_A_PROBLEM, "");
const namesIn = (topic) => Array.from({ length: EACH }, (_, index) => `${topic}-${index + 1}`);
const NAMES = new Set(Object.keys(TOPICS).flatMap(namesIn));
export const exists = (name) => NAMES.has(name);

/** The topics meant by "core", by keys with commas between them, or by anything else: all of them. */
export function topicsIn(selection) {
  const all = Object.keys(TOPICS);
  if (selection === "core") return all.filter((key) => TOPICS[key].core);
  const named = selection?.split(",") ?? [];
  const listed = all.filter((key) => named.includes(key));
  return listed.length ? listed : all;
}

/** The topics' problems in a random order, with one from every topic before any topic repeats. */
export function deck(topics, isWanted = () => true) {
  const piles = topics.map((topic) => shuffled(namesIn(topic).filter(isWanted)));
  const names = [];
  for (let round = 0; round < EACH; round += 1) {
    for (const pile of shuffled(piles)) {
      if (round < pile.length) names.push(pile[round]);
    }
  }
  return names;
}

export function shuffled(items) {
  return items
    .map((item) => ({ item, order: Math.random() }))
    .sort((first, second) => first.order - second.order)
    .map(({ item }) => item);
}

/** The problem as an element. A failure's message is one for the reader. */
export async function fetchProblem(name, asExam) {
  if (!exists(name)) throw new Error(`There is no problem called “${name.slice(0, LONGEST_NAME_QUOTED)}”.`);
  const folder = asExam ? "problems/exam" : "problems";
  const { html } = await fetchJson(new URL(`../../${folder}/${name}.json`, import.meta.url));
  const template = document.createElement("template");
  template.innerHTML = html;
  const problem = template.content.firstElementChild;
  problem.removeAttribute("id");
  return problem;
}

async function fetchJson(address) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    const response = await fetch(address, { signal: waiting.signal });
    return await response.json();
  } catch {
    throw new Error("A problem did not load. Check your connection and try again.");
  } finally {
    clearTimeout(timer);
  }
}

/** Takes out the worked solution, and the title, which is a hint. Returns the solution. */
export function takeSolution(problem) {
  const solution = problem.querySelector("details");
  solution.remove();
  problem.querySelector(".box-title").remove();
  return solution;
}
