// The faces of a game's clocks. The engine says how long each side has; these count it down.

const TICK_MS = 100;
const HURRY_MS = 10_000;

/** @param {number} milliseconds */
function minutes(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/**
 * Runs the mover's clock until `signal` is aborted. The clocks start with the first move.
 * @param {HTMLElement[]} faces
 * @param {View} view
 * @param {number} spent On this move so far.
 * @param {AbortSignal} signal
 * @param {(spent: number, isOver: boolean) => void} onTick
 * @returns {() => number} What the move has taken.
 */
export function runClocks(faces, { clocks, turn, moves, outcome }, spent, signal, onTick = () => {}) {
  const [began, isRunning] = [performance.now() - spent, clocks && moves.length > 0 && !outcome];
  const taken = () => (isRunning ? Math.round(performance.now() - began) : 0);
  const draw = () =>
    faces.forEach((face, side) => {
      const left = clocks && clocks.left[side] - (side === turn ? (outcome ? spent : taken()) : 0);
      face.textContent = left === null ? "" : minutes(left);
      face.classList.toggle("hurry", left !== null && side === turn && left < HURRY_MS);
    });
  draw();
  if (clocks && isRunning) {
    const timer = setInterval(() => {
      draw();
      onTick(taken(), taken() > clocks.left[turn]);
    }, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
  return taken;
}
