// Requests to the server.

/** @typedef {Record<string, string | number | boolean | undefined>} Parameters */

/** A request that the server refused, or that never reached it, when the status is 0. */
export class Failure extends Error {
  /** @param {string} cause @param {number} status */
  constructor(cause, status) {
    super(cause.charAt(0).toUpperCase() + cause.slice(1));
    this.status = status;
  }
}

/** One kind of request, of which only the latest counts. */
export class Latest {
  #controller = new AbortController();

  /** Aborts the one before. */
  begin() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

/**
 * @param {string} route
 * @param {Parameters} parameters
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function ask(route, parameters = {}, options = {}) {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== false);
  const query = given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join("&");
  const response = await fetch(`api/${route}?${query}`, options).catch(() => null);
  const body = await response?.json().catch(() => null);
  options.signal?.throwIfAborted();
  if (!response) throw new Failure("the server does not answer", 0);
  if (response.ok && body) return body;
  throw new Failure(body?.error ?? `the server failed, with status ${response.status}`, response.status);
}

/**
 * For `catch`: shows a failure, and passes over a request that a newer one has replaced.
 * @param {(failure: Failure) => void} show
 */
export const onFailure = (show) => (/** @type {unknown} */ error) => {
  if (error instanceof Failure) show(error);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
};
