// What the browser keeps. One that keeps nothing still plays, and is told so.

/** The number is that of the format. */
const PREFIX = "qiju-1:";

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * @param {string} key
 * @param {Store} store
 * @returns {any}
 */
export function load(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Store} store
 */
export function save(key, value, store = "localStorage") {
  try {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    dispatchEvent(new Event("unsaved"));
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Files are too large for the other stores. */
async function files() {
  const opening = indexedDB.open(`${PREFIX}files`);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await outcome(opening)).transaction("files", "readwrite").objectStore("files");
}

/** @returns {Promise<Questions["open"][0] | undefined>} */
export const loadFile = async () => outcome((await files()).get("records"));

/** @param {Questions["open"][0]} file */
export const saveFile = async (file) => outcome((await files()).put(file, "records"));

export const randomName = () => crypto.getRandomValues(new Uint32Array(4)).join("");
