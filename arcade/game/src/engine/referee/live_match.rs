//! One match under a referee: how it has ended, and how much of it has been stored.

use super::change::{Change, End, Ending, FinalScore, Origin, Start};
use super::offer::Offer;
use super::past::Past;
use super::placement::Window;
use crate::engine::{Concession, Frame, Match, Notice};
use crate::{Better, Outcome, Refusal, Seat, Seats, Verdict};

pub(super) struct LiveMatch {
    pub game: Match,
    /// The name that a bare `!save` uses.
    pub save_name: Option<String>,
    /// Whether it is a player's attempt at a daily challenge.
    pub is_daily: bool,
    pub offer: Option<Offer>,
    /// An end that the rules know nothing of, and in which nobody wins.
    halt: Option<Ending>,
    /// Until the first change is handed over.
    origin: Option<Origin>,
    has_change: bool,
    /// A stored result stands for good, unless the match is a branch.
    has_result: bool,
    is_branch: bool,
}

impl LiveMatch {
    /// A match of which nothing is stored yet. It stays so until it is [touched](Self::touch).
    pub fn new(game: Match) -> Self {
        Self {
            save_name: None,
            is_daily: false,
            offer: None,
            halt: None,
            has_change: false,
            has_result: false,
            is_branch: false,
            origin: Some(Origin::default()),
            game,
        }
    }

    /// A match as it is stored. After an upgrade of its format it is stored anew.
    pub fn stored(game: Match, past: Past, is_upgraded: bool) -> Self {
        let mut live = Self::saved(game, past);
        if !live.game.is_over() {
            live.halt = past.ending;
        }
        if !is_upgraded {
            live.origin = None;
        }
        live
    }

    /// A match from a file. What it had earned was paid when it was earned.
    pub fn saved(game: Match, past: Past) -> Self {
        let origin = Origin {
            paid: game
                .seats()
                .map(|seat| past.paid[seat].max(game.points(seat)))
                .collect(),
            parent: None,
            loaded_at: game.timeline.at(),
            goes_back: past.has_later_play,
        };
        Self {
            has_result: game.is_over(),
            is_daily: past.is_daily,
            origin: Some(origin),
            ..Self::new(game)
        }
    }

    /// A match that goes on from a point of its `parent`. Storing it makes that practice.
    pub fn branch(game: Match, parent: &str) -> Self {
        let parent = Some(parent.to_owned());
        Self {
            has_change: true,
            is_branch: true,
            origin: Some(Origin {
                parent,
                ..Origin::default()
            }),
            ..Self::new(game)
        }
    }

    pub fn touch(&mut self) {
        self.has_change = true;
    }

    pub fn is_stored(&self) -> bool {
        self.origin.is_none()
    }

