// The entry point: shows the page that the address names.

import { account, refreshAccount } from "./api/account.js";
import { session } from "./api/session.js";
import { historyPage } from "./pages/history.js";
import { learnPage } from "./pages/learn.js";
import { lobbyPage } from "./pages/lobby.js";
import { replayerPage } from "./pages/replayer.js";
import { resultsPage } from "./pages/results.js";
import { tablePage } from "./pages/table.js";
import { h } from "./ui/dom.js";
import { drawMasthead } from "./ui/masthead.js";
import { emptyState } from "./ui/notices.js";
import { signInDialog } from "./ui/sign-in.js";

// A page is a function of { id, query, signal } that gives an element. The signal aborts when the page is left.
const ROUTES = [
  { path: /^\/?$/, title: "Lobby", page: lobbyPage },
  { path: /^\/tables\/([\w-]+)$/, title: "Table", page: tablePage },
  { path: /^\/hands$/, title: "Hands", page: signedIn(historyPage) },
  { path: /^\/hands\/([\w-]+)$/, title: "Replay", page: signedIn(replayerPage) },
  { path: /^\/results$/, title: "Results", page: signedIn(resultsPage) },
  { path: /^\/learn$/, title: "How to play", page: learnPage },
  { path: /^/, title: "Not found", page: () => deadEnd("There is no such page.") },
];

let visit = new AbortController();

async function showPage() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, search] = location.hash.slice(1).split("?");
  const route = ROUTES.find((each) => each.path.test(path));
  document.title = `${route.title} · Floorman`;

  let content;
  try {
    await refreshAccount();
    if (signal.aborted) return;
    const query = Object.fromEntries(new URLSearchParams(search));
    content = await route.page({ id: path.match(route.path)[1], query, signal });
  } catch (error) {
    content = deadEnd(error.message, h("button.button", { onclick: showPage }, "Try again"));
  }
  if (signal.aborted) return;
  const main = document.getElementById("page");
  main.replaceChildren(content);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function signedIn(page) {
  const signIn = () => h("button.button.primary", { onclick: () => signInDialog() }, "Sign in");
  return (request) =>
    account.me ? page(request) : deadEnd("Sign in to see the hands that you have played.", signIn());
}

function deadEnd(message, remedy) {
  return h("div.page", emptyState(message, remedy, h("a.button", { href: "#/" }, "Go to the lobby")));
}

account.addEventListener("change", drawMasthead);
session.addEventListener("change", showPage);
addEventListener("hashchange", showPage);
showPage();
