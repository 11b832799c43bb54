//! Prompts that are made from a game's flags.

use anyhow::Result;
use arcade_game::engine::{Cabinet, Field, FieldKind};
use arcade_game::text::lasting;
use arcade_server::wire::MatchRequest;

use super::page::{Page, complaint_of};
use super::state::Menu;
use crate::players::{HUMAN, check_options, stand_ins};

#[derive(Clone, Copy)]
enum Entry {
    Start,
    Edit(usize),
}

/// A match against the default opponent, with flags as a game's `Info` spells them.
pub fn request_with(cabinet: Cabinet, flags: &str) -> MatchRequest {
    let mut request = MatchRequest::default();
    request.game = cabinet.info().id.to_owned();
    request.flags = flags.split_whitespace().map(str::to_owned).collect();
    request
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
        let has_a_second_seat = self == Self::AtThisKeyboard && cabinet.info().most_seats > 1;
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
) -> Result<Option<MatchRequest>> {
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
        page.add(Entry::Start, "Start", "");
        for (index, row) in rows.iter().enumerate() {
            page.add(
                Entry::Edit(index),
                format!("{}: {}", row.flag, row.shown()),
                &row.help,
            );
        }
        page.add_back("Back");
        page.selected = selected;
        page.complaint = complaint.take();
        let Some(entry) = page.pick(menu.prompter)? else {
            return Ok(None);
        };
        selected = page.selected;
        if let Entry::Edit(index) = entry {
            edit(menu, &mut rows[index])?;
            continue;
        }
        let (game, arcade) = rows.split_at(game_rows);
        let value = |flag| {
            arcade
                .iter()
                .find(|row| row.flag == flag)
                .and_then(|it| it.value.clone())
        };
        let mut request = request_with(cabinet, "");
        request.flags = game.iter().filter_map(Row::as_flag).collect();
        request.vs = value("vs");
        request.practice = value("practice").is_some();
        request.second = value("second").is_some();
        let mut tried = request.clone();
        if opponents == Opponents::Settled {
            tried.vs = Some(HUMAN.to_owned());
        }
        let checked = stand_ins(&cabinet, &tried, 1)
            .and_then(|players| check_options(&cabinet, &request.flags, players));
        complaint = complaint_of(checked.map_err(Into::into))?;
        if complaint.is_none() {
            return Ok(Some(request));
        }
    }
}

/// The seconds for a move, or no number for the server's default. `None` if the player goes back.
pub fn ask_clock(menu: &Menu, is_for_friends: bool) -> Result<Option<Option<u32>>> {
    let mut page = Page::new("The time for a move");
    page.add(
        None,
        if is_for_friends {
            "No clock"
        } else {
            "1 minute"
        },
        "",
    );
    page.add(Some(600), lasting(600), "");
    for seconds in [12 * 3600, 86_400, 3 * 86_400, 14 * 86_400] {
        page.add(
            Some(seconds),
            lasting(seconds.into()),
            "Play when you have a minute.",
        );
    }
    page.pick(menu.prompter)
}

fn edit(menu: &Menu, row: &mut Row) -> Result<()> {
    match row.kind {
        FieldKind::Switch => row.value = row.value.is_none().then(String::new),
        FieldKind::Choice => {
            let mut page = Page::new(&row.flag);
            page.notes.push(row.help.clone());
            for (value, help) in &row.values {
                page.add(Some(value.clone()), value, help);
            }
            let is_listed = |usual| row.values.iter().any(|(value, _)| value == usual);
            if let Some(usual) = &row.default
                && !is_listed(usual)
            {
                page.add(None, usual, "");
            }
            page.select(|value| value.as_deref() == Some(row.shown()));
            if let Some(value) = page.pick(menu.prompter)? {
                row.value = value;
            }
        }
        FieldKind::Text | FieldKind::File => {
            let mut page = Page::new(&row.flag);
            page.notes.push(row.help.clone());
            page.notes
                .push("An empty line gives the default.".to_owned());
            let answer = page.ask(menu.prompter, &row.flag)?.unwrap_or_default();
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
        let practice = cabinet.info().rated.then(|| {
            row(
                "practice",
                "Play for practice, without earning points",
                FieldKind::Switch,
            )
        });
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
