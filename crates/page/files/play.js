// A game against the engine, or between two people at one board.
import { runClocks } from "./clocks.js";
import { box, fill, make } from "./dom.js";
import { ask, host, say, think } from "./engine.js";
import { drillMistakes } from "./mistakes.js";
import { clockMenu, layOut, rulesCard, scoreSheet, sideOptions } from "./panels.js";
import { consult } from "./records.js";
import { offerLink, offerToSave } from "./saving.js";
import { SIDES, STRONGEST, Stage, opponent } from "./stage.js";
import { load, save } from "./storage.js";
import { studyOf } from "./tree.js";
import { go, keep, latest, lineIn, linkTo, pause, succession } from "./visit.js";
import { button, card, choice, dialog, field, note } from "./widgets.js";

/**
 * @typedef {object} Sitting
 * @property {Line} line
 * @property {Side | "both"} side The person's.
 * @property {number} level
 * @property {Timing | null} timing
 * @property {number} spent On the present move.
 * @property {Ending | null} ending
 * @property {number} turns
 * @property {{ collection: string, player: string }} [sparring] Whose openings the engine plays.
 */

const FIRST_LEVEL = 3;
/** The player's own move is seen to end before the answer comes. */
export const REPLY_MS = 450;
export const PASS_MS = 900;
/** What the engine is called in a record, as `qiju play` has it. */
const ENGINE_NAME = "qiju level ";

/** @param {string | null} control */
const timingOf = (control) => (control ? { control, used: [] } : null);

/**
 * @param {Line} line
 * @param {Partial<Sitting>} chosen
 * @returns {Promise<Sitting>}
 */
export async function sittingFor(line, chosen = {}) {
  const [game, view] = await Promise.all([ask("game", { game: line.game, turns: 0 }), ask("view", { line })]);
  // A set position is a problem, and gets the best defence.
  const level = line.start ? STRONGEST : (load("level") ?? FIRST_LEVEL);
  return {
    line,
    side: view.turn,
    level,
    timing: timingOf(game.custom),
    spent: 0,
    ending: null,
    turns: 0,
    ...chosen,
  };
}

/**
 * A link without moves goes on with the last game, and so does one with that game's moves.
 * @param {URLSearchParams} query
 * @returns {Promise<Sitting>}
 */
async function sittingIn(query) {
  const line = lineIn(query);
  /** @type {Sitting | null} */
  const last = latest("play", line.game);
  if (last && ((!line.start && line.moves.length === 0) || linkTo("", last.line) === linkTo("", line)))
    return last;
  const [sitting, level] = [await sittingFor(line), Math.round(Number(query.get("level")))];
  const side = /** @type {const} */ ([0, 1, "both"]).find((side) => `${side}` === query.get("side"));
  return {
    ...sitting,
    side: side ?? sitting.side,
    level: level >= 1 && level <= STRONGEST ? level : sitting.level,
  };
}

class Play {
  #sheet = box("column");
  #aftermath = box("column");
  /** What the present move has taken. */
  #taken = () => 0;
  /** Aborted when the present turn is over. */
  #turn;
  #nextTurn;
  #isWork = false;

