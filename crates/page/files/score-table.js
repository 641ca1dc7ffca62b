// Every move of a position: its score, the book's, how often it was played, and what would follow.
import { box, make } from "./dom.js";
import { say } from "./engine.js";

const LINE_PLIES = 12;

/**
 * Where the result is proven, what counts is whether a move keeps it.
 * @param {Analysis} analysis
 * @param {Side} turn
 * @returns {Mark[]}
 */
export function marksOf({ rows, result }, turn) {
  const isLost = result === (turn ? 1 : -1);
  return rows.map(({ mark, throwsAway }) => {
    const [move, path, score, kind, isProven] = mark;
    const isBest = score === rows[0].mark[2];
    const proven = throwsAway ? "throws" : isLost ? (isBest ? "best" : "fair") : "keeps";
    return [move, path, score, isProven ? proven : kind, isProven];
  });
}

/**
 * @param {Analysis | null} analysis
 * @param {Game} game
 */
export function certainty(analysis, game) {
  if (!analysis) return make("span", { className: "certainty" }, say("thinking"));
  const { result, depth } = analysis;
  if (result === null) return make("span", { className: "certainty estimate" }, say("estimated", { depth }));
  const text =
    result === 0 ? say("proven-draw") : say("proven-win", { side: game.sides[result > 0 ? 0 : 1] });
  return make("span", { className: "certainty proven" }, `✓ ${text}`);
}

/** @param {Played} played */
function frequency({ games, results }) {
  const parts = results.map(() => make("i"));
  parts.forEach((part, place) => (part.style.flexGrow = `${results[place]}`));
  const [wins, draws, losses] = results;
  return make(
    "span",
    { title: say("results", { wins, draws, losses }) },
    `${games}`,
    box("results", ...parts),
  );
}

/**
 * @param {Analysis | null} analysis
 * @param {Played[]} played
 * @param {Side} turn
 * @param {(move: string) => unknown} onPick
 */
export function scoreTable(analysis, played, turn, onPick) {
  const marks = new Map((analysis ? marksOf(analysis, turn) : []).map((mark) => [mark[0], mark]));
  const lines = new Map(analysis?.rows.map(({ line }) => [line[0], line.slice(1, LINE_PLIES)]));
  const [book, counts] = [new Map(analysis?.book), new Map(played.map((row) => [row.move, row]))];
  /** @type {[boolean, string, (move: string) => import("./dom.js").Child][]} */
  const columns = [
    [true, say("move"), (move) => make("button", { value: move }, move === "pass" ? say("pass") : move)],
    [
      marks.size > 0,
      say("score"),
      (move) => {
        const [, , score, kind, isProven] = marks.get(move) ?? [];
        return (
          score &&
          make(
            "span",
            { className: `score ${kind} ${isProven ? "proven" : "estimate"}` },
            isProven ? score : `≈ ${score}`,
          )
        );
      },
    ],
    [book.size > 0, say("book"), (move) => book.get(move)],
    [
      counts.size > 0,
      say("played"),
      (move) => counts.has(move) && frequency(/** @type {Played} */ (counts.get(move))),
    ],
    [marks.size > 0, say("line"), (move) => lines.get(move)?.join(" ")],
  ];
  const shown = columns.filter(([isShown]) => isShown);
  /** @param {string} move */
  const row = (move) =>
    // On the press, since a deeper pass may replace the row before the release. A key makes a click alone.
    make(
      "tr",
      {
        onmousedown: (event) => void (event.button === 0 && onPick(move)),
        onclick: (event) => void (event.detail === 0 && onPick(move)),
      },
      ...shown.map(([, , cell]) => make("td", {}, cell(move))),
    );
  const moves = [...new Set([...marks.keys(), ...counts.keys()])];
  const heading = make("tr", {}, ...shown.map(([, name]) => make("th", {}, name)));
  return (
    moves.length > 0 && make("table", {}, make("thead", {}, heading), make("tbody", {}, ...moves.map(row)))
  );
}
