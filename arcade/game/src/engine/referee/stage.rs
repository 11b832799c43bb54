//! What a referee has in front of it, and how that is shown.

use std::mem;

use super::live_match::LiveMatch;
use super::past::{Past, stake, stake_of_original};
use super::placement::Placement;
use crate::engine::{Action, Command, Frame, Match, Notice, Replay, Terms};
use crate::screen::{Choice, Choices, Tone};
use crate::{Info, Question, Refusal, Screen, Seat};

const REPLAY_RULES: &str = "This is a replay. Type next, back, first, last or a step's number to \
     move through it, continue to play on from here as practice, and stop to leave it. Once the \
     match has ended, review compares each move with the best one, and worst goes to the next mistake.";

pub(super) enum Stage {
    Asking(Box<Question>, Terms),
    Playing(Box<LiveMatch>),
    /// The replay of the match that is being played.
    LookingBack(Box<Replay>, Box<LiveMatch>),
    /// The replay of a save, or of a match that has ended.
    Replaying(Box<Replay>, Past),
    /// Another window has taken the match over.
    Taken,
}

impl Stage {
    pub fn live(&self) -> Option<&LiveMatch> {
        match self {
            Self::Playing(live) | Self::LookingBack(_, live) => Some(live),
            _ => None,
        }
    }

    pub fn live_mut(&mut self) -> Option<&mut LiveMatch> {
        match self {
            Self::Playing(live) | Self::LookingBack(_, live) => Some(live),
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
            _ => Err(REPLAY_RULES.into()),
        }
    }

    pub fn start_replay(&mut self) -> Result<(), Refusal> {
        let game = &self.playing()?.game;
        let replay = Replay::new(game.cabinet(), game.record())?;
        if let Self::Playing(live) = mem::replace(self, Self::Taken) {
            *self = Self::LookingBack(replay.into(), live);
        }
        Ok(())
    }

    pub fn stop_replay(&mut self) {
        *self = match mem::replace(self, Self::Taken) {
            Self::LookingBack(_, live) => Self::Playing(live),
            other => other,
        };
    }

    pub fn would_add_a_match(&self, command: &Command) -> bool {
        match (command, self) {
            (Command::Again | Command::Undo, Self::Playing(live)) => {
                live.is_over() && !live.game.is_endless()
            }
            (Command::Move(line), Self::Replaying(..) | Self::LookingBack(..)) => {
                line.eq_ignore_ascii_case(Replay::CONTINUE)
            }
            _ => false,
        }
    }

    /// What a seat can type now.
    pub fn moves(&self, seat: Seat) -> Vec<String> {
        match self {
            Self::Playing(live) if !live.is_over() => live.game.moves(seat),
            Self::Asking(question, _) => question.answers.clone(),
            _ => Vec::new(),
        }
    }

    /// The id by which a player finds a finished match again.
    pub fn finished_id(&self, seat: Option<Seat>) -> Option<&str> {
        if let Self::Replaying(replay, _) = self {
            return replay.is_finished().then(|| replay.match_id());
        }
        let live = self.live()?;
        (seat.is_some() && live.is_listed()).then(|| live.game.id())
    }

    pub fn help(&self, info: &Info, placement: Placement) -> Notice {
        let rules = match self {
            Self::Playing(live) => live.game.rules(),
            Self::Asking(question, _) => format!("{}\n{}", info.description, question.prompt),
            _ => REPLAY_RULES.to_owned(),
        };
        let mut commands: Vec<_> = self.actions(placement).map(Action::usage).collect();
        if self.live().is_some_and(
            |live| matches!(live.game.players(), [one, other] if !one.is_bot() && !other.is_bot()),
        ) {
            commands.push(("!draw", "offer a tie, or accept one"));
        }
        if placement.is_private() && self.live().is_some_and(|live| live.game.is_timed()) {
            commands.push(("!pause", "stop the time; !resume or a move goes on"));
            commands.extend(placement.is_at_keyboard().then_some((
                "!tick",
                "without the full screen, let the time pass by one step",
            )));
        }
        if placement.is_between_friends() {
            let takeback = (
                "!takeback",
                "ask to take your last move back, or agree to that",
            );
            commands.extend(
                self.live()
                    .filter(|live| live.game.players().len() == 2)
                    .map(|_| takeback),
            );
            commands.push(("!cancel", "call the match off after a week without a move"));
        } else if placement.is_a_pair() {
            commands.push(("!claim", "end the match against an opponent who stays away"));
        }
        if placement.is_a_pair() {
            commands.push(("!decline", "turn an offer down, or withdraw yours"));
        }
        if placement.is_in_tournament() && !placement.is_at_keyboard() {
            commands.extend(
                placement
                    .waits()
                    .then_some(("!watch", "look at the standings; !play comes back")),
            );
            commands.extend([
                (
                    "!pause",
                    "as the organiser, hold the next round; !resume goes on",
                ),
                ("!remove NAME", "as the organiser, take an entrant out"),
            ]);
        }
        Notice::help_with(&rules, commands)
    }

    /// Without the points, the clocks and the news of a match.
    pub fn frame(&mut self, info: &Info, placement: Placement, seat: Option<Seat>) -> Frame {
        let mut frame = match self {
            Self::Playing(live) => live.frame(seat),
            Self::Replaying(replay, _) | Self::LookingBack(replay, _) => replay.frame(),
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
        let scene = &mut frame.scene;
        scene.waits = placement.waits();
        scene.in_league = scene.waits && placement.is_in_tournament();
        scene.takes_back =
            placement.is_between_friends() && info.takes_turns && scene.players.len() == 2;
        if seat.is_some() && placement.is_private() {
            scene.stake = self.stake(frame.update.practice).map(str::to_owned);
        }
        if let Self::Playing(live) = &*self
            && seat.is_some()
        {
            let allowed = self.actions(placement).filter(|&it| allows(live, it));
            scene.actions = allowed.collect();
            if seat.is_some_and(|seat| live.game.has_left(seat)) {
                scene.actions.retain(|&action| action != Action::Resign);
            }
            scene.save_name.clone_from(&live.save_name);
            scene.undo_costs = scene.stake.is_some() && live.game.undo_reveals();
            scene.daily_at_stake = scene.stake.is_some() && live.is_daily;
            scene.move_costs = scene.daily_at_stake && live.goes_back();
        }
        frame
    }

    /// Only a rated match that has no result yet has anything to lose.
    fn stake(&self, is_practice: bool) -> Option<&'static str> {
        match self {
            _ if is_practice => None,
            Self::Playing(live) if !live.is_over() => Some(stake(live.is_daily)),
            Self::LookingBack(_, live) if !live.is_over() => Some(stake_of_original(live.is_daily)),
            Self::Replaying(replay, past) => {
                let is_settled = replay.is_finished() || past.is_finished || past.is_practice;
                (!is_settled).then(|| stake_of_original(past.is_daily))
            }
            _ => None,
        }
    }

    /// The commands that this match has at all.
    fn actions(&self, placement: Placement) -> impl Iterator<Item = Action> + use<> {
        let actions = match (self, placement) {
            (Self::Playing(live), _) if placement.is_private() => private_actions(&live.game),
            (Self::Playing(_), _) if placement.is_a_pair() => vec![Action::Resign, Action::Again],
            (Self::Playing(_), _) => vec![Action::Resign],
            _ => Vec::new(),
        };
        actions.into_iter()
    }
}

fn private_actions(game: &Match) -> Vec<Action> {
    let mut actions = if game.is_timed() {
        vec![Action::Save]
    } else {
        vec![Action::Undo, Action::Redo, Action::Save]
    };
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
    }
}
