use std::fmt;
use std::path::Path;

use qiju_core::notation::write_move;
use qiju_core::search::{Goal, Limits, Report, Stop};
use qiju_engine as engine;
use qiju_engine::{Knowledge, Options, TableSource, Weights};

use super::crew::Crew;
use super::{Analysis, Board, Error, Game, Outcome, Score, Search};

/// A game in progress, and the search for it. It keeps what it learns from one search to the next.
pub struct Engine {
    /// The session follows it before each search.
    pub(super) board: Board,
    pub(super) session: engine::Engine,
    pub(super) knowledge: Knowledge,
    pub(super) crew: Crew,
}

impl Engine {
    /// Starts a game, given its id, its English or Chinese name, or the path of a game file.
    pub fn new(game: &str) -> Result<Self, Error> {
        Self::with_board(Board::new(&Game::find(game)?))
    }

    /// Goes on with a game. The engine has a thread for each core and 256 MiB of hash.
    pub fn with_board(board: Board) -> Result<Self, Error> {
        let options = Options { tables: TableSource::named(""), ..Options::default() };
        let mut session = engine::Engine::new(board.recent_line(), options).map_err(Error::of)?;
        let knowledge = Knowledge::default();
        session.set_knowledge(knowledge.clone());
        Ok(Self { board, session, knowledge, crew: Crew::default() })
    }

