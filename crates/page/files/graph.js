// Black's score after each move.
import { fill, shape, spotOf } from "./dom.js";

const GRAPH = { left: 36, width: 434, middle: 70, reach: 58 };

export class Graph {
  element = shape("svg", { class: "graph", viewBox: `0 0 480 ${2 * GRAPH.middle}`, role: "img" });
  #plies = 1;

  /**
   * @param {string} label
   * @param {(ply: number) => void} onPick
   */
  constructor(label, onPick) {
    this.element.ariaLabel = label;
    this.element.onclick = (event) => {
      const share = (spotOf(this.element, event).x - GRAPH.left) / GRAPH.width;
      onPick(Math.round(Math.min(Math.max(share, 0), 1) * this.#plies));
    };
  }

  /**
   * @param {(number | undefined)[]} scores For each position, where it is known.
   * @param {(string | null | undefined)[]} kinds Of the move that leads to each position.
   * @param {number} ply
   * @param {Pair<string>} leaders What a score above the line means, and one below it.
   */
  show(scores, kinds, ply, leaders) {
    const { left, width, middle, reach } = GRAPH;
    this.#plies = Math.max(scores.length - 1, 1);
    const most = Math.max(1, ...scores.map((score) => Math.ceil(Math.abs(score ?? 0))));
    const x = (/** @type {number} */ index) => left + (width * index) / this.#plies;
    const y = (/** @type {number} */ score) => middle - (reach * score) / most;
    const known = scores.flatMap((score, index) =>
      score === undefined ? [] : [{ index, spot: [x(index), y(score)] }],
    );
    const points = known.map(({ spot }) => spot).join(" ");
    const [first, last] = [known[0], known.at(-1)].map((end) => `${end?.spot[0] ?? left},${middle}`);
    fill(
      this.element,
      ...[most, 0, -most].map((score) =>
        shape(
          "text",
          { x: left - 6, y: y(score) + 4, "text-anchor": "end" },
          `${score > 0 ? "+" : ""}${score}`,
        ),
      ),
      ...leaders.map((name, side) => shape("text", { x: left + 6, y: side ? 2 * middle - 6 : 15 }, name)),
      shape("polygon", { points: `${first} ${points} ${last}` }),
      shape("path", { class: "axis", d: `M${left} ${middle}h${width}` }),
      shape("polyline", { points }),
      shape("path", { class: "cursor", d: `M${x(ply)} 0v${2 * middle}` }),
      ...known.map(
        ({ index, spot: [cx, cy] }) => kinds[index] && shape("circle", { class: kinds[index], cx, cy, r: 4 }),
      ),
    );
  }
}
