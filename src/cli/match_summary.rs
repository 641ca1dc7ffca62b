//! A match's standings, in words and as JSON.

use qiju_core::render::prose;
use serde_json::{Value, json};

use super::output::rounded;
use crate::arena::{Estimate, Standings, Verdict};

pub fn running_score(standings: &Standings) -> String {
    let first = &standings.rows[0].total;
    let elo = first.estimate().map(|found| format!(", Elo {:+.0} ± {:.0}", found.elo, found.error));
    let ratio = standings.test().map(|(_, ratio, _)| format!(", LLR {ratio:.2}"));
    format!(
        "+{} ={} -{}{}{}",
        first.wins,
        first.draws,
        first.losses,
        elo.unwrap_or_default(),
        ratio.unwrap_or_default()
    )
}

pub fn summary_json(standings: &Standings) -> Value {
    let (first, ratings) = (&standings.rows[0].total, standings.ratings());
    let elo = |part: fn(Estimate) -> Option<f64>| first.estimate().and_then(part).map(|elo| rounded(elo, 2));
    let engines = standings.rows.iter().zip(ratings).map(|(row, rating)| {
        json!({
            "name": row.name,
            "games": row.total.games(),
            "wins": row.total.wins,
            "draws": row.total.draws,
            "losses": row.total.losses,
            "rating": rounded(rating, 2),
            "points_against": row.against.iter().map(|results| (results.games() > 0).then(|| results.points())).collect::<Value>(),
            "seconds": rounded(row.seconds, 6),
            "faults": row.faults,
        })
    });
    let sprt = standings.test().map(|(sprt, ratio, verdict)| {
        let bounds = sprt.bounds().map(|bound| rounded(bound, 3));
        json!({ "elo0": sprt.elo0, "elo1": sprt.elo1, "llr": rounded(ratio, 3), "bounds": bounds, "verdict": verdict })
    });
    json!({
        "games": standings.games,
        "wins": first.wins,
        "draws": first.draws,
        "losses": first.losses,
        "elo": elo(|found| Some(found.elo)),
        "elo_error": elo(|found| Some(found.error)),
        "elo_low": elo(|found| found.low),
        "elo_high": elo(|found| found.high),
        "los": first.estimate().map(|found| rounded(found.superiority, 4)),
        "pairs": first.pairs.0,
        "sprt": sprt,
        "complete": standings.is_complete(),
        "engines": engines.collect::<Value>(),
    })
}

pub fn summary_text(standings: &Standings) -> String {
    let mut text = format!(
        "\n{}\n\n{}",
        prose::columns(&cross_table(standings), |column| column == 1),
        findings(standings)
    );
    for (record, scene) in standings
        .rows
        .iter()
        .flat_map(|row| &row.first_faults)
        .filter_map(|record| Some((record, record.fault.as_ref()?)))
    {
        text +=
            &format!("\n\n{}\nto play that move again, add --replay \"{}\"", record.headline(), scene.replay);
    }
    text
}

/// What the games say of the first engine, a line each.
pub fn findings(standings: &Standings) -> String {
    let first = &standings.rows[0];
    let opponents = if let [_, second] = standings.rows.as_slice() { &second.name } else { "the others" };
    let (wins, draws, losses) = (first.total.wins, first.total.draws, first.total.losses);
    let mut text = format!("{} against {opponents}: +{wins} ={draws} -{losses}", first.name);
    if let Some(found) = first.total.estimate() {
        text += &format!("\nElo: {}", elo_text(found));
        text += &format!("\nlikelihood of superiority: {:.1}%", 100.0 * found.superiority);
        text += &format!("\npairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", first.total.pairs.0);
    }
    if let Some((sprt, ratio, verdict)) = standings.test() {
        let [lower, upper] = sprt.bounds();
        let verdict = match verdict {
            Verdict::H0 => "H0 accepted",
            Verdict::H1 => "H1 accepted",
            Verdict::Undecided => "undecided",
        };
        text += &format!("\nSPRT of {sprt}: LLR {ratio:.2} ({lower:.2} to {upper:.2}), {verdict}");
    }
    text
}

fn elo_text(Estimate { elo, error, low, high, .. }: Estimate) -> String {
    match (low, high) {
        (Some(low), Some(high)) => format!("{elo:+.1} ± {error:.1} (95%: {low:+.1} to {high:+.1})"),
        (Some(low), None) => format!("at least {low:+.1} (95%)"),
        (None, Some(high)) => format!("at most {high:+.1} (95%)"),
        (None, None) => format!("{elo:+.1}, from too few games for an interval"),
    }
}

/// The titles, and the engines by rating; with three or more, also the points of each against each.
pub fn cross_table(standings: &Standings) -> Vec<Vec<String>> {
    let order = standings.ranking();
    let crossed = if order.len() > 2 { order.as_slice() } else { &[] };
    let titles = ["", "engine", "rating", "games", "wins", "draws", "losses", "score", "thinking", "faults"];
    let places = (1..=crossed.len()).map(|place| place.to_string());
    let mut lines = vec![titles.map(String::from).into_iter().chain(places).collect::<Vec<_>>()];
    for (place, &(entrant, rating)) in (1..).zip(&order) {
        let (row, total) = (&standings.rows[entrant], &standings.rows[entrant].total);
        let mut cells = vec![format!("{place}"), row.name.clone(), format!("{:+}", rounded(rating, 0))];
        cells.extend([total.games(), total.wins, total.draws, total.losses].map(|count| count.to_string()));
        cells.push(format!("{:.1}%", total.score()));
        cells.extend([format!("{:.2} s", row.seconds), row.faults.values().sum::<u64>().to_string()]);
        cells.extend(crossed.iter().map(|&(other, _)| match row.against[other] {
            results if results.games() == 0 => "-".to_owned(),
            results => format!("{}/{}", results.points(), results.games()),
        }));
        lines.push(cells);
    }
    lines
}
