// A game on its board: the two sides above it, a line of news beneath, and the taps that make a move.
import { Board, pieceOf } from "./board.js";
import { box, fill, make } from "./dom.js";
import { ask, say, think } from "./engine.js";
import { pause } from "./visit.js";

/** @type {Side[]} */
export const SIDES = [0, 1];
/** The symbol of each side's men. */
export const MEN = "XO";
export const STRONGEST = 10;

/** More would hide the board. The others show when their man is chosen. */
const MOST_ARROWS = 8;

/** @param {Side} side */
export const opponent = (side) => SIDES[1 - side];

/** @param {Game} game */
const describer = (game) => (/** @type {string} */ symbol) =>
  ({ X: game.sides[0], O: game.sides[1], "-": "", "+": "×" })[symbol] ?? `${game.sides[1]} ×${symbol}`;

/**
 * @param {Game} game
 * @param {(point: number) => void} onTap
 */
export function boardOf(game, onTap) {
  const board = new Board(game.picture, onTap, describer(game));
  board.element.ariaLabel = game.name;
  return board;
}

export class Stage {
  /** Who has each side. */
  players = ["", ""];
  clocks = SIDES.map(() => make("time", { className: "clock" }));
  /** @type {View | undefined} */
  view;
  /** @type {Line | undefined} */
  #line;
  /** @type {Entry | null} */
  #entry = null;
  /** @type {Pick<import("./board.js").Scene, "advice" | "marks">} */
  #extras = {};
  #isOpen = false;
  /** Taps are answered one after the other. */
  #tapping = Promise.resolve();
  #seats = box("seats");
  #news = make("p", { className: "news", ariaLive: "polite" });
  #board;
  #onMove;

  /**
   * @param {Game} game
   * @param {(move: string) => unknown} onMove
   */
  constructor(game, onMove) {
    this.game = game;
    this.#onMove = onMove;
    this.#board = this.#newBoard();
    this.element = box("stage", this.#seats, this.#board.element, this.#news);
  }

  #newBoard() {
    return boardOf(this.game, (point) => {
      const tapped = this.#tapping.then(() => this.#tap(point));
      this.#tapping = tapped.catch(reportError);
    });
  }

  /**
   * @param {GameName} name
   * @param {number} turns Quarters, clockwise.
   */
  async turn(name, turns) {
    this.game = await ask("game", { game: name, turns });
    const old = this.#board;
    this.#board = this.#newBoard();
    old.element.replaceWith(this.#board.element);
    this.#draw();
  }

  /**
   * Shows the end of a line, where no tap counts until `open` is called.
   * @param {Questions["view"][0]} question
   * @param {AbortSignal} signal
   */
  async show(question, signal) {
    this.#isOpen = false;
    this.element.classList.remove("open");
    const [view, before, entered] = [
      await ask("view", question, signal),
      this.view,
      this.#entry?.path.length,
    ];
    const isNext = before?.moves.length === view.moves.length - 1 && view.moves.at(-1) !== "pass";
    [this.view, this.#line, this.#entry, this.#extras] = [
      view,
      { ...question.line, moves: view.moves },
      null,
      {},
    ];
    // The player has already seen the man go part of the way.
    this.#draw(isNext ? view.last.slice((entered ?? 1) - 1) : []);
    this.#drawSeats(view);
    Object.assign(this.element.dataset, { plies: view.moves.length, position: view.position });
    this.element.classList.toggle("over", Boolean(view.outcome));
    this.#tellTurn();
    return view;
  }

  /** Lets the side to move make a move. */
  open() {
    this.#isOpen = !this.view?.outcome;
    this.element.classList.toggle("open", this.#isOpen);
    this.#draw();
  }

  /** @param {Pick<import("./board.js").Scene, "advice" | "marks">} extras */
  mark(extras) {
    this.#extras = extras;
    this.#draw();
  }

  /**
   * @param {string} text
   * @param {"" | "bad" | "good" | "busy"} mood
   */
  tell(text, mood = "") {
    this.#news.textContent = text;
    this.#news.className = `news ${mood}`;
  }

  /**
   * Points out the best move at the end of `line`.
   * @param {Line} line
   * @param {AbortSignal} signal
   */
  async advise(line, signal) {
    this.tell(say("thinking"), "busy");
    const { move, path } = await think("choose", { line, level: STRONGEST }, signal);
    this.mark({ advice: path });
    this.tell(say("hint-is", { move }));
  }

  /**
   * Waits until the game's custom allows a move. The first may come at once.
   * @param {number} taken By the move so far.
   * @param {AbortSignal} signal
   */
  holdBack(taken, signal) {
    const least = this.view?.moves.length ? (this.view.clocks?.least ?? 0) : 0;
    if (taken < least) this.tell(say("held-back", { seconds: least / 1000 }), "busy");
    return pause(least - taken, signal);
  }

  #tellTurn() {
    if (!this.view) return;
    const { outcome, turn, opening, mustPass } = this.view;
    const side = this.game.sides[turn];
    const news = mustPass ? say("passes", { side }) : say("to-move", { side });
    this.tell(outcome?.text ?? [news, opening].filter(Boolean).join(" · "), outcome ? "good" : "");
  }

  /** @param {number[]} journey */
  #draw(journey = []) {
    if (!this.view) return;
    const [{ cells, last, starts }, entry] = [this.view, this.#entry];
    /** @type {(mark: Mark, rank: number) => boolean} */
    const isShown = ([, path], rank) =>
      entry ? !entry.awaitsVictim && path[0] === entry.path[0] : path.length === 1 || rank < MOST_ARROWS;
    const marks = this.#extras.marks?.filter(isShown);
    this.#board.show({
      ...this.#extras,
      cells,
      last: entry ? [] : last,
      journey,
      entry,
      marks,
      starts: this.#isOpen ? starts : [],
    });
  }

  /** @param {View} view */
  #drawSeats({ turn, outcome, counts, hands }) {
    /** @param {Side} side */
    const seat = (side) =>
      box(
        `seat${(outcome ? outcome.winner : turn) === side ? " active" : ""}`,
        pieceOf(this.game.picture, MEN[side]),
        box(
          "who",
          make("b", {}, this.game.sides[side], make("span", { className: "count" }, `${counts[side]}`)),
          make(
            "small",
            {},
            [this.players[side], hands[side] && say("in-hand", { count: hands[side] })]
              .filter(Boolean)
              .join(" · "),
          ),
        ),
        this.clocks[side],
      );
    fill(this.#seats, ...SIDES.map(seat));
  }

  /** @param {number} point */
  async #tap(point) {
    const [line, before] = [this.#line, this.#entry];
    if (!this.#isOpen || !line) return;
    const { played, entry, refusal } = await ask("tap", { line, taps: [...(before?.taps ?? []), point] });
    if (!this.#isOpen || line !== this.#line || !this.element.isConnected) return;
    if (played) {
      this.#isOpen = false;
      return void this.#onMove(played);
    }
    this.#entry = entry ?? null;
    this.#draw(entry && entry.path.length > (before?.path.length ?? 0) ? entry.path.slice(-2) : []);
    if (refusal) this.tell(refusal, "bad");
    else if (entry)
      this.tell(
        say(entry.awaitsVictim ? "choose-victim" : entry.mayStop ? "go-on-or-stop" : "choose-target"),
      );
    else this.#tellTurn();
  }
}
