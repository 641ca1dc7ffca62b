// Where a drill or a sparring game begins.
import { box, fill, make } from "./dom.js";
import { ask, say } from "./engine.js";
import { drillMistakes, startDrill } from "./mistakes.js";
import { sideOptions } from "./panels.js";
import { sittingFor } from "./play.js";
import { consult, fileButton, openCollection, openFile, warnOf } from "./records.js";
import { SIDES, opponent } from "./stage.js";
import { go, lastGame, latest } from "./visit.js";
import { button, card, choice, field, menu, note } from "./widgets.js";

const GAME_COUNTS = [1, 3, 10, 30];

/**
 * @param {Collection} collection
 * @param {Game} game
 */
function gamesCard({ id: collection, game: name, players }, game) {
  /** @type {Pair<string>[]} */
  const known = players.map(([player, games]) => [player, `${player} (${games})`]);
  const player = menu("player", [...known, ["", say("anybody")]], players[0]?.[0] ?? "", update);
  const count = menu(
    "count",
    GAME_COUNTS.map((count) => [`${count}`, `${count}`]),
    "3",
  );
  let theirs = game.first;
  const drill = async () => {
    const found = await consult("gamesOf", {
      collection,
      player: player.value || null,
      most: Number(count.value),
    });
    const games = found.map(async ({ index, sides }) => ({
      ...(await consult("record", { collection, index })),
      sides,
    }));
    await drillMistakes(await Promise.all(games));
  };
  const spar = async () => {
    const chosen = { side: opponent(theirs), sparring: { collection, player: player.value } };
    go("#play", await sittingFor({ game: name, start: null, moves: [] }, chosen));
  };
  const sparring = box(
    "column",
    make("h3", {}, say("spar")),
    note(say("spar-note")),
    choice("their-side", sideOptions(game), theirs, (side) => (theirs = side)),
    button("spar-now", "play", spar, "primary"),
  );
  function update() {
    sparring.hidden = !player.value;
  }
  update();
  return card(
    say("from-games"),
    field(say("player"), player),
    field(say("last-games"), count),
    button("drill-mistakes", "practise", drill, "primary"),
    sparring,
  );
}

/** @param {Collection} collection */
async function collectionCards(collection) {
  const { id, name, count, positions, game } = collection;
  const solve = async () => {
    const problems = await consult("problems", { collection: id });
    if (problems.length === 0) throw new Error(say("no-problems"));
    startDrill(game, problems);
  };
  return [
    positions > 0 &&
      card(
        say("problems"),
        note(say("problems-in", { count: positions, name })),
        button("solve-problems", "practise", solve, "primary"),
      ),
    count > positions && gamesCard(collection, await ask("game", { game, turns: 0 })),
  ];
}

/** @param {import("./visit.js").Visit} visit */
export async function practise({ root, signal }) {
  const [name, collection] = [lastGame(), openCollection()];
  const game = await ask("game", { game: name, turns: 0 }, signal);
  /** @type {import("./play.js").Sitting | null} */
  const sitting = latest("play", name);
  /** @param {File} file */
  const read = async (file) => {
    const opened = await openFile(file, name, true);
    go("#practise");
    warnOf(opened);
  };
  const drillOwn = () =>
    sitting &&
    drillMistakes([
      { line: sitting.line, heading: {}, sides: sitting.side === "both" ? SIDES : [sitting.side] },
    ]);
  const cards = [
    latest("drill") &&
      card(
        say("last-drill"),
        button("resume", "forward", () => go("#drill"), "primary"),
      ),
    card(
      say("last-game", { game: game.name }),
      note(say("last-game-note")),
      sitting?.line.moves.length
        ? button("drill-own", "practise", drillOwn, "primary")
        : button("play", "play", () => go("#play")),
    ),
    card(
      collection?.name ?? say("records"),
      note(say("records-note", { game: game.name })),
      fileButton("open-file", read),
    ),
    ...(collection ? await collectionCards(collection) : []),
  ];
  signal.throwIfAborted();
  fill(root, box("hall", make("h1", {}, say("practise")), box("cards", ...cards)));
}
