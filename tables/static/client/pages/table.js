// A live table. Events go through the pacer to the felt; the controls answer the newest state.

import { witness } from "../fairness/witness.js";
import { createFelt } from "../felt/felt.js";
import { LiveTable } from "../state/live-table.js";
import { pacer } from "../state/pacer.js";
import { nextScene } from "../state/scene.js";
import { buyIn, leave } from "../table/cashier.js";
import { createDock } from "../table/dock.js";
import { canSit } from "../table/prompts.js";
import { createSidePanel } from "../table/side-panel.js";
import { every, fill, h, redraw } from "../ui/dom.js";
import { emptyState, guarded } from "../ui/notices.js";
import { gameName } from "../ui/words.js";

const CLOCK_TICK_MS = 200;

export function tablePage({ id, query, signal }) {
  const live = new LiveTable(id, { inviteCode: query.invite_code, signal });
  const felt = createFelt({ onSit: (seat) => guarded(() => buyIn(live, seat))() });
  const dock = createDock(live, signal);
  const panel = createSidePanel(live);
  const title = h("div.room-title");
  const leaveButton = h("button.button.small", { hidden: true, onclick: guarded(() => leave(live)) }, "Leave");
  const banner = h("p.connection", { role: "status" });
  const header = h("header.room-bar", lobbyLink(), title, leaveButton, panelToggle(panel.element));
  const room = h("div.room.live", header, banner, felt.element, dock.element, panel.element);
  let scene = null;

  function draw() {
    if (signal.aborted) return;
    if (live.refusal) return fill(room, emptyState(live.refusal.message, lobbyLink()));
    banner.textContent = live.status === "reconnecting" ? "Connection lost. Reconnecting…" : "";
    if (!scene) return;
    const { table } = scene;
    if (table.hand_limit && table.status === "closed") return location.replace(`#/results?table=${id}`);

    redraw(title, [table.name, subtitle(scene)], ([name, details]) => [h("h1", h("bdi", name)), h("p", details)]);
    leaveButton.hidden = !live.table.my_seat;
    felt.draw(scene, { canSit: canSit(table) });
    panel.draw(live.table);
    const isMyTurn = dock.draw(scene);
    document.title = `${isMyTurn ? "● Your turn · " : ""}${table.name} · Floorman`;
    tick();
  }

  function tick() {
    const hand = scene?.table.hand;
    if (hand) felt.tick((time) => live.msUntil(time), hand.settings.action_seconds);
  }

  const show = pacer((event) => {
    scene = nextScene(scene, event);
    panel.record(event, scene);
    draw();
  }, signal);

  witness(live, signal);
  live.addEventListener("event", ({ detail }) => show(detail, live.table.action_seconds));
  live.addEventListener("change", draw);
  every(CLOCK_TICK_MS, tick, signal);
  return room;
}

function subtitle({ table, hand }) {
  const progress = hand && `Hand ${hand.number}${table.hand_limit ? ` of ${table.hand_limit}` : ""}`;
  const state = (table.closing && "Closing") || (table.status === "paused" && "Paused");
  return [gameName(table.hand?.settings ?? table), progress, state].filter(Boolean).join(" · ");
}

const lobbyLink = () => h("a.button.small", { href: "#/" }, "‹ Lobby");

function panelToggle(panel) {
  const onclick = ({ target }) => target.setAttribute("aria-expanded", panel.toggleAttribute("data-open"));
  return h("button.button.small.panel-toggle", { "aria-expanded": "false", onclick }, "Menu");
}
