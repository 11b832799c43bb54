//! What a referee asks to have stored.

use serde_json::value::to_raw_value;

use super::placement::{Placement, Window};
use crate::engine::{Match, Notice, Record};
use crate::{Carried, Player, Seat, Seats, Verdict};

/// All that has happened to a match since its last change. Its size doesn't grow with the match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// The match's id.
    pub id: String,
    /// The window that plays it. A change from any other than its holder must be refused.
    pub window: String,
    /// Where that window plays it.
    pub placement: Placement,
    /// Where this is the first change from this window, and replaces whatever was stored.
    pub start: Option<Box<Start>>,
    /// How many of the stored moves stay.
    pub kept: usize,
    /// Whether others may be stored after those, and have to go.
    pub drops_moves: bool,
    /// The moves after those, each as a save has it.
    pub moves: Vec<String>,
    /// How many moves are in force.
    pub position: usize,
    /// Whether it pays no points.
    pub practice: bool,
    /// How far a private match has come, in a few words.
    pub progress: String,
    /// A bit for each seat whose move it is.
    pub awaited: u8,
    /// Each seat's running total.
    pub points: Vec<u64>,
    /// Where it has ended.
    pub end: Option<Box<End>>,
}

/// The part of a match that play never changes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Start {
    /// The game's id.
    pub game: &'static str,
    /// The version of the game's setup and events.
    pub game_format: u32,
    /// The players, by seat.
    pub players: Vec<Player>,
    /// The source of its chance.
    pub seed: u64,
    /// The game's flags.
    pub flags: Vec<String>,
    /// Whether the next match is practice too.
    pub practice_asked: bool,
    /// The resolved options, as JSON.
    pub setup: String,
    /// The events before the first move, as a JSON list.
    pub opening: String,
    /// Whether it has no end.
    pub is_endless: bool,
    /// What each seat had earned before it was loaded, and so has been paid.
    pub paid: Vec<u64>,
    /// How many moves were in force when it was loaded.
    pub loaded_at: usize,
    /// Whether it was loaded from a save that lacks some of the stored moves.
    pub goes_back: bool,
    /// The match that it branches from, whose secrets it may show.
    pub parent: Option<String>,
}

/// A match's result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct End {
    /// What ended it.
    pub how: Ending,
    /// By seat. A match that is endless, has ended in a score or was called off has none.
    pub verdicts: Vec<Verdict>,
    /// By seat, wherever there are verdicts.
    pub places: Vec<u8>,
    /// The game's points, by seat.
    pub points: Vec<u64>,
    /// What each seat takes into its next match.
    pub carried: Vec<Option<Carried>>,
    /// Whether each of the first seat's tries went well.
    pub tries: Vec<bool>,
    /// That of a run for one, unless it was lost.
    pub score: Option<FinalScore>,
    /// The game's own lines for a daily challenge.
    pub share_text: Option<String>,
    /// The game's bots, from the weakest up.
    pub bots: Vec<&'static str>,
    /// Whether a person has beaten a bot in a rated match, under one of the game's standard rule sets.
    pub beats_bot_at_standard_rules: bool,
}

/// The score that a run has ended with.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FinalScore {
    /// As the game gives it.
    pub value: u64,
    /// The same, where less is better.
    pub demerit: i64,
    /// What follows the value.
    pub unit: &'static str,
    /// The flags of its rule set. Other options have no table.
    pub rule_set: Option<&'static str>,
}

/// The store's answer to a change.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Receipt {
    /// Another window holds the match, so nothing was stored.
    pub is_taken: bool,
    /// The stored match is practice.
    pub is_practice: bool,
    /// What a seat, or else everyone, is to be told, such as a new skill.
    pub remarks: Vec<(Option<Seat>, Notice)>,
}

/// What has ended a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// The rules.
    Played,
    /// A player gave up.
    Resigned,
    /// A player left, or ran out of time.
    Forfeited,
    /// Both did, so both have lost.
    Abandoned,
    /// One did before their first move, so it counts for nobody.
    #[serde(rename = "called off")]
    CalledOff,
    /// The players have agreed on a tie.
    Agreed,
    /// A panic in the game's code.
    Fault,
}

impl Start {
    pub(super) fn of(game: &Match, origin: Origin) -> Self {
        let record: &Record = &game.timeline.record;
        Self {
            game: game.cabinet().info().id,
            game_format: record.game_format,
            players: record.players.clone(),
            seed: record.seed,
            flags: record.flags.clone(),
            practice_asked: record.practice_asked,
            setup: record.setup.get().to_owned(),
            opening: json(&record.opening),
            is_endless: game.is_endless(),
            paid: origin.paid,
            loaded_at: origin.loaded_at,
            goes_back: origin.goes_back,
            parent: origin.parent,
        }
    }
}

/// Where a window's match comes from. Only its first change says so.
#[derive(Default)]
pub(super) struct Origin {
    pub loaded_at: usize,
    pub goes_back: bool,
    pub paid: Vec<u64>,
    pub parent: Option<String>,
}

impl Change {
    /// Whether a player has done something, which merely starting a match is not.
    pub fn is_a_move(&self) -> bool {
        let start = self.start.as_ref();
        start.is_none_or(|start| self.position != start.loaded_at && self.position > 0)
    }

    /// Takes the moves that haven't been handed over.
    pub(super) fn take(game: &mut Match, window: &Window, start: Option<Box<Start>>) -> Self {
        let timeline = &mut game.timeline;
        let kept = if start.is_some() { 0 } else { timeline.stored };
        let drops_moves = std::mem::take(&mut timeline.has_dropped_moves) || start.is_some();
        timeline.stored = timeline.record.moves.len();
        Self {
            id: game.id().to_owned(),
            window: window.id.clone(),
            placement: window.placement,
            start,
            kept,
            drops_moves,
            moves: game.timeline.record.moves[kept..]
                .iter()
                .map(json)
                .collect(),
            position: game.timeline.at(),
            awaited: game
                .awaited()
                .filter(|&seat| !game.is_bot(seat))
                .collect::<Seats>()
                .bits(),
            practice: game.is_practice(),
            progress: String::new(),
            points: game.seats().map(|seat| game.points(seat)).collect(),
            end: None,
        }
    }
}

/// These parts hold only text, numbers and JSON, so they always serialize.
fn json(part: &impl serde::Serialize) -> String {
    to_raw_value(part).map_or_else(|_| String::new(), |raw| Box::<str>::from(raw).into())
}
