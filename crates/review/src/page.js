"use strict";
// Whatever comes from a record goes into the page as textContent, never as markup.
const byId = (id) => document.getElementById(id);
const dataOf = (kind) => [...document.querySelectorAll(`script.${kind}`)].map((data) => JSON.parse(data.textContent));
const boards = new Map(dataOf("board").map((board) => [board.game, board]));
const games = dataOf("game");
const [run] = dataOf("run");
const GRAPH = { left: 34, width: 436, middle: 85, reach: 72 };
let game;
// The moves of the game that have been played.
let ply;
// Away from the game: a line of the last move, and how many of its steps have been taken.
let aside;

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Returns the rows below the heading.
function fill(table, [heading, ...rows]) {
  table.replaceChildren();
  const addRow = (part, tag, cells) => {
    const row = add(part, "tr");
    cells.forEach((textContent) => add(row, tag, { textContent }));
    return row;
  };
  addRow(table.createTHead(), "th", heading);
  const body = table.createTBody();
  return rows.map((cells) => addRow(body, "td", cells));
}

const graphX = (moves) => GRAPH.left + (GRAPH.width * moves) / Math.max(game.moves.length, 1);

function drawGraph() {
  const most = Math.max(1, ...game.graph.map((score) => Math.ceil(Math.abs(score))));
  const y = (score) => GRAPH.middle - (GRAPH.reach * score) / most;
  const line = game.graph.map((score, moves) => `${graphX(moves)},${y(score)}`).join(" ");
  const label = (score) => `<text x="28" y="${y(score) + 4}" text-anchor="end">${score > 0 ? "+" : ""}${score}</text>`;
  const dots = game.moves.map(({ grade }, index) => {
    const [moves, isTurn] = [index + 1, index + 1 === game.turn];
    const spot = `cx="${graphX(moves)}" cy="${y(game.graph[moves])}"`;
    const size = isTurn ? 'r="6" stroke="#222" stroke-width="2"' : 'r="3.5"';
    return grade || isTurn ? `<circle class="${grade ?? "fair"}" ${spot} ${size}/>` : "";
  });
  byId("graph").innerHTML = `<g font-size="11" fill="#555">${[most, 0, -most].map(label).join("")}
    <text x="40" y="13">${run.labels.blackLeads}</text><text x="40" y="165">${run.labels.whiteLeads}</text></g>
    <polygon points="${graphX(0)},${y(0)} ${line} ${graphX(game.moves.length)},${y(0)}" fill="#0002"/>
    <path d="M${GRAPH.left} ${y(0)}h${GRAPH.width}" stroke="#999"/>
    <polyline points="${line}" fill="none" stroke="#222" stroke-width="2"/>
    ${dots.join("")}<path id="cursor" stroke="#0b57d0"/>`;
}

// A placement's score stands on its point, and that of a man's move on its way. Of moves that differ
// only in their victims the best is shown, and the others are in its tooltip.
function drawChoices(points, choices) {
  const ways = new Map();
  for (const choice of choices.filter(([, path]) => path.length > 0)) {
    ways.set(`${choice[1]}`, [...(ways.get(`${choice[1]}`) ?? []), choice]);
  }
  const [arrows, labels] = [[], []];
  for (const alike of [...ways.values()].reverse()) {
    const [, path, score, kind, isExact] = alike[0];
    let [x, y] = points[path.at(-1)];
    if (path.length > 1) {
      const [fromX, fromY] = points[path.at(-2)];
      const length = Math.max(1, Math.hypot(x - fromX, y - fromY));
      const back = (distance) => [x + ((fromX - x) * distance) / length, y + ((fromY - y) * distance) / length];
      arrows.push(`<path class="arrow ${kind}" d="M${back(length - 19)}L${back(5)}"/>`);
      [x, y] = back(Math.min(28, length / 2));
    }
    const isNext = alike.some(([move]) => move === game.moves[ply]?.move);
    const half = 3.6 * score.length + 4;
    labels.push(`<g class="choice ${kind}${isExact ? " exact" : ""}${isNext ? " next" : ""}" transform="translate(${x} ${y})">
      <title>${alike.map(([move, , score]) => `${move} ${score}`).join("\n")}</title>
      <rect x="${-half}" y="-10" width="${2 * half}" height="20" rx="5"/><text y="4.5">${score}</text></g>`);
  }
  return arrows.join("") + labels.join("");
}

// With `chosen`, only the moves of the man on that point are scored.
function drawBoard(chosen) {
  const board = boards.get(game.game);
  const at = (point, shape) => `<g data-point="${point}" transform="translate(${board.points[point]})">${shape}</g>`;
  const mark = (path, shape) => path.map((point) => at(point, shape)).join("");
  const step = aside?.line.steps[aside.taken - 1];
  const [played, best] = step ? [step[1], []] : (game.moves[ply - 1]?.paths ?? [[], []]);
  const men = [...(step?.[2] ?? game.boards[ply])].map((cell, point) => (cell === "-" ? "" : at(point, board.cells[cell])));
  const choices = step || !byId("scores").checked ? [] : game.choices[ply];
  const own = choices.filter(([, path]) => path[0] === chosen);
  const marks = [
    mark(played, '<circle r="4" fill="#e53935"/>'),
    mark(`${best}` === `${played}` ? [] : best, '<circle r="18" fill="none" stroke="#6fb1ff" stroke-width="3"/>'),
  ];
  const drawn = `<g id="men">${men.join("")}</g><g pointer-events="none">${marks.join("")}</g>`;
  const scores = drawChoices(board.points, own.length > 0 ? own : choices);
  byId("board").innerHTML = board.empty.replace("</svg>", `${drawn}${scores}</svg>`);
  byId("board").classList.toggle("aside", Boolean(step));
}

