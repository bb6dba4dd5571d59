// Draws a scene: the same felt serves live play and the replayer.

import { fill, h, setAttributes } from "../ui/dom.js";
import { createCentre, winningHands } from "./centre.js";
import { placesFor, seatScale } from "./layout.js";
import { createSeat } from "./seat.js";

export function createFelt({ onSit } = {}) {
  const centre = createCentre();
  const dealerButton = h("div.dealer-button.placed", { role: "img" }, "D");
  const ring = h("div.ring");
  const stage = h("div.stage", h("div.cloth"), centre.element, ring, dealerButton);
  let seating = { count: 0, bottomSeat: 0, seats: [], placeOf: null };

  function arrange(count, bottomSeat) {
    const places = placesFor(count);
    const placeOf = (number) => places[(number - bottomSeat + count) % count];
    const seats = places.map((_, index) => createSeat(index + 1, placeOf(index + 1), onSit));
    seating = { count, bottomSeat, seats, placeOf };
    setAttributes(stage, { "--seat-scale": seatScale(count) });
    fill(
      ring,
      seats.map((seat) => seat.elements),
    );
  }

  function draw(scene, { canSit = false } = {}) {
    const { table, hand, outcome } = scene;
    // A table that has just been made smaller still plays out its hand at the old size.
    const count = Math.max(table.seat_count, table.hand?.settings?.seat_count ?? 0);
    const bottomSeat = table.my_seat ?? 1;
    if (count !== seating.count || bottomSeat !== seating.bottomSeat) arrange(count, bottomSeat);

    centre.draw(scene);
    for (const seat of seating.seats) seat.draw(scene, { canSit });
    dealerButton.hidden = !hand;
    dealerButton.toggleAttribute("data-mine", hand?.button === table.my_seat);
    if (hand) {
      setAttributes(dealerButton, {
        ...seating.placeOf(hand.button).button,
        "aria-label": `Button, seat ${hand.button}`,
      });
    }
    markWinningCards(outcome);
  }

  function markWinningCards(outcome) {
    const best = new Set(winningHands(outcome).flatMap((shown) => shown.best_five));
    stage.toggleAttribute("data-showdown", best.size > 0);
    for (const card of stage.querySelectorAll(".card")) card.toggleAttribute("data-best", best.has(card.dataset.card));
  }

  /** Moves the clock of the seat to act: first through the time for the turn, then through the time bank. */
  function tick(msUntil, actionSeconds) {
    const clock = ring.querySelector(".clock");
    if (!clock) return;
    const [turnLeft, allLeft] = [clock.dataset.bankFrom, clock.dataset.deadline].map(msUntil);
    const isInBank = turnLeft <= 0 && allLeft > turnLeft;
    const [left, whole] = isInBank ? [allLeft, allLeft - turnLeft] : [turnLeft, actionSeconds * 1000];
    setAttributes(clock, {
      "--left": Math.min(1, Math.max(0, left / whole)),
      "data-urgent": isInBank || left < whole / 4,
    });
    clock.firstChild.textContent = (isInBank ? "Bank " : "") + timeLeft(left);
  }

  return { element: h("section.felt", { "aria-label": "Table" }, stage), draw, tick };
}

function timeLeft(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  if (seconds < 600) return `${seconds} s`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}
