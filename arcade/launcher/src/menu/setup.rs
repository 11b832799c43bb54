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

impl Menu<'_> {
    pub(super) fn offer_game(&mut self, cabinet: Cabinet) -> Result<()> {
        let (info, bots) = (cabinet.info(), cabinet.opponents());
        if cabinet.form().is_empty() && info.seats == 1 {
            return self.start(cabinet, &Wish::default());
        }
        let mut page = Page::new(info.title);
        page.notes.push(info.description.to_owned());
        let default = bots.iter().find(|bot| bot.is_default);
        page.add(
            "Play",
            default
                .map(|bot| format!("against the computer ({})", bot.name))
                .unwrap_or_default(),
        );
        let mut wishes = vec![Wish::default()];
        for (label, flags) in info.suggestions {
            let (label, remark) = label.split_once(": ").unwrap_or((label, ""));
            page.add(label, remark);
            let flags = flags.split_whitespace().map(str::to_owned).collect();
            wishes.push(Wish {
                flags,
                ..Wish::default()
            });
        }
        let against = |name: &str| Wish {
            versus: Some(name.to_owned()),
            ..Wish::default()
        };
        for bot in bots.iter().filter(|bot| !bot.is_default) {
            page.add(format!("Against {}", bot.name), bot.description);
            wishes.push(against(bot.name));
        }
        if info.seats > 1 {
            page.add("Two players", "at this keyboard");
            wishes.push(against(HUMAN));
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
                None => self.fill_in(cabinet, &[(HUMAN, "a second person at this keyboard")])?,
            };
            if let Some(wish) = wish {
                return self.start(cabinet, &wish);
            }
        }
        Ok(())
    }

    /// Lists every flag with its value, until the player starts with options that are playable.
    /// `people` are the opponents on offer besides the bots.
    pub(super) fn fill_in(
        &self,
        cabinet: Cabinet,
        people: &[(&str, &str)],
    ) -> Result<Option<Wish>> {
        let mut rows: Vec<Row> = cabinet.form().into_iter().map(Row::from).collect();
        let game_rows = rows.len();
        rows.extend(Row::arcade_rows(&cabinet, people));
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
            let is_person = people
                .iter()
                .any(|&(name, _)| wish.versus.as_deref() == Some(name));
            let players = stand_ins(
                &cabinet,
                if is_person {
                    Some(HUMAN)
                } else {
                    wish.versus.as_deref()
                },
            )?;
            complaint =
                complaint_of(check_options(&cabinet, &wish.flags, players).map_err(Into::into))?;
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
    fn arcade_rows(cabinet: &Cabinet, people: &[(&str, &str)]) -> Vec<Self> {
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
        let bots = cabinet.opponents();
        let opponents = bots
            .iter()
            .map(|bot| (bot.name, bot.description))
            .chain(people.iter().copied());
        let versus = Self {
            values: opponents
                .map(|(name, help)| (name.to_owned(), help.to_owned()))
                .collect(),
            default: bots
                .iter()
                .find(|bot| bot.is_default)
                .map(|bot| bot.name.to_owned()),
            ..row("vs", "Whom to play", FieldKind::Choice)
        };
        let practice = row("practice", "Pay no points", FieldKind::Switch);
        let info = cabinet.info();
        (info.seats > 1)
            .then_some(versus)
            .into_iter()
            .chain(info.rated.then_some(practice))
            .collect()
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
