// The engine in a worker. It takes its requests in order, and fetches a game's weights before its first search.
import { begin, isStopped, tell } from "./job.js";
import { ADDRESSES } from "./knowledge.js";
import { ask, initSync, sourceOfKnowledge, supply, think } from "./qiju.js";

/**
 * @typedef {object} Order
 * @property {WebAssembly.Module} module
 * @property {string} request
 * @property {string} [lifeline] Only a job has one.
 */

/** A shorter wait is not worth a word. */
const PATIENCE_MS = 1000;

/** The game that was searched last, if its files came. */
let supplied = "";
let queue = Promise.resolve();

/** @param {string} name */
async function bytesOf(name) {
  if (!ADDRESSES[name]) return new Uint8Array();
  const response = await fetch(ADDRESSES[name]);
  if (!response.ok) throw new Error(`${name}: ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {string} request */
async function learn(request) {
  const game = JSON.stringify(Object.values(JSON.parse(request).body)[0].line.game);
  const id = game !== supplied && sourceOfKnowledge(game);
  if (!id) return;
  const timer = setTimeout(() => tell(JSON.stringify({ notice: "fetching" })), PATIENCE_MS);
  try {
    const [weights, book] = await Promise.all([bytesOf(`${id}.weights`), bytesOf(`${id}.book`)]);
    supply(game, weights, book);
    supplied = game;
  } catch {
    tell(JSON.stringify({ notice: "untrained" }));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {Order} order
 * @param {MessagePort} port
 */
async function carryOut({ module, request, lifeline }, port) {
  initSync({ module });
  if (!lifeline) return port.postMessage(ask(request));
  begin(lifeline, port);
  if (isStopped()) return tell(JSON.stringify({ done: null }));
  await learn(request);
  tell(think(request));
}

onmessage = ({ data, ports: [port] }) => {
  queue = queue.then(() => carryOut(data, port)).catch(reportError);
};
