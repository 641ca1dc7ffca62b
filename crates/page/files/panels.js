// The parts beside a board that several pages have.
import { pieceOf } from "./board.js";
import { box, make } from "./dom.js";
import { say } from "./engine.js";
import { MEN, SIDES } from "./stage.js";
import { menu, note } from "./widgets.js";

/** For the game and for each move, or for each move alone. */
const CONTROLS = ["60+1", "180+2", "300+3", "600+5", "1200+10", "0..10", "0..30", "0..60"];

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {Element} stage
 * @param {import("./dom.js").Child[]} panels
 */
export function layOut(root, game, stage, ...panels) {
  document.title = `${game.name} · qiju`;
  const title = make("h1", {}, game.name, make("small", {}, game.otherName));
  root.replaceChildren(box("table", title, stage, box("panels", ...panels)));
}

/**
 * @param {Game} game
 * @param {boolean} open
 */
export const rulesCard = (game, open) =>
  make(
    "details",
    { className: "card rules", open },
    make("summary", {}, say("rules")),
    ...game.rules.map((paragraph) => make("p", {}, paragraph)),
    game.value && make("p", { className: "value" }, game.value),
    game.source && note(`${say("source", { footing: game.footing })} ${game.source}`),
  );

/**
 * @param {Game} game
 * @returns {[Side, SVGElement, string][]}
 */
export const sideOptions = (game) =>
  SIDES.map((side) => [side, pieceOf(game.picture, MEN[side]), game.sides[side]]);

/** @param {string} control */
function controlInWords(control) {
  const [first, second] = control.split(/\+|\.\./).map(Number);
  if (control.includes("+")) return say("clock-game", { minutes: first / 60, seconds: second });
  return first > 0
    ? say("clock-range", { least: first, most: second })
    : say("clock-move", { seconds: second });
}

/**
 * @param {Game} game
 * @param {string | null} control
 * @param {(control: string | null) => unknown} onChange
 */
export function clockMenu(game, control, onChange) {
  const controls = [...new Set([...(game.custom ? [game.custom] : []), ...CONTROLS])];
  /** @type {Pair<string>[]} */
  const options = controls.map((control) => [control, controlInWords(control)]);
  return menu("clock", [["", say("clock-none")], ...options], control ?? "", (chosen) =>
    onChange(chosen || null),
  );
}

/**
 * Each move with its number, as on a score sheet, where a pass has none.
 * @param {string[]} moves
 */
export function scoreSheet(moves) {
  const played = moves.filter((move) => move !== "pass");
  return make("ol", { className: "sheet-moves" }, ...played.map((move) => make("li", {}, move)));
}
