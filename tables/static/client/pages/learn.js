// How to play, on one page.

import { cardRow } from "../ui/cards.js";
import { h } from "../ui/dom.js";

const STREETS = [
  [
    "The blinds",
    "The two players left of the dealer button post forced bets. With only two players, the button posts the small one.",
  ],
  ["Preflop", "Everyone gets two private cards, and bets in turn, clockwise."],
  ["The flop", "Three shared cards are dealt face up, and there is a round of betting."],
  ["The turn and the river", "Two more shared cards follow, with a round of betting after each."],
  ["The showdown", "The best five cards, from your two and the shared five, win the pot. Equal hands split it."],
];

const CHOICES = [
  ["Fold", "Give up the hand, and whatever you have put in."],
  ["Check", "Stay in for nothing, when there is no bet to match."],
  ["Call", "Match the bet."],
  ["Bet or raise", "Put in more, for the others to match. If they all fold, you win without showing."],
  ["All in", "Bet your whole stack. You can win that much from each player, and the rest goes to a side pot."],
];

const LIMITS = [
  ["No limit", "Bet up to your whole stack."],
  ["Pot limit", "Bet up to the size of the pot."],
  ["Fixed limit", "Bets have a set size, which is larger on the turn and the river."],
  ["Spread limit", "Bet anything within the table’s range."],
];

const KEYS = [
  ["F", "Fold"],
  ["C", "Check or call"],
  ["R", "Bet or raise"],
  ["1–5", "Choose a size, from the least to the most"],
  ["↑ ↓", "Adjust the size"],
  ["A", "Type an amount, then Enter to bet it"],
];

const RANKINGS = [
  ["Straight flush", "Five in a row, of one suit", "9h 8h 7h 6h 5h"],
  ["Four of a kind", "Four of one rank", "Qs Qh Qc Qd 4s"],
  ["Full house", "Three of a kind and a pair", "Kc Kd Ks 7h 7c"],
  ["Flush", "Any five of one suit", "Ad Jd 8d 6d 2d"],
  ["Straight", "Five in a row; an ace is high or low", "Tc 9d 8s 7h 6c"],
  ["Three of a kind", "Three of one rank", "8s 8h 8c Kd 3s"],
  ["Two pair", "Two of one rank, two of another", "Jh Js 5c 5d As"],
  ["One pair", "Two of one rank", "Ac Ah Ts 6d 3c"],
  ["High card", "None of the above", "As Qd 9c 5h 2s"],
];

export function learnPage() {
  const terms = (title, entries, name = (text) => text) =>
    h(
      "section.panel.padded",
      h("h2", title),
      h(
        "dl.terms",
        entries.map(([term, text]) => [h("dt", name(term)), h("dd", text)]),
      ),
    );
  const ranking = ([name, rule, cards]) =>
    h("li", h("span", h("strong", name), h("small", rule)), cardRow(cards.split(" ")));
  return h(
    "div.page",
    h("h1", "How to play"),
    h(
      "div.columns",
      h(
        "div",
        terms("A hand, from start to finish", STREETS),
        terms("On your turn", CHOICES),
        terms("How much you may bet", LIMITS),
      ),
      h(
        "div",
        h(
          "section.panel.padded",
          h("h2", "Hand rankings, best first"),
          h("ol.rankings", RANKINGS.map(ranking)),
          h("p", "Between hands of one kind, the higher cards win. Suits never break a tie."),
        ),
        terms("Keyboard", KEYS, (key) => h("kbd", key)),
      ),
    ),
  );
}
