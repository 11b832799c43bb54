//! Which bot a player is offered next: the next one up from those that they have beaten, or one
//! down after three losses in a row.

use arcade_game::Verdict;
use arcade_game::engine::Cabinet;
use arcade_game::engine::referee::End;
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::profile::Suggestion;
use super::remark::Remark;
use super::rivals;
use crate::matches::seats::Seated;

const LOSSES_TO_STEP_DOWN: u32 = 3;

/// One player's way up one game's bots, which are listed from the weakest.
struct Ladder<'a> {
    player: &'a str,
    game: &'a str,
    bots: &'a [&'static str],
}

/// The place of the suggested bot in its list, and the losses in a row since the last step.
type Rung = (usize, u32);

/// Counts a rated match, where it was between one person and the computer.
pub fn count(
    db: &Connection,
    game: &str,
    seats: &[Seated],
    end: &End,
    is_rewound: bool,
) -> Result<Option<Remark>> {
    let people: Vec<&Seated> = seats
        .iter()
        .filter(|seated| seated.person.is_some())
        .collect();
    let own = match people[..] {
        // The better half of a table is no loss.
        [own] if own.place > 1 && 2 * usize::from(own.place) <= seats.len() => {
            own.person.as_deref().zip(Some(Verdict::Tied))
        }
        [own] => own.person.as_deref().zip(own.verdict),
        _ => None,
    };
    let bot = seats.iter().find_map(|seated| seated.player.bot.as_deref());
    let played = end.bots.iter().position(|&known| Some(known) == bot);
    let (Some((player, verdict)), Some(played)) = (own, played) else {
        return Ok(None);
    };
    let bots = &end.bots;
    let ladder = Ladder { player, game, bots };
    let (suggested, losses) = ladder.rung(db)?.unwrap_or((played, 0));
    let has_beaten = end.beats_bot_at_standard_rules && !is_rewound;
    let (suggested, losses) = match verdict {
        Verdict::Won if has_beaten => (suggested.max(ladder.above(played)), 0),
        Verdict::Won | Verdict::Tied => (suggested, 0),
        Verdict::Lost if losses + 1 < LOSSES_TO_STEP_DOWN => (suggested, losses + 1),
        Verdict::Lost => (suggested.min(played.saturating_sub(1)), 0),
    };
    db.prepare_cached("REPLACE INTO ladders VALUES (?, ?, ?, ?)")?
        .execute(params![player, game, bots[suggested], losses])?;
    let is_first_win = has_beaten && rivals::mark_beaten(db, player, game, bots[played])?;
    Ok(is_first_win.then(|| Remark::Beaten {
        bot: bots[played],
        next: (suggested > played).then_some(bots[suggested]),
    }))
}

/// `None` until the player has a result against one of the game's bots.
pub fn suggestion(db: &Connection, player: &str, cabinet: &Cabinet) -> Result<Option<Suggestion>> {
    let game = cabinet.info().id;
    let bots: &Vec<&str> = &cabinet.opponents().iter().map(|bot| bot.name).collect();
    let record = |bot: &&str| rivals::against_bot(db, player, game, bot).transpose();
    let records: Vec<_> = bots.iter().filter_map(record).collect::<Result<_>>()?;
    let rung = Ladder { player, game, bots }.rung(db)?;
    let weakest_played = records.first().map(|record| record.name.clone());
    let bot = rung
        .map(|(place, _)| bots[place].to_owned())
        .or(weakest_played);
    let game = game.to_owned();
    Ok(bot.map(|bot| Suggestion { game, bot, records }))
}

impl Ladder<'_> {
    fn above(&self, place: usize) -> usize {
        (place + 1).min(self.bots.len() - 1)
    }

    /// Without a row, as after an upgrade, it goes by the strongest bot that has been beaten.
    fn rung(&self, db: &Connection) -> Result<Option<Rung>> {
        let stored: Option<(String, u32)> = db
            .prepare_cached("SELECT bot, losses FROM ladders WHERE player = ? AND game = ?")?
            .query_row([self.player, self.game], |row| row.try_into())
            .optional()?;
        if let Some((bot, losses)) = stored
            && let Some(place) = self.bots.iter().position(|&known| known == bot)
        {
            return Ok(Some((place, losses)));
        }
        for (place, bot) in self.bots.iter().enumerate().rev() {
            let record = rivals::against_bot(db, self.player, self.game, bot)?;
            if record.is_some_and(|record| record.beaten) {
                return Ok(Some((self.above(place), 0)));
            }
        }
        Ok(None)
    }
}
