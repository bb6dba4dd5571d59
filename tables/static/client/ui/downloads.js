// Hands as files. A plain link cannot carry the token, so the file is fetched and then handed to the browser.

import { send } from "../api/http.js";
import { h } from "./dom.js";
import { guarded } from "./notices.js";

const FORMATS = [
  { as: "pokerstars", label: "PokerStars", title: "Text that most trackers import" },
  { as: "phh", label: "PHH", title: "Poker Hand History, for research tools" },
  { as: "ohh", label: "OHH", title: "Open Hand History" },
  { as: "jsonl", label: "JSON Lines", title: "Whole records with their proofs, for floorman verify" },
];

export function downloadButtons(path, filters) {
  const button = ({ as, label, title }) =>
    h("button.button.small", { title, onclick: guarded(() => download(path, { ...filters, as })) }, label);
  return h("div.button-row", { role: "group", "aria-label": "Download" }, FORMATS.map(button));
}

async function download(path, query) {
  const response = await send("GET", path, { query, signal: null }); // no time limit: a history may be long
  const [, filename] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
