// Questions and jobs for the engine, and the words that it gives the page.
import { load, save } from "./storage.js";
import { send } from "./transport.js";

export class Refusal extends Error {
  /** @param {Message} details */
  constructor(details) {
    super(details.error);
    this.details = details;
  }
}

const ABOUT_RECORDS = ["list", "record", "problems", "gamesOf", "explore", "imitate", "write"];

/** @type {Hello} */
export let host;
/** @type {string} */
let language = load("language") ?? navigator.language;

/**
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export const say = (name, values = {}) =>
  (host?.words[name] ?? name).replace(/\{\$(\w+)\}/g, (_, variable) => `${values[variable]}`);

/**
 * @param {Route} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 * @param {(progress: any) => void} [onProgress]
 * @returns {Promise<any>}
 */
async function request(route, body, signal, onProgress) {
  /** @type {Message} */
  let last = {};
  /** @param {Message} message */
  const receive = (message) => {
    if (message.notice) dispatchEvent(new CustomEvent("notice", { detail: say(message.notice) }));
    else if (!("progress" in message)) last = message;
    else if (!signal?.aborted) onProgress?.(message.progress);
  };
  signal?.throwIfAborted();
  await send(route, JSON.stringify({ language, body }), receive, signal).catch(console.info);
  signal?.throwIfAborted();
  if (!("done" in last)) throw new Refusal({ error: say("unreachable"), ...last });
  return last.done;
}

/**
 * @template {keyof Questions} Name
 * @param {Name} name
 * @param {Questions[Name][0]} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Questions[Name][1]>}
 */
export const ask = (name, question, signal) =>
  request(
    name === "open" ? "open" : ABOUT_RECORDS.includes(name) ? "consult" : "ask",
    { [name]: question },
    signal,
  );

/**
 * @template {keyof Jobs} Name
 * @param {Name} name
 * @param {Jobs[Name][0]} job
 * @param {AbortSignal} [signal] Stops the search.
 * @param {(progress: Jobs[Name][2]) => void} [onProgress]
 * @returns {Promise<Jobs[Name][1]>}
 */
export const think = (name, job, signal, onProgress) => request("think", { [name]: job }, signal, onProgress);

/** @param {string} [chosen] A language to speak from now on. */
export async function greet(chosen) {
  if (chosen) save("language", (language = chosen));
  host = await ask("hello", {});
  document.documentElement.lang = host.language;
}
