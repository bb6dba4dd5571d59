// The player's hands, newest first, at one table or at all.

import { pagesOf } from "../api/http.js";
import { h } from "../ui/dom.js";
import { downloadButtons } from "../ui/downloads.js";
import { handRow } from "../ui/hand-list.js";
import { emptyState, guarded } from "../ui/notices.js";

export async function historyPage({ query: { table } }) {
  const list = h("ol.panel.hand-list");
  const more = h("button.button.more", { onclick: guarded(showMore) }, "Show older hands");
  const pages = pagesOf("/hands", { table });

  async function showMore() {
    const { value: page } = await pages.next();
    list.append(...page.results.map(handRow));
    more.hidden = !page.next;
  }

  await showMore();
  const heading = h("h1", table ? "Hands at this table" : "Your hands");
  if (!list.children.length)
    return h("div.page", heading, emptyState("Each hand that you play appears here once it ends."));
  const downloads = h("div.downloads", h("span", "Download as"), downloadButtons("/hands/export", { table }));
  return h("div.page", h("div.section-head", heading, downloads), list, more);
}
