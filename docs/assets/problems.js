// The bank of practice problems. Each is a file, named for its topic and number, such as sums-7.

const counts = JSON.parse(document.querySelector(".practice").dataset.counts);

/** The most problems on a sheet: as many as any topic can fill. */
export const MOST = Math.min(...Object.values(counts));

export const topicOf = (name) => name.replace(/-\d+$/, "");

function bank(topic) {
  const topics = topic === "mix" ? Object.keys(counts) : [topic];
  return topics.flatMap((name) => Array.from({ length: counts[name] }, (_, index) => `${name}-${index + 1}`));
}

/** A topic's problems in a random order. A mix takes one from every topic before it repeats any. */
export function deck(topic) {
  const piles = shuffled(topic === "mix" ? Object.keys(counts) : [topic]).map((name) => shuffled(bank(name)));
  return piles[0].flatMap((_, round) => shuffled(piles).flatMap((pile) => pile[round] ?? []));
}

function shuffled(names) {
  return names.map((name) => [Math.random(), name]).sort((a, b) => a[0] - b[0]).map(([, name]) => name);
}

export async function fetchProblem(name) {
  if (!bank("mix").includes(name)) throw new Error(`There is no problem called “${name.slice(0, 40)}”.`);
  const template = document.createElement("template");
  try {
    const response = await fetch(new URL(`problems/${name}.json`, import.meta.url));
    template.innerHTML = (await response.json()).html;
  } catch {
    throw new Error("The problem did not load. Check your connection and try again.");
  }
  return template.content.firstElementChild;
}
