//! How a tournament stands, for everyone and for one entrant.

use arcade_game::text::{counted, listed};

use crate::bracket::Bracket;
use crate::pairing::Pairing;
use crate::ranking::{self, Level};
use crate::request::Format;
use crate::rules::Tournament;
use crate::sheet::{Meeting, Part, Phase, Progress, Row, Sheet};
use crate::totals::{Total, totals};

/// Earlier rounds are left out past this many pairings. The rows still have their results.
const MOST_MEETINGS: usize = 1100;

/// How it stands, with the entrants who are away marked as such.
pub fn sheet(tournament: &Tournament, is_away: impl Fn(usize) -> bool) -> Sheet {
    let (entrants, bracket) = (&tournament.facts.entrants, tournament.bracket.as_ref());
    let rounds = bracket.map_or(&[][..], |bracket| &bracket.rounds);
    let mut results = vec![vec!['-'; rounds.len()]; entrants.len()];
    for (round, pairings) in rounds.iter().enumerate() {
        for pairing in pairings {
            for entrant in pairing.entrants.into_iter().flatten() {
                results[entrant][round] = pairing.letter(entrant);
            }
        }
    }
    let by_points = tournament.info.ranks_by_points;
    let totals = match bracket {
        Some(bracket) => totals(bracket, by_points),
        None => vec![Total::default(); entrants.len()],
    };
    let places = places(tournament, &totals);
    let mut rows: Vec<Row> = Vec::new();
    for level in &places {
        let place = rows.len() + 1;
        rows.extend(level.entrants.iter().map(|&entrant| {
            let total = totals[entrant];
            Row {
                place,
                name: entrants[entrant].name.clone(),
                bot: entrants[entrant].bot.clone(),
                score: total.halves() as f64 / 2.0,
                points: total.points,
                wins: total.tally.wins,
                ties: total.tally.ties,
                losses: total.tally.losses,
                results: results[entrant].iter().collect(),
                away: is_away(entrant),
                out: tournament.is_out(entrant),
                removed: tournament.is_removed(entrant),
                byes: total.byes,
                tiebreak: level.tiebreak.clone(),
            }
        }));
    }
    let name = |entrant: usize| entrants[entrant].name.clone();
    let meeting = |pairing: &Pairing| Meeting {
        players: pairing.entrants.into_iter().flatten().map(name).collect(),
        winner: pairing.winner.map(name),
        progress: pairing.progress,
    };
    let shown = MOST_MEETINGS / rounds.last().map_or(1, Vec::len).max(1);
    let latest = &rounds[rounds.len().saturating_sub(shown)..];
    let champion = match (
        tournament.phase(),
        places.first().map(|level| &level.entrants[..]),
    ) {
        (Phase::Finished, Some(&[alone])) if !tournament.is_removed(alone) => Some(name(alone)),
        _ => None,
    };
    Sheet {
        id: tournament.id().to_owned(),
        title: tournament.facts.title(),
        status: tournament.status(),
        is_knockout: tournament.format == Format::Knockout,
        by_points,
        phase: tournament.phase(),
        round: rounds.len(),
        rounds: bracket.map_or(0, |bracket| bracket.round_count),
        rows,
        meetings: latest
            .iter()
            .map(|round| round.iter().map(meeting).collect())
            .collect(),
        champion,
    }
}

/// Whoever has been removed keeps their results, and comes last.
fn places(tournament: &Tournament, totals: &[Total]) -> Vec<Level> {
    let everyone = 0..totals.len();
    let Some(bracket) = &tournament.bracket else {
        let entrants = everyone.collect();
        return vec![Level {
            entrants,
            tiebreak: None,
        }];
    };
    let (removed, others): (Vec<_>, Vec<_>) = everyone.partition(|&it| tournament.is_removed(it));
    let ranked =
        |group: &[usize]| ranking::places(bracket, totals, group, tournament.info.ranks_by_points);
    ranked(&others)
        .into_iter()
        .chain(ranked(&removed))
        .collect()
}

/// One person's part in it, who may be an `entrant` and can give these `commands`.
pub fn part(
    tournament: &Tournament,
    sheet: &Sheet,
    entrant: Option<usize>,
    commands: Vec<String>,
) -> Part {
    let mut brief = brief(tournament, sheet, entrant);
    if commands.iter().any(|command| command == "!start") {
        brief[0] = "Start it once everyone has entered.".to_owned();
    }
    if commands.iter().any(|command| command == "!enter") {
        brief.push("You haven't entered yet.".to_owned());
    }
    Part {
        name: entrant.map(|entrant| tournament.facts.entrants[entrant].name.clone()),
        brief,
        commands,
    }
}

