//! One keyboard, which two people may share.

use std::time::Instant;

use arcade_game::Seat;
use arcade_game::engine::referee::Referee;
use arcade_game::engine::{Frame, Match};

/// The match and the seat of the last frame, unless that was a replay's.
#[derive(Default)]
pub struct Keyboard(Option<(String, Seat)>);

impl Keyboard {
    /// The seat whose line comes next.
    pub fn seat(&self, referee: &Referee) -> Seat {
        self.0
            .as_ref()
            .map_or(referee.own_seat(), |(_, seat)| *seat)
    }

    /// The frame of whoever types next, with their news.
    pub fn frame(&mut self, referee: &mut Referee) -> Frame {
        let last = self
            .0
            .take()
            .filter(|(id, _)| referee.game().is_some_and(|game| game.id() == id));
        let last = last.map(|(_, seat)| seat);
        let seat = referee
            .game()
            .and_then(Match::awaited_person)
            .or(last)
            .unwrap_or(referee.own_seat());
        let mut frame = referee.frame(Some(seat), Instant::now());
        frame
            .update
            .events
            .extend(referee.take_news().take(Some(seat)));
        if let (Some(game), None) = (referee.game(), frame.scene.replay) {
            self.0 = Some((game.id().to_owned(), seat));
            if last != Some(seat) {
                cover_secrets(&mut frame, game, seat);
            }
        }
        frame
    }
}

/// Hides the last player's side until the keyboard has changed hands.
fn cover_secrets(frame: &mut Frame, game: &Match, next: Seat) {
    let people = game.players().iter().filter(|player| !player.is_bot());
    if people.count() < 2 || game.is_over() {
        return;
    }
    let public = game.frame(None, Vec::new());
    let has_secret = |seat| game.frame(Some(seat), Vec::new()).update.view != public.update.view;
    if Seat::BOTH.into_iter().any(has_secret) {
        let prompt = format!(
            "Pass the keyboard to {}.",
            game.players()[next.index()].name
        );
        frame.scene.cover = Some(public.scene.screen.frozen(prompt));
        frame.scene.log = public.scene.log;
    }
}
