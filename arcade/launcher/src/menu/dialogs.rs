//! The menu on a terminal, driven by dialoguer.

use std::cell::Cell;
use std::fmt;
use std::io::ErrorKind;

use anyhow::Result;
use arcade_game::text::printable;
use dialoguer::console::{Style, Term, pad_str, truncate_str};
use dialoguer::theme::Theme;
use dialoguer::{Input, Select};
use unicode_width::UnicodeWidthStr;

use super::page::{Page, Prompter};
use crate::terminal::{self, INTERRUPTED};
use crate::tui;

/// dialoguer needs three rows, and a title needs another.
const LEAST_ROWS: usize = 6;
const LEAST_COLUMNS: usize = 20;
const SIGN: [&str; 3] = [
    "▄█▀▀█▄ ██▀▀█▄ ▄█▀▀▀▀ ▄█▀▀█▄ ██▀▀█▄ ██▀▀▀▀",
    "██▄▄██ ██▄▄█▀ ██     ██▄▄██ ██  ██ ██▀▀▀",
    "██  ██ ██  ██ ▀█▄▄▄▄ ██  ██ ██▄▄█▀ ██▄▄▄▄",
];

pub struct Dialogs;

impl Prompter for Dialogs {
    fn pick(&self, page: &Page) -> Result<Option<usize>> {
        let mut selected = page.selected;
        loop {
            let (term, look) = (Term::buffered_stdout(), Look::of(page));
            let rows_left = print_heading(&term, page, true)?;
            // dialoguer measures an item in bytes, so it gets numbers and the theme has the text.
            let select = Select::with_theme(&look)
                .items(0..page.items.len())
                .default(selected)
                .max_length(rows_left - 2)
                .with_prompt("")
                .report(false);
            // It panics if the window shrinks below three rows while it waits.
            let picked = terminal::surviving(|| select.interact_on_opt(&term));
            match (picked, look.resized_at.get()) {
                (_, Some(active)) => selected = active,
                (Some(picked), None) => return unless_interrupted(picked),
                (None, None) => {}
            }
        }
    }

    fn ask(&self, page: &Page, prompt: &str) -> Result<Option<String>> {
        let term = Term::stdout();
        print_heading(&term, page, false)?;
        term.write_line("")?;
        term.show_cursor()?;
        let look = Look::of(page);
        let input = Input::with_theme(&look)
            .with_prompt(prompt)
            .allow_empty(true)
            .report(false);
        unless_interrupted(input.interact_text_on(&term)).map(Some)
    }
}

fn unless_interrupted<T>(result: dialoguer::Result<T>) -> Result<T> {
    match result {
        Err(dialoguer::Error::IO(error)) if error.kind() == ErrorKind::Interrupted => {
            terminal::exit(INTERRUPTED)
        }
        other => Ok(other?),
    }
}

fn colour(code: u8) -> Style {
    let style = Style::new().force_styling(true);
    if terminal::has_colour() {
        style.color256(code)
    } else {
        style
    }
}

/// The menu stands in the middle of a wide window, where the games stand.
fn margin(columns: usize) -> String {
    " ".repeat(columns.saturating_sub(78) / 2)
}

