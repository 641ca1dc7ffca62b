// A study's moves, with the variations between them.
import { box, make } from "./dom.js";
import { say } from "./engine.js";

/** @type {Record<string, string>} */
const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {import("./tree.js").Tree} tree
 * @param {(node: number) => unknown} onPick
 */
export function moveList({ nodes, at }, onPick) {
  /**
   * @param {number} node
   * @param {number} number
   */
  const step = (node, number) => {
    const { move, grade } = nodes[node];
    const properties = {
      className: grade ?? "",
      ariaCurrent: `${node === at}`,
      onclick: () => void onPick(node),
    };
    if (move === "pass") return make("button", properties, say("pass"));
    return make(
      "button",
      properties,
      make("small", {}, `${number}`),
      move + (grade ? GRADE_MARKS[grade] : ""),
    );
  };
  /**
   * The line from `first` on. The others that begin where it does are its parent's to list.
   * @param {string} className
   * @param {number | undefined} first
   * @param {number} number
   * @returns {HTMLElement}
   */
  const line = (className, first, number) => {
    const element = box(className);
    for (let node = first; node !== undefined; node = nodes[node].next.at(0)) {
      const [main, ...others] = nodes[nodes[node].parent].next;
      element.append(step(node, number));
      if (node === main) element.append(...others.map((other) => line("variation", other, number)));
      if (nodes[node].move !== "pass") number += 1;
    }
    return element;
  };
  return line("move-list", nodes[0].next.at(0), 1);
}
