//! What some people, or a tournament's entrants, have agreed to play.

use std::time::Duration;

use arcade_game::engine::Cabinet;
use arcade_game::text::lasting;
use arcade_game::{Player, Refusal, Table, Venue};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::wire::MatchRequest;

const USUAL_CLOCK: u32 = 60;
const LONGEST_CLOCK: u32 = 14 * 86_400;
/// From this on a clock is stored with its match, and the match waits for its players.
const LONG_CLOCK: Duration = Duration::from_secs(3600);
const MOST_REMARKS: usize = 6;
const LONGEST_REMARK: usize = 30;

/// An order whose flags have been checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CheckedRequest {
    pub order: MatchRequest,
    /// Equal for orders whose flags come to the same match.
    setup: u64,
}

/// Checks all of an order but its flags. Returns whether it is for more than one person.
pub fn is_for_people(order: &MatchRequest, cabinet: Cabinet) -> Result<bool, Refusal> {
    let is_for_people = order.tournament.is_some()
        || matches!(
            order.vs.as_deref(),
            Some(MatchRequest::ANYONE | MatchRequest::FRIEND)
        );
    if order
        .clock
        .is_some_and(|clock| !(1..=LONGEST_CLOCK).contains(&clock))
    {
        return Err("The clock is 1 second to 14 days.".into());
    }
    if !order.invite.is_empty() && !order.is_for_friends() {
        return Err("--invite is for a match without --vs or --tournament.".into());
    }
    if is_for_people && !order.company.is_empty() {
        return Err(
            "People who share a device play among themselves, or with the computer.".into(),
        );
    }
    if order.tournament.is_some() && order.seats.is_some_and(|seats| seats != 2) {
        return Err("A tournament's matches are for two.".into());
    }
    if order.bots > 0 && order.tournament.is_none() {
        return Err("Only a tournament has entrants that bots can play.".into());
    }
    if order.tournament.is_none()
        && (order.swiss_rounds.is_some() || order.title.is_some() || order.no_play)
    {
        return Err("--swiss-rounds, --title and --no-play are for a tournament.".into());
    }
    if order.daily && *order != MatchRequest::daily(&order.game) {
        return Err(MatchRequest::DAILY_HAS_NO_OPTIONS.into());
    }
    if is_for_people && order.second {
        return Err("--second is for a match against the computer.".into());
    }
    if is_for_people && cabinet.info().most_seats < 2 {
        return Err(format!("{} is a game for one.", cabinet.info().title).into());
    }
    Ok(is_for_people)
}

impl CheckedRequest {
    /// Tries the flags on a match between stand-ins.
    pub fn check(
        cabinet: Cabinet,
        mut order: MatchRequest,
        is_hurried: bool,
    ) -> Result<Self, Refusal> {
        if order.tournament.is_none() {
            let people = 1 + order.invite.len();
            order.seats = Some(cabinet.info().table_for(order.seats, people, people == 1)?);
        }
        let mut options = Self::trusted(order);
        cabinet.info().check_seats(options.seats())?;
        if options.seats() < 2 {
            return Err("A table for one has no seat for another player.".into());
        }
        let stand_ins = (1..=options.seats())
            .map(|number| Player::person(format!("Player {number}")))
            .collect();
        let table = Table::new(stand_ins, options.venue()).hurried(is_hurried);
        let checked = cabinet.check(&options.order.flags, &table)?;
        if checked.is_endless {
            return Err(
                "With these options the match has no end, so it can't be played here.".into(),
            );
        }
        options.setup = fingerprint(&checked.setup);
        Ok(options)
    }

    /// For an order that was checked before it was stored.
    pub fn trusted(order: MatchRequest) -> Self {
        Self { order, setup: 0 }
    }

    /// The size of the table.
    pub fn seats(&self) -> usize {
        self.order.seats.unwrap_or(2)
    }

    /// Friends have no clock unless one is asked for.
    pub fn clock(&self) -> Option<Duration> {
        let usual = (!self.is_for_friends()).then_some(USUAL_CLOCK);
        Some(Duration::from_secs(self.order.clock.or(usual)?.into()))
    }

    pub fn has_long_clock(&self) -> bool {
        self.clock().is_some_and(|clock| clock >= LONG_CLOCK)
    }

    pub fn is_for_friends(&self) -> bool {
        self.order.is_for_friends()
    }

    pub fn venue(&self) -> Venue {
        match self.order.tournament {
            Some(_) => Venue::Tournament,
            None => Venue::Server,
        }
    }

    /// The options in a few words, for the lobby.
    pub fn summary(&self) -> String {
        let flag = |flag: &String| {
            let words = flag.trim_start_matches('-').chars().take(LONGEST_REMARK);
            words.collect::<String>().replace(['=', '-'], " ")
        };
        let mut parts: Vec<String> = self
            .order
            .flags
            .iter()
            .take(MOST_REMARKS)
            .map(flag)
            .collect();
        parts.extend((self.seats() > 2).then(|| format!("{} seats", self.seats())));
        parts.extend(
            self.clock()
                .map(|clock| format!("{} a move", lasting(clock.as_secs()))),
        );
        parts.extend(self.order.practice.then(|| "practice".to_owned()));
        parts.join(", ")
    }

    pub fn suit(&self, other: &Self) -> bool {
        // A room that release 2 has stored has a fingerprint of another kind.
        let is_same_match = self.setup == other.setup || self.order.flags == other.order.flags;
        self.order.game == other.order.game
            && is_same_match
            && self.seats() == other.seats()
            && self.order.practice == other.order.practice
            && self.clock() == other.clock()
            && self.is_for_friends() == other.is_for_friends()
    }
}

/// It is stored, so it must be the same in every build.
fn fingerprint(setup: &str) -> u64 {
    let digest = Sha256::digest(setup);
    let start = digest.iter().take(8);
    start.fold(0, |number, &byte| number << 8 | u64::from(byte))
}
