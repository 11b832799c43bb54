//! The one place where a game's types meet the engine. Everything else sees JSON.

use std::sync::Arc;

use serde_json::Value;
use serde_json::value::RawValue;

use super::Notice;
use super::record::{Json, from_json, to_json};
use crate::bot::Searcher;
use crate::foresee::{Cause, foresee};
use crate::search::Level;
use crate::text::quoted;
use crate::{
    Bot, Carried, Findings, Game, Hint, Player, Refusal, Rng, Screen, Seat, Status, Verdict, Viewer,
};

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
    ) -> Result<Vec<Vec<Notice>>, Refusal>;

    /// `None` where the seat has the random opponent.
    fn bot_line(&self, seat: Seat, players: &[Player], rng: &mut Rng) -> Option<String>;

    fn show(&self, viewer: &Viewer) -> (Value, Screen);
    fn screen(&self, viewer: &Viewer) -> Screen;
    fn hint(&self, viewer: &Viewer, rng: &mut Rng) -> Option<Hint>;
    /// `None` for a game without searching opponents.
    fn search(&self, level: Level, viewer: &Viewer, rng: &mut Rng) -> Option<Findings>;
    /// Whether each of a seat's tries went well.
    fn tries(&self, seat: Seat) -> &[bool];
    fn free_to_undo(&self, event: &RawValue) -> bool;
    fn status(&self) -> Status;
    fn points(&self, seat: Seat, verdict: Option<Verdict>) -> u64;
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
    let setup: G::Setup = from_json(setup)?;
    let mut bots = [None, None];
    for (bot, player) in bots.iter_mut().zip(players) {
        if let Some(name) = &player.bot {
            let known = G::opponents()
                .into_iter()
                .find(|opponent| opponent.name == name);
            let unknown = || format!("{} has no bot called {}.", G::INFO.title, quoted(name));
            *bot = known.ok_or_else(unknown)?.bot;
        }
    }
    Ok(Box::new(Typed {
        game: G::new(&setup)?,
        setup: Arc::new(setup),
        bots,
        tries: Default::default(),
    }))
}

struct Typed<G: Game> {
    game: G,
    setup: Arc<G::Setup>,
    bots: [Option<Box<dyn Bot<G>>>; 2],
    tries: [Vec<bool>; 2],
}

impl<G: Game> Position for Typed<G> {
    fn duplicate(&self) -> Box<dyn Position> {
        Box::new(Self {
            game: self.game.clone(),
            setup: Arc::clone(&self.setup),
            tries: self.tries.clone(),
            bots: self
                .bots
                .each_ref()
                .map(|bot| Some(bot.as_ref()?.clone_bot())),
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
    ) -> Result<Vec<Vec<Notice>>, Refusal> {
        let event: G::Event = from_json(event)?;
        self.game.apply(&event)?;
        if let Some((seat, went_well)) = self.game.went_well(&event) {
            self.tries[seat].push(went_well);
        }
        for seat in Seat::BOTH {
            if let Some(bot) = &mut self.bots[seat] {
                for (news, _) in self.game.tell(&event, &Viewer::new(Some(seat), players)) {
                    bot.observe(&news);
                }
            }
        }
        let has_ended = !viewers.is_empty() && self.game.status().outcome().is_some();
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
            false => self.search(Level::Hard, viewer, rng)?.hint(),
        }
    }

    fn search(&self, level: Level, viewer: &Viewer, rng: &mut Rng) -> Option<Findings> {
        let search = Searcher::<G>::of_game()?.search;
        Some(search(level, &self.game.view(viewer), viewer, rng))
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
        self.game.points(seat, verdict)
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
