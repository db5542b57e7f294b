// Piles up the F values of a shuffled column. adjr2 computed each one at build time.

import { addressedState, refuse, share } from "./own-page.js";
import { rounded } from "./refit.js";

// The first shuffles are bricks of one size, so the pile is seen to grow up to the curve.
const BRICKS = 30;
// Made early, since the first one takes longer than a frame.
const COUNTS = new Intl.NumberFormat("en");

/** What is known after `count` shuffles: the latest order of the walks, every F, and each field's text. */
function stateAfter(count, deals) {
  if (count === 0) {
    const notYet = { rises: "–", beyondReal: "–", significant: "–", average: "–" };
    const texts = { which: "The real walks", f: deals.realF, ...notYet };
    return { order: Object.keys(deals.walks), fValues: [], texts };
  }
  const fValues = deals.f.slice(0, count).map(Number);
  const texts = {
    which: `Shuffle ${COUNTS.format(count)}`,
    f: deals.f[count - 1],
    rises: percentAbove(1, fValues),
    beyondReal: percentAbove(Number(deals.realF), fValues),
    significant: percentAbove(deals.critical, fValues),
    average: deals.averages[count - 1],
  };
  return { order: deals.orders[count - 1], fValues, texts };
}

function percentAbove(threshold, fValues) {
  const above = fValues.filter((f) => f > threshold);
  return `${rounded((100 * above.length) / fValues.length, 1)}%`;
}

/** A path for each bar of the histogram. Bars are `bin` wide, and the last holds every F beyond `end`. */
function histogram(fValues, { bin, end }) {
  const counts = new Array(end / bin).fill(0);
  for (const f of fValues) counts[Math.min(Math.floor(f / bin), counts.length - 1)] += 1;
  return counts.map((count, index) => {
    const density = count / Math.max(fValues.length, BRICKS) / bin;
    return `M${index * bin} 0v${density}h${0.92 * bin}V0z`;
  });
}

function show(explorer, deals, count) {
  const { order, fValues, texts } = stateAfter(count, deals);
  for (const node of explorer.querySelectorAll("[data-text]")) node.textContent = texts[node.dataset.text];
  for (const [place, cell] of explorer.querySelectorAll(".dealt b").entries()) {
    cell.textContent = deals.walks[order[place]];
  }

  const bars = histogram(fValues, deals);
  const barsBelowOne = 1 / deals.bin;
  explorer.querySelector(".below").setAttribute("d", bars.slice(0, barsBelowOne).join(""));
  explorer.querySelector(".above").setAttribute("d", bars.slice(barsBelowOne).join(""));
  const latest = Math.min(Number(texts.f), deals.end - deals.bin / 2);
  explorer.querySelector(".latest").setAttribute("d", `M${latest} 0v1`);
}

/** How many shuffles there will have been once a button is pressed. One that adds none is the reset. */
function countAfter(button, count, deals) {
  const more = Number(button.dataset.more);
  return more === 0 ? 0 : Math.min(count + more, deals.f.length);
}

function countInAddress(explorer, deals) {
  const count = Number(addressedState(explorer).get("shuffles"));
  if (Number.isInteger(count) && count >= 0 && count <= deals.f.length) return count;
  refuse(explorer, ["shuffles"]);
  return 0;
}

function attach(explorer) {
  const deals = JSON.parse(explorer.querySelector("script").textContent);
  const buttons = explorer.querySelectorAll("[data-more]");
  let count = countInAddress(explorer, deals);

  function update() {
    show(explorer, deals, count);
    share(explorer, { shuffles: count ? String(count) : null });
    for (const button of buttons) button.setAttribute("aria-disabled", countAfter(button, count, deals) === count);
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      count = countAfter(button, count, deals);
      update();
    });
  }
  update();
  explorer.dataset.loaded = "";
}

document.querySelectorAll(".shuffled").forEach(attach);