  /**
   * @param {Sitting} state
   * @param {Game} game
   * @param {import("./visit.js").Visit} visit
   */
  constructor(state, game, { root, signal }) {
    this.state = state;
    this.stage = new Stage(game, (move) => this.#moveInTime(move));
    this.#turn = signal;
    this.#nextTurn = succession(signal);
    this.buttons = {
      undo: button("undo", "undo", () => this.#undo()),
      hint: button("hint", "hint", () => this.stage.advise(state.line, this.#turn)),
      resign: button("resign", "resign", () => this.#offerResignation()),
    };
    const tools = [
      button("new-game", "add", () => this.#newGame()),
      button("turn", "turn", () => this.#turnBoard()),
      button("study", "study", () =>
        go("#study", studyOf(state.line, { heading: this.#heading(), turns: state.turns })),
      ),
      button("save", "save", () =>
        offerToSave(game, { line: state.line, heading: this.#heading(), ending: state.ending }, state.turns),
      ),
      button("share", "share", () => offerLink(this.#link())),
    ];
    const rules = rulesCard(game, state.line.moves.length === 0);
    const toolbar = box("tools", ...Object.values(this.buttons), ...tools);
    layOut(
      root,
      game,
      this.stage.element,
      this.#aftermath,
      toolbar,
      this.#settings(game),
      rules,
      this.#sheet,
    );
  }

  /** @param {Game} game */
  #settings(game) {
    const { state } = this;
    /** @param {Partial<Sitting>} change */
    const change = (change) => (Object.assign(state, change), this.step());
    const said = make("output", {}, `${state.level}`);
    const level = make("input", {
      type: "range",
      name: "level",
      min: "1",
      max: `${STRONGEST}`,
      value: `${state.level}`,
    });
    level.oninput = () => (said.textContent = level.value);
    level.onchange = () => (save("level", level.valueAsNumber), change({ level: level.valueAsNumber }));
    /** @type {[Side | "both", ...import("./dom.js").Child[]][]} */
    const sides = [...sideOptions(game), ["both", say("two-people")]];
    return card(
      say("side"),
      choice("side", sides, state.side, (side) => change({ side })),
      field(say("level"), level, said),
      field(
        say("clock"),
        clockMenu(game, state.timing?.control ?? null, (control) =>
          change({ timing: timingOf(control), spent: 0 }),
        ),
      ),
      host.invitations.length > 0 && button("invite", "together", () => go("#together")),
    );
  }

  /** @param {Side} side */
  #isPerson(side) {
    return this.state.side === "both" || this.state.side === side;
  }

  #link() {
    return linkTo("play", this.state.line, { side: `${this.state.side}`, level: `${this.state.level}` });
  }

  /** @returns {Heading} */
  #heading() {
    const [black, white] = SIDES.map((side) => (this.#isPerson(side) ? "" : ENGINE_NAME + this.state.level));
    return { players: [black, white], date: new Date().toLocaleDateString("sv") };
  }

  #keep() {
    keep(this.state, { game: this.state.line.game, link: this.#link(), isWork: this.#isWork });
  }

  /** The last ply at which a person had a choice to make, or -1. */
  #lastOwnPly() {
    const first = this.stage.view?.first ?? 0;
    return this.state.line.moves.findLastIndex(
      (move, ply) => move !== "pass" && this.#isPerson(SIDES[(first + ply) % 2]),
    );
  }

  /**
   * Shows the game as it stands, and lets the side to move do so.
   * @returns {Promise<void>}
   */
  async step() {
    const { state, stage, buttons } = this;
    const signal = (this.#turn = this.#nextTurn());
    const engine = state.sparring?.player ?? say("engine", { level: state.level });
    stage.players = SIDES.map((side) =>
      state.side === "both" ? "" : this.#isPerson(side) ? say("you") : engine,
    );
    const view = await stage.show({ line: state.line, timing: state.timing, ending: state.ending }, signal);
    const isAsked = !view.outcome && !view.mustPass && this.#isPerson(view.turn);
    state.line.moves = [...view.moves];
    this.#keep();
    buttons.undo.disabled = !state.ending && this.#lastOwnPly() < 0;
    buttons.hint.disabled = !isAsked;
    buttons.resign.disabled = Boolean(view.outcome) || view.moves.length === 0;
    fill(this.#sheet, view.moves.length > 0 && card(say("moves"), scoreSheet(view.moves)));
    fill(this.#aftermath, view.outcome && this.#result(view.outcome.text));
    this.#taken = runClocks(stage.clocks, view, state.spent, signal, (spent, isOver) => {
      const isNewSecond = Math.floor(spent / 1000) !== Math.floor(state.spent / 1000);
      state.spent = spent;
      if (isOver && isAsked) void this.#end({ loser: view.turn, isOnTime: true });
      else if (isNewSecond) this.#keep();
    });
    if (isAsked) return stage.open();
    if (view.outcome) return;
    if (view.mustPass) return pause(PASS_MS, signal).then(() => this.#move("pass", 0));
    stage.tell(say("thinking"), "busy");
    const [{ move, news }] = await Promise.all([this.#engineMove(signal), pause(REPLY_MS, signal)]);
    await this.#moveInTime(move);
    if (news && stage.element.classList.contains("open")) stage.tell(news);
  }

  /** @param {AbortSignal} signal */
  async #engineMove(signal) {
    const { line, level, timing, sparring } = this.state;
    // Without the records the game still goes on.
    const known = sparring && (await consult("imitate", { ...sparring, line }, signal).catch(reportError));
    if (known) return { move: known.move, news: say("as-played", { ...known, player: sparring.player }) };
    return { move: (await think("choose", { line, level, timing }, signal)).move, news: "" };
  }

  /**
   * A move that comes sooner than the game's custom allows is held back.
   * @param {string} move
   */
  async #moveInTime(move) {
    await this.stage.holdBack(this.#taken(), this.#turn);
    await this.#move(move, this.#taken());
  }

  /**
   * @param {string} move
   * @param {number} used
   */
  #move(move, used) {
    const { line, timing } = this.state;
    if (timing) timing.used = [...line.moves.map((_, ply) => timing.used[ply] ?? 0), used];
    line.moves.push(move);
    return this.#change({ spent: 0 });
  }

  /** @param {Partial<Sitting>} change */
  #change(change) {
    Object.assign(this.state, change);
    this.#isWork = true;
    this.#keep();
    return this.step();
  }

  /** @param {Ending} ending */
  #end(ending) {
    return this.#change({ ending });
  }

  /** A resignation counts as a move. */
  #undo() {
    if (!this.state.ending) this.state.line.moves.splice(Math.max(0, this.#lastOwnPly()));
    return this.#change({ ending: null, spent: 0 });
  }

  #offerResignation() {
    const loser = this.state.side === "both" ? (this.stage.view?.turn ?? 0) : this.state.side;
    const resign = () => (element.close(), this.#end({ loser, isOnTime: false }));
    const question = note(say("resign-question", { side: this.stage.game.sides[loser] }));
    const element = dialog(say("resign"), question, button("resign-now", "resign", resign, "primary"));
  }

  async #turnBoard() {
    this.state.turns = (this.state.turns + 1) % 4;
    this.#keep();
    await this.stage.turn(this.state.line.game, this.state.turns);
  }

  #newGame() {
    const { line, side, timing } = this.state;
    const swaps = this.stage.game.swapsColours && line.moves.length > 0 && side !== "both";
    const fresh = { game: line.game, start: null, moves: [] };
    const next = {
      line: fresh,
      side: swaps ? opponent(side) : side,
      timing: timingOf(timing?.control ?? null),
    };
    const { sparring, ...rest } = this.state;
    go("#play", {
      ...rest,
      ...next,
      spent: 0,
      ending: null,
      sparring: line.moves.length > 0 ? sparring : undefined,
    });
  }

  /** @param {string} text */
  #result(text) {
    const game = {
      line: this.state.line,
      heading: this.#heading(),
      sides: SIDES.filter((side) => this.#isPerson(side)),
    };
    const again = button("play-again", "add", () => this.#newGame(), "primary");
    return box(
      "result",
      card(
        text,
        box(
          "row",
          again,
          button("drill-mistakes", "practise", () => drillMistakes([game])),
        ),
      ),
    );
  }
}

/** @param {import("./visit.js").Visit} visit */
export async function play(visit) {
  /** @type {Sitting} */
  const state = visit.state ?? (await sittingIn(visit.query));
  const game = await ask("game", { game: state.line.game, turns: state.turns }, visit.signal);
  await new Play(state, game, visit).step();
}
