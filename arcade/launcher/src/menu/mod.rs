//! The launcher's menu.

mod dialogs;
mod numbered;
mod online;
mod options;
mod saves;
mod setup;

use anyhow::Result;
use arcade_game::Refusal;
use arcade_game::engine::Cabinet;
use arcade_game::text::printable;
use arcade_store::{Name, SaveInfo, Session};

use crate::commands::{Context, FrontEnd};
use crate::link::Local;
use crate::terminal::FullScreen;
use crate::{reports, tui};

/// One list to pick from.
#[derive(Default)]
struct Page {
    /// Empty for the main menu, which has the sign above it.
    title: String,
    /// Lines between the title and the list.
    notes: Vec<String>,
    /// Why the last choice came to nothing.
    complaint: Option<String>,
    /// Each with a label and a remark.
    items: Vec<(String, String)>,
    selected: usize,
}

impl Page {
    fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..Self::default()
        }
    }

    fn add(&mut self, label: impl AsRef<str>, remark: impl AsRef<str>) {
        let one_line = |text: &str| printable(text).replace('\n', " ");
        self.items
            .push((one_line(label.as_ref()), one_line(remark.as_ref())));
    }
}

/// Asks questions: with dialoguer on a terminal, and as numbered lists elsewhere.
trait Prompter {
    /// `None` means back.
    fn pick(&self, page: &Page) -> Result<Option<usize>>;
    /// Asks for a line below the page's notes. `None` means that the input has ended.
    fn ask(&self, page: &Page, prompt: &str) -> Result<Option<String>>;
}

enum Entry {
    Continue(SaveInfo),
    Game(Cabinet),
    Load,
    Host,
    Join,
    Ratings,
    ChangePlayer,
    Quit,
}

struct Menu<'a> {
    context: &'a Context<'a>,
    prompter: &'a dyn Prompter,
    player: Option<Name>,
}

pub fn run(context: &Context) -> Result<()> {
    let is_full_screen = context.front_end == FrontEnd::FullScreen;
    let _screen = is_full_screen.then(FullScreen::enter).transpose()?;
    let prompter: &dyn Prompter = if is_full_screen {
        &dialogs::Dialogs
    } else {
        &numbered::Numbered
    };
    let mut menu = Menu {
        context,
        prompter,
        player: context
            .player
            .take()
            .or_else(|| context.store.remembered_player()),
    };
    let (mut complaint, mut last_label) = (None, None);
    loop {
        let (mut page, entries) = menu.main_page();
        page.complaint = complaint.take();
        // After a match that was left unfinished, Continue is the likeliest wish.
        if !matches!(entries.first(), Some(Entry::Continue(_))) {
            let same = page
                .items
                .iter()
                .position(|(label, _)| Some(label) == last_label.as_ref());
            page.selected = same.unwrap_or(0);
        }
        let Some(index) = prompter.pick(&page)? else {
            return Ok(());
        };
        last_label = Some(page.items[index].0.clone());
        let done = match &entries[index] {
            Entry::Continue(save) => menu.resume(save),
            Entry::Game(cabinet) => menu.offer_game(*cabinet),
            Entry::Load => menu.offer_saves(),
            Entry::Host => menu.host(),
            Entry::Join => menu.join(),
            Entry::Ratings => menu.show_ratings(),
            Entry::ChangePlayer => menu.change_player().map(drop),
            Entry::Quit => return Ok(()),
        };
        complaint = complaint_of(done)?;
    }
}

/// A refusal is shown on the next page. Any other error ends the program.
fn complaint_of(result: Result<()>) -> Result<Option<String>> {
    result
        .err()
        .map(|error| Ok(error.downcast::<Refusal>()?.to_string()))
        .transpose()
}

impl Menu<'_> {
    fn main_page(&self) -> (Page, Vec<Entry>) {
        let (mut page, mut entries) = (Page::default(), Vec::new());
        let store = &self.context.store;
        page.notes.push(match &self.player {
            Some(name) => {
                let rating = store.ratings().ok().and_then(|ratings| ratings.score(name));
                format!("Player: {name}    Rating: {}", rating.unwrap_or(0))
            }
            None => "Welcome! Pick a game.".to_owned(),
        });
        let mut add = |entry, label: &str, remark: &str| {
            page.add(label, remark);
            entries.push(entry);
        };
        if let Some(save) = self
            .player
            .as_ref()
            .and_then(|name| store.unfinished_match(name))
        {
            add(
                Entry::Continue(save.clone()),
                "Continue",
                &self.describe(&save),
            );
        }
        for &cabinet in self.context.cabinets {
            add(
                Entry::Game(cabinet),
                cabinet.info().title,
                cabinet.info().description,
            );
        }
        add(
            Entry::Load,
            "Load",
            "Continue, replay or delete a saved match.",
        );
        add(
            Entry::Host,
            "Host",
            "Open the arcade to phones and computers nearby.",
        );
        add(Entry::Join, "Join", "Play on someone else's arcade.");
        add(Entry::Ratings, "Ratings", "The leaderboard.");
        add(Entry::ChangePlayer, "Change player", "");
        add(Entry::Quit, "Quit", "");
        (page, entries)
    }

    fn attend(&self, session: Session) -> Result<()> {
        self.context.attend(&mut Local::new(session)).map(drop)
    }

    fn show_ratings(&self) -> Result<()> {
        if self.context.front_end != FrontEnd::FullScreen {
            return self.context.print_ratings();
        }
        let rows = self.context.store.leaderboard()?;
        let own_row = rows
            .iter()
            .position(|row| Some(&row.name) == self.player.as_ref());
        let list = reports::leaderboard(&rows, self.player.as_ref());
        tui::show_table("Ratings", &list, own_row, self.context.ratings().warnings())
    }

    /// The player, who is asked for their name the first time.
    fn player(&mut self) -> Result<Option<Name>> {
        match self.player.clone() {
            Some(name) => Ok(Some(self.context.ratings().spelling(&name))),
            None => self.change_player(),
        }
    }

    fn change_player(&mut self) -> Result<Option<Name>> {
        let name = self.ask_name("Enter your name", None)?;
        if let Some(name) = &name {
            self.player = Some(name.clone());
            if let Err(refusal) = self.context.store.remember_player(name) {
                crate::terminal::remark(&refusal.to_string());
            }
        }
        Ok(name)
    }

    /// An empty line goes back.
    fn ask_name(&self, prompt: &str, taken: Option<&Name>) -> Result<Option<Name>> {
        let mut page = Page::new("Who is playing?");
        page.notes
            .push("Ratings and saves are kept under this name. An empty line goes back.".into());
        while let Some(line) = self
            .prompter
            .ask(&page, prompt)?
            .filter(|it| !it.trim().is_empty())
        {
            page.complaint = Some(match line.parse::<Name>() {
                Ok(name) if Some(&name) == taken => "The two players need different names.".into(),
                Ok(name) => return Ok(Some(self.context.ratings().spelling(&name))),
                Err(refusal) => refusal.to_string(),
            });
        }
        Ok(None)
    }
}
