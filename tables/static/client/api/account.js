// Who is signed in, and what this server offers.

import { get, post, request } from "./http.js";
import { session } from "./session.js";

export const account = Object.assign(new EventTarget(), { me: null, server: null });

export async function refreshAccount() {
  [account.server, account.me] = await Promise.all([account.server ?? get("/server"), session.token && get("/me")]);
  account.dispatchEvent(new Event("change"));
}

async function enter(path, credentials) {
  session.start((await post(path, credentials)).token);
  await refreshAccount();
}

export const enterAsGuest = () => enter("/guests");
export const signIn = (credentials) => enter("/tokens", credentials);
export const signUp = (credentials) => enter("/players", credentials);

export async function signOut() {
  await request("DELETE", "/tokens/current");
  session.end();
}
