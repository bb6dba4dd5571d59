// Bringing chips to a table, and taking them away.

import { account, refreshAccount } from "../api/account.js";
import { atSeat } from "../state/lists.js";
import { amountPicker } from "../ui/amount-picker.js";
import { checkbox, formDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ensureSignedIn } from "../ui/sign-in.js";
import { chips } from "../ui/words.js";

const USUAL_BUY_IN_BLINDS = 100;

export async function buyIn(live, seat) {
  if (!(await ensureSignedIn())) return;
  const { min_buy_in: min, max_buy_in: max, big_blind, free_entry } = live.table;
  await chipsDialog(live, {
    title: "Buy in",
    advice: `This table takes ${chips(min)} to ${chips(max)}.`,
    range: { min, max, initial: USUAL_BUY_IN_BLINDS * big_blind },
    extra: !free_entry && checkbox("Post a big blind to be dealt in sooner", { name: "post_blind" }),
    submitLabel: "Sit down",
    send: (buy_in, fields) => live.takeSeat({ buy_in, seat, post_blind: "post_blind" in fields }),
  });
}

export function topUp(live) {
  const { seats, my_seat, max_buy_in, big_blind } = live.table;
  const { stack, pending_top_up } = atSeat(seats, my_seat);
  const held = stack + pending_top_up;
  const [max, toUsual] = [max_buy_in - held, USUAL_BUY_IN_BLINDS * big_blind - held];
  return chipsDialog(live, {
    title: "Top up",
    advice: `A stack may be topped up to ${chips(max_buy_in)}. During a hand, the chips arrive when it ends.`,
    range: { min: 1, max, initial: toUsual > 0 ? toUsual : max },
    submitLabel: "Add chips",
    send: (amount) => live.topUp(amount),
  });
}

async function chipsDialog(live, { title, advice, range, extra, submitLabel, send }) {
  await refreshAccount();
  const { balance } = account.me;
  const max = Math.max(range.min, Math.min(range.max, balance));
  const picker = amountPicker({ ...range, max, label: "Chips", step: live.table.big_blind });

  const body = [h("p", `${advice} You have ${chips(balance)} in your wallet.`), picker.element, extra];
  return formDialog({ title, body, submitLabel, submit: (fields) => send(picker.value(), fields) });
}

export function leave(live) {
  const { hand, my_seat, hand_limit } = live.table;
  const submit = async () => {
    await live.leaveSeat();
    // A practice table closes when its hand ends, and the table page then goes to the results.
    if (!hand_limit) location.hash = "#/";
  };
  if (atSeat(hand?.players, my_seat)?.status !== "live") return submit();
  const body = h("p", "Your hand will be folded when your turn comes.");
  return formDialog({ title: "Leave the table?", body, submitLabel: "Fold and leave", submit });
}
