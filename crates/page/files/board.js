// A board with its men and marks. It knows no rules: the engine draws its parts and says what to mark.
import { fill, shape, spotOf } from "./dom.js";

/**
 * @typedef {object} Scene
 * @property {string} cells
 * @property {number[]} [last] The path of the last move.
 * @property {number[]} [journey] A path to show being taken, on the way from the scene before.
 * @property {number[]} [starts] Where a move can begin.
 * @property {Entry | null} [entry]
 * @property {number[]} [advice] The path of a move to point out.
 * @property {Mark[]} [marks] Best first.
 * @property {string} [framed] The move whose mark stands out.
 */

const STEP_MS = 230;
const EMPTY = "-";
/** From the middle of a square to its edge, and from a point to halfway to the nearest. */
const [SQUARE_REACH, POINT_REACH] = [23, 34];
/** @type {Record<string, Pair<number>>} */
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Picture} picture
 * @param {string} symbol
 */
export function pieceOf(picture, symbol) {
  const svg = shape("svg", {
    class: "piece",
    viewBox: picture.hasSquares ? "-23 -23 46 46" : "-28 -28 56 56",
    "aria-hidden": "true",
  });
  svg.innerHTML = picture.cells[symbol] ?? "";
  return svg;
}

export class Board {
  element = shape("svg", { class: "board", role: "group" });
  #men = shape("g", { class: "men" });
  #ghosts = shape("g");
  #under = shape("g", { class: "marks" });
  #over = shape("g", { class: "marks" });
  /** @type {SVGElement[]} */
  #buttons = [];
  /** @type {Map<number, SVGElement>} */
  #drawn = new Map();
  #cells = "";
  #reach;
  #picture;
  #describe;

