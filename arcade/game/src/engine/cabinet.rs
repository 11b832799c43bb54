use std::error::Error;
use std::num::ParseIntError;

use clap::error::ContextKind;
use clap::{Args, FromArgMatches};
use serde_json::Value;
use serde_json::value::RawValue;

use super::form::{self, Field};
use super::play::{Purpose, stream};
use super::position::{self, Position};
use super::record::{FORMAT, Json, damaged, from_json, to_json};
use super::timeline::Timeline;
use super::{Match, Record};
use crate::bot::{HARD_BOT, Searcher};
use crate::foresee::Cause;
use crate::text::{listed, quoted};
use crate::{Game, Info, Player, Refusal, SavePart, Seat, Table, Venue};

/// A game, ready to stand in an arcade beside games of other types.
#[derive(Clone, Copy)]
pub struct Cabinet {
    info: Info,
    has_search: bool,
    add_flags: fn(clap::Command) -> clap::Command,
    prepare: fn(&clap::ArgMatches, &Table) -> Result<Json, Refusal>,
    pub(super) open: Open,
    opponents: fn() -> Vec<OpponentInfo>,
    upgrade: fn(u32, SavePart, &mut Value) -> Result<(), Refusal>,
}

pub(super) type Open = fn(&RawValue, &[Player]) -> Result<Box<dyn Position>, Refusal>;

/// One of a game's bots.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct OpponentInfo {
    /// The value for `--vs`.
    pub name: &'static str,
    /// How it plays.
    pub description: &'static str,
    /// Whether it plays when none is asked for.
    pub is_default: bool,
}

/// What a game's flags come to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The setup, as JSON. It is equal for flags that give the same match.
    pub setup: String,
    /// Whether play would go on until the player leaves.
    pub is_endless: bool,
}

/// What a new match is started with, besides its [`Table`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Terms {
    /// Tells this match from every other. It must not come from the seed.
    pub id: String,
    /// The source of all chance in the match.
    pub seed: u64,
    /// The game's own flags, each as `--key` or `--key=value`.
    pub flags: Vec<String>,
    /// Whether the match pays no points.
    pub practice: bool,
    /// Whether several people share one screen.
    pub shared: bool,
}

impl Terms {
    /// The terms of a rated match in which each player has a screen.
    pub fn new(id: String, seed: u64, flags: Vec<String>) -> Self {
        Self {
            id,
            seed,
            flags,
            practice: false,
            shared: false,
        }
    }
}

impl Cabinet {
    /// The cabinet of game `G`.
    pub fn of<G: Game>() -> Self {
        let mut info = G::INFO;
        let has_search = Searcher::<G>::of_game().is_some();
        info.hints |= has_search;
        Self {
            info,
            has_search,
            add_flags: G::Options::augment_args,
            prepare: |matches, table| {
                let options = G::Options::from_arg_matches(matches).map_err(usage_refusal)?;
                to_json(&G::prepare(options, table)?)
            },
            open: position::open::<G>,
            opponents: opponents::<G>,
            upgrade: G::upgrade,
        }
    }

