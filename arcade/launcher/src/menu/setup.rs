//! Starting a game: with its defaults, or through prompts that are made from its flags.

use anyhow::Result;
use arcade_game::Player;
use arcade_game::engine::{Cabinet, Field, FieldKind};
use arcade_store::{Session, fresh_terms};

use super::{Menu, Page, complaint_of};
use crate::cli::HUMAN;
use crate::commands::{GUEST, check_options, stand_ins};

/// What the player has asked for.
#[derive(Clone, Default)]
pub(super) struct Wish {
    pub flags: Vec<String>,
    pub versus: Option<String>,
    pub practice: bool,
}

/// Whom the player can still choose to play.
#[derive(Clone, Copy, PartialEq)]
enum Opponents {
    AtThisKeyboard,
    Bots,
    Settled,
}

impl Opponents {
    /// Each with a remark, the default first.
    fn of(self, cabinet: &Cabinet) -> Vec<(&'static str, &'static str)> {
        let mut bots = if self == Self::Settled {
            Vec::new()
        } else {
            cabinet.opponents()
        };
        bots.sort_by_key(|bot| !bot.is_default);
        let has_a_second_seat = self == Self::AtThisKeyboard && cabinet.info().seats > 1;
        let person = has_a_second_seat.then_some((HUMAN, "at this keyboard"));
        bots.iter()
            .map(|bot| (bot.name, bot.description))
            .chain(person)
            .collect()
    }
}

impl Menu<'_> {
    pub(super) fn offer_game(&mut self, cabinet: Cabinet) -> Result<()> {
        self.ask_wish(cabinet, Opponents::AtThisKeyboard)?
            .map_or(Ok(()), |wish| self.start(cabinet, &wish))
    }

    /// The rules of a match on a server.
    pub(super) fn ask_rules(
        &self,
        cabinet: Cabinet,
        is_between_people: bool,
    ) -> Result<Option<Wish>> {
        self.ask_wish(
            cabinet,
            if is_between_people {
                Opponents::Settled
            } else {
                Opponents::Bots
            },
        )
    }

    fn ask_wish(&self, cabinet: Cabinet, opponents: Opponents) -> Result<Option<Wish>> {
        let (info, others) = (cabinet.info(), opponents.of(&cabinet));
        if cabinet.form().is_empty() && others.is_empty() {
            return Ok(Some(Wish::default()));
        }
        let mut page = Page::new(info.title);
        page.notes.push(info.description.to_owned());
        page.add(
            "Play",
            others
                .first()
                .map(|(bot, _)| format!("against the computer ({bot})"))
                .unwrap_or_default(),
        );
        let mut wishes = vec![Wish::default()];
        for (label, flags) in info.suggestions {
            let (label, remark) = label.split_once(": ").unwrap_or((label, ""));
            page.add(label, remark);
            wishes.push(Wish {
                flags: flags.split_whitespace().map(str::to_owned).collect(),
                ..Wish::default()
            });
        }
        for &(name, remark) in others.iter().skip(1) {
            page.add(
                if name == HUMAN {
                    "Two players".to_owned()
                } else {
                    format!("Against {name}")
                },
                remark,
            );
            wishes.push(Wish {
                versus: Some(name.to_owned()),
                ..Wish::default()
            });
        }
        page.add("Choose the options", "");
        page.add("Back", "");
        while let Some(index) = self
            .prompter
            .pick(&page)?
            .filter(|&index| index <= wishes.len())
        {
            page.selected = index;
            let wish = match wishes.get(index) {
                Some(wish) => Some(wish.clone()),
                None => self.fill_in(cabinet, opponents)?,
            };
            if wish.is_some() {
                return Ok(wish);
            }
        }
        Ok(None)
    }

    /// Lists every flag with its value, until the player starts with options that are playable.
    fn fill_in(&self, cabinet: Cabinet, opponents: Opponents) -> Result<Option<Wish>> {
        let mut rows: Vec<Row> = cabinet.form().into_iter().map(Row::from).collect();
        let game_rows = rows.len();
        rows.extend(Row::arcade_rows(&cabinet, &opponents.of(&cabinet)));
        let (mut selected, mut complaint) = (0, None);
        loop {
            let mut page = Page::new(format!("{}: options", cabinet.info().title));
            page.add("Start", "");
            rows.iter()
                .for_each(|row| page.add(format!("{}: {}", row.flag, row.shown()), &row.help));
            page.add("Back", "");
            (page.selected, page.complaint) = (selected, complaint.take());
            let picked = self
                .prompter
                .pick(&page)?
                .filter(|&index| index <= rows.len());
            let Some(index) = picked else { return Ok(None) };
            selected = index;
            if let Some(row) = index.checked_sub(1).map(|row| &mut rows[row]) {
                self.edit(row)?;
                continue;
            }
            let (game, arcade) = rows.split_at(game_rows);
            let value = |flag| {
                arcade
                    .iter()
                    .find(|row| row.flag == flag)
                    .and_then(|it| it.value.clone())
            };
            let flags = game.iter().filter_map(Row::as_flag).collect();
            let wish = Wish {
                flags,
                versus: value("vs"),
                practice: value("practice").is_some(),
            };
            let versus = if opponents == Opponents::Settled {
                Some(HUMAN)
            } else {
                wish.versus.as_deref()
            };
            let checked = check_options(&cabinet, &wish.flags, stand_ins(&cabinet, versus)?);
            complaint = complaint_of(checked.map_err(Into::into))?;
            if complaint.is_none() {
                return Ok(Some(wish));
            }
        }
    }

    fn edit(&self, row: &mut Row) -> Result<()> {
        let mut page = Page::new(&row.flag);
        page.notes.push(row.help.clone());
        match row.kind {
            FieldKind::Switch => row.value = row.value.is_none().then(String::new),
            FieldKind::Choice => {
                row.values
                    .iter()
                    .for_each(|(value, help)| page.add(value, help));
                page.selected = row
                    .values
                    .iter()
                    .position(|it| it.0 == row.shown())
                    .unwrap_or(0);
                if let Some(index) = self.prompter.pick(&page)? {
                    row.value = Some(row.values[index].0.clone());
                }
            }
            FieldKind::Text | FieldKind::File => {
                page.notes
                    .push("An empty line gives the default.".to_owned());
                let answer = self.prompter.ask(&page, &row.flag)?.unwrap_or_default();
                row.value = Some(answer.trim().to_owned()).filter(|answer| !answer.is_empty());
            }
        }
        Ok(())
    }

    fn start(&mut self, cabinet: Cabinet, wish: &Wish) -> Result<()> {
        let first = match cabinet.info().rated {
            true => self.player()?,
            false => self.player.clone().or(GUEST.parse().ok()),
        };
        let Some(first) = first else { return Ok(()) };
        let mut players = stand_ins(&cabinet, wish.versus.as_deref())?;
        players[0] = Player::person(first.as_str());
        if let Some(second) = players.get_mut(1).filter(|second| !second.is_bot()) {
            let name = self.ask_name("Enter the second player's name", Some(&first))?;
            let Some(name) = name else { return Ok(()) };
            *second = Player::person(name);
        }
        let (mut settings, mut terms) = (self.context.settings(), fresh_terms(wish.flags.clone()));
        (settings.ask_everything, terms.practice) = (false, wish.practice);
        self.attend(Session::start(
            &self.context.store,
            settings,
            cabinet,
            players,
            terms,
        )?)
    }
}