function listLines() {
  byId("lines").replaceChildren();
  for (const line of game.moves[ply - 1]?.lines ?? []) {
    const row = add(byId("lines"), "p", { textContent: `${line.name} ` });
    line.steps.forEach(([textContent], index) => {
      const className = line === aside?.line && index + 1 === aside.taken ? "now" : "";
      add(row, "button", { textContent, className, onclick: () => show(ply, { line, taken: index + 1 }) });
    });
  }
}

function show(wanted, away) {
  ply = Math.max(0, Math.min(wanted, game.moves.length));
  aside = away;
  drawBoard();
  listLines();
  byId("said").textContent = game.moves[ply - 1]?.said ?? run.labels.start;
  byId("cursor").setAttribute("d", `M${graphX(ply)} 0v170`);
  byId("mistake").disabled = nextMistake() === 0;
  const rows = [...byId("moves").tBodies[0].rows];
  rows.forEach((row, index) => row.classList.toggle("now", index + 1 === ply));
  byId("list").scrollTop = (rows[ply - 1]?.offsetTop ?? 0) - byId("list").clientHeight / 2;
}

// Goes along the line that is shown, if one is. Before its first move is the game again.
function advance(count) {
  if (!aside) return show(ply + count);
  const taken = Math.min(aside.taken + count, aside.line.steps.length);
  return taken > 0 ? show(ply, { ...aside, taken }) : show(aside.line.from);
}

const nextMistake = () => game.moves.findIndex(({ grade }, index) => grade && index >= ply) + 1;

function choose(index, wanted = 0) {
  game = games[index];
  byId("games").selectedIndex = index;
  document.title = byId("title").textContent = game.title;
  byId("about").textContent = game.about;
  byId("summary").textContent = game.conclusions;
  byId("turn").disabled = !game.turn;
  listed.forEach((row, number) => row.classList.toggle("now", number === index));
  fill(byId("moves"), game.rows).forEach((row, number) => {
    row.className = game.moves[number].grade ?? "";
    row.classList.toggle("turn", number + 1 === game.turn);
    row.onclick = () => show(number + 1);
  });
  drawGraph();
  show(wanted);
}

function visit(index, wanted) {
  choose(index, wanted);
  byId("title").scrollIntoView();
}

document.querySelectorAll("[data-text]").forEach((part) => (part.textContent = run.labels[part.dataset.text]));
document.querySelectorAll("[data-label]").forEach((part) => part.setAttribute("aria-label", run.labels[part.dataset.label]));
run.grades.forEach(([className, mark, name]) => add(byId("legend"), "span", { className, textContent: `${mark} ${name}` }));
const listed = fill(byId("index"), [run.heading, ...games.map((game, index) => [index + 1, ...game.listed])]);
listed.forEach((row, index) => (row.onclick = () => visit(index)));
fill(byId("players"), run.players);
for (const { lines, occasions } of run.habits) {
  const item = add(byId("habits"), "li", { textContent: `${lines.join("\n")}\n` });
  for (const [index, move] of occasions) {
    add(item, "button", { textContent: `${run.labels.game} ${index + 1}`, onclick: () => visit(index, move + 1) });
  }
}
byId("habits").parentNode.hidden = run.habits.length === 0;
byId("run").hidden = games.length < 2;
games.forEach(({ title }, index) => byId("games").add(new Option(`${index + 1}. ${title}`)));

byId("games").onchange = (event) => choose(event.target.selectedIndex);
byId("first").onclick = () => show(0);
byId("back").onclick = () => advance(-1);
byId("forward").onclick = () => advance(1);
byId("last").onclick = () => show(Infinity);
byId("turn").onclick = () => show(game.turn);
byId("mistake").onclick = () => show(nextMistake());
byId("scores").onchange = () => drawBoard();
byId("board").onclick = (event) => drawBoard(Number(event.target.closest("[data-point]")?.dataset.point));
byId("graph").onclick = (event) => {
  const x = new DOMPoint(event.clientX, 0).matrixTransform(byId("graph").getScreenCTM().inverse()).x;
  show(Math.round(((x - GRAPH.left) / GRAPH.width) * game.moves.length));
};
document.onkeydown = (event) => {
  const action = {
    ArrowLeft: () => advance(-1),
    ArrowRight: () => advance(1),
    Home: () => show(0),
    End: () => show(Infinity),
    Escape: () => show(ply),
  }[event.key];
  if (!action || event.altKey) return;
  event.preventDefault();
  action();
};
choose(0);