    /// Without the search's hints, each of which takes as long as a move of `hard`.
    pub(crate) fn with_own_hints_of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            ..Self::of::<G>()
        }
    }

    /// Whether each move of this player takes a long search.
    pub fn is_slow(&self, player: &Player) -> bool {
        self.has_search && player.bot.as_deref() == Some(HARD_BOT)
    }

    /// The cabinet among `cabinets` whose game has this id.
    pub fn find(cabinets: &[Self], id: &str) -> Result<Self, Refusal> {
        cabinets
            .iter()
            .find(|cabinet| cabinet.info.id == id)
            .copied()
            .ok_or_else(|| {
                let known = listed(cabinets.iter().map(|cabinet| cabinet.info.id), "and");
                format!("This arcade has no game {}. It has {known}.", quoted(id)).into()
            })
    }

    /// The game's fixed facts.
    pub fn info(&self) -> Info {
        self.info
    }

    /// The game's bots. A game for one has none.
    pub fn opponents(&self) -> Vec<OpponentInfo> {
        (self.opponents)()
    }

    /// The bot of this name, or the default one. `None` for a game without bots.
    pub fn computer(&self, name: Option<&str>) -> Result<Option<Player>, Refusal> {
        let opponents = self.opponents();
        let wanted = |bot: &&OpponentInfo| name.map_or(bot.is_default, |name| bot.name == name);
        match (opponents.iter().find(wanted), name) {
            (None, Some(name)) => {
                Err(format!("{} has no bot called {}.", self.info.title, quoted(name)).into())
            }
            (bot, _) => Ok(bot.map(|bot| Player::computer(bot.name))),
        }
    }

    /// These people, and then this bot or the default one in each of the other `seats`. Several bots
    /// are told apart as Bot 1, Bot 2 and so on.
    pub fn fill(
        &self,
        mut people: Vec<Player>,
        seats: usize,
        bot: Option<&str>,
    ) -> Result<Vec<Player>, Refusal> {
        let (free, computer) = (seats.saturating_sub(people.len()), self.computer(bot)?);
        if let Some(bot) = bot.filter(|_| free == 0) {
            return Err(format!("No seat is left for the bot {bot}.").into());
        }
        let is_free = |name: &String| !people.iter().any(|it| it.name.eq_ignore_ascii_case(name));
        let names = (1..).map(|number| format!("Bot {number}")).filter(is_free);
        let named = |name| {
            let computer = computer
                .clone()
                .ok_or_else(|| format!("{} has no bot.", self.info.title))?;
            Ok::<_, Refusal>(if free > 1 {
                Player { name, ..computer }
            } else {
                computer
            })
        };
        let bots: Vec<Player> = names.take(free).map(named).collect::<Result<_, _>>()?;
        people.extend(bots);
        Ok(people)
    }

    /// Has the computer start: the first bot takes the first seat.
    pub fn seat_second(&self, players: &mut [Player]) -> Result<(), Refusal> {
        if !self.info.takes_turns {
            return Err(format!("Nobody moves first in {}.", self.info.title).into());
        }
        let bot = players.iter().position(Player::is_bot);
        let bot = bot.ok_or("--second is for a match against the computer.")?;
        players[..=bot].rotate_right(1);
        Ok(())
    }

    /// A command that is named after the game and has its flags.
    pub fn command(&self) -> clap::Command {
        let command = (self.add_flags)(clap::Command::new(self.info.id));
        command.about(self.info.description).long_about(None)
    }

    /// The game's flags.
    pub fn form(&self) -> Vec<Field> {
        form::fields(&self.command())
    }

    /// The game's flags that were given on a larger command line, as `--key` or `--key=value`.
    pub fn flags_in(&self, matches: &clap::ArgMatches) -> Vec<String> {
        form::flags_in(&self.command(), matches)
    }

    /// Checks `flags` without starting a match.
    pub fn check(&self, flags: &[String], table: &Table) -> Result<Checked, Refusal> {
        self.check_seats(&table.players)?;
        let setup = self.prepare(flags, table)?;
        let is_endless = (self.open)(&setup, &table.players)?.is_endless();
        Ok(Checked {
            setup: setup.get().to_owned(),
            is_endless,
        })
    }

    /// The sets of flags that the game itself offers, each with its name.
    pub fn rule_sets(&self) -> Vec<(&'static str, &'static str)> {
        let name = |label: &'static str| label.split(": ").next().unwrap_or(label);
        let suggested = self
            .info
            .suggestions
            .iter()
            .map(|&(label, flags)| (name(label), flags));
        let mut sets: Vec<_> = suggested
            .chain([("Standard", self.info.preferred), ("Classic", "")])
            .collect();
        sets.extend(self.info.daily.map(|flags| ("Daily challenge", flags)));
        sets
    }

    /// The flags of the first [rule set](Self::rule_sets) that gives the same match as these.
    pub(super) fn rule_set_of(&self, flags: &[String], players: &[Player]) -> Option<&'static str> {
        let table = Table::new(players.to_vec(), Venue::Server).hurried(true);
        let own = self.prepare(flags, &table).ok()?;
        self.rule_sets()
            .into_iter()
            .map(|(_, flags)| flags)
            .find(|standard| {
                let standard: Vec<String> =
                    standard.split_whitespace().map(str::to_owned).collect();
                self.prepare(&standard, &table)
                    .is_ok_and(|setup| setup.get() == own.get())
            })
    }

    /// Starts a match.
    pub fn start(&self, table: &Table, terms: Terms) -> Result<Match, Refusal> {
        self.check_seats(&table.players)?;
        let mut seeded = table.clone();
        seeded.seed = terms.seed;
        let setup = self.prepare(&terms.flags, &seeded)?;
        let blank = (self.open)(&setup, &table.players)?;
        let rng = |purpose| stream(terms.seed, purpose, Seat::First, 0);
        let (mut decision, mut chance) = (rng(Purpose::Decision), rng(Purpose::Chance));
        let record = Record {
            format: FORMAT,
            game: self.info.id.to_owned(),
            game_format: self.info.format,
            id: terms.id,
            players: table.players.clone(),
            seed: terms.seed,
            flags: terms.flags,
            practice: terms.practice || !self.info.rated || blank.is_practice(),
            practice_asked: terms.practice,
            progress: String::new(),
            over: false,
            endless: false,
            position: 0,
            setup,
            opening: blank.propose(Cause::Opening, &mut decision, &mut chance)?,
            moves: Vec::new(),
        };
        let timeline = Timeline::open(record, blank, terms.shared)?;
        let mut started = Match::new(*self, timeline);
        started.carry_on();
        Ok(started)
    }

    /// Continues a saved match. Several people in it are taken to share one screen.
    pub fn load(&self, record: Record) -> Result<Match, Refusal> {
        self.resume(record, true)
    }

    /// Continues a match. Its people sit `at_one_screen`, or each have their own.
    pub(super) fn resume(&self, record: Record, at_one_screen: bool) -> Result<Match, Refusal> {
        let mut loaded = self.restore(record, at_one_screen)?;
        // Only an edited save, or a replay's middle, stops before a bot's reply.
        loaded.carry_on();
        loaded.take_news();
        Ok(loaded)
    }

    pub(super) fn restore(
        &self,
        mut record: Record,
        at_one_screen: bool,
    ) -> Result<Match, Refusal> {
        if record.game != self.info.id {
            return Err(format!("It is not a match of {}.", self.info.title).into());
        }
        self.check_seats(&record.players).map_err(damaged)?;
        self.upgrade(&mut record)?;
        let blank = (self.open)(&record.setup, &record.players).map_err(damaged)?;
        record.practice |= !self.info.rated || blank.is_practice();
        let people = record.players.iter().filter(|player| !player.is_bot());
        let shared = at_one_screen && people.count() > 1;
        Ok(Match::new(*self, Timeline::open(record, blank, shared)?))
    }

    fn prepare(&self, flags: &[String], table: &Table) -> Result<Json, Refusal> {
        let command = self.command().no_binary_name(true).disable_help_flag(true);
        let matches = command.args_override_self(true).try_get_matches_from(flags);
        (self.prepare)(&matches.map_err(usage_refusal)?, table)
    }

    pub(super) fn check_seats(&self, players: &[Player]) -> Result<(), Refusal> {
        self.info.check_seats(players.len())
    }

    pub(super) fn check_format(&self, found: u32) -> Result<(), Refusal> {
        let Info { title, format, .. } = self.info;
        if found > format {
            return Err(format!(
                "It has {title} format {found}, and this arcade reads up to {format}. Update the arcade."
            )
            .into());
        }
        Ok(())
    }

    fn upgrade(&self, record: &mut Record) -> Result<(), Refusal> {
        let format = record.game_format;
        self.check_format(format)?;
        if format < self.info.format {
            let moves = record.moves.iter_mut().flat_map(|step| &mut step.events);
            for event in record.opening.iter_mut().chain(moves) {
                *event = self.upgraded(format, SavePart::Event, event)?;
            }
            record.setup = self.upgraded(format, SavePart::Setup, &record.setup)?;
            record.game_format = self.info.format;
        }
        Ok(())
    }

    /// One part of a save of an older `format`, in today's.
    pub(super) fn upgraded(
        &self,
        format: u32,
        part: SavePart,
        json: &RawValue,
    ) -> Result<Json, Refusal> {
        let mut value: Value = from_json(json)?;
        for old_format in format..self.info.format {
            (self.upgrade)(old_format, part, &mut value)?;
        }
        to_json(&value)
    }
}

