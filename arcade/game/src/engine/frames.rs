//! Showing a match.

use super::{Badge, Frame, Match, Notice};
use crate::text::{counted, listed};
use crate::{Outcome, Screen, Seat, Viewer};

impl Match {
    /// The match as `seat`, or a spectator, sees it, with the `events` that they are to be told.
    ///
    /// The ratings and the actions are left for the caller to fill in.
    pub fn frame(&self, seat: Option<Seat>, events: Vec<Notice>) -> Frame {
        let (view, screen) = self.position().show(&self.timeline.viewer(seat));
        let info = self.cabinet.info();
        let mut frame = Frame::lobby(&info, self.addressed(screen, seat));
        let outcome = self.status().outcome();

        let update = &mut frame.update;
        update.events = events;
        update.seat = seat;
        update.your_turn = seat.is_some_and(|seat| self.status().awaits(seat));
        update.over = outcome.is_some();
        update.winner = outcome.and_then(Outcome::winner);
        update.outcome = outcome
            .zip(seat)
            .map(|(outcome, seat)| outcome.verdict(seat));
        update.practice = self.is_practice();
        update.view = view;

        let players = self.players().iter().cloned();
        let badges = players.map(|it| Badge {
            name: it.name,
            bot: it.bot,
            ..Badge::default()
        });
        frame.scene.players = badges.collect();
        frame.scene.log = self.timeline.log(seat);
        frame.scene.rated = info.rated;
        frame
    }

    /// The screen of `seat`, or of a spectator.
    pub fn screen(&self, seat: Option<Seat>) -> Screen {
        self.addressed(self.position().screen(&self.timeline.viewer(seat)), seat)
    }

    /// How far the match has come, in a few words that give no secret away.
    pub fn progress(&self) -> String {
        let spectator = self.timeline.viewer(None);
        match self.status().outcome() {
            Some(outcome) => outcome_text(outcome, &spectator)
                .trim_end_matches('.')
                .to_owned(),
            None => match self.position().screen(&spectator).status {
                status if status.is_empty() => counted(self.timeline.at(), "move"),
                status => status,
            },
        }
    }

    /// Freezes the screen of anyone who can't move, and tells them why.
    fn addressed(&self, screen: Screen, seat: Option<Seat>) -> Screen {
        let viewer = self.timeline.viewer(seat);
        match self.status().outcome() {
            Some(outcome) => screen.frozen(outcome_text(outcome, &viewer)),
            None if seat.is_some_and(|seat| self.status().awaits(seat)) => screen,
            None => {
                let names = listed(self.awaited().map(|seat| viewer.name(seat)), "and");
                screen.frozen(format!("Waiting for {names}."))
            }
        }
    }
}

pub(super) fn outcome_text(outcome: Outcome, viewer: &Viewer) -> String {
    match outcome {
        Outcome::Won(winner) => format!("{} won.", viewer.name(winner)),
        Outcome::Tied => "The match is a tie.".to_owned(),
        Outcome::Lost => format!("{} lost.", viewer.name(Seat::First)),
    }
}
