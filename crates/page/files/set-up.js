// Setting up a position.
import { pieceOf } from "./board.js";
import { box, make } from "./dom.js";
import { ask, say } from "./engine.js";
import { sideOptions } from "./panels.js";
import { SIDES, boardOf } from "./stage.js";
import { button, choice, dialog, field } from "./widgets.js";

const EMPTY = "-";

/**
 * @param {GameName} name
 * @param {Game} game
 * @param {View} view The position to begin with.
 * @param {(position: string) => void} onDone
 */
export function setUp(name, game, view, onDone) {
  let [cells, turn, brush] = [[...view.cells], view.turn, game.palette[0]];
  const board = boardOf(game, (point) => {
    cells[point] = cells[point] === brush ? EMPTY : brush;
    draw();
  });
  const draw = () => board.show({ cells: cells.join("") });
  const hands = SIDES.map((side) =>
    make("input", { type: "number", min: "0", max: "64", value: `${view.hands[side]}` }),
  );
  /** @type {[string, import("./dom.js").Child][]} */
  const brushes = [...game.palette].map((symbol) => [
    symbol,
    symbol === EMPTY ? say("erase") : pieceOf(game.picture, symbol),
  ]);
  const palette = choice("piece", brushes, brush, (symbol) => (brush = symbol));
  SIDES.forEach((side) => (palette.children[side].ariaLabel = game.sides[side]));
  const clear = () => ((cells = cells.map(() => EMPTY)), draw());
  const finish = async () => {
    if (!hands.every((hand) => hand.reportValidity())) return;
    const [black, white] = hands.map((hand) => Number(hand.value));
    const position = await ask("setUp", { game: name, cells: cells.join(""), turn, hands: [black, white] });
    element.close();
    onDone(position);
  };
  draw();
  const element = dialog(
    say("set-up"),
    palette,
    board.element,
    make("h3", {}, say("mover")),
    choice("mover", sideOptions(game), turn, (side) => (turn = side)),
    ...SIDES.map((side) => game.hasHands && field(say("hand-of", { side: game.sides[side] }), hands[side])),
    box("row", button("use-position", "done", finish, "primary"), button("clear", "close", clear)),
  );
}