fn opponents<G: Game>() -> Vec<OpponentInfo> {
    let opponents = if G::INFO.most_seats > 1 {
        G::opponents()
    } else {
        Vec::new()
    };
    let default = opponents.iter().position(|bot| bot.is_default).unwrap_or(0);
    let described = opponents
        .iter()
        .enumerate()
        .map(|(index, bot)| OpponentInfo {
            name: bot.name,
            description: bot.description,
            is_default: index == default,
        });
    described.collect()
}

/// Keeps the cause from clap's message, and drops its advice about `--help`.
fn usage_refusal(error: clap::Error) -> Refusal {
    let is_about_a_number = error.source().is_some_and(<dyn Error>::is::<ParseIntError>);
    let parts = [ContextKind::InvalidArg, ContextKind::InvalidValue].map(|part| error.get(part));
    if let (true, [Some(usage), Some(value)]) = (is_about_a_number, parts) {
        let (usage, value) = (usage.to_string(), quoted(&value.to_string()));
        let flag = usage.split(' ').next().unwrap_or_default();
        return format!("{flag} takes a whole number in its range, not {value}.").into();
    }
    let message = error.to_string();
    let cause = message
        .split("\n\n")
        .next()
        .unwrap_or_default()
        .trim_start_matches("error: ");
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    crate::text::printable(&cause).into()
}
