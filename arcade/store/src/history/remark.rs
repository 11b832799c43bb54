//! What a result means for its players, and how they are told.

use arcade_game::Seat;
use arcade_game::engine::Notice;
use arcade_game::engine::referee::FinalScore;
use arcade_game::text::counted;
use serde_json::json;

use super::daily::Share;
use super::skill::Skill;
use crate::calendar::{Day, rfc_3339, time_until};
use crate::name::Name;

pub enum Remark {
    Skill {
        seat: Seat,
        name: String,
        before: Skill,
        after: Skill,
    },
    /// How two people stand against each other.
    Score {
        names: [Name; 2],
        wins: [u64; 2],
        ties: u64,
    },
    /// A bot has been beaten for the first time.
    Beaten {
        bot: &'static str,
        next: Option<&'static str>,
    },
    /// A rated run has ended. The `place` is that of its player's `best`.
    HighScore {
        score: FinalScore,
        is_best: bool,
        best: u64,
        place: u32,
    },
    /// A daily challenge has been finished in time.
    Daily(Share),
    DailyClosed,
}

impl Remark {
    /// With the seat that it is for, unless it is for everyone.
    pub fn notice(self) -> (Option<Seat>, Notice) {
        let notice = match self {
            Self::Skill {
                seat,
                name,
                before,
                after,
            } => {
                return (Some(seat), skill(seat, &name, before, after));
            }
            Self::Score { names, wins, ties } => score(&names, wins, ties),
            Self::Beaten { bot, next } => {
                let next = next.map_or(String::new(), |next| format!(" Next opponent: {next}."));
                let text = format!("That is your first win against {bot}.{next}");
                Notice::new("beaten", text).with("bot", bot)
            }
            Self::HighScore {
                score,
                is_best,
                best,
                place,
            } => {
                let text = match is_best {
                    true => format!(
                        "That is your best yet, and takes place {place} in the high scores."
                    ),
                    false => format!(
                        "Your best is {best}{}, in place {place} of the high scores.",
                        score.unit
                    ),
                };
                Notice::new("best", text)
                    .with("is_best", is_best)
                    .with("best", best)
                    .with("place", place)
            }
            Self::Daily(share) => {
                let next = share.day.end();
                Notice::new("daily", share.to_string())
                    .with("streak", share.streak)
                    .with("next", rfc_3339(next))
                    .with(
                        "next_in",
                        (share.day >= Day::today()).then(|| time_until(next)),
                    )
            }
            Self::DailyClosed => {
                let text = "That day's challenge has closed, so this adds nothing to your streak.";
                Notice::new("challenge", text)
            }
        };
        (None, notice)
    }
}

fn skill(seat: Seat, name: &str, before: Skill, after: Skill) -> Notice {
    let rating = after.rating.round();
    let change = (rating - before.rating.round()) as i64;
    let remark = if after.is_provisional() {
        ", still provisional"
    } else {
        ""
    };
    Notice::new(
        "skill",
        format!("{name}'s skill: {rating} ({change:+}){remark}."),
    )
    .with("seat", seat.index())
    .with("change", change)
    .with("skill", json!(after))
}

fn score([first, second]: &[Name; 2], wins: [u64; 2], ties: u64) -> Notice {
    let tied = match ties {
        0 => String::new(),
        _ => format!(", and {}", counted(ties, "tie")),
    };
    let text = format!(
        "Wins so far: {first} {}, {second} {}{tied}.",
        wins[0], wins[1]
    );
    Notice::new("score", text)
        .with("wins", wins.to_vec())
        .with("ties", ties)
}
