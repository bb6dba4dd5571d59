// The bar at the top of every page but the table's.

import { account } from "../api/account.js";
import { h, redraw } from "./dom.js";
import { guarded } from "./notices.js";
import { confirmSignOut, signInDialog, signUpDialog } from "./sign-in.js";
import { chips } from "./words.js";

export function drawMasthead() {
  const { me, server } = account;
  const here = location.hash.split("?")[0] || "#/";
  const link = (href, label) => h("a", { href, "aria-current": href === here && "page" }, label);
  redraw(document.getElementById("masthead"), { me, here }, () => [
    h("a.brand", { href: "#/" }, h("img", { src: "/static/client/icon.svg", alt: "" }), "Floorman"),
    h(
      "nav",
      link("#/", "Lobby"),
      me && [link("#/hands", "Hands"), link("#/results", "Results")],
      link("#/learn", "How to play"),
      me?.seats.length > 0 && h("a.seated", { href: `#/tables/${me.seats.at(-1).table_id}` }, "Your seat"),
    ),
    h("div.account", me ? wallet(me) : waysIn(server)),
  ]);
}

const wallet = (me) => [
  h("div.wallet", h("bdi", me.username), h("strong", `${chips(me.balance)} chips`)),
  h("button.button.small", { onclick: guarded(confirmSignOut) }, "Sign out"),
];

const waysIn = (server) => [
  h("button.button.small", { onclick: signInDialog }, "Sign in"),
  server.sign_up && h("button.button.small", { onclick: signUpDialog }, "Create account"),
];
