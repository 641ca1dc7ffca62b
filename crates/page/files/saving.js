// A game on its way out: as a record, a picture or a link.
import { box, make } from "./dom.js";
import { ask, host, say } from "./engine.js";
import { button, dialog, imageAddress, note, toast } from "./widgets.js";

const FORMATS = ["sgf", "pgn", "ggf", "txt", "obf"];
const PNG_SCALE = 2;
/** A download may begin some time after its click. */
const DOWNLOAD_MS = 60_000;

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * @param {HTMLImageElement} image
 * @returns {Promise<Blob | null>}
 */
async function asPng(image) {
  await image.decode();
  const [width, height] = [image.naturalWidth * PNG_SCALE, image.naturalHeight * PNG_SCALE];
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/**
 * @param {Game} game
 * @param {Omit<Questions["write"][0], "format">} record
 * @param {number} turns
 * @param {string} [caveat]
 */
export async function offerToSave(game, record, turns, caveat) {
  const svg = await ask("picture", { line: record.line, turns });
  const image = make("img", { className: "preview", src: imageAddress(svg), alt: say("picture") });
  /** @param {string} format */
  const saveRecord = async (format) => {
    const { text, warning } = await ask("write", { ...record, format });
    download(`${game.id}.${format}`, text);
    if (warning) toast(warning);
  };
  /**
   * @param {string} name
   * @param {() => unknown} action
   */
  const saver = (name, action) => make("button", { name, onclick: action }, name.toUpperCase());
  const savePng = async () => download(`${game.id}.png`, (await asPng(image)) ?? "");
  dialog(
    say("save"),
    make("h3", {}, say("as-record")),
    box("row", ...FORMATS.map((format) => saver(format, () => saveRecord(format)))),
    caveat && note(caveat),
    make("h3", {}, say("picture")),
    box(
      "row",
      saver("png", savePng),
      saver("svg", () => download(`${game.id}.svg`, svg)),
    ),
    image,
  );
}

/** @param {string} link From its `#` on. */
export function offerLink(link) {
  const value = `${new URL(link, host.invitations[0]?.link ?? location.href)}`;
  const input = make("input", { name: "link", value, readOnly: true, ariaLabel: say("share") });
  const copy = () => navigator.clipboard.writeText(value).then(() => toast(say("copied")));
  // A page on a plain network address has no clipboard.
  dialog(
    say("share"),
    note(say("share-note")),
    box("row", input, navigator.clipboard && button("copy", null, copy)),
  );
  input.select();
}
