//! The requests that search.

use std::time::Duration;

use qiju_core::Instant;
use qiju_core::cpu::InstructionSet;
use qiju_core::game::Move;
use qiju_core::language::{Language, message};
use qiju_core::notation::{write_move, write_moves};
use qiju_core::render::svg;
use qiju_core::search::{Limits, Stop};
use qiju_core::variant::GameLine;
use qiju_engine::openings::{Generator, usual_plies};
use qiju_engine::{Engine, Options, TableSource, bench, fresh_seed};
use qiju_records::Record;
use qiju_review::{Effort, Problem, Review, Verdict, Words, judge};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Host;
use crate::analysis::analyse;
use crate::games::Game;
use crate::line::Line;
use crate::refusal::{Answer, Refusal, require};
use crate::saving::Heading;
use crate::timing::Timing;

const STRONGEST: u8 = 10;
/// No job goes on for longer.
const LONGEST: Duration = Duration::from_secs(600);
/// The nodes for a position and the empty squares that are solved: for a whole game, which somebody waits for,
/// and for one answer.
const REVIEW_EFFORT: (u64, u32) = (100_000, 20);
const VERDICT_EFFORT: (u64, u32) = (600_000, 22);

/// Each is about the end of its line.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Job {
    Choose {
        line: Line,
        level: u8,
        timing: Option<Timing>,
    },
    Analyse {
        line: Line,
    },
    Review {
        line: Line,
        #[serde(default)]
        heading: Heading,
    },
    /// Of the line's last move.
    Judge {
        line: Line,
    },
    /// Some random moves on from the line, which may be chosen to leave the game level.
    Opening {
        line: Line,
        is_level: bool,
    },
    /// `qiju bench`, for the line's game.
    Bench {
        line: Line,
        nodes: Option<u64>,
    },
}

fn choice(line: &GameLine, chosen: Move) -> Value {
    let layout = &line.spec().layout;
    json!({ "move": write_move(layout, &chosen), "path": svg::numbers(layout, chosen.path()) })
}

fn reviewed(record: &Record, review: &Review, words: Words) -> Value {
    let (layout, turn) = (&record.line.spec().layout, review.turning_point());
    let note = |(ply, verdict): (usize, &Verdict)| {
        let remark =
            (verdict.best != verdict.played).then(|| review.remark(ply, turn == Some(ply), layout, words));
        json!({ "grade": review.grade(verdict).map(|grade| grade.name()), "remark": remark })
    };
    let problem = |Problem { ply, side, urgency, source }| json!({ "ply": ply, "side": side.index(), "urgency": urgency, "source": source });
    json!({
        "graph": review.graph(),
        "notes": review.verdicts.iter().enumerate().map(note).collect::<Value>(),
        "problems": review.problems(record, words.0).map(problem).collect::<Value>(),
        "conclusions": words.clauses(&review.conclusions(layout, words)),
    })
}

/// `line` has one move.
fn verdict(line: &GameLine, review: &Review, words: Words) -> Value {
    let (spec, verdict) = (line.spec(), &review.verdicts[0]);
    let score = |score| words.brief_score(spec.family, score, verdict.is_exact);
    json!({
        "isRight": !review.is_mistake(verdict),
        "throwsAway": verdict.throws_away(),
        "isProven": verdict.is_exact,
        "score": score(verdict.played_score),
        "best": write_move(&spec.layout, &verdict.best),
        "bestScore": score(verdict.best_score),
    })
}

fn opening(game: Game, line: GameLine, is_level: bool) -> Answer {
    let plies = usual_plies(line.spec());
    let mut generator = Generator::new(line, plies, fresh_seed())?;
    generator.set_knowledge(game.knowledge);
    let found = if is_level { generator.next() } else { generator.any() };
    let found = found.ok_or_else(|| Refusal::Said(message!("host-no-opening")))?;
    Ok(write_moves(&found.spec().layout, found.moves()).into())
}