/// Clears the screen, prints all that stands above the list, and gives the rows that are left.
fn print_heading(term: &Term, page: &Page, has_keys: bool) -> Result<usize> {
    tui::wait_for_room(LEAST_COLUMNS, LEAST_ROWS)?;
    let (rows, columns) = term.size();
    let (rows, columns) = (
        usize::from(rows).max(LEAST_ROWS),
        usize::from(columns).max(LEAST_COLUMNS),
    );
    let (margin, width) = (margin(columns), columns.min(79) - 2);
    let is_roomy = rows >= page.items.len().min(14) + 9;
    let blank = || is_roomy.then(|| (String::new(), Style::new()));

    let mut lines: Vec<(String, Style)> = blank().into_iter().collect();
    if page.title.is_empty() && is_roomy {
        lines.extend(
            SIGN.map(str::to_owned)
                .into_iter()
                .zip([45, 39, 33].map(colour)),
        );
    } else {
        let title = if page.title.is_empty() {
            "ARCADE"
        } else {
            &page.title
        };
        lines.push((printable(title), colour(tui::BLUE).bold()));
    }
    lines.extend(blank());
    let complaint = page
        .complaint
        .iter()
        .flat_map(|text| tui::wrap(text, width));
    lines.extend(complaint.map(|line| (line, colour(tui::RED).bold())));
    lines.extend(
        page.notes
            .iter()
            .map(|note| (printable(note), Style::new())),
    );
    lines.truncate(rows - 4);

    term.clear_screen()?;
    let print = |text: &str, style: &Style| {
        format!(
            "{margin} {}",
            style.apply_to(truncate_str(text, width, "…"))
        )
    };
    if has_keys {
        term.move_cursor_to(0, rows - 1)?;
        let escape = if page.title.is_empty() {
            "quit"
        } else {
            "back"
        };
        let keys = format!("Up/Down move   Enter choose   Esc {escape}");
        term.write_str(&print(&keys, &colour(tui::GREY)))?;
        term.move_cursor_to(0, 0)?;
    }
    for (text, style) in &lines {
        term.write_line(&print(text, style))?;
    }
    term.flush()?;
    Ok((rows - lines.len() - 1).max(3))
}

struct Look<'a> {
    page: &'a Page,
    size: (u16, u16),
    /// The active item, once the window's size has changed and the page has to be drawn anew.
    resized_at: Cell<Option<usize>>,
}

impl<'a> Look<'a> {
    fn of(page: &'a Page) -> Self {
        Self {
            page,
            size: Term::stdout().size(),
            resized_at: Cell::new(None),
        }
    }
}

impl Theme for Look<'_> {
    fn format_select_prompt(&self, f: &mut dyn fmt::Write, _: &str) -> fmt::Result {
        // dialoguer adds the page's number to this line, where there are several.
        f.write_str(&margin(Term::stdout().size().1.into()))
    }

    fn format_select_prompt_item(
        &self,
        f: &mut dyn fmt::Write,
        number: &str,
        active: bool,
    ) -> fmt::Result {
        if active && Term::stdout().size() != self.size {
            // An error is the one way to make dialoguer return.
            self.resized_at.set(number.parse().ok());
            return Err(fmt::Error);
        }
        let items = &self.page.items;
        let Some((label, remark)) = number.parse().ok().and_then(|it: usize| items.get(it)) else {
            return Ok(());
        };
        let columns = usize::from(Term::stdout().size().1);
        let margin = margin(columns);
        let room = columns.saturating_sub(margin.len() + 5);
        let remarked = items.iter().filter(|(_, remark)| !remark.is_empty());
        let column = remarked.map(|(label, _)| label.width()).max().unwrap_or(0);
        let label = pad_str(
            label,
            column.max(label.width()).min(room),
            dialoguer::console::Alignment::Left,
            Some("…"),
        );
        let remark = format!(" {remark}");
        let remark = colour(tui::GREY).apply_to(truncate_str(
            &remark,
            room.saturating_sub(label.width()),
            "",
        ));
        match active {
            true => write!(
                f,
                "{margin} {}{remark}",
                colour(tui::BLUE)
                    .bold()
                    .reverse()
                    .apply_to(format!("> {label} "))
            ),
            false => write!(f, "{margin}   {label} {remark}"),
        }
    }

    fn format_input_prompt(
        &self,
        f: &mut dyn fmt::Write,
        prompt: &str,
        _: Option<&str>,
    ) -> fmt::Result {
        let margin = margin(Term::stdout().size().1.into());
        write!(
            f,
            "{margin} {}: ",
            colour(tui::BLUE).bold().apply_to(prompt)
        )
    }
}
