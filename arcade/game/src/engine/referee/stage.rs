//! What a referee has in front of it, and how that is shown.

use super::live_match::LiveMatch;
use crate::engine::{Action, Frame, Match, Notice, Replay, Terms};
use crate::screen::{Choice, Choices, Tone};
use crate::{Info, Question, Refusal, Screen, Seat};

const REPLAY_RULES: &str = "This is a replay. Type next, back, first, last or a step's number to \
     move through it, continue to play on from here as practice, and stop to leave it. Once the \
     match has ended, review sets each move beside the hint, and worst goes to the costliest.";

pub(super) enum Stage {
    Asking(Box<Question>, Terms),
    Playing(Box<LiveMatch>),
    /// With the match to go back to, unless there is only the replay.
    Replaying(Box<Replay>, Option<Box<LiveMatch>>),
    /// Another window has taken the match over.
    Taken,
}

/// All that differs between the places where matches are played, besides the clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// One window plays the whole match, which allows undo, hints, replays and saves.
    Private,
    /// Two people, who may call a match off and agree on another.
    Pair,
    Tournament,
}

impl Stage {
    pub fn live(&self) -> Option<&LiveMatch> {
        match self {
            Self::Playing(live) | Self::Replaying(_, Some(live)) => Some(live),
            _ => None,
        }
    }

    pub fn live_mut(&mut self) -> Option<&mut LiveMatch> {
        match self {
            Self::Playing(live) | Self::Replaying(_, Some(live)) => Some(live),
            _ => None,
        }
    }

    /// Takes the match out, for a stage that is about to be replaced.
    pub fn take_live(&mut self) -> Option<Box<LiveMatch>> {
        match std::mem::replace(self, Self::Taken) {
            Self::Playing(live) | Self::Replaying(_, Some(live)) => Some(live),
            _ => None,
        }
    }

    /// The match, or why no command can reach it now.
    pub fn playing(&mut self) -> Result<&mut LiveMatch, Refusal> {
        match self {
            Self::Playing(live) => Ok(live),
            Self::Asking(question, _) => {
                Err(format!("The match hasn't started. {}", question.prompt).into())
            }
            Self::Replaying(..) | Self::Taken => Err(REPLAY_RULES.into()),
        }
    }

    /// The id by which a player finds a finished match again.
    pub fn finished_id(&self, seat: Option<Seat>) -> Option<&str> {
        match self {
            Self::Replaying(replay, None) => replay.is_finished().then(|| replay.match_id()),
            _ => {
                let live = self.live()?;
                live.verdict(seat?)?;
                (!live.game.is_endless()).then(|| live.game.id())
            }
        }
    }

    pub fn help(&self, info: &Info, mode: Mode) -> Notice {
        let rules = match self {
            Self::Playing(live) => live.game.rules(),
            Self::Asking(question, _) => format!("{}\n{}", info.description, question.prompt),
            Self::Replaying(..) | Self::Taken => REPLAY_RULES.to_owned(),
        };
        Notice::help(&rules, &self.known_actions(mode))
    }

    /// Without the ratings, the clocks and the news of a match.
    pub fn frame(&mut self, info: &Info, mode: Mode, seat: Option<Seat>) -> Frame {
        let mut frame = match self {
            Self::Playing(live) => live.frame(seat),
            Self::Replaying(replay, _) => replay.frame(),
            Self::Asking(question, terms) => {
                let screen = Screen::new("Pick an answer, or type one.")
                    .with(Tone::Faint.on(info.description))
                    .with(question.prompt.as_str())
                    .with(Choices::new(question.answers.iter().map(Choice::new)));
                let mut frame = Frame::lobby(info, screen);
                frame.update.seat = seat.or(Some(Seat::First));
                frame.update.your_turn = true;
                frame.update.practice = terms.practice;
                frame
            }
            Self::Taken => Frame::lobby(info, Screen::new("To play on here, load it again.")),
        };
        if let (Self::Playing(live), Some(_)) = (&*self, seat) {
            frame.scene.actions = self.known_actions(mode);
            frame.scene.actions.retain(|&action| allows(live, action));
            frame.scene.save_name.clone_from(&live.save_name);
            frame.scene.undo_costs =
                mode == Mode::Private && !live.game.is_practice() && live.game.undo_reveals();
        }
        frame
    }

    /// The commands that this match has at all.
    fn known_actions(&self, mode: Mode) -> Vec<Action> {
        match (self, mode) {
            (Self::Playing(live), Mode::Private) => private_actions(&live.game),
            (Self::Playing(_), Mode::Pair) => vec![
                Action::Resign,
                Action::Claim,
                Action::Again,
                Action::Decline,
            ],
            (Self::Playing(_), Mode::Tournament) => vec![Action::Resign],
            _ => Vec::new(),
        }
    }
}

fn private_actions(game: &Match) -> Vec<Action> {
    let mut actions = vec![Action::Undo, Action::Redo, Action::Save];
    actions.extend(game.cabinet().info().hints.then_some(Action::Hint));
    if !game.is_endless() || game.is_over() {
        actions.extend([Action::Resign, Action::Again, Action::Replay]);
    }
    actions
}

fn allows(live: &LiveMatch, action: Action) -> bool {
    match action {
        Action::Undo => live.game.can_undo(),
        Action::Redo => live.game.can_redo(),
        Action::Hint | Action::Resign => !live.is_over(),
        Action::Again | Action::Replay => live.is_over(),
        Action::Save | Action::Start => true,
        Action::Claim | Action::Decline => false,
    }
}
