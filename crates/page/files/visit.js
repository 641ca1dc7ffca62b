// Where the player is. Each step of the browser's history has a state of its own, so that Back undoes whatever
// replaced a game, and a reload loses nothing. The last state of each kind is also kept for the next visit.
import { load, randomName, save } from "./storage.js";

/** A browser refuses to change its address very often. */
const ADDRESS_DELAY_MS = 400;

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root
 * @property {AbortSignal} signal Aborted when the player leaves.
 * @property {URLSearchParams} query
 * @property {any} state What the page last kept, in this step of the history.
 */

let addressTimer = 0;

/** @param {GameName} game */
export const keyOf = (game) => ("id" in game ? game.id : game.file);

/**
 * @param {string} page
 * @param {Line} line
 * @param {Record<string, string>} more
 */
export function linkTo(page, { game, start, moves }, more = {}) {
  const named = "id" in game ? { game: game.id } : { file: game.file };
  const given = Object.entries({ ...named, start, moves: moves.join(" "), ...more }).filter(
    ([, value]) => value,
  );
  return `#${page}?${new URLSearchParams(/** @type {string[][]} */ (given))}`;
}

/**
 * The line that a link carries, or else the start of the last game that was chosen.
 * @param {URLSearchParams} query
 * @returns {Line}
 */
export function lineIn(query) {
  const [id, file] = [query.get("game"), query.get("file")];
  const game = file ? { file } : id ? { id } : lastGame();
  return { game, start: query.get("start"), moves: query.get("moves")?.split(" ").filter(Boolean) ?? [] };
}

/** @returns {GameName} */
export const lastGame = () => load("game") ?? { id: "othello" };

/**
 * The states of a page that were kept last, one for each built-in game and one for all others.
 * @param {string} page
 * @param {GameName} [game]
 */
const slot = (page, game) => `${page}:${game && "id" in game ? game.id : ""}`;

/**
 * @param {string} page
 * @param {GameName} [game]
 */
export function latest(page, game) {
  const kept = load(slot(page, game));
  return kept && kept.key === (game ? keyOf(game) : "") ? kept.state : null;
}

export function here() {
  const [page, query] = location.hash.slice(1).split(/\?(.*)/s);
  if (!history.state) history.replaceState(randomName(), "");
  return { page, query: new URLSearchParams(query), state: load(history.state, "sessionStorage") };
}

/**
 * Keeps the present page's state. One that holds no work of the player's does not displace the last that did.
 * @param {unknown} state
 * @param {{ game?: GameName, link?: string, isWork: boolean }} about
 */
export function keep(state, { game, link, isWork }) {
  const step = history.state;
  save(step, state, "sessionStorage");
  if (game) save("game", game);
  if (isWork) save(slot(here().page, game), { key: game ? keyOf(game) : "", state });
  clearTimeout(addressTimer);
  const readdress = () => history.state === step && history.replaceState(step, "", link);
  if (link) addressTimer = setTimeout(readdress, ADDRESS_DELAY_MS);
}

/**
 * @param {string} link
 * @param {unknown} [state]
 */
export function go(link, state) {
  const step = randomName();
  if (state) save(step, state, "sessionStorage");
  history.pushState(step, "", link);
  dispatchEvent(new Event("popstate"));
}

/**
 * Signals for work of which only the newest counts: each call aborts the one before.
 * @param {AbortSignal} parent
 */
export function succession(parent) {
  let controller = new AbortController();
  parent.addEventListener("abort", () => controller.abort());
  return () => {
    controller.abort();
    if (!parent.aborted) controller = new AbortController();
    return controller.signal;
  };
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  if (milliseconds > 0) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
