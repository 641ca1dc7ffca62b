// A board to try moves on, with every move's score.
import { box, fill, make } from "./dom.js";
import { ask, say, think } from "./engine.js";
import { Graph } from "./graph.js";
import { drillMistakes } from "./mistakes.js";
import { moveList } from "./move-list.js";
import { layOut, rulesCard } from "./panels.js";
import { sittingFor } from "./play.js";
import { chooseRecord, consult, openCollection } from "./records.js";
import { offerLink, offerToSave } from "./saving.js";
import { certainty, marksOf, scoreTable } from "./score-table.js";
import { setUp } from "./set-up.js";
import { SIDES, STRONGEST, Stage } from "./stage.js";
import { load, save } from "./storage.js";
import { branch, cut, endOf, lineTo, pathTo, promote, studyOf } from "./tree.js";
import { go, keep, latest, lineIn, linkTo, pause, succession } from "./visit.js";
import { button, card, dialog, note, withProgress } from "./widgets.js";

/** @typedef {import("./tree.js").Tree} Tree */

const REFUTATION_STEP_MS = 900;
/** Enough to see the idea. The rest is in the list of moves. */
const REFUTATION_PLIES = 12;

/** @param {Recorded} record */
const studyRecord = ({ line, heading, comments }) =>
  go("#study", studyOf(line, { heading, at: 0, recorded: line.moves.length + 1 }, comments));

class Study {
  #certainty = box("");
  #scores = box("scores");
  #moves = box("");
  #remarks = box("remarks");
  /** @type {Analysis | null} */
  #analysis = null;
  /** @type {Played[]} */
  #played = [];
  #isWork;
  #nextPosition;
  #graph = new Graph(say("graph"), (ply) => this.goTo(this.#wholePath()[ply] ?? this.tree.at));

