// From games to a drill of their mistakes.
import { say, think } from "./engine.js";
import { go } from "./visit.js";
import { toast, withProgress } from "./widgets.js";

/**
 * @param {GameName} game
 * @param {Problem[]} problems
 */
export const startDrill = (game, problems) =>
  go("#drill", { game, problems, at: 0, played: [], results: [] });

/**
 * Reviews games of one kind, and drills the mistakes of those sides, thrown-away results first.
 * @param {{ line: Line, heading: Heading, sides: Side[] }[]} games
 */
export async function drillMistakes(games) {
  const found = await withProgress(say("reviewing"), async (signal, show) => {
    /** @type {(Problem & { urgency: number })[]} */
    const found = [];
    for (const [done, { line, heading, sides }] of games.entries()) {
      /** @param {number} left */
      const progress = (left) => show((done + 1 - left / line.moves.length) / games.length);
      const { problems } = await think("review", { line, heading }, signal, progress);
      for (const { ply, urgency, source } of problems.filter(({ side }) => sides.includes(side))) {
        const comment = say("was-played", { move: line.moves[ply] });
        found.push({ start: line.start, moves: line.moves.slice(0, ply), urgency, source, comment });
      }
    }
    return found;
  });
  if (found.length === 0) return toast(say("no-mistakes"));
  startDrill(
    games[0].line.game,
    found.sort((one, other) => other.urgency - one.urgency),
  );
}
