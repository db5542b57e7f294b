// What a list of attempts says: strong and weak topics, and the missed problems that are due again.

import { topicOf } from "./problems.js";

const RECENT = 5; // The page says so, beside the ratings.
const WEAK_BELOW = 0.6; // Shares of the recent attempts that were right.
const STRONG_FROM = 0.8;
const FEWEST_FOR_STRONG = 3;

// An answer has faded after this many other attempts, or this long.
const OTHERS_BETWEEN = 3;
const AN_HOUR_MS = 3_600_000;

export const countRight = (attempts) => attempts.filter(({ right }) => right).length;

/** A topic's score, and a `rating` from the `share` of its last few attempts that were right. */
export function standing(attempts, topic) {
  const own = attempts.filter(({ name }) => topicOf(name) === topic);
  const recent = own.slice(-RECENT);
  const share = countRight(recent) / recent.length;
  return { topic, tried: own.length, right: countRight(own), share, rating: ratingOf(own.length, share) };
}

function ratingOf(tried, share) {
  if (tried === 0) return "untried";
  if (share < WEAK_BELOW) return "weak";
  if (share >= STRONG_FROM && tried >= FEWEST_FOR_STRONG) return "strong";
  return "fair";
}

/** { name, due } for each problem whose last attempt was a miss, oldest first. It is due once its answer has faded. */
export function missed(attempts) {
  const lastPlaceOf = new Map(attempts.map(({ name }, place) => [name, place]));
  const misses = [];
  for (const [place, { name, at, right }] of attempts.entries()) {
    if (right || lastPlaceOf.get(name) !== place) continue;
    const attemptsSince = attempts.length - place - 1;
    misses.push({ name, due: attemptsSince >= OTHERS_BETWEEN || Date.now() - at > AN_HOUR_MS });
  }
  return misses;
}