/// What is being waited for, and then an entrant's last result, place and next opponent.
fn brief(tournament: &Tournament, sheet: &Sheet, entrant: Option<usize>) -> Vec<String> {
    let mut sentences = vec![headline(tournament, sheet)];
    let (Some(entrant), Some(bracket)) = (entrant, &tournament.bracket) else {
        sentences.extend(entrant.map(|_| "You have entered.".to_owned()));
        return sentences;
    };
    sentences.extend(last_result(tournament, bracket, entrant));
    let name = &tournament.facts.entrants[entrant].name;
    if let Some(row) = sheet.rows.iter().find(|row| row.name == *name) {
        let shares = sheet
            .rows
            .iter()
            .any(|other| other.place == row.place && other.name != *name);
        let verb = if shares { "share" } else { "are in" };
        sentences.push(format!(
            "You {verb} place {} of {}.",
            row.place,
            sheet.rows.len()
        ));
    }
    if !tournament.has_ended() {
        sentences.push(next_for(tournament, bracket, entrant));
    }
    sentences
}

/// That of the present round.
fn last_result(tournament: &Tournament, bracket: &Bracket, entrant: usize) -> Option<String> {
    let pairing = bracket
        .pairings()
        .iter()
        .find(|pairing| pairing.has(entrant))?;
    let other = pairing
        .pair()?
        .into_iter()
        .find(|&other| other != entrant)?;
    let verb = match pairing.letter(entrant) {
        'W' => "beat",
        'T' => "tied with",
        'L' => "lost to",
        _ => return None,
    };
    Some(format!(
        "You {verb} {}.",
        tournament.facts.entrants[other].name
    ))
}

/// How one that has ended has come out, in a sentence.
pub fn ending(sheet: &Sheet) -> String {
    let first = sheet.rows.iter().filter(|row| row.place == 1);
    match &sheet.champion {
        _ if sheet.phase == Phase::Cancelled => "The tournament was cancelled.".to_owned(),
        _ if sheet.rows.iter().all(|row| row.removed) => "The tournament has no winner.".to_owned(),
        Some(champion) => format!("{champion} has won the tournament."),
        None => format!(
            "{} share first place.",
            listed(first.map(|row| &row.name), "and")
        ),
    }
}

fn headline(tournament: &Tournament, sheet: &Sheet) -> String {
    let meetings = sheet.meetings.last().into_iter().flatten();
    let playing: Vec<&Meeting> = meetings
        .filter(|meeting| meeting.progress == Progress::Playing)
        .collect();
    let organiser = &tournament.facts.organiser;
    match (sheet.phase, &playing[..]) {
        (Phase::Open, _) => format!("Waiting for {organiser} to start."),
        (Phase::Finished | Phase::Cancelled, _) => ending(sheet),
        (Phase::Paused, []) => format!("Paused, until {organiser} resumes."),
        (_, []) => "The next round is about to start.".to_owned(),
        (_, [only]) => format!("Waiting for {}.", only.players.join(" against ")),
        (_, many) => format!("Waiting for {}.", counted(many.len(), "match")),
    }
}

fn next_for(tournament: &Tournament, bracket: &Bracket, entrant: usize) -> String {
    let others = |pairing: &Pairing| {
        let others = pairing
            .entrants
            .into_iter()
            .flatten()
            .filter(|&other| other != entrant);
        listed(
            others.map(|other| &tournament.facts.entrants[other].name),
            "or",
        )
    };
    let present = bracket.pairings();
    let own = present.iter().position(|pairing| pairing.has(entrant));
    let next = match (bracket.format, own) {
        _ if tournament.is_out(entrant) => return "You are out of the tournament.".to_owned(),
        (_, Some(own)) if present[own].due().is_some() => {
            return format!("In this round you play {}.", others(&present[own]));
        }
        (Format::Knockout, own) => match own
            .filter(|&own| present[own].winner == Some(entrant))
            .and_then(|own| present.get(own ^ 1))
        {
            None => return "You have been knocked out.".to_owned(),
            Some(other) if other.due().is_some() => others(other),
            Some(other) => other
                .winner
                .filter(|&winner| !tournament.is_out(winner))
                .map(|winner| tournament.facts.entrants[winner].name.clone())
                .unwrap_or_default(),
        },
        _ if bracket.rounds.len() == bracket.round_count => {
            return "You have no more matches.".to_owned();
        }
        (Format::Swiss, _) => return "You get your next opponent when this round ends.".to_owned(),
        (Format::RoundRobin, _) => tournament
            .next_round()
            .iter()
            .find(|pairing| pairing.has(entrant))
            .map(others)
            .unwrap_or_default(),
    };
    match &*next {
        "" => "Next you have a bye.".to_owned(),
        next => format!("Next you play {next}."),
    }
}
