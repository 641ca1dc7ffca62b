// A study: a game with its variations. The nodes lie in one list, so that a long game is not deeply nested.

/**
 * @typedef {object} TreeNode
 * @property {string} move
 * @property {number} parent
 * @property {number[]} next The main line's first.
 * @property {string} [comment] From the record.
 * @property {number} [worth] For Black.
 * @property {string | null} [grade]
 * @property {string | null} [remark] From a review.
 */

/**
 * @typedef {object} Tree
 * @property {GameName} game
 * @property {string | null} start
 * @property {TreeNode[]} nodes The start is the first.
 * @property {number} at
 * @property {number} turns
 * @property {Heading} heading
 * @property {number} [recorded] How many of the nodes came with the heading.
 * @property {string} [conclusions]
 */

/**
 * The node after `move`, which is added if it is new.
 * @param {Tree} tree
 * @param {number} parent
 * @param {string} move
 */
export function branch({ nodes }, parent, move) {
  const known = nodes[parent].next.find((node) => nodes[node].move === move);
  if (known !== undefined) return known;
  nodes[parent].next.push(nodes.length);
  return nodes.push({ move, parent, next: [] }) - 1;
}

/**
 * @param {Line} line
 * @param {Partial<Tree>} more
 * @param {string[]} comments
 * @returns {Tree}
 */
export function studyOf({ game, start, moves }, more = {}, comments = []) {
  /** @type {Tree} */
  const tree = { game, start, nodes: [{ move: "", parent: 0, next: [] }], at: 0, turns: 0, heading: {} };
  moves.forEach((move, ply) => {
    tree.at = branch(tree, tree.at, move);
    tree.nodes[tree.at].comment = comments[ply];
  });
  return { ...tree, ...more };
}

/**
 * The nodes from the start to this one.
 * @param {Tree} tree
 * @param {number} node
 */
export function pathTo({ nodes }, node) {
  const path = [node];
  while (node !== 0) path.push((node = nodes[node].parent));
  return path.reverse();
}

/**
 * The last node of the line that goes on from this one.
 * @param {Tree} tree
 * @param {number} node
 */
export function endOf({ nodes }, node) {
  while (nodes[node].next.length > 0) node = nodes[node].next[0];
  return node;
}

/**
 * @param {Tree} tree
 * @param {number} node
 * @returns {Line}
 */
export function lineTo(tree, node) {
  const moves = pathTo(tree, node).map((step) => tree.nodes[step].move);
  return { game: tree.game, start: tree.start, moves: moves.slice(1) };
}

/**
 * Makes the line through `node` the main one.
 * @param {Tree} tree
 * @param {number} node
 */
export function promote(tree, node) {
  for (const step of pathTo(tree, node).slice(1)) {
    const parent = tree.nodes[tree.nodes[step].parent];
    parent.next = [step, ...parent.next.filter((other) => other !== step)];
  }
}

/**
 * Removes a move and all that follows it, and goes to the position before.
 * @param {Tree} tree
 * @param {number} node
 */
export function cut(tree, node) {
  tree.at = tree.nodes[node].parent;
  tree.nodes[tree.at].next = tree.nodes[tree.at].next.filter((other) => other !== node);
}
