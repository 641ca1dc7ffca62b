// Games between two devices: the invitation, the open games, and one of them.
import { runClocks } from "./clocks.js";
import { box, fill, make } from "./dom.js";
import { Refusal, ask, host, say } from "./engine.js";
import { clockMenu, layOut, rulesCard, scoreSheet, sideOptions } from "./panels.js";
import { offerLink, offerToSave } from "./saving.js";
import { SIDES, Stage } from "./stage.js";
import { load, randomName, save } from "./storage.js";
import { studyOf } from "./tree.js";
import { go, keep, lastGame, pause, succession } from "./visit.js";
import { button, card, choice, dialog, field, imageAddress, note } from "./widgets.js";

const [LOBBY_POLL_MS, ROOM_POLL_MS] = [1500, 300];

/** By this the program knows the device, and gives it its seat again. */
const token = load("token") ?? randomName();

/**
 * Does `look` again and again. A phone that has lost the network for a moment goes on trying.
 * @param {number} interval
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} look
 * @param {(text: string) => void} onTrouble
 */
async function poll(interval, signal, look, onTrouble) {
  for (;;) {
    await look().catch((error) => {
      if (error instanceof Refusal) onTrouble(error.message);
      else if (error.name !== "AbortError") throw error;
    });
    await pause(interval, signal);
  }
}

/** @param {import("./visit.js").Visit} visit */
export async function together({ root, signal }) {
  const name = lastGame();
  const game = await ask("game", { game: name, turns: 0 }, signal);
  let [side, control, listed] = [game.first, game.custom, ""];
  const open = async () => go(`#room?number=${await ask("openRoom", { game: name, control, side, token })}`);
  const [first, ...others] = host.invitations;
  /** @param {Hello["invitations"][0]} invitation */
  const code = ({ link, code }) =>
    box("invitation", make("img", { src: imageAddress(code), alt: link }), make("a", { href: link }, link));
  const rooms = box("records");
  const cards = [
    card(say("open-games"), rooms),
    card(
      say("offer-game", { game: game.name }),
      choice("side", sideOptions(game), side, (chosen) => (side = chosen)),
      field(
        say("clock"),
        clockMenu(game, control, (chosen) => (control = chosen)),
      ),
      box(
        "row",
        button("offer", "together", open, "primary"),
        button("other-game", "games", () => go("#games")),
      ),
    ),
    card(
      say("scan"),
      first ? code(first) : note(say("no-lan")),
      others.length > 0 &&
        make("details", {}, make("summary", {}, say("other-networks")), ...others.map(code)),
    ),
  ];
  fill(root, box("hall", make("h1", {}, say("together")), box("cards", ...cards)));
  /** @param {Questions["rooms"][1][0]} row */
  const entry = ({ room, name, isOwn, free }) =>
    make(
      "button",
      { name: "room", onclick: () => go(`#room?number=${room}`) },
      make("b", {}, `${room}. ${name}`),
      make("small", {}, isOwn ? say("your-game") : free ? say("join-as", { side: free }) : say("watch")),
    );
  const look = async () => {
    const found = await ask("rooms", { token }, signal);
    if (listed === (listed = JSON.stringify(found))) return;
    fill(rooms, ...found.map(entry), found.length === 0 && note(say("no-open-games")));
  };
  await poll(LOBBY_POLL_MS, signal, look, (text) => ((listed = ""), fill(rooms, note(text))));
}

/** @param {import("./visit.js").Visit} visit */
export async function room({ root, signal, query, state }) {
  const number = Number(query.get("number"));
  save("token", token);
  /** @param {Act} act */
  const visit = (act) => ask("visit", { room: number, token, act }, signal);
  let [present, shown, turns, taken] = [await visit("join"), "", state?.turns ?? 0, () => 0];
  const game = await ask("game", { game: present.line.game, turns }, signal);
  const [sheet, aftermath, nextTurn] = [box("column"), box("column"), succession(signal)];
  // Answers can overtake each other, so they are asked for one at a time.
  let queue = Promise.resolve();
  /** @param {Act} act */
  const send = (act) => (queue = queue.catch(() => {}).then(async () => show(await visit(act))));
  const stage = new Stage(game, async (played) => {
    const ply = present.line.moves.length;
    await stage.holdBack(taken(), signal);
    await send({ move: { ply, played } }).catch((error) => ((shown = ""), reportError(error)));
  });
  /** @param {Room} room */
  async function show(room) {
    const { line, timing, ending, side, isFull, eager, spent } = (present = room);
    const told = JSON.stringify({ ...room, spent: 0 });
    if (told === shown) return;
    const turn = nextTurn();
    stage.players = SIDES.map((seat) => (seat === side ? say("you") : ""));
    const view = await stage.show({ line, timing, ending }, turn);
    shown = told;
    taken = runClocks(stage.clocks, view, view.outcome && !ending?.isOnTime ? 0 : spent, turn);
    resign.disabled = side === null || !isFull || Boolean(view.outcome);
    fill(sheet, view.moves.length > 0 && card(say("moves"), scoreSheet(view.moves)));
    const again = button("play-again", "add", () => send("again"), "primary");
    again.disabled = side === null || eager === side;
    fill(
      aftermath,
      view.outcome &&
        box(
          "result",
          card(
            view.outcome.text,
            eager !== null && note(say("wants-again", { side: game.sides[eager] })),
            again,
          ),
        ),
    );
    if (!isFull) stage.tell(say("waiting", { number }), "busy");
    else if (side === view.turn) stage.open();
  }
  const resign = button("resign", "resign", () => {
    const element = dialog(
      say("resign"),
      button("resign-now", "resign", () => (element.close(), send("resign")), "primary"),
    );
  });
  const turnBoard = () => (
    (turns = (turns + 1) % 4),
    keep({ turns }, { isWork: false }),
    stage.turn(present.line.game, turns)
  );
  const tools = box(
    "tools",
    resign,
    button("turn", "turn", turnBoard),
    button("study", "study", () => go("#study", studyOf(present.line))),
    button("save", "save", () => offerToSave(game, { line: present.line, ending: present.ending }, turns)),
    button("share", "share", () => offerLink(`#room?number=${number}`)),
  );
  layOut(root, game, stage.element, aftermath, tools, rulesCard(game, true), sheet);
  await poll(
    ROOM_POLL_MS,
    signal,
    () => send("look"),
    (text) => ((shown = ""), stage.tell(text, "bad")),
  );
}
