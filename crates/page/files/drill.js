// Problems, one after another: a verdict on each move, and the best defence.
import { box, fill, make } from "./dom.js";
import { ask, say, think } from "./engine.js";
import { layOut, rulesCard } from "./panels.js";
import { PASS_MS, REPLY_MS } from "./play.js";
import { STRONGEST, Stage } from "./stage.js";
import { studyOf } from "./tree.js";
import { go, keep, latest, pause, succession } from "./visit.js";
import { button, card, note } from "./widgets.js";

/**
 * @typedef {object} DrillState
 * @property {GameName} game
 * @property {Problem[]} problems
 * @property {number} at
 * @property {string[]} played Since the problem's position.
 * @property {(boolean | null)[]} results For each problem, whether the first try has gone without a mistake.
 * @property {Verdict & { move: string } | null} [verdict] On the player's last move.
 * @property {boolean} [isRetry]
 */

/** @param {Verdict & { move: string }} verdict */
function verdictCard({ isRight, throwsAway, isProven, move, score, best, bestScore }) {
  const title = say(isRight ? "right" : throwsAway ? "thrown-away" : "wrong");
  const compared =
    best === move ? say("is-best", { move, score }) : say("best-was", { move, score, best, bestScore });
  const element = card(
    title,
    make("p", {}, compared),
    note(say(isProven ? "verdict-proven" : "verdict-estimated")),
  );
  element.classList.add("verdict", isRight ? "right" : "wrong");
  return element;
}

class Drill {
  #task = box("column");
  #tally = box("column");
  #turn;
  #nextTurn;

  /**
   * @param {DrillState} state
   * @param {Game} game
   * @param {import("./visit.js").Visit} visit
   */
  constructor(state, game, { root, signal }) {
    this.state = state;
    this.stage = new Stage(game, (move) => this.#answer(move));
    this.#turn = signal;
    this.#nextTurn = succession(signal);
    const tools = box(
      "tools",
      button("next-problem", "forward", () => this.#goTo((state.at + 1) % state.problems.length), "primary"),
      button("retry", "undo", () => this.#goTo(state.at)),
      button("show-answer", "hint", () => this.#showAnswer()),
      button("study", "study", () =>
        go("#study", studyOf(this.#line(), { at: state.problems[state.at].moves.length })),
      ),
    );
    layOut(root, game, this.stage.element, this.#task, tools, this.#tally, rulesCard(game, false));
  }

  /** @returns {Line} */
  #line() {
    const { game, problems, at, played } = this.state;
    return { game, start: problems[at].start, moves: [...problems[at].moves, ...played] };
  }

  /** @param {number} at */
  #goTo(at) {
    Object.assign(this.state, {
      at,
      played: [],
      verdict: null,
      isRetry: typeof this.state.results[at] === "boolean",
    });
    return this.step();
  }

  /** @param {boolean} isRight */
  #count(isRight) {
    const { results, at, isRetry } = this.state;
    if (!isRetry) results[at] = isRight && results[at] !== false;
  }

  #draw() {
    const { problems, at, results, verdict } = this.state;
    const [right, tried] = [
      results.filter(Boolean).length,
      results.filter((result) => result !== null).length,
    ];
    const { source, comment } = problems[at];
    keep(this.state, { isWork: true });
    const title = say("problem", { number: at + 1, count: problems.length });
    fill(
      this.#task,
      verdict && verdictCard(verdict),
      card(title, source && make("p", {}, source), note((verdict ? comment : say("find-best")) ?? "")),
    );
    const dots = problems.map((_, number) => {
      const className = typeof results[number] === "boolean" ? (results[number] ? "right" : "wrong") : "";
      const onclick = () => void this.#goTo(number);
      return make("button", { className, ariaCurrent: `${number === at}`, onclick }, `${number + 1}`);
    });
    const tally = say(tried === problems.length ? "final-tally" : "tally", { right, tried });
    fill(this.#tally, box("tally", card(tally, box("dots", ...dots))));
  }

  async step() {
    const { state, stage } = this;
    const [signal, line] = [(this.#turn = this.#nextTurn()), this.#line()];
    this.#draw();
    const view = await stage.show({ line }, signal);
    // Turns alternate, and the player has the first.
    const isOwn = state.played.length % 2 === 0;
    if (view.outcome) return;
    if (isOwn && !view.mustPass) return stage.open();
    if (!view.mustPass) stage.tell(say("thinking"), "busy");
    const reply = think("choose", { line, level: STRONGEST }, signal);
    const [{ move }] = await Promise.all([reply, pause(view.mustPass ? PASS_MS : REPLY_MS, signal)]);
    state.played.push(move);
    await this.step();
  }

  /** @param {string} move */
  async #answer(move) {
    const signal = (this.#turn = this.#nextTurn());
    const line = this.#line();
    line.moves.push(move);
    await this.stage.show({ line }, signal);
    this.stage.tell(say("judging"), "busy");
    const verdict = await think("judge", { line }, signal);
    this.#count(verdict.isRight);
    this.state.verdict = { ...verdict, move };
    this.state.played.push(move);
    await this.step();
  }

  async #showAnswer() {
    if (this.state.played.length % 2 === 1 || this.stage.view?.outcome) return;
    await this.stage.advise(this.#line(), this.#turn);
    this.#count(false);
    this.#draw();
  }
}

/** @param {import("./visit.js").Visit} visit */
export async function drill(visit) {
  /** @type {DrillState | null} */
  const state = visit.state ?? latest("drill");
  if (!state) return location.replace("#practise");
  const game = await ask("game", { game: state.game, turns: 0 }, visit.signal);
  await new Drill(state, game, visit).step();
}