fn bench(game: Game, line: GameLine, nodes: Option<u64>) -> Answer {
    let options = Options {
        threads: 1,
        hash_mib: bench::DEFAULT_HASH_MIB,
        tables: TableSource::Nowhere,
        ..Options::default()
    };
    let mut engine = Engine::new(line, options)?;
    engine.set_knowledge(game.knowledge);
    let nodes = nodes.unwrap_or(u64::MAX).min(bench::DEFAULT_NODES);
    let passes = bench::time_suite(
        &mut engine,
        &bench::suite(game.variant),
        Limits { nodes: Some(nodes), ..Limits::default() },
    );
    let total: bench::Effort = passes.iter().map(bench::Passes::effort).sum();
    Ok(
        json!({ "nodes": total.nodes, "seconds": total.time.as_secs_f64(), "cpu": InstructionSet::chosen().name() }),
    )
}

impl Host {
    /// Tells `progress` how many plies are still to be looked at.
    fn review(
        &self,
        game: &Game,
        line: &GameLine,
        (nodes, exact_empties): (u64, u32),
        stop: Stop,
        progress: &mut dyn FnMut(Value),
    ) -> Answer<Review> {
        require(!line.moves().is_empty(), || message!("play-nothing-to-review"))?;
        let effort = match self.engines.options.limits {
            limits if limits == Limits::default() => {
                Effort { limits: Limits { nodes: Some(nodes), ..limits }, exact_empties }
            }
            limits => Effort { limits, exact_empties: exact_empties.min(16) },
        };
        let review = self.engines.with(game, line, STRONGEST, |engine| {
            judge(engine, line, effort, stop, &mut |ply, _| progress(ply.into()))
        })?;
        review.ok_or_else(|| Refusal::Said(message!("host-stopped")))
    }

    pub(crate) fn work(
        &self,
        job: Job,
        language: Language,
        stop: Stop,
        progress: &mut dyn FnMut(Value),
    ) -> Answer {
        let (started, words) = (Instant::now(), Words(language));
        let stop: Stop = &|| stop() || started.elapsed() > LONGEST;
        match job {
            Job::Choose { line, level, timing } => {
                let (game, line) = line.play(&self.games)?;
                let clocks = timing.map(|timing| timing.clocks(&line)).transpose()?;
                let chosen = self.engines.with(&game, &line, level, |engine| {
                    let limits = clocks.map_or(engine.limits(), |clocks| {
                        engine.limits_on(&clocks[line.position().turn.index()])
                    });
                    engine.choose(limits, 1, stop, &mut |_| {})
                })?;
                let chosen = chosen.ok_or_else(|| Refusal::Said(message!("illegal-game-over")))?;
                Ok(choice(&line, chosen.chosen))
            }
            Job::Analyse { line } => {
                let (game, line) = line.play(&self.games)?;
                self.engines.with(&game, &line, STRONGEST, |engine| analyse(engine, words, stop, progress))
            }
            Job::Review { line, heading } => {
                let (game, line) = line.play(&self.games)?;
                let review = self.review(&game, &line, REVIEW_EFFORT, stop, progress)?;
                Ok(reviewed(&heading.record(line), &review, words))
            }
            Job::Judge { line } => {
                let (game, line) = line.play(&self.games)?;
                let ply = line.moves().len().saturating_sub(1);
                let mut last = GameLine::starting_at(game.variant.clone(), line.positions()[ply]);
                last.play_all(line.moves()[ply..].iter().copied())?;
                Ok(verdict(&last, &self.review(&game, &last, VERDICT_EFFORT, stop, &mut |_| {})?, words))
            }
            Job::Opening { line, is_level } => {
                line.play(&self.games).and_then(|(game, line)| opening(game, line, is_level))
            }
            Job::Bench { line, nodes } => {
                line.play(&self.games).and_then(|(game, line)| bench(game, line, nodes))
            }
        }
    }
}
