// What a list of attempts says: strong and weak topics, and the missed problems that are due again.

import { topicOf } from "./problems.js";

const RECENT = 5; // The page says so, beside the ratings.
const OTHERS_BETWEEN = 3;
const AN_HOUR_MS = 3_600_000;

/** A topic's score, and a `rating` from its last few attempts: strong, weak, fair or untried. */
export function standing(attempts, topic) {
  const own = attempts.filter(({ name }) => topicOf(name) === topic);
  const recent = own.slice(-RECENT);
  const share = recent.filter(({ right }) => right).length / recent.length;
  const rating = !own.length ? "untried" : share < 0.6 ? "weak" : share >= 0.8 && own.length > 2 ? "strong" : "fair";
  return { topic, tried: own.length, right: own.filter(({ right }) => right).length, share, rating };
}

/** The problems whose last attempt was a miss, oldest first. One is `due` once its answer has faded. */
export function missed(attempts) {
  const last = new Map(attempts.map((attempt, place) => [attempt.name, { ...attempt, place }]));
  return [...last.values()]
    .filter(({ right }) => !right)
    .sort((a, b) => a.place - b.place)
    .map(({ name, at, place }) => ({
      name,
      due: attempts.length - place > OTHERS_BETWEEN || Date.now() - at > AN_HOUR_MS,
    }));
}
