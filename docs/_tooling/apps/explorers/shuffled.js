// Piles up the F values of a shuffled column. adjr2 computed each one at build time.

import { rounded } from "./refit.js";

// The first shuffles are bricks of one size, so the pile is seen to grow up to the curve.
const BRICKS = 30;
// Made early, since the first one takes longer than a frame.
const COUNTS = new Intl.NumberFormat("en");

function attach(explorer) {
  const deals = JSON.parse(explorer.querySelector("script").textContent);
  const { orders, f, averages, walks, bin, end, critical, realF } = deals;
  const buttons = explorer.querySelectorAll("[data-more]");
  const lastBin = end / bin - 1;
  let count = 0;

  function show() {
    const values = f.slice(0, count).map(Number);
    const latest = f[count - 1] ?? realF;
    const share = (bar) => (count ? `${rounded((100 * values.filter((v) => v > bar).length) / count, 1)}%` : "–");
    const which = count ? `Shuffle ${COUNTS.format(count)}` : "The real walks";
    const texts = {
      which,
      average: averages[count - 1] ?? "–",
      f: latest,
      rises: share(1),
      significant: share(critical),
    };
    for (const node of explorer.querySelectorAll("[data-text]")) node.textContent = texts[node.dataset.text];

    const order = orders[count - 1] ?? Object.keys(walks);
    for (const [place, cell] of explorer.querySelectorAll(".dealt b").entries()) cell.textContent = walks[order[place]];

    const counts = new Array(lastBin + 1).fill(0);
    for (const value of values) counts[Math.min(Math.floor(value / bin), lastBin)] += 1;
    const bars = counts.map((held, at) => `M${at * bin} 0v${held / Math.max(count, BRICKS) / bin}h${0.92 * bin}V0z`);
    explorer.querySelector(".below").setAttribute("d", bars.slice(0, 1 / bin).join(""));
    explorer.querySelector(".above").setAttribute("d", bars.slice(1 / bin).join(""));
    explorer.querySelector(".latest").setAttribute("d", `M${Math.min(Number(latest), end - bin / 2)} 0v1`);
    for (const button of buttons) {
      button.setAttribute("aria-disabled", count === (Number(button.dataset.more) ? f.length : 0));
    }
  }

  for (const button of buttons) {
    const more = Number(button.dataset.more);
    button.addEventListener("click", () => {
      count = more && Math.min(count + more, f.length);
      show();
    });
  }
  show();
  explorer.dataset.loaded = "";
}

document.querySelectorAll(".shuffled").forEach(attach);
