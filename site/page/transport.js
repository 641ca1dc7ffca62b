// The static site's way to the engine. One worker thinks and another answers questions, so that no tap waits.

/** @typedef {import("./worker.js").Order} Order */

/** From the first visit on, so that whatever is loaded after it is kept for use without a network. */
async function goOffline() {
  const { installing, active } = await navigator.serviceWorker.register("offline.js");
  if (!installing || active) return;
  await new Promise((resolve) => {
    installing.onstatechange = () => ["activated", "redundant"].includes(installing.state) && resolve(null);
  });
}

async function compile() {
  // Not every address, and not every private window, may have a service worker.
  await goOffline().catch(console.info);
  const unpacked = (await fetch("qiju.wasm.packed")).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

const compiled = compile();

class Channel {
  /** @type {Worker | undefined} */
  #worker;

  /**
   * @param {Omit<Order, "module">} order
   * @param {(message: Message) => void} onMessage
   */
  async send(order, onMessage) {
    const module = await compiled;
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module" }));
    const { port1, port2 } = new MessageChannel();
    const finished = new AbortController();
    worker.postMessage({ ...order, module }, [port2]);
    await new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        onMessage(message);
        if ("done" in message || "error" in message) resolve(null);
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

const [questions, jobs] = [new Channel(), new Channel()];

/**
 * Sends a request, and passes on each message about it.
 * @param {Route} route
 * @param {string} request
 * @param {(message: Message) => void} onMessage
 * @param {AbortSignal} [signal]
 */
export async function send(route, request, onMessage, signal) {
  if (route !== "think") return questions.send({ request }, onMessage);
  const lifeline = URL.createObjectURL(new Blob());
  const cut = () => URL.revokeObjectURL(lifeline);
  signal?.addEventListener("abort", cut);
  await jobs.send({ request, lifeline }, onMessage).finally(cut);
}
