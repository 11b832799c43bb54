//! The one place where a game's types meet the engine. Everything else sees JSON.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use serde_json::value::RawValue;

use super::Notice;
use super::record::{Json, from_json, to_json};
use crate::bot::Searcher;
use crate::foresee::{Cause, foresee};
use crate::search::{Aim, Level};
use crate::text::quoted;
use crate::{
    Better, Bot, Carried, Findings, Game, Hint, Outcome, Player, Refusal, Rng, Screen, Seat,
    Status, Verdict, Viewer,
};

/// So that scores don't swamp `rating.txt`.
const MOST_POINTS_FOR_A_RUN: u64 = 500;
/// No screen shows more ticks than this allows.
const SHORTEST_TEMPO: Duration = Duration::from_millis(10);

/// A game in progress, with its bots.
pub(super) trait Position: Send {
    fn duplicate(&self) -> Box<dyn Position>;

    /// The events that `cause` leads to, all of which have been tried on a copy.
    fn propose(&self, cause: Cause, rng: &mut Rng, chance: &mut Rng) -> Result<Vec<Json>, Refusal>;

    /// Applies an event and tells the bots. Gives what each of `viewers` learns.
    fn apply(
        &mut self,
        event: &RawValue,
        players: &[Player],
        viewers: &[Viewer],
        ends_move: bool,
    ) -> Result<Vec<Vec<Notice>>, Refusal>;

    /// Has the computer play a seat from now on: as the table's own bots do, or else as the default one.
    fn hand_over(&mut self, seat: Seat, players: &[Player]);
    /// The lines of an awaited seat's moves. `None` for a game without searching opponents.
    fn listed_moves(&self, seat: Seat) -> Option<Vec<String>>;
    /// `None` where the seat has the random opponent.
    fn bot_line(&self, seat: Seat, players: &[Player], rng: &mut Rng) -> Option<String>;

    fn show(&self, viewer: &Viewer) -> (Value, Screen);
    fn screen(&self, viewer: &Viewer) -> Screen;
    fn hint(&self, viewer: &Viewer, rng: &mut Rng) -> Option<Hint>;
    /// Whether its hints come from the game, and not from the search.
    fn has_own_hints(&self) -> bool;
    /// `None` for a game without searching opponents.
    fn search(&self, level: Level, aim: Aim, viewer: &Viewer, rng: &mut Rng) -> Option<Findings>;
    /// Whether each of a seat's tries went well.
    fn tries(&self, seat: Seat) -> &[bool];
    fn free_to_undo(&self, event: &RawValue) -> bool;
    fn status(&self) -> Status;
    fn points(&self, seat: Seat, verdict: Option<Verdict>) -> u64;
    fn tempo(&self) -> Option<Duration>;
    fn score(&self, seat: Seat) -> Option<u64>;
    fn share_text(&self) -> Option<String>;
    /// How a run for one ends if its player gives up.
    fn outcome_of_giving_up(&self) -> Outcome;
    fn rules(&self) -> String;
    fn carry(&self, seat: Seat) -> Option<Carried>;
    fn is_endless(&self) -> bool;
    fn is_practice(&self) -> bool;
    fn clock_factor(&self) -> u32;
}

pub(super) fn open<G: Game>(
    setup: &RawValue,
    players: &[Player],
) -> Result<Box<dyn Position>, Refusal> {
    let seats = players.len();
    let setup: G::Setup = Seat::limited(seats, || from_json(setup))?;
    let game = G::new(&setup)?;
    if game.seats() != seats {
        return Err(format!(
            "Its setup is for {} seats, and it has {seats}.",
            game.seats()
        )
        .into());
    }
    let bot = |player: &Player| player.bot.as_deref().map_or(Ok(None), bot_named::<G>);
    Ok(Box::new(Typed {
        game,
        setup: Arc::new(setup),
        bots: players.iter().map(bot).collect::<Result<_, _>>()?,
        tries: vec![Vec::new(); seats],
    }))
}

/// `None` for the one that plays at random.
fn bot_named<G: Game>(name: &str) -> Result<Option<Box<dyn Bot<G>>>, Refusal> {
    let known = G::opponents()
        .into_iter()
        .find(|opponent| opponent.name == name);
    let unknown = || format!("{} has no bot called {}.", G::INFO.title, quoted(name));
    Ok(known.ok_or_else(unknown)?.bot)
}

struct Typed<G: Game> {
    game: G,
    setup: Arc<G::Setup>,
    /// These two are by seat.
    bots: Vec<Option<Box<dyn Bot<G>>>>,
    tries: Vec<Vec<bool>>,
}

