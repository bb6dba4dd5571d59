// Telling the player what happened.

import { h } from "./dom.js";

const TOAST_MS = 6000;

export function toast(message) {
  const element = h("p.toast", { onclick: () => element.remove() }, message);
  document.getElementById("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** Makes a listener of an async task. It runs once at a time and not for a double click, and a refusal is shown. */
export function guarded(task, showRefusal = toast) {
  let isRunning = false;
  return async (event) => {
    event?.preventDefault();
    if (isRunning || event?.detail > 1) return;
    isRunning = true;
    try {
      await task(event);
    } catch (error) {
      showRefusal(error.message);
    } finally {
      isRunning = false;
    }
  };
}

export function emptyState(message, ...remedies) {
  return h("div.panel.empty-state", h("p", message), h("div.button-row", remedies));
}
