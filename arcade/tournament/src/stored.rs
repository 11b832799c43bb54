//! What is stored of a tournament, besides the results of its matches.

use std::collections::BTreeMap;

use arcade_game::text::is_control;
use arcade_game::{Player, Refusal};
use arcade_store::Name;
use serde::{Deserialize, Serialize};

use crate::request::{Format, MatchRequest};

pub const MOST_ENTRANTS: usize = 256;
const MOST_SWISS_ROUNDS: usize = 30;
const LONGEST_TITLE: usize = 60;
/// Format 1 had the fields up to `started`, and its first person was its organiser. Format 2
/// had those up to `swiss`.
const FORMAT: u32 = 3;

/// Entrants by their numbers. The second is `None` for a bye.
pub type Pair = (usize, Option<usize>);

/// A row of `tournaments`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stored {
    format: u32,
    /// Its id.
    pub id: String,
    /// What its organiser has asked for.
    pub order: MatchRequest,
    /// The source of its draw.
    pub seed: u64,
    /// In the order in which they have entered.
    pub entrants: Vec<Player>,
    /// Whether its first round has been drawn.
    pub started: bool,
    /// Who has opened it.
    pub organiser: String,
    /// Whether no new round starts.
    pub paused: bool,
    /// Whether it has ended early.
    pub cancelled: bool,
    /// The entrants who have withdrawn or were removed since the start.
    pub out: Vec<usize>,
    /// The names that the organiser has removed.
    pub barred: Vec<String>,
    /// The pairings of a Swiss tournament's rounds, which depend on who was in it at the time.
    pub swiss: Vec<Vec<Pair>>,
    /// For those who are `out`, the round in which they went. A knockout goes on without them.
    pub last_rounds: BTreeMap<usize, usize>,
    /// Oldest first.
    pub corrections: Vec<Correction>,
}

/// A result that the organiser has put in the place of a match's own.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Correction {
    /// From 1.
    pub round: usize,
    /// The winner, or either of two who have tied.
    pub entrant: usize,
    pub is_tie: bool,
}

impl Stored {
    /// A tournament of these people, and of as many `bots` as the order asks for, in turn.
    pub fn fresh(
        id: String,
        seed: u64,
        mut order: MatchRequest,
        organiser: &str,
        mut people: Vec<Player>,
        bots: &[&str],
    ) -> Result<Self, Refusal> {
        if order.bots.saturating_add(people.len()) > MOST_ENTRANTS {
            return Err(format!("A tournament has at most {MOST_ENTRANTS} entrants.").into());
        }
        if order.bots > 0 && bots.is_empty() {
            return Err("This game has no bot.".into());
        }
        match order.swiss_rounds {
            Some(_) if order.tournament != Some(Format::Swiss) => {
                return Err("--swiss-rounds is for a Swiss tournament.".into());
            }
            Some(rounds) => {
                Refusal::unless_within("--swiss-rounds", rounds, 1..=MOST_SWISS_ROUNDS)?
            }
            None => {}
        }
        order.title = order
            .title
            .map(|title| title.trim().to_owned())
            .filter(|title| !title.is_empty());
        let is_unfit =
            |title: &String| title.chars().count() > LONGEST_TITLE || title.contains(is_control);
        if order.title.as_ref().is_some_and(is_unfit) {
            return Err(
                format!("--title is one line of at most {LONGEST_TITLE} characters.").into(),
            );
        }
        let is_free = |name: &String| {
            !people
                .iter()
                .any(|person| person.name.eq_ignore_ascii_case(name))
        };
        let names = (1..).map(|number| format!("Bot {number}")).filter(is_free);
        let bot = |(name, kind): (String, &&str)| {
            let mut bot = Player::computer(*kind);
            bot.name = name;
            bot
        };
        let bots: Vec<Player> = names
            .zip(bots.iter().cycle())
            .take(order.bots)
            .map(bot)
            .collect();
        people.extend(bots);
        Ok(Self {
            format: FORMAT,
            id,
            order,
            seed,
            entrants: people,
            organiser: organiser.to_owned(),
            ..Self::default()
        })
    }

    /// The place among the entrants of the person with this name.
    pub fn person_named(&self, name: &Name) -> Option<usize> {
        let is_meant = |entrant: &Player| !entrant.is_bot() && name.matches(&entrant.name);
        self.entrants.iter().position(is_meant)
    }

    /// What it is called.
    pub fn title(&self) -> String {
        let usual = || format!("{}'s tournament", self.organiser);
        self.order.title.clone().unwrap_or_else(usual)
    }

    /// Gives a person another name. Returns whether they have any part in it.
    pub fn rename(&mut self, old: &Name, new: &Name) -> bool {
        let people = self.entrants.iter_mut().filter(|entrant| !entrant.is_bot());
        let names = people.map(|person| &mut person.name);
        let names = names.chain([&mut self.organiser]).chain(&mut self.barred);
        let mut has_part = false;
        for name in names.filter(|name| old.matches(name)) {
            *name = new.to_string();
            has_part = true;
        }
        has_part
    }

    /// Reads the text of a row, in any format that there has been.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let mut stored: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if !(1..=FORMAT).contains(&stored.format) {
            let found = stored.format;
            return Err(
                format!("it has format {found}, and this arcade reads up to {FORMAT}.").into(),
            );
        }
        if let (1, Some(first)) = (
            stored.format,
            stored.entrants.iter().find(|entrant| !entrant.is_bot()),
        ) {
            stored.organiser.clone_from(&first.name);
        }
        stored.format = FORMAT;
        let (size, least) = (stored.entrants.len(), if stored.started { 2 } else { 0 });
        let is_sound = (least..=MOST_ENTRANTS).contains(&size)
            && stored
                .id
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '-')
            && stored
                .swiss
                .iter()
                .flatten()
                .all(|&(first, second)| first < size && second < Some(size));
        if !is_sound {
            return Err("it is damaged.".into());
        }
        Ok(stored)
    }
}