    /// Whether its next change replaces stored moves that its save lacks.
    pub fn goes_back(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.goes_back)
    }

    pub fn is_over(&self) -> bool {
        self.halt.is_some() || self.game.is_over()
    }

    pub fn change<T>(
        &mut self,
        act: impl FnOnce(&mut Match) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if self.halt.is_some() {
            return Err("The match is over.".into());
        }
        let was_at_stake = self.is_daily && !self.game.is_practice() && !self.is_over();
        let done = act(&mut self.game)?;
        self.has_change = true;
        if was_at_stake && self.goes_back() {
            self.game.make_practice("You went back to a save");
        }
        if was_at_stake && self.game.is_practice() {
            let text = "Your attempt at the daily challenge no longer counts.";
            self.game
                .timeline
                .announce(|_| Notice::new("challenge", text));
        }
        Ok(done)
    }

    /// Whether play goes on in a match whose result has to stay as it is.
    pub fn has_outlived_its_result(&self) -> bool {
        self.has_result && !self.is_branch && !self.is_over()
    }

    /// Goes on as a match of its own.
    pub fn branch_off(&mut self, id: String) {
        let parent = Some(std::mem::replace(&mut self.game.timeline.record.id, id));
        self.origin = Some(Origin {
            parent,
            ..Origin::default()
        });
        self.has_result = false;
        self.is_daily = false;
        self.is_branch = true;
    }

    /// Has the seats that are `out` forfeit. Of two, nobody wins against an empty chair, or from one.
    pub fn forfeit(&mut self, out: Seats, may_call_off: bool) {
        let is_for_two = self.game.players().len() == 2;
        let never_moved =
            |seat: Seat| self.game.timeline.moves_of(seat) + self.game.timeline.ticks() == 0;
        if is_for_two && may_call_off && out.iter().any(never_moved) {
            self.halt(Ending::CalledOff);
        } else if is_for_two && out == Seats::BOTH {
            self.halt(Ending::Abandoned);
        }
        for seat in out.iter().filter(|_| self.halt.is_none()) {
            self.has_change |= self.game.concede(seat, Concession::Forfeited).is_ok();
        }
    }

    /// Ends the match in a way that the rules know nothing of, unless it is over.
    pub fn halt(&mut self, halt: Ending) {
        if self.is_over() {
            return;
        }
        self.has_change = true;
        self.halt = Some(halt);
        self.game
            .timeline
            .announce(|_| Notice::new("over", halt_text(halt)));
    }

    pub fn take_change(&mut self, window: &Window) -> Option<Change> {
        if !std::mem::take(&mut self.has_change) {
            return None;
        }
        let origin = self.origin.take();
        let start = origin.map(|origin| Box::new(Start::of(&self.game, origin)));
        let mut change = Change::take(&mut self.game, window, start);
        if window.placement.is_private() {
            change.progress = self.game.progress();
        }
        change.end = self.end().map(Box::new);
        self.has_result = change.end.is_some();
        Some(change)
    }

    pub fn frame(&self, seat: Option<Seat>) -> Frame {
        let mut frame = self.game.frame(seat, Vec::new());
        if let Some(halt) = self.halt {
            frame.scene.screen = frame.scene.screen.frozen(halt_text(halt));
            frame.update.over = true;
            frame.update.your_turn = false;
            frame.update.places = self
                .outcome()
                .map(|outcome| outcome.places(self.game.players().len()));
            frame.update.outcome = seat.and_then(|seat| self.verdict(seat));
        }
        frame
    }

    pub fn end(&self) -> Option<End> {
        if !self.is_over() {
            return None;
        }
        let timeline = &self.game.timeline;
        let last_move = timeline.record.moves[..timeline.at()].last();
        let how = match last_move.and_then(|step| step.concession) {
            Some(Concession::Resigned) => Ending::Resigned,
            Some(Concession::Forfeited) => Ending::Forfeited,
            None => self.halt.unwrap_or(Ending::Played),
        };
        let seats = self.game.seats();
        let mut verdicts: Vec<Verdict> = seats
            .clone()
            .filter_map(|seat| self.verdict(seat))
            .collect();
        if self.game.is_endless() {
            verdicts.clear();
        }
        let bots = self.game.cabinet().opponents();
        Some(End {
            how,
            bots: bots.iter().map(|bot| bot.name).collect(),
            beats_bot_at_standard_rules: self.beats_bot_at_standard_rules(),
            places: self
                .outcome()
                .map_or_else(Vec::new, |outcome| outcome.places(verdicts.len())),
            verdicts,
            points: seats.map(|seat| self.game.points(seat)).collect(),
            carried: self.game.carry(),
            score: self.final_score(),
            share_text: self.game.position().share_text(),
            tries: self.game.position().tries(Seat::First).to_vec(),
        })
    }

    /// What each person is told of their points at the end, given everyone's new `totals`.
    pub fn earnings(&self, totals: &[i64], is_shared: bool) -> Vec<(Option<Seat>, Notice)> {
        let game = &self.game;
        let has_earned = |&seat: &Seat| {
            game.is_over()
                && !game.is_practice()
                && !game.players()[seat].is_bot()
                && game.points(seat) > 0
        };
        let statement = |seat: Seat| {
            let (earned, total) = (game.points(seat), totals[seat]);
            let mut notice = Notice::points(earned, total);
            if is_shared {
                let name = &game.players()[seat].name;
                notice.text = format!("{name} earns {earned}, and now has {total}.");
            }
            (Some(seat), notice)
        };
        game.seats().filter(has_earned).map(statement).collect()
    }

    fn beats_bot_at_standard_rules(&self) -> bool {
        let game = &self.game;
        let winner = game.status().outcome().and_then(Outcome::winner);
        let players = game.players();
        let is_only_person = |own: Seat| {
            game.seats()
                .all(|seat| players[seat].is_bot() != (seat == own))
        };
        let beats_bot = players.len() > 1 && winner.is_some_and(is_only_person);
        let record = &game.timeline.record;
        beats_bot
            && !game.is_practice()
            && game
                .cabinet
                .rule_set_of(&record.flags, &record.players)
                .is_some()
    }

    pub fn verdict(&self, seat: Seat) -> Option<Verdict> {
        self.outcome()?.result(seat)
    }

    /// Whether it has ended with something that a history lists.
    pub fn is_listed(&self) -> bool {
        self.outcome().is_some() && !self.game.is_endless()
    }

    fn final_score(&self) -> Option<FinalScore> {
        let (game, info) = (&self.game, self.game.cabinet().info());
        let counts = game.players().len() == 1
            && matches!(self.outcome()?, Outcome::Scored | Outcome::Won(_));
        let value = game.score(Seat::First).filter(|_| counts)?;
        let is_blank = value == 0 && info.better == Some(Better::Higher);
        let signed = i64::try_from(value).unwrap_or(i64::MAX);
        let record = &game.timeline.record;
        Some(FinalScore {
            value,
            demerit: if info.better == Some(Better::Lower) {
                signed
            } else {
                -signed
            },
            unit: info.unit,
            rule_set: info
                .better
                .filter(|_| !is_blank)
                .and_then(|_| game.cabinet.rule_set_of(&record.flags, &record.players)),
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.halt {
            Some(Ending::Abandoned) => Some(Outcome::Lost),
            Some(Ending::Agreed) => Some(Outcome::Tied),
            _ => self.game.status().outcome(),
        }
    }
}

fn halt_text(ending: Ending) -> &'static str {
    match ending {
        Ending::Abandoned => "Both players have run out of time or left, so nobody wins.",
        Ending::Agreed => "The players have agreed on a tie.",
        _ => "The match is called off, and counts for nobody.",
    }
}
