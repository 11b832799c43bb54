//! Prompts that are made from a game's flags.

use anyhow::Result;
use arcade_game::engine::{Cabinet, Field, FieldKind};

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::cli::HUMAN;
use crate::players::{check_options, stand_ins};

/// What the player has asked for.
#[derive(Clone, Default)]
pub struct MatchChoice {
    pub flags: Vec<String>,
    pub versus: Option<String>,
    pub practice: bool,
    pub second: bool,
}

impl MatchChoice {
    pub fn with_flags(flags: &str) -> Self {
        let flags = flags.split_whitespace().map(str::to_owned).collect();
        Self {
            flags,
            ..Self::default()
        }
    }

    pub fn preferred(cabinet: &Cabinet) -> Self {
        Self::with_flags(cabinet.info().preferred)
    }
}

/// Whom the player can still choose to play.
#[derive(Clone, Copy, PartialEq)]
pub enum Opponents {
    AtThisKeyboard,
    Bots,
    Settled,
}

impl Opponents {
    /// Each with a remark, the default first.
    pub fn of(self, cabinet: &Cabinet) -> Vec<(&'static str, &'static str)> {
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

/// Lists every flag with its value, until the player starts with options that are playable.
pub fn fill_in(
    menu: &Menu,
    cabinet: Cabinet,
    opponents: Opponents,
    flags: &[String],
) -> Result<Option<MatchChoice>> {
    let mut rows: Vec<Row> = cabinet.form().into_iter().map(Row::from).collect();
    let words: Vec<&str> = flags.iter().flat_map(|flag| flag.splitn(2, '=')).collect();
    for row in &mut rows {
        let given = words
            .iter()
            .position(|word| word.strip_prefix("--") == Some(&row.flag));
        row.value = match row.kind {
            FieldKind::Switch => given.map(|_| String::new()),
            _ => given
                .and_then(|at| words.get(at + 1))
                .map(ToString::to_string),
        };
    }
    let game_rows = rows.len();
    rows.extend(Row::arcade_rows(&cabinet, &opponents.of(&cabinet)));
    let (mut selected, mut complaint) = (0, None);
    loop {
        let mut page = Page::new(format!("{}: options", cabinet.info().title));
        page.add("Start", "");
        for row in &rows {
            page.add(format!("{}: {}", row.flag, row.shown()), &row.help);
        }
        page.add("Back", "");
        page.selected = selected;
        page.complaint = complaint.take();
        let picked = menu
            .prompter
            .pick(&page)?
            .filter(|&index| index <= rows.len());
        let Some(index) = picked else { return Ok(None) };
        selected = index;
        if let Some(row) = index.checked_sub(1).map(|row| &mut rows[row]) {
            edit(menu, row)?;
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
        let wish = MatchChoice {
            flags,
            versus: value("vs"),
            practice: value("practice").is_some(),
            second: value("second").is_some(),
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

fn edit(menu: &Menu, row: &mut Row) -> Result<()> {
    let mut page = Page::new(&row.flag);
    page.notes.push(row.help.clone());
    match row.kind {
        FieldKind::Switch => row.value = row.value.is_none().then(String::new),
        FieldKind::Choice => {
            for (value, help) in &row.values {
                page.add(value, help);
            }
            if let Some(usual) = row
                .default
                .as_ref()
                .filter(|&usual| row.values.iter().all(|(value, _)| value != usual))
            {
                page.add(usual, "");
            }
            page.selected = row
                .values
                .iter()
                .position(|it| it.0 == row.shown())
                .unwrap_or(0);
            if let Some(index) = menu.prompter.pick(&page)? {
                row.value = row.values.get(index).map(|(value, _)| value.clone());
            }
        }
        FieldKind::Text | FieldKind::File => {
            page.notes
                .push("An empty line gives the default.".to_owned());
            let answer = menu.prompter.ask(&page, &row.flag)?.unwrap_or_default();
            row.value = Some(answer.trim().to_owned()).filter(|answer| !answer.is_empty());
        }
    }
    Ok(())
}

/// A flag, and the value that the player has given it.
struct Row {
    flag: String,
    help: String,
    kind: FieldKind,
    values: Vec<(String, String)>,
    /// In words, where it depends on other flags.
    default: Option<String>,
    /// A switch that is on has an empty one.
    value: Option<String>,
}

impl From<Field> for Row {
    fn from(field: Field) -> Self {
        Self {
            flag: field.flag,
            help: field.help,
            kind: field.kind,
            values: field.values,
            default: field.default.or(field.usual),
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
        let second = (cabinet.info().takes_turns && versus.is_some())
            .then(|| row("second", "Let the computer start", FieldKind::Switch));
        versus.into_iter().chain(second).chain(practice).collect()
    }

    fn shown(&self) -> &str {
        match (self.kind, &self.value) {
            (FieldKind::Switch, Some(_)) => "on",
            (FieldKind::Switch, None) => "off",
            (_, value) => value
                .as_deref()
                .or(self.default.as_deref())
                .unwrap_or("none"),
        }
    }

    fn as_flag(&self) -> Option<String> {
        self.value.as_ref().map(|value| match self.kind {
            FieldKind::Switch => format!("--{}", self.flag),
            _ => format!("--{}={value}", self.flag),
        })
    }
}