  /**
   * @param {Tree} tree
   * @param {Game} game
   * @param {import("./visit.js").Visit} visit
   */
  constructor(tree, game, { root, signal, state }) {
    this.tree = tree;
    this.#isWork = Boolean(state);
    this.#nextPosition = succession(signal);
    this.stage = new Stage(game, (move) => this.#try(move));
    this.stage.players = tree.heading.players ?? ["", ""];
    /** @type {[import("./widgets.js").Icon, string, () => number][]} */
    const steps = [
      ["first", "Home", () => 0],
      ["back", "ArrowLeft", () => tree.nodes[tree.at].parent],
      ["forward", "ArrowRight", () => tree.nodes[tree.at].next[0] ?? tree.at],
      ["last", "End", () => endOf(tree, tree.at)],
    ];
    const stepper = box(
      "stepper",
      ...steps.map(([name, , node]) => button(name, name, () => this.goTo(node()), "bare")),
    );
    this.stage.element.append(stepper);
    this.#listen(new Map(steps.map(([, key, node]) => [key, node])), signal);
    layOut(
      root,
      game,
      this.stage.element,
      this.#tools(),
      this.#scoreCard(),
      this.#moveCard(),
      rulesCard(game, false),
    );
  }

  /**
   * @param {Map<string, () => number>} keys
   * @param {AbortSignal} signal
   */
  #listen(keys, signal) {
    /** @param {Event} event */
    const isFree = ({ target }) =>
      !document.querySelector("dialog[open]") &&
      !(target instanceof Element && target.closest("input:not([type=checkbox]), select"));
    /** @param {File | undefined} file */
    const open = (file) => file && chooseRecord(this.tree.game, studyRecord, file);
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const node = keys.get(event.key);
      if (!node || event.altKey || !isFree(event)) return;
      event.preventDefault();
      void this.goTo(node());
    };
    /** @param {ClipboardEvent} event */
    const paste = (event) => {
      const text = isFree(event) && event.clipboardData?.getData("text");
      if (text) open(new File([text], say("pasted")));
    };
    addEventListener("keydown", press, { signal });
    addEventListener("paste", paste, { signal });
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", (event) => (event.preventDefault(), open(event.dataTransfer?.files[0])), {
      signal,
    });
  }

  #scoreCard() {
    const toggle = make("input", { type: "checkbox", name: "scores", checked: load("scores") ?? true });
    toggle.onchange = () => (save("scores", toggle.checked), this.goTo(this.tree.at));
    const heading = box(
      "heading",
      make("label", { className: "switch" }, toggle, say("scores")),
      this.#certainty,
    );
    return card("", heading, this.#scores);
  }

  #moveCard() {
    const { tree } = this;
    /** @param {(tree: Tree, node: number) => void} change */
    const edit = (change) => () => {
      if (tree.at === 0) return;
      // A copy, so that Back brings the study back as it was.
      const copy = structuredClone(tree);
      change(copy, tree.at);
      go("#study", copy);
    };
    const { event, date, result } = tree.heading;
    const edits = [button("promote", "up", edit(promote), "bare"), button("cut", "close", edit(cut), "bare")];
    const heading = box(
      "heading",
      make("h2", {}, say("moves")),
      note([event, date, result].filter(Boolean).join(" · ")),
      ...edits,
    );
    return card("", heading, this.#moves, this.#remarks, this.#graph.element);
  }

  #tools() {
    const { tree, stage } = this;
    /** @param {string} start */
    const studyFrom = (start) =>
      go("#study", studyOf({ game: tree.game, start, moves: [] }, { turns: tree.turns }));
    const turn = () => ((tree.turns = (tree.turns + 1) % 4), this.#keep(), stage.turn(tree.game, tree.turns));
    const playOn = async () => go("#play", await sittingFor(lineTo(tree, tree.at), { turns: tree.turns }));
    return box(
      "tools",
      button("new-study", "add", () => this.#offerStarts()),
      button("open", "open", () => chooseRecord(tree.game, studyRecord)),
      button("set-up", "invent", () => stage.view && setUp(tree.game, stage.game, stage.view, studyFrom)),
      button("turn", "turn", turn),
      button("review", "review", () => this.#review()),
      button("drill", "practise", () => this.#offerDrill()),
      button("play-on", "play", playOn),
      button("save", "save", () => this.#save()),
      button("share", "share", () => offerLink(this.#link())),
    );
  }

  /** The nodes of the line that is shown, to its end. */
  #wholePath() {
    return pathTo(this.tree, endOf(this.tree, this.tree.at));
  }

  #wholeLine() {
    return lineTo(this.tree, endOf(this.tree, this.tree.at));
  }

  #link() {
    return linkTo("study", this.#wholeLine(), { ply: `${pathTo(this.tree, this.tree.at).length - 1}` });
  }

  #keep() {
    keep(this.tree, { game: this.tree.game, link: this.#link(), isWork: this.#isWork });
  }

  #drawMoves() {
    const { nodes, at, heading, conclusions } = this.tree;
    const [list, path] = [moveList(this.tree, (node) => this.goTo(node)), this.#wholePath()];
    fill(this.#moves, list);
    const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"));
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
    const remarks = at === 0 ? [heading.comment, conclusions] : [nodes[at].remark, nodes[at].comment];
    fill(this.#remarks, ...remarks.map((text) => text && make("p", {}, text)));
    this.#drawGraph(path);
  }

  /** @param {number[]} path */
  #drawGraph(path) {
    const { nodes, at } = this.tree;
    const [worths, grades] = [path.map((node) => nodes[node].worth), path.map((node) => nodes[node].grade)];
    this.#graph.show(worths, grades, path.indexOf(at), this.stage.game.sides);
    this.#graph.element.toggleAttribute("hidden", worths.filter((worth) => worth !== undefined).length < 2);
  }

  /** @param {View} view */
  #drawScores({ turn, outcome }) {
    const [analysis, isOn] = [this.#analysis, load("scores") ?? true];
    const marks = analysis ? marksOf(analysis, turn) : [];
    this.stage.mark({ marks });
    fill(this.#certainty, isOn && !outcome && certainty(analysis, this.stage.game));
    const focused = this.#scores.querySelector(":focus")?.getAttribute("value");
    fill(
      this.#scores,
      scoreTable(analysis, this.#played, turn, (move) => this.#try(move)),
    );
    if (focused) [...this.#scores.querySelectorAll("button")].find(({ value }) => value === focused)?.focus();
  }

  /**
   * @param {number} node
   * @param {AbortSignal} signal
   */
  async #show(node, signal) {
    this.tree.at = node;
    this.#analysis = null;
    const view = await this.stage.show({ line: lineTo(this.tree, node) }, signal);
    this.#played = [];
    this.#keep();
    this.#drawMoves();
    this.#drawScores(view);
    this.stage.open();
    return view;
  }

  /**
   * @param {number} node
   * @param {string} [news]
   */
  async goTo(node, news) {
    const signal = this.#nextPosition();
    const view = await this.#show(node, signal);
    if (news) this.stage.tell(news, "bad");
    await this.#examine(view, signal);
  }

  /**
   * Counts and scores the moves of the position that is shown.
   * @param {View} view
   * @param {AbortSignal} signal
   */
  async #examine(view, signal) {
    const [node, collection] = [this.tree.at, openCollection()];
    const line = lineTo(this.tree, node);
    if (collection) {
      const count = (/** @type {Played[]} */ played) => ((this.#played = played), this.#drawScores(view));
      void consult("explore", { collection: collection.id, line }, signal).then(count);
    }
    if (!(load("scores") ?? true)) return;
    /** @param {Analysis} analysis */
    const report = (analysis) => {
      this.#analysis = analysis;
      this.tree.nodes[node].worth = analysis.worth;
      this.#drawScores(view);
      this.#drawGraph(this.#wholePath());
    };
    report(await think("analyse", { line }, signal, report));
    this.#keep();
  }

  /**
   * Plays a move, and then its refutation if it is proven to throw the result away.
   * @param {string} move
   */
  async #try(move) {
    const { tree } = this;
    const row = this.#analysis?.rows.find(({ line }) => line[0] === move);
    const node = branch(tree, tree.at, move);
    this.#isWork = true;
    if (!row?.throwsAway) return this.#passIfForced(node);
    const [signal, news] = [this.#nextPosition(), say("refutation", { move, score: row.mark[2] })];
    // Tables of results, and the last squares of a solve, give a line that is cut short.
    const line = row.line.length > 1 ? row.line.slice(1) : await this.#bestReply(node, signal);
    let last = node;
    const nodes = [node, ...line.map((reply) => (last = branch(tree, last, reply)))].slice(
      0,
      REFUTATION_PLIES,
    );
    tree.nodes[node].grade ??= "blunder";
    for (const step of nodes.slice(0, -1)) {
      await this.#show(step, signal);
      this.stage.tell(news, "bad");
      await pause(REFUTATION_STEP_MS, signal);
    }
    await this.goTo(nodes[nodes.length - 1], news);
  }

  /**
   * @param {number} node
   * @param {AbortSignal} signal
   */
  async #bestReply(node, signal) {
    const line = lineTo(this.tree, node);
    return (await ask("view", { line }, signal)).outcome
      ? []
      : [(await think("choose", { line, level: STRONGEST }, signal)).move];
  }

  /** @param {number} node */
  async #passIfForced(node) {
    const signal = this.#nextPosition();
    const view = await this.#show(node, signal);
    await (view.mustPass ? this.goTo(branch(this.tree, node, "pass")) : this.#examine(view, signal));
  }

  async #review() {
    const [line, path, { nodes, heading }] = [this.#wholeLine(), this.#wholePath(), this.tree];
    this.#nextPosition();
    try {
      const review = await withProgress(say("reviewing"), (signal, show) =>
        think("review", { line, heading }, signal, (left) => show(1 - left / path.length)),
      );
      path.forEach((node, ply) =>
        Object.assign(nodes[node], { worth: review.graph[ply] }, review.notes[ply - 1]),
      );
      [this.tree.conclusions, this.#isWork] = [review.conclusions, true];
    } finally {
      if (this.stage.element.isConnected) void this.goTo(this.tree.at);
    }
  }

  #offerDrill() {
    const game = { line: this.#wholeLine(), heading: this.tree.heading };
    /** @param {Side} side */
    const name = (side) => this.stage.players[side] || this.stage.game.sides[side];
    const options = [...SIDES.map((side) => [side]), SIDES].map((sides) => {
      const onclick = () => (element.close(), this.#nextPosition(), void drillMistakes([{ ...game, sides }]));
      return make("button", { name: "whose", value: `${sides}`, onclick }, sides.map(name).join(" + "));
    });
    const element = dialog(say("whose-mistakes"), box("row", ...options));
  }

  #offerStarts() {
    const line = { game: this.tree.game, start: null, moves: [] };
    /** @param {string[]} moves */
    const begin = (moves) => go("#study", studyOf({ ...line, moves }, { turns: this.tree.turns }));
    /** @param {boolean} isLevel */
    const drawn = (isLevel) => async () => (
      this.#nextPosition(),
      begin(await think("opening", { line, isLevel }))
    );
    const starts = [
      button("usual-start", "add", () => begin([])),
      button("level-start", "dice", drawn(true)),
      button("random-start", "dice", drawn(false)),
    ];
    dialog(say("new-study"), box("column", ...starts));
  }

  #save() {
    const { nodes, heading, turns } = this.tree;
    const path = this.#wholePath();
    const comments = path
      .slice(1)
      .map((node) => [nodes[node].comment, nodes[node].remark].filter(Boolean).join("\n"));
    // The recorded result belongs to the moves that came with it, which are the first nodes.
    const isAsRecorded = path.every((node, ply) => node === ply) && path.length === this.tree.recorded;
    const record = {
      line: this.#wholeLine(),
      heading: isAsRecorded ? heading : { ...heading, result: null },
      comments,
    };
    const hasOthers = path.some((node) => nodes[node].next.length > 1);
    return offerToSave(this.stage.game, record, turns, hasOthers ? say("one-line") : undefined);
  }
}

/**
 * A link without moves goes on with the last study, and so does one with that study's moves.
 * @param {URLSearchParams} query
 * @returns {Promise<Tree>}
 */
async function studyIn(query) {
  const given = lineIn(query);
  const line = { ...given, moves: (await ask("view", { line: given })).moves };
  /** @type {Tree | null} */
  const last = latest("study", line.game);
  const isSame = last && linkTo("", lineTo(last, endOf(last, last.at))) === linkTo("", line);
  if (last && (isSame || (!line.start && line.moves.length === 0))) return last;
  const tree = studyOf(line);
  const ply = Number(query.get("ply") ?? NaN);
  return { ...tree, at: ply in tree.nodes ? ply : tree.at };
}

/** @param {import("./visit.js").Visit} visit */
export async function study(visit) {
  /** @type {Tree} */
  const tree = visit.state ?? (await studyIn(visit.query));
  const game = await ask("game", { game: tree.game, turns: tree.turns }, visit.signal);
  await new Study(tree, game, visit).goTo(tree.at);
}