impl<G: Game> Position for Typed<G> {
    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(Self {
            game: self.game.clone(),
            setup: Arc::clone(&self.setup),
            tries: self.tries.clone(),
            bots: self
                .bots
                .iter()
                .map(|bot| Some(bot.as_ref()?.clone_bot()))
                .collect(),
        })
    }

    fn propose(&self, cause: Cause, rng: &mut Rng, chance: &mut Rng) -> Result<Vec<Json>, Refusal> {
        let (events, _) = foresee(&self.game, cause, rng, chance)?;
        events.iter().map(to_json).collect()
    }

    fn apply(
        &mut self,
        event: &RawValue,
        players: &[Player],
        viewers: &[Viewer],
        ends_move: bool,
    ) -> Result<Vec<Vec<Notice>>, Refusal> {
        let event: G::Event = Seat::limited(self.bots.len(), || from_json(event))?;
        self.game.apply(&event)?;
        if let Some((seat, went_well)) = self.game.went_well(&event)
            && let Some(tries) = self.tries.get_mut(seat.index())
        {
            tries.push(went_well);
        }
        for seat in Seat::all(self.bots.len()) {
            if let Some(bot) = &mut self.bots[seat] {
                for (news, _) in self.game.tell(&event, &Viewer::new(Some(seat), players)) {
                    bot.observe(&news);
                }
            }
        }
        // Within a move, a position may only look like the end.
        let has_ended = ends_move && !viewers.is_empty() && self.game.status().outcome().is_some();
        let notices = |viewer: &Viewer| {
            let hindsight = viewer.hindsight || has_ended;
            let told = self
                .game
                .tell(
                    &event,
                    &Viewer {
                        hindsight,
                        ..*viewer
                    },
                )
                .into_iter();
            told.map(|(news, text)| Notice::from_game(&news, text))
                .collect()
        };
        viewers.iter().map(notices).collect()
    }

    fn hand_over(&mut self, seat: Seat, players: &[Player]) {
        let mut opponents = G::opponents();
        let at_the_table = players.iter().find_map(|player| player.bot.as_deref());
        let chosen = opponents
            .iter()
            .position(|bot| at_the_table.map_or(bot.is_default, |name| bot.name == name));
        // A bot whose own seat it is has failed to move, so random moves take over.
        let has_one = !opponents.is_empty() && !players[seat].is_bot();
        self.bots[seat] = has_one
            .then(|| opponents.swap_remove(chosen.unwrap_or(0)).bot)
            .flatten();
    }

    fn listed_moves(&self, seat: Seat) -> Option<Vec<String>> {
        Some((Searcher::<G>::of_game()?.list)(&self.game, seat))
    }

    fn bot_line(&self, seat: Seat, players: &[Player], rng: &mut Rng) -> Option<String> {
        let bot = self.bots[seat].as_ref()?;
        let viewer = Viewer::new(Some(seat), players);
        Some(bot.choose(&self.game.view(&viewer), &viewer, rng))
    }

    fn show(&self, viewer: &Viewer) -> (Value, Screen) {
        let view = self.game.view(viewer);
        (
            serde_json::to_value(&view).unwrap_or_default(),
            G::draw(&view, viewer),
        )
    }

    fn screen(&self, viewer: &Viewer) -> Screen {
        G::draw(&self.game.view(viewer), viewer)
    }

    fn hint(&self, viewer: &Viewer, rng: &mut Rng) -> Option<Hint> {
        match G::INFO.hints {
            true => G::hint(&self.setup, &self.game.view(viewer), viewer, rng),
            false => self
                .search(Level::Hard, Aim::Advise, viewer, rng)?
                .hint(G::INFO.most_seats == 1),
        }
    }

    fn has_own_hints(&self) -> bool {
        G::INFO.hints
    }

    fn search(&self, level: Level, aim: Aim, viewer: &Viewer, rng: &mut Rng) -> Option<Findings> {
        let search = Searcher::<G>::of_game()?.search;
        Some(search(level, aim, &self.game.view(viewer), viewer, rng))
    }

    fn tries(&self, seat: Seat) -> &[bool] {
        &self.tries[seat]
    }

    fn free_to_undo(&self, event: &RawValue) -> bool {
        from_json(event).is_ok_and(|event| G::free_to_undo(&event))
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn points(&self, seat: Seat, verdict: Option<Verdict>) -> u64 {
        let most = if G::INFO.better.is_some() {
            MOST_POINTS_FOR_A_RUN
        } else {
            u64::MAX
        };
        self.game.points(seat, verdict).min(most)
    }

    fn tempo(&self) -> Option<Duration> {
        Some(self.game.tempo()?.max(SHORTEST_TEMPO))
    }

    fn score(&self, seat: Seat) -> Option<u64> {
        self.game.score(seat)
    }

    fn share_text(&self) -> Option<String> {
        self.game.share_text()
    }

    fn outcome_of_giving_up(&self) -> Outcome {
        match G::INFO.better {
            Some(Better::Higher) => Outcome::Scored,
            _ => Outcome::Lost,
        }
    }

    fn rules(&self) -> String {
        self.game.rules()
    }

    fn carry(&self, seat: Seat) -> Option<Carried> {
        self.game.carry(seat)
    }

    fn is_endless(&self) -> bool {
        self.game.is_endless()
    }

    fn is_practice(&self) -> bool {
        self.game.is_practice()
    }

    fn clock_factor(&self) -> u32 {
        self.game.clock_factor()
    }
}
