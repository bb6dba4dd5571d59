// How a practice game went, or all of a player's hands together.

import { get, pagesOf, withQuery } from "../api/http.js";
import { totalOf } from "../state/lists.js";
import { h } from "../ui/dom.js";
import { downloadButtons } from "../ui/downloads.js";
import { resultsGraph } from "../ui/graph.js";
import { handRow, netAmount } from "../ui/hand-list.js";
import { emptyState } from "../ui/notices.js";
import { counted } from "../ui/words.js";

const HANDS_SEARCHED = 1000; // the longest practice game
const POTS_SHOWN = 5;

export async function resultsPage({ query: { table } }) {
  const [stats, hands] = await Promise.all([get("/me/stats", { table }), latestHands(table)]);
  const head = h(
    "div.section-head",
    h("h1", table ? "How you did" : "Your results"),
    h("a.button.primary", { href: "#/" }, stats.hands ? "Play again" : "Find a game"),
  );
  if (!stats.hands) return h("div.page", head, emptyState("There are no finished hands to sum up yet."));

  const biggest = hands.toSorted((a, b) => totalOf(b.record.pots) - totalOf(a.record.pots)).slice(0, POTS_SHOWN);
  return h(
    "div.page",
    head,
    figures(stats),
    h("section.panel.padded", h("h2", "Chips won and lost"), resultsGraph(stats.series)),
    h(
      "section.panel.padded.section-head",
      h(
        "div",
        h("h2", "Take your hands with you"),
        h("p", "Study them in a tracker, or check them with floorman verify."),
      ),
      downloadButtons("/hands/export", { table }),
    ),
    h(
      "div.section-head",
      h("h2", stats.hands > HANDS_SEARCHED ? "Biggest recent pots" : "Biggest pots"),
      h("a", { href: withQuery("#/hands", { table }) }, "Every hand"),
    ),
    h("ol.panel.hand-list", biggest.map(handRow)),
  );
}

async function latestHands(table) {
  const hands = [];
  for await (const { results } of pagesOf("/hands", { table, limit: 200 })) {
    if (hands.push(...results) >= HANDS_SEARCHED) break;
  }
  return hands;
}

function figures(stats) {
  const figure = (name, value, meaning) => h("div.panel", h("dt", name), h("dd.value", value), h("dd", meaning));
  return h(
    "dl.stats",
    figure("Net chips", netAmount(stats.net_chips), `over ${counted(stats.hands, "hand")}`),
    figure("Win rate", netAmount(Math.round(stats.bb_per_100)), "big blinds per 100 hands"),
    figure("VPIP", `${Math.round(stats.vpip)}%`, "called or raised preflop"),
    figure("PFR", `${Math.round(stats.pfr)}%`, "raised preflop"),
    figure("Showdowns", `${stats.showdowns_won} of ${stats.showdowns}`, "won"),
  );
}
