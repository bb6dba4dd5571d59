// Requests to the public API.

import { randomHex } from "../fairness/bytes.js";
import { session } from "./session.js";

const TIMEOUT_MS = 15_000;
const RETRY_AFTER_MS = [300, 1000, 2500];

/** The server said no, or could not be reached (status 0). `message` is fit to show. */
export class Refusal extends Error {
  constructor(status, problem) {
    const [firstFieldError] = Object.values(problem.errors ?? {}).flat();
    super(firstFieldError ?? problem.detail ?? `The server answered ${status}.`);
    this.status = status;
  }

  /** Whether the same request may succeed in a moment. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const apiUrl = (path, query) => withQuery(`/api/v1${path}`, query);

/** Gives the Response, or throws a Refusal. */
export async function send(method, path, { query, body, headers, signal = AbortSignal.timeout(TIMEOUT_MS) } = {}) {
  const { token } = session;
  const response = await fetch(apiUrl(path, query), {
    method,
    signal,
    body: body && JSON.stringify(body),
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
      ...headers,
    },
  }).catch(() => {
    throw new Refusal(0, { detail: "The server cannot be reached. Check your connection." });
  });
  if (response.ok) return response;
  if (response.status === 401 && token && token === session.token) session.end();
  throw new Refusal(response.status, await response.json().catch(() => ({})));
}

export async function request(method, path, options) {
  const response = await send(method, path, options);
  return response.status === 204 ? null : response.json();
}

export const get = (path, query) => request("GET", path, { query });
export const post = (path, body) => request("POST", path, { body });

/** For a request that is safe to repeat: sends it again when its answer is lost. */
export async function insist(method, path, options) {
  for (const wait of RETRY_AFTER_MS) {
    try {
      return await request(method, path, options);
    } catch (error) {
      if (!error.isPassing) throw error;
      await sleep(wait);
    }
  }
  return request(method, path, options);
}

/** For a POST that moves chips or makes a table: its key makes it safe to repeat. */
export function postOnce(path, body) {
  return insist("POST", path, { body, headers: { "Idempotency-Key": randomHex(16) } });
}

/** Gives a list's pages in turn, each as { results, next }. */
export async function* pagesOf(path, query) {
  let cursor = null;
  do {
    const page = await get(path, { ...query, cursor });
    yield page;
    // Only the cursor is taken from `next`: behind a proxy, its host may not be the one that we can reach.
    cursor = page.next && new URL(page.next).searchParams.get("cursor");
  } while (cursor);
}
