// Requests to the back end. Each part of the page has a `Latest`, so a late reply never reaches it.

import { backend } from "./backend.js";

/** A request that has no reply. A refusal would come again, and any other failure may not. */
export class Failure extends Error {
  /** @param {string} cause */
  constructor(cause, isRefusal = false) {
    super(cause.charAt(0).toUpperCase() + cause.slice(1));
    this.isRefusal = isRefusal;
  }
}

/** One kind of request, of which only the latest counts. */
export class Latest {
  #controller = new AbortController();

  /** Ends the one before. */
  begin() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/**
 * @param {string} route
 * @param {Record<string, string | number | boolean | undefined>} parameters
 * @param {RequestOptions} options
 * @returns {Promise<any>}
 */
export async function ask(route, parameters, options) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== false);
  const { reply, error, isRefusal } = await backend.request(route, Object.fromEntries(given), options);
  options.signal.throwIfAborted();
  if (error !== undefined) throw new Failure(error, isRefusal);
  return reply;
}

/**
 * For `catch`: shows a failure, and passes over a request that a newer one has replaced.
 * @param {(failure: Failure) => void} show
 */
export const onFailure = (show) => (/** @type {unknown} */ error) => {
  if (error instanceof Failure) show(error);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
};
