//! The ratings of the people in a session, and what is still owed to them.

use arcade_game::engine::{Match, Notice};
use arcade_game::{Player, Seat};

use crate::{Entry, MatchResult, Name, Store};

#[derive(Default)]
pub(super) struct Account {
    /// By seat. Bots have none, nor has anyone in an unrated game.
    names: [Option<Name>; 2],
    ratings: [i64; 2],
    /// The part of the match's running total that has been dealt with.
    counted: [u64; 2],
    ended: bool,
    /// Entries that a failed write has left, oldest first.
    owed: Vec<Entry>,
}

impl Account {
    /// Looks the people up, and enrols the new ones if the game is `rated`.
    pub fn open(store: &Store, players: &[Player], rated: bool) -> (Self, Vec<Notice>) {
        let mut account = Self::default();
        for (name, player) in account.names.iter_mut().zip(players) {
            *name = player.name.parse().ok().filter(|_| !player.is_bot());
        }
        let notices = match account.refresh(store) {
            Ok(all_known) if all_known || !rated => Vec::new(),
            Ok(_) => {
                account.owe([0; 2], None);
                account.pay(store).err().into_iter().collect()
            }
            Err(warning) => vec![warning],
        };
        (account, notices)
    }

    pub fn rating(&self, seat: Seat) -> i64 {
        self.ratings[seat]
    }

    /// Reads the ratings again, and says whether everyone is in the file.
    pub fn refresh(&mut self, store: &Store) -> Result<bool, Notice> {
        let file = store.ratings().map_err(Notice::warning)?;
        let mut all_known = true;
        for (name, rating) in self.names.iter().zip(&mut self.ratings) {
            let score = name.as_ref().map_or(Some(0), |name| file.score(name));
            all_known &= score.is_some();
            *rating = score.unwrap_or(0);
        }
        Ok(all_known)
    }

    /// Turns to another match. What a loaded one had earned was paid when it was earned.
    pub fn follow(&mut self, game: &Match, loaded: bool) {
        self.counted = Seat::BOTH.map(|seat| if loaded { game.points(seat) } else { 0 });
        self.ended = loaded && game.is_over();
    }

    /// Pays what the match has earned since the last call, and records its end.
    pub fn settle(&mut self, store: &Store, game: &mut Match) -> Vec<Notice> {
        let mut earned = [0; 2];
        for seat in Seat::BOTH
            .into_iter()
            .filter(|&seat| self.names[seat].is_some())
        {
            earned[seat] = game.points(seat).saturating_sub(self.counted[seat]);
            self.counted[seat] += earned[seat];
        }
        if game.is_practice() {
            earned = [0; 2];
        }
        let result = MatchResult::of(game).filter(|_| !self.ended);
        let just_ended = result.is_some();
        self.ended |= just_ended;
        if earned == [0; 2] && !just_ended {
            return Vec::new();
        }
        self.owe(earned, result);
        match self.pay(store) {
            Err(warning) => vec![warning],
            Ok(Paid::Repeated) => {
                game.make_practice(super::ENDED_BEFORE);
                Vec::new()
            }
            Ok(Paid::Fully) if just_ended && !game.is_practice() => self.statement(),
            Ok(Paid::Fully) => Vec::new(),
        }
    }

    /// Writes whatever is owed. After a failure it stays owed, for the next try.
    pub fn pay(&mut self, store: &Store) -> Result<Paid, Notice> {
        let mut paid = Paid::Fully;
        while let Some(entry) = self.owed.first() {
            let receipt = store.settle(entry.clone()).map_err(|refusal| {
                Notice::warning(format!("{refusal} The rating is not saved yet."))
            })?;
            self.owed.remove(0);
            let people = Seat::BOTH
                .into_iter()
                .filter(|&seat| self.names[seat].is_some());
            for (seat, rating) in people.zip(receipt.ratings) {
                self.ratings[seat] = rating;
            }
            paid = if receipt.repeated {
                Paid::Repeated
            } else {
                Paid::Fully
            };
        }
        Ok(paid)
    }

    pub fn is_paid_up(&self) -> bool {
        self.owed.is_empty()
    }

    fn owe(&mut self, earned: [u64; 2], result: Option<MatchResult>) {
        let points = self.names.iter().zip(earned);
        let points: Vec<_> = points
            .filter_map(|(name, it)| Some((name.clone()?, it)))
            .collect();
        match self
            .owed
            .last_mut()
            .filter(|last| last.result.is_none() && result.is_none())
        {
            // Rounds that are played while the disk is full add up to one entry.
            Some(last) => last
                .points
                .iter_mut()
                .zip(points)
                .for_each(|(a, b)| a.1 += b.1),
            None => self.owed.push(Entry {
                points,
                result,
                may_repeat: true,
            }),
        }
    }

    fn statement(&self) -> Vec<Notice> {
        let paid = Seat::BOTH
            .into_iter()
            .filter(|&seat| self.counted[seat] > 0);
        let notices = paid.map(|seat| {
            let (points, rating) = (self.counted[seat], self.ratings[seat]);
            let mut notice = Notice::points(points, rating);
            if let (Some(name), [Some(_), Some(_)]) = (&self.names[seat], &self.names) {
                notice.text = format!("{name} earns {points}, and now has {rating}.");
            }
            notice
        });
        notices.collect()
    }
}

pub(super) enum Paid {
    Fully,
    /// The match had ended before, in another sitting.
    Repeated,
}
