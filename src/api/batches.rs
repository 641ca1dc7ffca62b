//! What an engine does for many positions at once. Each is searched from an empty hash table and with the
//! limits to itself, and the engine's threads take one each.

use qiju_core::game::{Family, Move};
use qiju_core::search::{Goal, Limits, Stop};
use qiju_core::variant::GameLine;
use qiju_engine as engine;
use qiju_engine::Options;

use super::{Analysis, Engine, Environment, Error, Positions, Score, Search};

/// Static evaluations are handed to a thread in runs of this many.
const RUN: usize = 1024;

fn unless_stopped<T>(done: Vec<Option<T>>) -> Result<Vec<T>, Error> {
    done.into_iter().collect::<Option<_>>().ok_or_else(|| Error::of("stopped"))
}

impl Engine {
    /// [`Engine::evaluate`] for each. It gives up with an error once `stop` returns true.
    pub fn evaluate_batch(
        &mut self,
        positions: &Positions,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Vec<Score>, Error> {
        self.board.game().expect(&positions.game, "this engine plays")?;
        let (game, runs) =
            (self.knowledge.evaluated(&self.board.variant), Vec::from_iter(positions.list.chunks(RUN)));
        let evaluate = |run: usize| (!stop()).then(|| game.static_evals(runs[run]));
        let scores = unless_stopped(self.crew.map(self.session.options().threads, runs.len(), evaluate)?)?;
        Ok(scores.into_iter().flatten().map(Score::of).collect())
    }

    /// [`Engine::search_with`] for each. A position that the tables hold gets a line of one move. Stopping a
    /// batch is an error, and it reports no progress.
    pub fn search_batch(
        &mut self,
        positions: &Positions,
        search: Search<'_>,
    ) -> Result<Vec<Analysis>, Error> {
        self.analyse_batch(positions, Goal::Best, &search)
    }

    /// The same for [`Engine::solve_with`].
    pub fn solve_batch(&mut self, positions: &Positions, search: Search<'_>) -> Result<Vec<Analysis>, Error> {
        self.analyse_batch(positions, Goal::Solve, &search)
    }

    /// For each game and each action, the score of the best move that it leads to. That of an illegal action is
    /// [`Score::Unknown`].
    pub fn search_actions(&mut self, games: &Environment, search: Search<'_>) -> Result<Vec<Score>, Error> {
        self.score_actions(games, Goal::Best, &search)
    }

    /// The same with proven values. What a limit leaves unproven is unknown too.
    pub fn solve_actions(&mut self, games: &Environment, search: Search<'_>) -> Result<Vec<Score>, Error> {
        self.score_actions(games, Goal::Solve, &search)
    }

    /// [`Engine::choose_move`] in the games with these indices, as the next action of that move. The others,
    /// and those that are over, get `None`. With the option `seed` the choices repeat, on any number of threads.
    pub fn choose_actions(
        &mut self,
        games: &mut Environment,
        indices: &[usize],
        level: u32,
        search: Search<'_>,
    ) -> Result<Vec<Option<usize>>, Error> {
        self.board.game().expect(games.game(), "this engine plays")?;
        games.check_indices(indices)?;
        let mut options = *self.session.options();
        options.set("level", &level.to_string()).map_err(Error::of)?;
        let (limits, stop) = (self.limits_for(Goal::Best, &search), &*search.stop);
        let seeds: Vec<_> = indices.iter().map(|_| self.session.draw_seed()).collect();
        let choices = self.for_each(options, Goal::Best, indices.len(), stop, |session, place| {
            session.reseed(seeds[place]);
            next_action(session, games, indices[place], limits, stop)
        })?;
        let mut actions = vec![None; games.size()];
        for (&index, choice) in indices.iter().zip(choices) {
            actions[index] = choice.map(|(action, _)| action);
            games.plans[index] = choice.map(|(_, whole)| (games.batch.position(index), whole));
        }
        Ok(actions)
    }

    fn limits_for(&self, goal: Goal, search: &Search<'_>) -> Limits {
        search.limits_or(if goal == Goal::Best {
            self.session.limits()
        } else {
            self.session.options().limits
        })
    }

    fn analyse_batch(
        &mut self,
        positions: &Positions,
        goal: Goal,
        search: &Search<'_>,
    ) -> Result<Vec<Analysis>, Error> {
        self.board.game().expect(&positions.game, "this engine plays")?;
        let (variant, limits, lines, stop) =
            (&positions.game.0, self.limits_for(goal, search), search.lines, &*search.stop);
        self.for_each(*self.session.options(), goal, positions.len(), stop, |session, index| {
            let position = positions.list[index];
            let report = session.look_up(&position, lines).unwrap_or_else(|| {
                session.set_line(GameLine::starting_at(variant.clone(), position));
                session.search(goal, limits, lines, stop, &mut |_| {})
            });
            Analysis::of(&variant.spec().layout, &report, goal)
        })
    }

    fn score_actions(
        &mut self,
        games: &Environment,
        goal: Goal,
        search: &Search<'_>,
    ) -> Result<Vec<Score>, Error> {
        self.board.game().expect(games.game(), "this engine plays")?;
        let (limits, stop) = (self.limits_for(goal, search), &*search.stop);
        let rows = self.for_each(*self.session.options(), goal, games.size(), stop, |session, index| {
            if games.batch.open_moves(index).is_empty() {
                return vec![Score::Unknown; games.action_count()];
            }
            let line = games.recent_line(index);
            let tabled =
                line.seen_twice().is_empty().then(|| session.look_up(line.position(), usize::MAX)).flatten();
            let report = tabled.unwrap_or_else(|| {
                session.set_line(line);
                session.search(goal, limits, usize::MAX, stop, &mut |_| {})
            });
            let scores: std::collections::HashMap<_, _> = report.first_moves().collect();
            let best = games.best_by_action(index, |whole| scores.get(&whole).copied());
            best.into_iter()
                .map(|score| score.map_or(Score::Unknown, |score| Score::reported(score, &report, goal)))
                .collect()
        })?;
        Ok(rows.concat())
    }

    /// Does `work` for each number below `count`, with a session of the board's game that has these `options`.
    fn for_each<T: Send>(
        &mut self,
        options: Options,
        goal: Goal,
        count: usize,
        stop: Stop,
        work: impl Fn(&mut engine::Engine, usize) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let line = self.board.recent_line();
        let work =
            |session: &mut engine::Engine, index| (!stop()).then(|| work(session, index)).filter(|_| !stop());
        // A folk game's solve may build tables, which is done once and on all threads.
        let builds = goal == Goal::Solve && line.spec().family == Family::Folk;
        if options.threads.min(count) > 1 && !builds {
            return unless_stopped(self.crew.search(options, &self.knowledge, &line, count, work)?);
        }
        let usual = *self.session.options();
        self.session.follow(line);
        self.session.set_options(options).map_err(Error::of)?;
        let done = (0..count).map(|index| work(&mut self.session, index)).collect();
        self.session.set_options(usual).map_err(Error::of)?;
        unless_stopped(done)
    }
}

/// With the move that it is part of.
fn next_action(
    session: &mut engine::Engine,
    games: &Environment,
    index: usize,
    limits: Limits,
    stop: Stop,
) -> Option<(usize, Move)> {
    let open = games.batch.open_moves(index);
    let towards = |wanted: Move| open.iter().find(|&&(_, whole)| whole == wanted).copied();
    if !games.batch.is_begun(index) {
        open.first()?;
        session.set_line(games.recent_line(index));
        return towards(session.choose(limits, 1, stop, &mut |_| {})?.chosen);
    }
    let planned = games.plans[index].filter(|&(position, _)| position == games.batch.position(index));
    planned.and_then(|(_, whole)| towards(whole)).or_else(|| {
        // Somebody else began the move, and it is finished as well as may be.
        session.set_line(games.recent_line(index));
        let limits = limits.tightest(session.options().level.limits());
        let report = session.search(Goal::Best, limits, usize::MAX, stop, &mut |_| {});
        report.first_moves().find_map(|(whole, _)| towards(whole)).or(open.first().copied())
    })
}
