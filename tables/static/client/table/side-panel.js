// Beside the felt, or over it on a phone: the seat's options, the waiting list and the dealer's log.

import { atSeat } from "../state/lists.js";
import { commentOn } from "../ui/commentary.js";
import { checkbox } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { guarded } from "../ui/notices.js";
import { shortcutsAreOn, turnShortcuts } from "../ui/shortcuts.js";
import { chips } from "../ui/words.js";
import { topUp } from "./cashier.js";

const LOG_LINES = 300;

export function createSidePanel(live) {
  const options = h("section.seat-options");
  const waiting = h("section.waiting-list");
  const log = h("div.log", { role: "log", tabindex: 0, "aria-label": "Dealer’s log" });
  const element = h("aside.side-panel", options, waiting, h("section.log-holder", h("h2", "Dealer"), log));

  function draw({ id, seats, my_seat, allow_straddle, hand_limit, waiting_list }) {
    const { status, straddle, pending_top_up } = atSeat(seats, my_seat) ?? {};
    const seat = { id, isOut: status === "sitting_out", straddle, allow_straddle, pending_top_up, hand_limit };
    redraw(options, my_seat && seat, (data) => seatOptions(live, data));
    redraw(waiting, waiting_list.length ? waiting_list : null, waitingList);
  }

  function record(event, { table, hand, outcome }) {
    const words = commentOn(event, table);
    if (!words) return;
    const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const endsMyHand = event.data.last_hand && atSeat(hand.players, table.my_seat);
    log.append(h("p", words, endsMyHand ? newTabLink(`#/hands/${outcome.id}`, "Replay and verify") : null));
    if (log.children.length > LOG_LINES) log.firstChild.remove();
    if (isFollowing) log.scrollTop = log.scrollHeight;
  }

  return { element, draw, record };
}

// The table stays open in this tab, where its clock is running.
const newTabLink = (href, label) => h("a", { href, target: "_blank" }, label);

function seatOptions(live, { id, isOut, straddle, allow_straddle, pending_top_up, hand_limit }) {
  // The click is cancelled, so the box shows only what the server has agreed to.
  const option = (label, name, checked) =>
    checkbox(label, { name, checked, onclick: guarded(() => live.changeSeat({ [name]: !checked })) });
  return [
    h("h2", "Your seat"),
    option("Sit out next hand", "sitting_out", isOut),
    allow_straddle && option("Straddle", "straddle", straddle),
    checkbox("Keyboard shortcuts", {
      checked: shortcutsAreOn(),
      onchange: ({ target }) => turnShortcuts(target.checked),
    }),
    pending_top_up > 0 && h("p", `${chips(pending_top_up)} more chips arrive after this hand.`),
    h(
      "div.button-row",
      !hand_limit && h("button.button.small", { name: "top_up", onclick: guarded(() => topUp(live)) }, "Top up"),
      newTabLink(`#/hands?table=${id}`, "Hands"),
      newTabLink("#/learn", "How to play"),
    ),
  ];
}

function waitingList(entries) {
  const row = ({ player, offered_seat }) =>
    h("li", h("bdi", player.username), offered_seat && ` (offered seat ${offered_seat})`);
  return [h("h2", "Waiting list"), h("ol", entries.map(row))];
}