    /// Sets an option of the protocol's, such as `depth`, `time`, `nodes`, `threads`, `hash`, `book` or `seed`.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.session.set_option(name, value).map_err(Error::of)
    }

    /// Plays the present game with the weights that `qiju train` made and the book that `qiju book` made.
    /// `None` is the built-in one.
    pub fn set_knowledge(&mut self, weights: Option<&Path>, book: Option<&Path>) -> Result<(), Error> {
        let weights = weights.map_or(Weights::BuiltIn, |path| Weights::File(path.to_owned()));
        self.knowledge = Knowledge::new(&self.board.variant, weights, book).map_err(Error::of)?;
        self.session.set_knowledge(self.knowledge.clone());
        self.clear();
        Ok(())
    }

    /// Keeps the folk games' solved tables in `folder`, or uses none. Until this is called, they are in
    /// `$QIJU_TABLES` or the user's data folder.
    ///
    /// Every search reads them. [`Engine::solve`] builds and stores those that take under a minute, unless
    /// its depth or nodes are limited; so with a depth of 1 it only looks the position up.
    ///
    /// ```
    /// use qiju::{Engine, Score, Search};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let mut engine = Engine::new("field")?;
    /// engine.set_tables(Some(folder.path()))?;
    /// assert!(!engine.solve_with(Search::new().depth(1)).is_exact);
    /// engine.solve();
    /// assert_eq!(engine.solve_with(Search::new().depth(1)).score, Score::WinIn(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_tables(&mut self, folder: Option<&Path>) -> Result<(), Error> {
        let Some(folder) = folder else { return self.set_option("tables", "none") };
        let refusal = |cause: String| Error(format!("tables in '{}': {cause}", folder.display()));
        let path = std::path::absolute(folder).map_err(|cause| refusal(cause.to_string()))?;
        self.set_option("tables", path.to_str().ok_or_else(|| refusal("the path is not Unicode".into()))?)
    }

    /// Forgets what earlier searches found. With one thread and a limit of depth or nodes, a search after
    /// this repeats exactly.
    pub fn clear(&mut self) {
        self.session.set_line(self.board.recent_line());
    }

    /// The game in progress.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// For moves of any kind, or to put another board in its place, even one of another game.
    pub fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    /// [`Board::set_position`], and then [`Engine::clear`].
    pub fn set_position(&mut self, position: &str) -> Result<(), Error> {
        self.board.set_position(position).inspect(|()| self.clear())
    }

    /// [`Board::position`].
    pub fn position(&self) -> String {
        self.board.position()
    }

    /// [`Board::play`].
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.board.play(moves)
    }

    /// [`Board::undo`].
    pub fn undo(&mut self) -> Option<String> {
        self.board.undo()
    }

    /// [`Board::legal_moves`].
    pub fn legal_moves(&self) -> Vec<String> {
        self.board.legal_moves()
    }

    /// [`Board::outcome`].
    pub fn outcome(&self) -> Option<Outcome> {
        self.board.outcome()
    }

    /// The static evaluation: a guess from the weights alone, which sees neither a move ahead nor that
    /// the game is over.
    ///
    /// ```
    /// use qiju::{Engine, Score};
    ///
    /// let mut engine = Engine::new("othello")?;
    /// engine.play("f5 f6 e6 d6 g7")?;
    /// assert!(matches!(engine.evaluate(), Score::Lead(discs) if discs > 0.0));
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn evaluate(&self) -> Score {
        Score::of(self.knowledge.static_eval(&self.board.variant, self.board.history.position()))
    }

    /// Finds the best move within the options' limits, or in about a second if there are none.
    pub fn search(&mut self) -> Analysis {
        self.search_with(Search::new())
    }

    /// [`Engine::search`], as `search` says.
    pub fn search_with(&mut self, search: Search<'_>) -> Analysis {
        self.analyse(Goal::Best, self.session.limits(), search)
    }

    /// Proves the position's value, however long that takes, unless one of the options' limits comes first.
    /// The score is then [`Score::Unknown`].
    pub fn solve(&mut self) -> Analysis {
        self.solve_with(Search::new())
    }

    /// [`Engine::solve`], as `search` says.
    pub fn solve_with(&mut self, search: Search<'_>) -> Analysis {
        self.analyse(Goal::Solve, self.session.options().limits, search)
    }

    /// The option `level`, which is 10 until it is set.
    pub fn level(&self) -> u32 {
        self.session.options().level.number() as u32
    }

    /// The move to play at a `level` from 1, which a child can beat, to 10, which also uses the book and the
    /// tables. `None` in a finished game. The option `seed` makes the choice repeat.
    ///
    /// ```
    /// use qiju::{Engine, Search};
    ///
    /// let mut engine = Engine::new("othello-6")?;
    /// while let Some(chosen) = engine.choose_move(1, Search::new())? {
    ///     engine.play(&chosen)?;
    /// }
    /// assert!(engine.outcome().is_some());
    /// # Ok::<(), qiju::Error>(())
    /// ```
    pub fn choose_move(&mut self, level: u32, search: Search<'_>) -> Result<Option<String>, Error> {
        let usual_level = self.level();
        self.set_option("level", &level.to_string())?;
        let choice = self.run(Goal::Best, self.session.limits(), search, engine::Engine::choose);
        self.set_option("level", &usual_level.to_string())?;
        Ok(choice.map(|choice| write_move(&self.board.spec().layout, &choice.chosen)))
    }

    fn analyse(&mut self, goal: Goal, usual: Limits, search: Search<'_>) -> Analysis {
        let report = self.run(goal, usual, search, |session, limits, lines, stop, progress| {
            session.search(goal, limits, lines, stop, progress)
        });
        Analysis::of(&self.board.spec().layout, &report, goal)
    }

    /// Gives `work` what `search` asks for, with the `usual` limits if it sets none.
    fn run<T>(
        &mut self,
        goal: Goal,
        usual: Limits,
        search: Search<'_>,
        work: impl FnOnce(&mut engine::Engine, Limits, usize, Stop, &mut dyn FnMut(&Report)) -> T,
    ) -> T {
        self.session.follow(self.board.recent_line());
        let (limits, Search { lines, stop, mut progress, .. }) = (search.limits_or(usual), search);
        work(&mut self.session, limits, lines, &*stop, &mut |report| {
            if let Some(progress) = &mut progress {
                progress(&Analysis::of(&self.board.spec().layout, report, goal));
            }
        })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("board", &self.board).finish_non_exhaustive()
    }
}
