"use strict";
// Whatever comes from a record goes into the page as textContent, never as markup.
const byId = (id) => document.getElementById(id);
const dataOf = (kind) => [...document.querySelectorAll(`script.${kind}`)].map((data) => JSON.parse(data.textContent));
const boards = new Map(dataOf("board").map((board) => [board.game, board]));
const games = dataOf("game");
const GRAPH = { left: 34, width: 436, middle: 85, reach: 72 };
let game;
let ply;

const graphX = (moves) => GRAPH.left + (GRAPH.width * moves) / Math.max(game.moves.length, 1);

function drawGraph() {
  const most = Math.max(1, ...game.graph.map((score) => Math.ceil(Math.abs(score))));
  const y = (score) => GRAPH.middle - (GRAPH.reach * score) / most;
  const line = game.graph.map((score, moves) => `${graphX(moves)},${y(score)}`).join(" ");
  const label = (score) => `<text x="28" y="${y(score) + 4}" text-anchor="end">${score > 0 ? "+" : ""}${score}</text>`;
  const turn = game.turning_point;
  byId("graph").innerHTML = `<g font-size="11" fill="#555">${[most, 0, -most].map(label).join("")}
    <text x="40" y="13">Black leads</text><text x="40" y="165">White leads</text></g>
    <polygon points="${graphX(0)},${y(0)} ${line} ${graphX(game.moves.length)},${y(0)}" fill="#0002"/>
    <path d="M${GRAPH.left} ${y(0)}h${GRAPH.width}" stroke="#999"/>
    <polyline points="${line}" fill="none" stroke="#222" stroke-width="2"/>
    ${turn ? `<circle cx="${graphX(turn)}" cy="${y(game.graph[turn])}" r="5" fill="#b3261e"/>` : ""}
    <path id="cursor" stroke="#0b57d0"/>`;
}

function drawBoard() {
  const board = boards.get(game.game);
  const at = (point, shape) => `<g transform="translate(${board.points[point].join(" ")})">${shape}</g>`;
  const men = [...game.boards[ply]].map((cell, point) => (cell === "-" ? "" : at(point, board.cells[cell])));
  const mark = (path, shape) => path.map((point) => at(point, shape));
  const [played, best] = game.drawn[ply - 1]?.paths ?? [[], []];
  const marks = [
    ...mark(played, '<circle r="4" fill="#e53935"/>'),
    ...mark(best, '<circle r="13" fill="none" stroke="#2979ff" stroke-width="3"/>'),
  ];
  byId("board").innerHTML = board.empty.replace("</svg>", `<g id="men">${men.join("")}</g>${marks.join("")}</svg>`);
}

function caption() {
  if (ply === 0) return "The start. A red dot marks the move played, a blue ring the best one.";
  const move = game.moves[ply - 1];
  const [score, bestScore] = game.drawn[ply - 1].scores;
  const loss = `${move.exact ? "exactly" : "about"} ${move.loss}`;
  const verdict = move.best === move.move ? "the best move" : `${move.best} (${bestScore}) is better by ${loss}`;
  return `${ply}. ${move.side} ${move.move} (${score}): ${verdict}.`;
}

function show(wanted) {
  ply = Math.max(0, Math.min(wanted, game.moves.length));
  drawBoard();
  byId("said").textContent = caption();
  byId("cursor").setAttribute("d", `M${graphX(ply)} 0v170`);
  [...byId("moves").rows].forEach((row, index) => row.classList.toggle("now", index + 1 === ply));
  byId("list").scrollTop = (byId("moves").rows[ply - 1]?.offsetTop ?? 0) - byId("list").clientHeight / 2;
}

function listMoves() {
  byId("moves").replaceChildren();
  game.moves.forEach((move, index) => {
    const row = byId("moves").insertRow();
    const [score, bestScore] = game.drawn[index].scores;
    const cells = [move.ply, move.side, move.move, score, move.best, bestScore, move.loss.toFixed(2), move.exact ? "exact" : ""];
    cells.forEach((text) => (row.insertCell().textContent = text));
    row.classList.toggle("turn", move.ply === game.turning_point);
    row.onclick = () => show(move.ply);
  });
}

function choose(index) {
  game = games[index];
  const [black, white] = [game.mean_loss.black, game.mean_loss.white].map((mean) => mean?.toFixed(2) ?? "none");
  const turn = game.turning_point ? `move ${game.turning_point}` : "none";
  document.title = byId("title").textContent = game.players.join(" – ");
  byId("about").textContent = [game.game, ...game.event, game.result ?? "unfinished"].filter(Boolean).join(", ");
  byId("summary").textContent = `Mean loss: Black ${black}, White ${white}. Turning point: ${turn}.`;
  byId("turn").disabled = !game.turning_point;
  listMoves();
  drawGraph();
  show(0);
}

games.forEach((listed, index) => byId("games").add(new Option(`${index + 1}. ${listed.players.join(" – ")}`)));
byId("games").hidden = games.length < 2;
byId("games").onchange = (event) => choose(event.target.selectedIndex);
byId("first").onclick = () => show(0);
byId("back").onclick = () => show(ply - 1);
byId("forward").onclick = () => show(ply + 1);
byId("last").onclick = () => show(Infinity);
byId("turn").onclick = () => show(game.turning_point);
byId("graph").onclick = (event) => {
  const x = new DOMPoint(event.clientX, 0).matrixTransform(byId("graph").getScreenCTM().inverse()).x;
  show(Math.round(((x - GRAPH.left) / GRAPH.width) * game.moves.length));
};
document.onkeydown = (event) => {
  const wanted = { ArrowLeft: ply - 1, ArrowRight: ply + 1, Home: 0, End: Infinity }[event.key];
  if (wanted === undefined || event.altKey) return;
  event.preventDefault();
  show(wanted);
};
choose(0);