/// A flag, and the value that the player has given it.
struct Row {
    flag: String,
    help: String,
    kind: FieldKind,
    values: Vec<(String, String)>,
    default: Option<String>,
    /// A switch that is on has an empty one.
    value: Option<String>,
}

impl From<Field> for Row {
    fn from(
        Field {
            flag,
            help,
            kind,
            values,
            default,
            ..
        }: Field,
    ) -> Self {
        Self {
            flag,
            help,
            kind,
            values,
            default,
            value: None,
        }
    }
}

impl Row {
    fn arcade_rows(cabinet: &Cabinet, opponents: &[(&str, &str)]) -> Vec<Self> {
        let row = |flag: &str, help: &str, kind| {
            let (flag, help) = (flag.to_owned(), help.to_owned());
            Self {
                flag,
                help,
                kind,
                values: Vec::new(),
                default: None,
                value: None,
            }
        };
        let versus = opponents.first().map(|&(default, _)| Self {
            values: opponents
                .iter()
                .map(|&(name, help)| (name.to_owned(), help.to_owned()))
                .collect(),
            default: Some(default.to_owned()),
            ..row("vs", "Whom to play", FieldKind::Choice)
        });
        let practice = cabinet
            .info()
            .rated
            .then(|| row("practice", "Pay no points", FieldKind::Switch));
        versus.into_iter().chain(practice).collect()
    }

    fn shown(&self) -> &str {
        match (self.kind, &self.value) {
            (FieldKind::Switch, value) => {
                if value.is_some() {
                    "on"
                } else {
                    "off"
                }
            }
            (_, value) => value
                .as_deref()
                .or(self.default.as_deref())
                .unwrap_or("default"),
        }
    }

    fn as_flag(&self) -> Option<String> {
        self.value.as_ref().map(|value| match self.kind {
            FieldKind::Switch => format!("--{}", self.flag),
            _ => format!("--{}={value}", self.flag),
        })
    }
}
