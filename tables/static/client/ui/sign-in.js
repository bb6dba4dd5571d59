// The ways in. Only those that this server has turned on are offered.

import { account, enterAsGuest, signIn, signOut, signUp } from "../api/account.js";
import { field, formDialog } from "./dialog.js";
import { h } from "./dom.js";

function credentialFields(passwordKind) {
  return [
    field(
      "Username",
      h("input", { name: "username", autocomplete: "username", autocapitalize: "none", required: true }),
    ),
    field("Password", h("input", { name: "password", type: "password", autocomplete: passwordKind, required: true })),
  ];
}

export function signInDialog() {
  return formDialog({
    title: "Sign in",
    body: credentialFields("current-password"),
    submitLabel: "Sign in",
    submit: signIn,
  });
}

export function signUpDialog() {
  const body = credentialFields("new-password");
  return formDialog({ title: "Create an account", body, submitLabel: "Create account", submit: signUp });
}

export function confirmSignOut() {
  if (account.me.kind !== "guest") return signOut();
  const body = h("p", "A guest cannot sign in again. Download any hands that you want to keep first.");
  return formDialog({ title: "Sign out?", body, submitLabel: "Sign out", submit: signOut });
}

/** Lets a visitor in by the quickest way that there is, and tells whether they are in. */
export async function ensureSignedIn() {
  if (!account.me) await (account.server.guests ? enterAsGuest() : signInDialog());
  return Boolean(account.me);
}
