//! What a session shows.

use std::mem;

use arcade_game::engine::{Action, Frame, Match};
use arcade_game::screen::{Choice, Choices, Screen, Tone};
use arcade_game::{Question, Seat};

use super::{Session, Stage};

impl Session {
    /// The present state, with whatever the player hasn't been told yet.
    pub fn frame(&mut self) -> Frame {
        let mut frame = match (&mut self.replay, &mut self.stage) {
            (Some(replay), _) => replay.frame(),
            (None, Stage::Playing(game)) => match_frame(game, &mut self.seat),
            (None, _) => {
                let mut frame = Frame::lobby(&self.cabinet.info(), self.screen());
                frame.update.seat = Some(Seat::First);
                frame.update.your_turn = true;
                if let Stage::Asking(_, terms) = &self.stage {
                    frame.update.practice = terms.practice;
                }
                frame
            }
        };
        frame.update.events.extend(mem::take(&mut self.notices));
        frame.update.rating = self.account.rating(frame.update.seat.unwrap_or_default());
        for (badge, seat) in frame.scene.players.iter_mut().zip(Seat::BOTH) {
            let has_rating = frame.scene.rated && badge.bot.is_none();
            badge.rating = has_rating.then(|| self.account.rating(seat));
        }
        frame.scene.actions = self.known_actions();
        frame.scene.actions.retain(|&action| self.allows(action));
        frame
    }

    pub(super) fn screen(&mut self) -> Screen {
        match (&mut self.replay, &self.stage) {
            (Some(replay), _) => replay.frame().scene.screen,
            (None, Stage::Playing(game)) => game.screen(self.seat),
            (None, Stage::Asking(question, _)) => {
                question_screen(question, self.cabinet.info().description)
            }
            (None, Stage::Empty) => Screen::default(),
        }
    }

    /// The commands that this match has at all.
    pub(super) fn known_actions(&self) -> Vec<Action> {
        use Action::{Again, Hint, Redo, Replay, Resign, Save, Undo};
        let (Stage::Playing(game), None) = (&self.stage, &self.replay) else {
            return Vec::new();
        };
        let mut actions = vec![Undo, Redo, Save];
        actions.extend(self.cabinet.info().hints.then_some(Hint));
        if !game.is_endless() || game.is_over() {
            actions.extend([Resign, Again, Replay]);
        }
        actions
    }

    fn allows(&self, action: Action) -> bool {
        let Stage::Playing(game) = &self.stage else {
            return false;
        };
        match action {
            Action::Undo => game.can_undo(),
            Action::Redo => game.can_redo(),
            Action::Hint | Action::Resign => !game.is_over(),
            Action::Again | Action::Replay => game.is_over(),
            _ => true,
        }
    }
}

/// The frame of whoever types next. `shown` is the seat of the last frame.
fn match_frame(game: &mut Match, shown: &mut Option<Seat>) -> Frame {
    let seat = game.awaited_person().or(*shown).unwrap_or_default();
    let events = game.take_news().take(Some(seat));
    let mut frame = game.frame(Some(seat), events);
    let is_shared = game
        .players()
        .iter()
        .filter(|player| !player.is_bot())
        .count()
        > 1;
    if is_shared && *shown != Some(seat) && !game.is_over() {
        let public = game.frame(None, Vec::new());
        let has_secret =
            |seat| game.frame(Some(seat), Vec::new()).update.view != public.update.view;
        if Seat::BOTH.into_iter().any(has_secret) {
            let name = &game.players()[seat.index()].name;
            frame.scene.cover = Some(
                public
                    .scene
                    .screen
                    .frozen(format!("Pass the keyboard to {name}.")),
            );
            frame.scene.log = public.scene.log;
        }
    }
    *shown = Some(seat);
    frame
}

fn question_screen(question: &Question, description: &str) -> Screen {
    let answers = Choices::new(question.answers.iter().map(Choice::new));
    Screen::new("Pick an answer, or type one.")
        .with(Tone::Faint.on(description))
        .with(question.prompt.as_str())
        .with(answers)
}
