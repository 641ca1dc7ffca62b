// The page of `qiju review --html`, which draws its games from the data that is written into it.
import { Board } from "../board.js";
import { fill, make } from "../dom.js";
import { Graph } from "../graph.js";

/** @typedef {{ name: string, from: number, steps: [move: string, path: number[], cells: string][] }} SideLine */

/**
 * @typedef {object} ReviewedMove
 * @property {string} move
 * @property {Side} side
 * @property {boolean} isMistake
 * @property {string} said
 * @property {string | null} grade
 * @property {[played: number[], best: number[]]} paths
 * @property {SideLine[]} lines
 */

/**
 * @typedef {object} ReviewedGame
 * @property {string} game
 * @property {string} title
 * @property {string} about
 * @property {Pair<string>} players
 * @property {Side[]} learners Whose mistakes matter.
 * @property {string[]} listed
 * @property {string} conclusions
 * @property {number | null} turn
 * @property {string[][]} rows
 * @property {number[]} graph
 * @property {string[]} boards
 * @property {Mark[][]} choices
 * @property {ReviewedMove[]} moves
 */

/**
 * @typedef {object} Run
 * @property {Record<string, string>} labels
 * @property {[className: string, mark: string, name: string][]} grades
 * @property {string[]} heading
 * @property {string[][]} players
 * @property {{ lines: string[], occasions: Pair<number>[] }[]} habits
 */

/**
 * @param {string} id
 * @returns {any}
 */
const byId = (id) => document.getElementById(id);
/** @param {string} kind */
const dataOf = (kind) =>
  [...document.querySelectorAll(`script.${kind}`)].map((data) => JSON.parse(`${data.textContent}`));

/** @type {Map<string, Picture>} */
const pictures = new Map(dataOf("picture"));
/** @type {ReviewedGame[]} */
const games = dataOf("game");
/** @type {Run} */
const run = dataOf("run")[0];
const graph = new Graph(run.labels.graph, (wanted) => show(wanted));

let game = games[0];
/** @type {Board} */
let board;
/** The moves of the game that have been played. */
let ply = 0;
/** The move that is spoken of: the last one, or the next if the board stands before a mistake. */
let subject = -1;
/**
 * Away from the game: a line of that move, and how many of its steps have been taken.
 * @type {{ line: SideLine, taken: number } | undefined}
 */
let aside;

/**
 * Returns the rows below the heading.
 * @param {HTMLTableElement} table
 * @param {(string | number)[][]} rows
 */
function fillTable(table, [heading, ...rows]) {
  /**
   * @param {"th" | "td"} tag
   * @param {(string | number)[]} cells
   */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, `${cell}`)));
  const [body, made] = [make("tbody"), rows.map((cells) => row("td", cells))];
  made.forEach((row) => body.append(row));
  fill(table, make("thead", {}, row("th", heading)), body);
  return made;
}

/**
 * @param {number} [chosen] Only the moves of the man on this point are scored.
 * @param {boolean} [isStep] Whether the last move is to be seen being made.
 */
function drawBoard(chosen, isStep = false) {
  const step = aside?.line.steps[aside.taken - 1];
  const [last, best] = step ? [step[1], []] : (game.moves[ply - 1]?.paths ?? [[], []]);
  const choices = step || !byId("scores").checked ? [] : game.choices[ply];
  const own = choices.filter(([, path]) => path[0] === chosen);
  board.show({
    cells: step?.[2] ?? game.boards[ply],
    last,
    journey: isStep ? last : [],
    advice: subject === ply || `${best}` === `${last}` ? [] : best,
    marks: own.length > 0 ? own : choices,
    framed: game.moves[ply]?.move,
  });
  byId("board").classList.toggle("aside", Boolean(step));
}

function listLines() {
  /** @param {SideLine} line */
  const steps = (line) =>
    line.steps.map(([move], index) => {
      const className = line === aside?.line && index + 1 === aside.taken ? "now" : "";
      return make(
        "button",
        { className, onclick: () => show(ply, subject, { line, taken: index + 1 }) },
        move,
      );
    });
  fill(
    byId("lines"),
    ...(game.moves[subject]?.lines ?? []).map((line) => make("p", {}, `${line.name} `, ...steps(line))),
  );
}

/**
 * @param {number} wanted
 * @param {number} [spokenOf]
 * @param {typeof aside} [away]
 */
