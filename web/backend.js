// The back end of `flipzuma serve`. The static site has another file of this name.
//
// A request that the server does not answer is no failure. It waits until the server is back, and is
// sent again. So one notice tells of the connection, and nothing else has to be cleared afterwards.

import { pause } from "./dom.js";

/** How often a silent server is asked whether it is there, and how long it has to say so. */
const MILLISECONDS = { betweenChecks: 1500, forCheck: 4000 };

/** @type {(isUp: boolean) => void} */
let tell = () => {};
/** While the server is down, this ends with its return. @type {Promise<void> | undefined} */
let recovery;

const isUp = () =>
  fetch("api/health", { signal: AbortSignal.timeout(MILLISECONDS.forCheck) }).then(
    (response) => response.ok,
    () => false,
  );

async function waitForServer() {
  tell(false);
  do await pause(MILLISECONDS.betweenChecks);
  while (!(await isUp()));
  recovery = undefined;
  tell(true);
}

/** A search may be slow, so only a failed check shows that the server hangs. @param {AbortController} attempt */
async function giveUpIfSilent(attempt) {
  do await pause(MILLISECONDS.betweenChecks);
  while (!attempt.signal.aborted && (await isUp()));
  attempt.abort();
}

/** @param {string} address @param {Bytes | undefined} body @param {AbortSignal} signal */
async function send(address, body, signal) {
  const attempt = new AbortController();
  giveUpIfSilent(attempt);
  try {
    const options = { method: body ? "POST" : "GET", body, signal: AbortSignal.any([signal, attempt.signal]) };
    const response = await fetch(address, options);
    return { status: response.status, text: await response.text() };
  } catch {
    return undefined;
  } finally {
    attempt.abort();
  }
}

/** @param {{status: number, text: string}} response @returns {Result} */
function resultOf({ status, text }) {
  const isRefusal = [400, 413, 414, 422].includes(status);
  try {
    const reply = JSON.parse(text);
    return status === 200 ? { reply } : { error: reply.error, isRefusal };
  } catch {
    return { error: status === 414 ? "that is too long" : `the server failed, with status ${status}`, isRefusal };
  }
}

/** @type {Backend} */
export const backend = {
  async request(route, parameters, { body, signal }) {
    const query = Object.entries(parameters).map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
    for (let failures = 0; failures < 2; ) {
      const response = await send(`api/${route}?${query.join("&")}`, body, signal);
      signal.throwIfAborted();
      if (response) return resultOf(response);
      // A server that is up has dropped this very request, so it gets only one more try.
      if (await isUp()) failures += 1;
      else await (recovery ??= waitForServer());
    }
    return { error: "the server closed the connection", isRefusal: false };
  },

  onConnection(listener) {
    tell = listener;
  },

  describe({ tables }) {
    const names = tables.map(({ game, limits }) =>
      game === "zuma" ? `Zuma ${limits}` : `${game === "misere" ? "misère " : ""}Flip to ${limits} cells`,
    );
    const hasReport = ["flip", "zuma"].every((needed) => tables.some(({ game }) => game === needed));
    const served = names.length ? `Tables: ${names.join(", ")}.` : "There are no tables, so searches answer.";
    const about = hasReport ? served : `${served} The report needs both games' tables.`;
    return { about, report: hasReport ? "report" : undefined, api: "api/openapi.json" };
  },
};
