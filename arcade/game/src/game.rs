use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    Carried, Hint, Info, Opponent, Refusal, Rng, Screen, Seat, Status, Table, Verdict, Viewer,
};

/// The rules of one game. A value of the type is a position in a match.
///
/// A move goes through three steps. [`decide`](Game::decide) turns a typed line into events,
/// [`apply`](Game::apply) changes the position by each of them, and [`tell`](Game::tell) says
/// what each viewer learns. Only the events are saved, so loading, undo and replay call `apply`
/// and never `decide`.
///
/// A game does no I/O, reads no clock, and takes all its chance from the [`Rng`] it is handed.
pub trait Game: Clone + Send + 'static {
    /// The game's name and other fixed facts.
    const INFO: Info;

    /// What a person can ask for. Flags, menu prompts and web forms are all made from it.
    type Options: clap::Args;
    /// The options, resolved. It is stored in a save and has to stand alone there.
    type Setup: Serialize + DeserializeOwned + Send + Sync;
    /// Something that happened, secrets included. It is saved, and players learn of it only
    /// through [`tell`](Game::tell).
    type Event: Serialize + DeserializeOwned;
    /// What one viewer is told of an event. It has to serialize to an object with a `kind`,
    /// as an enum with `#[serde(tag = "kind")]` does.
    type News: Serialize;
    /// What one viewer knows of the position. Without secrets, it can be `Self`.
    type View: Serialize;

    /// Resolves the options. Slow work, such as reading a file, belongs here. Check ranges in
    /// [`new`](Game::new), which also sees edited saves.
    fn prepare(options: Self::Options, table: &Table) -> Result<Self::Setup, Refusal>;

    /// The opening position. `setup` may come from an edited save: refuse it, never panic.
    fn new(setup: &Self::Setup) -> Result<Self, Refusal>;

    /// Reads an awaited seat's line, which arrives trimmed and in lower case.
    ///
    /// The events are tried on a copy of the position first, so a rule that
    /// [`apply`](Game::apply) enforces needn't be checked here too.
    fn decide(&self, seat: Seat, line: &str, rng: &mut Rng) -> Result<Vec<Self::Event>, Refusal>;

    /// Changes the position. `event` may come from an edited save: refuse it, never panic.
    fn apply(&mut self, event: &Self::Event) -> Result<(), Refusal>;

    /// The seats that are awaited, or the outcome.
    fn status(&self) -> Status;

    /// What `viewer` learns of an event that has just been applied: data for programs, each
    /// with a sentence for people. An empty list keeps the event secret.
    fn tell(&self, event: &Self::Event, viewer: &Viewer) -> Vec<(Self::News, String)>;

    /// The position as `viewer` may know it. Bots and front ends get nothing else.
    fn view(&self, viewer: &Viewer) -> Self::View;

    /// Describes a view. The arcade disables the choices and grids of a viewer who isn't awaited.
    fn draw(view: &Self::View, viewer: &Viewer) -> Screen;

    /// How many seats this match has. A game for a [range](Info::seating) of them puts
    /// [`Table::seats`] into its setup, and gives it back here.
    fn seats(&self) -> usize {
        Self::INFO.seats
    }

    /// The next thing that happens by itself: a deal, a roll of the dice, the turning of cards.
    ///
    /// It is called at the start and after every move, until it returns `None`. Once the match is
    /// over, its events are dropped unless they change the [`status`](Self::status).
    fn chance(&self, _rng: &mut Rng) -> Option<Self::Event> {
        None
    }

    /// The time from one [`tick`](Game::tick) to the next, in a game that runs in real time. It may
    /// change from position to position, and is `None` while no time passes.
    ///
    /// Such a game awaits each seat that may press a key, all the time. A key that does nothing is
    /// best accepted with no events. A tempo of a second or more is a stopwatch: it has no
    /// countdown, and a pause hides the position.
    fn tempo(&self) -> Option<Duration> {
        None
    }

    /// What happens when the [tempo](Game::tempo) has passed. Each awaited bot moves once before it.
    fn tick(&self, _rng: &mut Rng) -> Vec<Self::Event> {
        Vec::new()
    }

    /// A seat's score so far, in a game that is [scored](Info::scored).
    fn score(&self, _seat: Seat) -> Option<u64> {
        None
    }

    /// What a player can paste to a friend after the daily challenge. It must give nothing away.
    fn share_text(&self) -> Option<String> {
        None
    }

    /// Closing events, such as a reveal, for when `loser` resigns or forfeits.
    /// The arcade ends the match either way. Where others play on, it isn't called.
    fn concede(&self, _loser: Seat) -> Vec<Self::Event> {
        Vec::new()
    }

    /// The points that `seat` has earned so far. `verdict` is `None` until the match is over.
    ///
    /// The arcade pays whatever this total grows by, and in a [scored](Info::scored) game at most 500.
    fn points(&self, seat: Seat, verdict: Option<Verdict>) -> u64 {
        let is_a_run = self.seats() == 1 && Self::INFO.better == Some(crate::Better::Higher);
        match verdict {
            Some(Verdict::Tied) if is_a_run => self.score(seat).unwrap_or(0),
            Some(Verdict::Won) => 100,
            Some(Verdict::Tied) => 50,
            Some(Verdict::Lost) | None => 0,
        }
    }

    /// Where an event that has just been applied is a try, such as a guess or a shot: whose it was,
    /// and whether it went well. The daily challenge is summed up and ranked by these.
    fn went_well(&self, _event: &Self::Event) -> Option<(Seat, bool)> {
        None
    }

    /// The bots that `--vs` offers, from the weakest up. Without any, a game gets one that plays at random.
    fn opponents() -> Vec<Opponent<Self>> {
        vec![Opponent::random()]
    }

    /// A good move for an awaited viewer, worked out from what that viewer knows.
    ///
    /// It is only called where [`Info::hints`] is set. Otherwise a game with
    /// [searching opponents](Opponent::searching) gets its hints from them.
    fn hint(
        _setup: &Self::Setup,
        _view: &Self::View,
        _viewer: &Viewer,
        _rng: &mut Rng,
    ) -> Option<Hint> {
        None
    }

    /// The rules of this match, for `!help`. Each line is a paragraph.
    fn rules(&self) -> String {
        Self::INFO.description.to_owned()
    }

    /// Whether undoing `event` teaches the player nothing. Any other undo makes the match practice.
    fn free_to_undo(_event: &Self::Event) -> bool {
        false
    }

    /// What `seat` takes into its next match, where [`Table::carried`] returns it.
    fn carry(&self, _seat: Seat) -> Option<Carried> {
        None
    }

    /// Whether play goes on until the player leaves. Such a match has no result.
    fn is_endless(&self) -> bool {
        false
    }

    /// Whether the options give so much away that the match can't pay points.
    fn is_practice(&self) -> bool {
        false
    }

    /// How many times the usual clock an awaited seat gets in this phase of an online match.
    fn clock_factor(&self) -> u32 {
        1
    }

    /// Rewrites one part of a save from the older `format` to the next one.
    ///
    /// Raise [`Info::format`] whenever `Setup` or `Event` changes shape, and convert here.
    fn upgrade(format: u32, _part: SavePart, _json: &mut Value) -> Result<(), Refusal> {
        Err(format!("{} can't read its format {format}.", Self::INFO.title).into())
    }
}

/// The [`Game::Options`] of a game that has none.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct NoOptions {}

/// Which piece of a save [`Game::upgrade`] is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavePart {
    /// The [`Game::Setup`].
    Setup,
    /// One [`Game::Event`].
    Event,
}
