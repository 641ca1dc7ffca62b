// A game's file beside its board.
import { box, fill, make } from "./dom.js";
import { Refusal, ask, say } from "./engine.js";
import { rulesCard } from "./panels.js";
import { fileButton } from "./records.js";
import { download } from "./saving.js";
import { boardOf } from "./stage.js";
import { load, save } from "./storage.js";
import { go, keep, lastGame, latest, linkTo, pause, succession } from "./visit.js";
import { button, menu, note } from "./widgets.js";

const TYPING_MS = 200;

/**
 * The games that the player has invented and played, one for each id.
 * @returns {{ id: string, name: string, file: string, picture: string }[]}
 */
export const inventions = () => load("inventions") ?? [];

/**
 * A copy of a built-in game gets an id of its own, so that its records are not taken for the original's.
 * @param {GameName} game
 */
async function copyOf(game) {
  if ("file" in game) return game.file;
  return (await ask("game", { game, turns: 0 })).file.replace(/^id = "/m, 'id = "my-');
}

/** @param {string} text */
const edit = (text) => go("#invent", { text });

/** A text with its lines numbered. */
class Editor {
  area = make("textarea", {
    name: "file",
    spellcheck: false,
    wrap: "off",
    autocapitalize: "off",
    ariaLabel: say("game-file"),
  });
  #numbers = make("div", { className: "numbers", ariaHidden: "true" });
  element = box("editor", this.#numbers, this.area);

  /** @param {string} text */
  constructor(text) {
    this.area.value = text;
    this.area.onscroll = () => (this.#numbers.scrollTop = this.area.scrollTop);
  }

  /** @param {number} [faulty] From 1. */
  number(faulty) {
    const lines = this.area.value.split("\n");
    fill(
      this.#numbers,
      ...lines.map((_, index) => box(index + 1 === faulty ? "faulty" : "", `${index + 1}`)),
    );
    this.#numbers.scrollTop = this.area.scrollTop;
  }

  /** @param {number} line From 1. */
  select(line) {
    const lines = this.area.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    this.area.focus();
    this.area.setSelectionRange(end - lines[lines.length - 1].length, end);
    this.area.scrollTop =
      (this.area.scrollHeight * line) / this.#numbers.children.length - this.area.clientHeight / 2;
  }
}

/** @param {import("./visit.js").Visit} visit */
export async function invent({ root, signal, state }) {
  const editor = new Editor((state ?? latest("invent"))?.text ?? (await copyOf(lastGame())));
  const cards = await ask("gallery", {}, signal);
  const [preview, status, nextCheck] = [
    box("preview-board"),
    make("div", { ariaLive: "polite" }),
    succession(signal),
  ];
  /** @type {{ game: Game, line: Line } | undefined} */
  let sound;
  const play = async () => {
    if (!sound) return;
    const [{ id, name, file }, picture] = [sound.game, await ask("picture", { line: sound.line, turns: 0 })];
    save("inventions", [{ id, name, file, picture }, ...inventions().filter((other) => other.id !== id)]);
    go(linkTo("play", sound.line));
  };
  const playButton = button("play-it", "play", play, "primary");
  /** @param {number} delay */
  const check = async (delay) => {
    const [signal, line] = [nextCheck(), { game: { file: editor.area.value }, start: null, moves: [] }];
    keep({ text: editor.area.value }, { isWork: delay > 0 || Boolean(state) });
    playButton.disabled = true;
    editor.number();
    await pause(delay, signal);
    try {
      const [game, view] = [
        await ask("game", { game: line.game, turns: 0 }, signal),
        await ask("view", { line }, signal),
      ];
      const board = boardOf(game, () => void play());
      board.show({ cells: view.cells, starts: view.starts });
      [sound, playButton.disabled] = [{ game, line }, false];
      fill(preview, board.element, rulesCard(game, true));
      fill(status, make("p", { className: "news good" }, say("file-is-sound")));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const faulty = error.details.line;
      sound = undefined;
      editor.number(faulty);
      fill(
        status,
        make(
          "button",
          { className: "news bad", onclick: () => faulty && editor.select(faulty) },
          error.message,
        ),
      );
    }
    preview.classList.toggle("stale", !sound);
  };
  editor.area.oninput = () => void check(TYPING_MS);
  /** @type {Pair<string>[]} */
  const models = [
    ["", say("start-from")],
    ...cards.map((card) => /** @type {Pair<string>} */ ([card.id, card.name])),
  ];
  const tools = box(
    "row",
    playButton,
    menu("model", models, "", async (id) => edit(await copyOf({ id }))),
    fileButton("open-file", async (file) => edit(await file.text())),
    button("save", "save", () => download(`${sound?.game.id ?? "game"}.toml`, editor.area.value)),
  );
  const help = make(
    "details",
    { className: "card" },
    make("summary", {}, say("keys")),
    note(say("keys-note")),
  );
  const workshop = box("workshop", box("column", tools, editor.element, status, help), preview);
  fill(root, box("hall", make("h1", {}, say("invent")), workshop));
  await check(0);
}
