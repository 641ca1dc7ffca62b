// The file of records that is open, and the dialogs that open one and choose a game from it.
import { box, fill, make } from "./dom.js";
import { Refusal, ask, host, say } from "./engine.js";
import { load, loadFile, save, saveFile } from "./storage.js";
import { succession } from "./visit.js";
import { button, dialog, note, toast } from "./widgets.js";

const MAX_FILE_MIB = 16;

/** The records that the program was started with, as far as a page can tell them from others. */
const hostsRecords = () => `${host.records?.name} ${host.records?.count}`;

/**
 * The player's own file, unless they have since chosen the program's records or started it with others.
 * @returns {Collection | null}
 */
export function openCollection() {
  const own = load("collection");
  return own && (!host.records || own.beside === hostsRecords()) ? own : host.records;
}

/**
 * Asks about a collection, and sends its file again if the engine no longer has it.
 * @template {"list" | "record" | "problems" | "gamesOf" | "explore" | "imitate"} Name
 * @param {Name} name
 * @param {Questions[Name][0]} question
 * @param {AbortSignal} [signal]
 */
export async function consult(name, question, signal) {
  try {
    return await ask(name, question, signal);
  } catch (error) {
    const file = error instanceof Refusal && error.details.isForgotten && (await loadFile());
    if (!file) throw error;
    await ask("open", file, signal);
    return ask(name, question, signal);
  }
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
const base64Of = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/**
 * @param {File} file
 * @param {GameName} game That of the records which name none.
 * @param {boolean} keepsSingle Whether even one record takes the place of the open collection.
 */
export async function openFile(file, game, keepsSingle) {
  if (file.size > MAX_FILE_MIB * 2 ** 20)
    throw new Error(say("large-file", { name: file.name, most: MAX_FILE_MIB }));
  const question = { game, name: file.name, base64: await base64Of(file) };
  const collection = await ask("open", question);
  if (collection.count > 1 || keepsSingle) {
    save("collection", { ...collection, beside: hostsRecords() });
    await saveFile(question).catch(() => dispatchEvent(new Event("unsaved")));
  }
  return collection;
}

/** @param {Collection} collection */
export function warnOf({ failures, warnings }) {
  const lines = [...(failures > 0 ? [say("unread-records", { count: failures })] : []), ...warnings];
  if (lines.length > 0) toast(lines.join("\n"));
}

/**
 * @param {string} name
 * @param {(file: File) => unknown} onFile
 */
export function fileButton(name, onFile) {
  const input = make("input", { type: "file", hidden: true });
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (file) void onFile(file);
  };
  return make(
    "span",
    {},
    button(name, "open", () => input.click()),
    input,
  );
}

/**
 * @param {Collection} collection
 * @param {(index: number) => unknown} onChoose
 */
function browser(collection, onChoose) {
  const [list, count, next] = [box("records"), note(""), succession(new AbortController().signal)];
  const search = make("input", { type: "search", name: "search", placeholder: say("search-records") });
  /** @param {Listed} row */
  const entry = ({ index, game, players, result, event, date }) =>
    make(
      "button",
      { onclick: () => void onChoose(index) },
      make("b", {}, `${index + 1}. ${players.some(Boolean) ? players.join(" – ") : game}`),
      make("small", {}, [result === "0" ? "½–½" : result, event, date].filter(Boolean).join(" · ")),
    );
  const update = async () => {
    const found = await consult("list", { collection: collection.id, search: search.value }, next());
    count.textContent = say("listed", { shown: found.rows.length, count: found.count });
    fill(list, ...found.rows.map(entry));
  };
  search.oninput = () => void update();
  void update();
  return [make("h3", {}, collection.name), search, count, list];
}

/**
 * Lets the player open a file, paste a record, or choose among the records that are open.
 * @param {GameName} game
 * @param {(record: Recorded) => void} onRecord
 * @param {File} [given] A file that has been chosen already.
 */
export function chooseRecord(game, onRecord, given) {
  const shelf = box("column");
  /**
   * @param {Collection} collection
   * @param {number} index
   */
  const choose = async (collection, index) => {
    const record = await consult("record", { collection: collection.id, index });
    element.close();
    onRecord(record);
    if (record.warning) toast(record.warning);
  };
  /** @param {Collection | null} collection */
  const browse = (collection) => {
    const own = host.records;
    const takeOwn = () => (save("collection", null), browse(own));
    fill(
      shelf,
      own && own.id !== collection?.id && make("button", { onclick: takeOwn }, own.name),
      ...(collection ? browser(collection, (index) => choose(collection, index)) : []),
    );
  };
  /** @param {File} file */
  const read = async (file) => {
    const collection = await openFile(file, game, false);
    if (collection.count > 1) browse(collection);
    else await choose(collection, 0);
    warnOf(collection);
  };
  const pasted = make("textarea", {
    name: "pasted",
    rows: 3,
    placeholder: say("paste-here"),
    spellcheck: false,
  });
  const readPasted = () => read(new File([pasted.value], say("pasted")));
  const controls = box(
    "row",
    button("read-pasted", "done", readPasted, "primary"),
    fileButton("open-file", read),
  );
  const element = dialog(say("open"), pasted, controls, shelf);
  browse(openCollection());
  if (given) void read(given);
}