  /**
   * @param {Picture} picture
   * @param {(point: number) => void} onTap
   * @param {(symbol: string) => string} describe What stands on a point, for those who do not see it.
   */
  constructor(picture, onTap, describe = () => "") {
    this.#picture = picture;
    this.#describe = describe;
    this.#reach = picture.hasSquares ? SQUARE_REACH : POINT_REACH;
    this.element.setAttribute("viewBox", `0 0 ${picture.size.join(" ")}`);
    this.element.style.setProperty("--aspect", `${picture.size[0] / picture.size[1]}`);
    this.element.innerHTML = `<g aria-hidden="true">${picture.empty}</g>`;
    this.#buttons = picture.points.map((_, point) => {
      const button = this.#ring(point, "point", this.#reach - 2);
      Object.assign(button.dataset, { point, name: picture.names[point] });
      button.role = "button";
      button.onkeydown = (event) => this.#press(event, point, onTap);
      return button;
    });
    this.element.append(this.#under, this.#ghosts, this.#men, ...this.#buttons, this.#over);
    // A click must not take the arrow keys away from the page.
    this.element.onmousedown = (event) => event.preventDefault();
    this.element.onclick = (event) => {
      const { x, y } = spotOf(this.element, event);
      const distances = picture.points.map(([px, py]) => Math.hypot(px - x, py - y));
      const nearest = Math.min(...distances);
      const named = this.#buttons.indexOf(/** @type {SVGElement} */ (event.target));
      if (named >= 0 || nearest < 1.42 * this.#reach) onTap(named >= 0 ? named : distances.indexOf(nearest));
    };
  }

  /** @param {Scene} scene */
  show({ cells, last = [], journey = [], starts = [], entry, advice = [], marks = [], framed }) {
    this.#setMen(entry?.cells ?? cells, prefersStillness.matches ? [] : journey);
    const size = this.#picture.hasSquares ? 21 : 28;
    const offered = entry ? entry.targets : starts;
    const scored = new Set(marks.map(([, path]) => path.at(-1)));
    /** @param {number} point */
    const offer = (point) => {
      if (this.#cells[point] !== EMPTY) return this.#ring(point, entry ? "victim" : "movable", size);
      return !scored.has(point) && this.#ring(point, entry ? "target" : "free", entry ? 11 : 6);
    };
    fill(
      this.#under,
      last.length > 1 && this.#way(last, "trail"),
      ...last.map((point) => this.#ring(point, "last", point === last.at(-1) ? size + 1.5 : 9)),
    );
    fill(
      this.#over,
      ...offered.map(offer),
      ...(entry?.path.slice(-1) ?? []).map((point) => this.#ring(point, "held", size)),
      ...this.#advise(advice, size),
      ...this.#scores(marks, framed),
    );
    const stops = offered.length > 0 ? offered : [0];
    this.#buttons.forEach((button, point) => {
      button.tabIndex = stops.includes(point) ? 0 : -1;
      button.classList.toggle("offered", offered.includes(point));
      button.ariaLabel = `${this.#picture.names[point]} ${this.#describe(this.#cells[point])}`.trim();
    });
    this.element.dataset.cells = this.#cells;
  }

  /**
   * @param {number} point
   * @param {string} kind
   * @param {number} r
   */
  #ring(point, kind, r) {
    const [cx, cy] = this.#picture.points[point];
    return shape("circle", { class: kind, cx, cy, r });
  }

  /**
   * @param {number[]} path
   * @param {string} kind
   */
  #way(path, kind) {
    return shape("polyline", {
      class: kind,
      points: path.map((point) => this.#picture.points[point]).join(" "),
    });
  }

  /**
   * @param {number[]} path
   * @param {number} size
   */
  #advise(path, size) {
    const ends = [...new Set([...path.slice(0, 1), ...path.slice(-1)])];
    const step = path.length > 1 ? this.#lastStep(path) : null;
    return [
      path.length > 2 && this.#way(path.slice(0, -1), "arrow advice"),
      step?.arrow("advice"),
      ...ends.map((point) => this.#ring(point, "advice", size)),
    ];
  }

  /** @param {number[]} path */
  #lastStep(path) {
    const [[fromX, fromY], [x, y]] = path.slice(-2).map((point) => this.#picture.points[point]);
    const length = Math.max(1, Math.hypot(x - fromX, y - fromY));
    const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
    const share = Math.min(0.5, 27 / length);
    return {
      spot: [x + (fromX - x) * share, y + (fromY - y) * share],
      arrow: (/** @type {string} */ kind) =>
        shape("path", {
          class: `arrow ${kind}`,
          transform: `translate(${x} ${y}) rotate(${degrees})`,
          d: `M${Math.min(24 - length, -10)} 0H-5m-7-6l7 6l-7 6`,
        }),
    };
  }

  /**
   * A placement's score stands on its point, and that of a man's move on its way. Of moves that differ
   * only in their victims the best is shown, and the others are in its tooltip.
   * @param {Mark[]} marks
   * @param {string | undefined} framed
   */
  #scores(marks, framed) {
    /** @type {Map<string, Mark[]>} */
    const ways = new Map();
    for (const mark of marks.filter(([, path]) => path.length > 0)) {
      ways.set(`${mark[1]}`, [...(ways.get(`${mark[1]}`) ?? []), mark]);
    }
    // A large board is shown smaller, and its points have room for larger scores.
    const { hasSquares, size } = this.#picture;
    const scale = hasSquares ? 1 : Math.min(1.3, Math.max(1, ...size.map((side) => side / 480)));
    const drawn = [...ways.values()].reverse().map((alike) => {
      const [, path, score, kind, isProven] = alike[0];
      const step = path.length > 1 ? this.#lastStep(path) : null;
      const half = [...score].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 6.3 : 3.4), 4);
      const isFramed = alike.some(([move]) => move === framed);
      const badge = shape(
        "g",
        {
          class: `choice ${kind} ${isProven ? "proven" : "estimate"}${isFramed ? " next" : ""}`,
          transform: `translate(${step?.spot ?? this.#picture.points[path[0]]}) scale(${scale})`,
        },
        shape("title", {}, alike.map(([move, , score]) => `${move} ${score}`).join("\n")),
        shape("rect", { x: -half, y: -10, width: 2 * half, height: 20, rx: isProven ? 3 : 10 }),
        shape("text", { y: 4.5 }, score),
      );
      return { arrow: step?.arrow(kind), badge };
    });
    return [...drawn.map(({ arrow }) => arrow), ...drawn.map(({ badge }) => badge)];
  }

  /**
   * @param {string} cells
   * @param {number[]} journey
   */
  #setMen(cells, journey) {
    const [before, end] = [this.#cells, journey.at(-1)];
    const moves = journey.length > 0 && before !== "" && before !== cells;
    const delay = Math.max(journey.length - 1, 0.5) * STEP_MS;
    this.#cells = cells;
    this.#ghosts.replaceChildren();
    [...cells].forEach((cell, point) => {
      if (cell === before[point] && !(moves && point === end)) return;
      const [old, man] = [this.#drawn.get(point), cell === EMPTY ? undefined : this.#place(point, cell)];
      old?.parentElement?.remove();
      this.#drawn.delete(point);
      if (man) this.#drawn.set(point, man);
      if (!moves || (point === journey[0] && point !== end)) return;
      const isFlipped = Boolean(man) && point !== end;
      if (old?.parentElement && cell !== before[point]) {
        this.#ghosts.append(old.parentElement);
        const gone = isFlipped ? { scale: "0 1" } : { scale: "1.4", opacity: 0 };
        old.animate([{}, gone], { delay, duration: STEP_MS * (isFlipped ? 0.6 : 1), fill: "forwards" });
      }
      const turning = {
        delay: delay + STEP_MS * 0.6,
        duration: STEP_MS * 0.6,
        fill: /** @type {const} */ ("backwards"),
      };
      if (isFlipped) man?.animate([{ scale: "0 1" }, { scale: "1" }], turning);
      else if (man) this.#arrive(man, journey);
    });
  }

  /**
   * @param {number} point
   * @param {string} cell
   */
  #place(point, cell) {
    const man = shape("g");
    man.innerHTML = this.#picture.cells[cell];
    this.#men.append(shape("g", { transform: `translate(${this.#picture.points[point]})` }, man));
    return man;
  }

  /**
   * @param {SVGElement} man
   * @param {number[]} journey
   */
  #arrive(man, journey) {
    const spots = journey.map((point) => this.#picture.points[point]);
    const [endX, endY] = spots[spots.length - 1];
    const steps = spots.map(([x, y]) => ({
      translate: `${x - endX}px ${y - endY}px`,
      easing: "ease-in-out",
    }));
    // He passes over the others.
    queueMicrotask(() => man.parentElement?.isConnected && this.#men.append(man.parentElement));
    if (steps.length > 1) man.animate(steps, (steps.length - 1) * STEP_MS);
    else
      man.animate([{ scale: "1.5", opacity: 0 }, { scale: "1" }], {
        duration: STEP_MS * 0.7,
        easing: "ease-out",
      });
  }

  /**
   * The arrow keys lead to the nearest point that lies their way.
   * @param {KeyboardEvent} event
   * @param {number} point
   * @param {(point: number) => void} onTap
   */
  #press(event, point, onTap) {
    const way = ARROW_KEYS[event.key];
    if (event.altKey || (!way && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!way) return onTap(point);
    const [x, y] = this.#picture.points[point];
    const costs = this.#picture.points.map(([px, py]) => {
      const [ahead, aside] = [(px - x) * way[0] + (py - y) * way[1], (px - x) * way[1] + (py - y) * way[0]];
      return ahead > 0 ? ahead + 2 * Math.abs(aside) : Infinity;
    });
    const least = Math.min(...costs);
    if (least < Infinity) this.#buttons[costs.indexOf(least)].focus();
  }
}
