// The engine in a worker. It takes its requests in order, and fetches a game's weights before its first search.
import { ADDRESSES } from "./addresses.js";
import { begin, isStopped, tell } from "./job.js";

/**
 * @typedef {object} Order
 * @property {"small" | "whole"} build
 * @property {WebAssembly.Module} module
 * @property {Route} route
 * @property {string} request
 * @property {string} lifeline Of a job.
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

/**
 * @param {EngineModule} engine
 * @param {string} game
 */
async function learn(engine, game) {
  const id = game !== supplied && engine.sourceOfKnowledge(game);
  if (!id) return;
  const timer = setTimeout(() => tell(JSON.stringify({ notice: "fetching" })), PATIENCE_MS);
  const files = await Promise.all([bytesOf(`${id}.weights`), bytesOf(`${id}.book`)]).catch(console.info);
  clearTimeout(timer);
  if (!files) return tell(JSON.stringify({ notice: "untrained" }));
  engine.supply(game, ...files);
  supplied = game;
}

/**
 * @param {Order} order
 * @param {MessagePort} port
 */
async function carryOut({ build, module, route, request, lifeline }, port) {
  /** @type {EngineModule} */
  const engine = await import(`./${build}.js`);
  engine.initSync({ module });
  if (route !== "think")
    return port.postMessage(route === "ask" ? engine.ask(request) : engine.consult(request));
  const game = JSON.stringify(Object.values(JSON.parse(request).body)[0].line.game);
  begin(lifeline, port);
  if (isStopped()) return tell(JSON.stringify({ done: null }));
  if (!engine.canSearch(game)) return tell(JSON.stringify({ declined: true }));
  await learn(engine, game);
  tell(engine.think(request));
}

onmessage = ({ data, ports: [port] }) => {
  queue = queue.then(() => carryOut(data, port)).catch(reportError);
};
