// The static site's way to the engine. Questions, records and jobs each have a worker, so that no tap waits.
// A folk game needs only the small build of the engine; records and Othello's search are in the whole one.
import { ADDRESSES } from "./addresses.js";

/** @typedef {import("./worker.js").Order} Order */

/** By then a game is under way, and the whole engine is fetched so that it too works without a network. */
const WHOLE_AFTER_MS = 15_000;

/** From the first visit on, so that whatever is loaded after it is kept for use without a network. */
async function goOffline() {
  const { installing, active } = await navigator.serviceWorker.register("offline.js");
  if (!installing || active) return;
  await new Promise((resolve) => {
    installing.onstatechange = () => ["activated", "redundant"].includes(installing.state) && resolve(null);
  });
}

// Not every address, and not every private window, may have a service worker.
const isKept = goOffline().catch(console.info);
/** @type {Map<Order["build"], Promise<WebAssembly.Module>>} */
const modules = new Map();

/**
 * Fetches a build when it is first wanted, and again if that fails.
 * @param {Order["build"]} build
 */
function moduleOf(build) {
  const compile = async () => {
    await isKept;
    const unpacked = (await fetch(ADDRESSES[`${build}.packed`])).body?.pipeThrough(
      new DecompressionStream("gzip"),
    );
    return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  };
  const module = modules.get(build) ?? compile();
  modules.set(build, module);
  module.catch(() => modules.delete(build));
  return module;
}

class Channel {
  /** @type {Worker | undefined} */
  #worker;

  /** @param {Order["build"]} build */
  constructor(build) {
    this.build = build;
  }

  /**
   * False if this build declines the request.
   * @param {Omit<Order, "build" | "module">} order
   * @param {(message: Message) => void} onMessage
   * @returns {Promise<boolean>}
   */
  async send(order, onMessage) {
    const module = await moduleOf(this.build);
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module" }));
    const [{ port1, port2 }, finished] = [new MessageChannel(), new AbortController()];
    worker.postMessage({ ...order, build: this.build, module }, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.declined) return resolve(false);
        onMessage(message);
        if ("done" in message || "error" in message) resolve(true);
      };
      // A module that has trapped is of no more use, so the next request gets a new one.
      const fail = () => {
        worker.terminate();
        if (this.#worker === worker) this.#worker = undefined;
        reject(new Error("the worker failed"));
      };
      worker.addEventListener("error", fail, { signal: finished.signal });
    }).finally(() => (finished.abort(), port1.close()));
  }
}

const records = [new Channel("whole")];
/** In the order in which they are tried. */
const CHANNELS = {
  ask: [new Channel("small")],
  consult: records,
  open: records,
  think: [new Channel("small"), new Channel("whole")],
};
setTimeout(() => moduleOf("whole").catch(console.info), WHOLE_AFTER_MS);

/**
 * Sends a request, and passes on each message about it.
 * @param {Route} route
 * @param {string} request
 * @param {(message: Message) => void} onMessage
 * @param {AbortSignal} [signal]
 */
export async function send(route, request, onMessage, signal) {
  const lifeline = route === "think" ? URL.createObjectURL(new Blob()) : "";
  const cut = () => URL.revokeObjectURL(lifeline);
  signal?.addEventListener("abort", cut);
  try {
    for (const channel of CHANNELS[route])
      if (await channel.send({ route, request, lifeline }, onMessage)) break;
  } finally {
    cut();
  }
}
