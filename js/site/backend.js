// The back end of the static site: the library as WebAssembly, in workers, so that the page never freezes.

/** One compiled library, with the workers that run it. */
class Pool {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  /** @type {Worker[]} */
  idle = [];

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** Not every host knows the media type that compiling from a stream would need. */
  async #compile() {
    const response = await fetch(new URL(`${this.name}_bg.wasm`, import.meta.url));
    return WebAssembly.compile(await response.arrayBuffer());
  }

  /** None if the library cannot be loaded. The next request tries again. */
  async freeWorker() {
    const module = await (this.#module ??= this.#compile()).catch(() => (this.#module = undefined));
    if (!module || this.idle.length > 0) return this.idle.pop();
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ name: this.name, module });
    return worker;
  }
}

const [solver, reader] = [new Pool("solver"), new Pool("reader")];

/** The last request of each signal. Those that share one take turns, and others need not wait for them. */
const lastRequests = new WeakMap();

/** @type {Backend["request"]} */
async function requestNow(route, parameters, { body, signal }) {
  const pool = /\/(position|cases)$/.test(route) ? reader : solver;
  const worker = await pool.freeWorker();
  if (!worker) return { error: "the solver could not be loaded", isRefusal: false };
  if (signal.aborted) pool.idle.push(worker);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    // A search hears no message, so stopping it takes the end of its worker.
    const stop = () => {
      worker.terminate();
      reject(signal.reason);
    };
    /** @param {{reply?: string, message?: string, isRefusal?: boolean}} result */
    const finish = ({ reply, message, isRefusal = false }) => {
      signal.removeEventListener("abort", stop);
      if (reply || isRefusal) pool.idle.push(worker);
      else worker.terminate();
      const error = isRefusal ? message : `the solver failed: ${message ?? "it could not be loaded"}`;
      resolve(reply ? { reply: JSON.parse(reply) } : { error, isRefusal });
    };
    signal.addEventListener("abort", stop);
    worker.onmessage = ({ data }) => finish(data);
    worker.onerror = ({ message }) => finish({ message });
    worker.postMessage({ name: pool.name, route, parameters, body: body ?? new Uint8Array() });
  });
}

/** @type {Backend} */
export const backend = {
  request(route, parameters, options) {
    const start = () => requestNow(route, parameters, options);
    const reply = Promise.resolve(lastRequests.get(options.signal)).then(start, start);
    lastRequests.set(options.signal, reply);
    return reply;
  },
  onConnection() {},
  describe: () => ({ about: "It solves each position in your browser.", report: "report.html" }),
};