function show(wanted, spokenOf, away) {
  const shown = Math.max(0, Math.min(wanted, game.moves.length));
  const isStep = away
    ? away.line === aside?.line && away.taken === aside.taken + 1
    : !aside && shown === ply + 1;
  [ply, subject, aside] = [shown, spokenOf ?? shown - 1, away];
  drawBoard(undefined, isStep);
  listLines();
  byId("said").textContent = game.moves[subject]?.said ?? run.labels.start;
  const kinds = game.moves.map(({ grade }, index) =>
    index + 1 === game.turn ? `${grade ?? "fair"} turn` : grade,
  );
  graph.show(game.graph, [null, ...kinds], ply, [run.labels.blackLeads, run.labels.whiteLeads]);
  byId("mistake").disabled = nextMistake() < 0;
  /** @type {HTMLElement[]} */
  const rows = [...byId("moves").tBodies[0].rows];
  rows.forEach((row, index) => row.classList.toggle("now", index === subject));
  byId("list").scrollTop = (rows[subject]?.offsetTop ?? 0) - byId("list").clientHeight / 2;
}

/**
 * Goes along the line that is shown, if one is. Before its first move is the game again.
 * @param {number} count
 */
function advance(count) {
  if (!aside) return show(ply + count);
  const taken = Math.min(aside.taken + count, aside.line.steps.length);
  return taken > 0 ? show(ply, subject, { ...aside, taken }) : show(aside.line.from);
}

const nextMistake = () =>
  game.moves.findIndex(
    ({ isMistake, side }, index) => isMistake && index > subject && byId("whose").value.includes(side),
  );

/**
 * @param {number} index
 * @param {number} [mistake] The board stands before this move.
 */
function choose(index, mistake) {
  game = games[index];
  board = new Board(/** @type {Picture} */ (pictures.get(game.game)), (point) => drawBoard(point));
  fill(byId("board"), board.element);
  byId("games").selectedIndex = index;
  document.title = byId("title").textContent = game.title;
  byId("about").textContent = game.about;
  byId("summary").textContent = game.conclusions;
  byId("turn").disabled = !game.turn;
  fill(
    byId("whose"),
    new Option(run.labels.both, "0,1"),
    ...game.players.map((name, side) => new Option(name, `${side}`)),
  );
  byId("whose").value = `${game.learners}`;
  listed.forEach((row, number) => row.classList.toggle("now", number === index));
  fillTable(byId("moves"), game.rows).forEach((row, number) => {
    row.className = game.moves[number].grade ?? "";
    row.classList.toggle("turn", number + 1 === game.turn);
    row.onclick = () => show(number + 1);
  });
  show(mistake ?? 0, mistake);
}

/**
 * @param {number} index
 * @param {number} [mistake]
 */
function visit(index, mistake) {
  choose(index, mistake);
  byId("title").scrollIntoView();
}

for (const part of document.querySelectorAll("[data-text]"))
  part.textContent = run.labels[`${part.getAttribute("data-text")}`];
for (const part of document.querySelectorAll("[data-label]"))
  part.ariaLabel = run.labels[`${part.getAttribute("data-label")}`];
fill(byId("graph"), graph.element);
fill(
  byId("legend"),
  ...run.grades.map(([className, mark, name]) => make("span", { className }, `${mark} ${name}`)),
);
const listed = fillTable(byId("index"), [
  run.heading,
  ...games.map((game, index) => [index + 1, ...game.listed]),
]);
listed.forEach((row, index) => (row.onclick = () => visit(index)));
fillTable(byId("players"), run.players);
for (const { lines, occasions } of run.habits) {
  const buttons = occasions.map(([index, move]) =>
    make("button", { onclick: () => visit(index, move) }, `${run.labels.game} ${index + 1}`),
  );
  byId("habits").append(make("li", {}, `${lines.join("\n")}\n`, ...buttons));
}
byId("habits").parentNode.hidden = run.habits.length === 0;
byId("run").hidden = games.length < 2;
games.forEach(({ title }, index) => byId("games").add(new Option(`${index + 1}. ${title}`)));

byId("games").onchange = () => choose(byId("games").selectedIndex);
byId("first").onclick = () => show(0);
byId("back").onclick = () => advance(-1);
byId("forward").onclick = () => advance(1);
byId("last").onclick = () => show(Infinity);
byId("turn").onclick = () => show(game.turn ?? 0);
byId("mistake").onclick = () => show(nextMistake(), nextMistake());
byId("whose").onchange = () => show(ply, subject);
byId("scores").onchange = () => drawBoard();
document.onkeydown = (event) => {
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => advance(-1),
    ArrowRight: () => advance(1),
    Home: () => show(0),
    End: () => show(Infinity),
    Escape: () => show(ply, subject),
  };
  if (!actions[event.key] || event.altKey) return;
  event.preventDefault();
  actions[event.key]();
};
choose(0);
