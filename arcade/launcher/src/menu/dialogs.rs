//! The menu on a terminal, driven by dialoguer.

use std::cell::Cell;
use std::fmt;
use std::io::ErrorKind;

use anyhow::Result;
use arcade_game::screen::Tone;
use arcade_game::text::printable;
use dialoguer::Select;
use dialoguer::console::{Style, Term, pad_str, truncate_str};
use dialoguer::theme::Theme;
use unicode_width::UnicodeWidthStr;

use super::page::{Listing, Prompter};
use crate::front::tui;
use crate::terminal::{self, Colours, INTERRUPTED};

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
    fn pick(&self, page: &Listing) -> Result<Option<usize>> {
        let mut selected = page.selected;
        loop {
            let (term, look) = (Term::buffered_stdout(), Look::of(page));
            let rows_left = print_heading(&term, page)?
                .saturating_sub(look.help_rows)
                .max(3);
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

    fn ask(&self, page: &Listing, prompt: &str) -> Result<Option<String>> {
        let mut above = vec![
            (Tone::Mine, printable(page.title)),
            (Tone::Plain, String::new()),
        ];
        above.extend(
            page.complaint
                .iter()
                .map(|complaint| (Tone::Bad, printable(complaint))),
        );
        above.extend(page.notes.iter().map(|note| (Tone::Plain, printable(note))));
        // dialoguer's own input has no line keys, and erases half of a wide character.
        tui::ask(&above, prompt).map(Some)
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

fn colour((index, _): (u8, u32)) -> Style {
    let style = Style::new().force_styling(true);
    match terminal::colours() {
        Colours::None => style,
        _ => style.color256(index),
    }
}

/// The menu stands in the middle of a wide window, where the games stand.
fn margin(columns: usize) -> String {
    " ".repeat(columns.saturating_sub(78) / 2)
}

/// Clears the screen, prints all that stands above the list, and gives the rows that are left.
fn print_heading(term: &Term, page: &Listing) -> Result<usize> {
    tui::wait_for_room(LEAST_COLUMNS, LEAST_ROWS)?;
    let (rows, columns) = term.size();
    let (rows, columns) = (
        usize::from(rows).max(LEAST_ROWS),
        usize::from(columns).max(LEAST_COLUMNS),
    );
    let (margin, width) = (margin(columns), columns.min(79) - 2);
    // The first page gives up its blank lines, and then its sign, before it scrolls.
    let items = if page.title.is_empty() {
        page.items.len()
    } else {
        page.items.len().min(14)
    };
    let (is_roomy, has_sign) = (rows >= items + 9, rows >= items + 7);
    let blank = || is_roomy.then(|| (String::new(), Style::new()));

    let mut lines: Vec<(String, Style)> = blank().into_iter().collect();
    if page.title.is_empty() && has_sign {
        lines.extend(SIGN.map(|line| (line.to_owned(), colour(tui::BLUE))));
    } else {
        let title = if page.title.is_empty() {
            "ARCADE"
        } else {
            page.title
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
            .flat_map(|note| tui::wrap(&printable(note), width))
            .map(|line| (line, Style::new())),
    );
    lines.truncate(rows - 4);

    term.clear_screen()?;
    let print = |text: &str, style: &Style| {
        format!(
            "{margin} {}",
            style.apply_to(truncate_str(text, width, "…"))
        )
    };
    term.move_cursor_to(0, rows - 1)?;
    let escape = if page.title.is_empty() {
        "quit"
    } else {
        "back"
    };
    let keys = format!("Up/Down move   Enter choose   Esc {escape}   ");
    let footnote = without_middle(page.footnote, width.saturating_sub(keys.len()));
    let keys = format!("{keys}{footnote}");
    term.write_str(&print(&keys, &colour(tui::GREY)))?;
    term.move_cursor_to(0, 0)?;
    for (text, style) in &lines {
        term.write_line(&print(text, style))?;
    }
    term.flush()?;
    Ok((rows - lines.len() - 1).max(3))
}

/// Of a path, the end says most.
fn without_middle(text: &str, width: usize) -> String {
    let (label, rest) = text.split_once(": ").unwrap_or_default();
    let cut = |(at, _)| format!("{label}: …{}", &rest[at..]);
    let mut forms = std::iter::once(text.to_owned()).chain(rest.char_indices().map(cut));
    forms.find(|form| form.width() <= width).unwrap_or_default()
}

struct Look<'a> {
    page: &'a Listing<'a>,
    size: (u16, u16),
    /// The active item, once the window's size has changed and the page has to be drawn anew.
    resized_at: Cell<Option<usize>>,
    /// The width of the labels that have remarks.
    column: usize,
    /// Those at the bottom, where a remark that is cut in its row stands whole.
    help_rows: usize,
}

impl<'a> Look<'a> {
    fn of(page: &'a Listing<'a>) -> Self {
        let remarked = page.items.iter().filter(|(_, remark)| !remark.is_empty());
        let mut look = Self {
            page,
            size: Term::stdout().size(),
            resized_at: Cell::new(None),
            column: remarked.map(|(label, _)| label.width()).max().unwrap_or(0),
            help_rows: 0,
        };
        let rows = page
            .items
            .iter()
            .map(|(_, remark)| look.help(remark).len())
            .max();
        look.help_rows = rows
            .unwrap_or(0)
            .min(usize::from(look.size.0).saturating_sub(LEAST_ROWS + 2));
        look
    }

    /// The columns for a label and its remark.
    fn room(&self) -> usize {
        let columns = usize::from(self.size.1);
        columns.saturating_sub(margin(columns).len() + 5)
    }

    fn help(&self, remark: &str) -> Vec<String> {
        match self.column + 1 + remark.width() > self.room() && !remark.is_empty() {
            true => tui::wrap(remark, self.room().clamp(1, 76)),
            false => Vec::new(),
        }
    }

    /// dialoguer counts line ends, so this moves the cursor there and back without any.
    fn write_help(&self, f: &mut dyn fmt::Write, remark: &str) -> fmt::Result {
        let (mut lines, margin) = (self.help(remark).into_iter(), margin(self.size.1.into()));
        for above_keys in (1..=self.help_rows).rev() {
            let (row, line) = (
                usize::from(self.size.0) - above_keys,
                lines.next().unwrap_or_default(),
            );
            write!(f, "\x1b7\x1b[{row};1H\x1b[2K{margin} {line}\x1b8")?;
        }
        Ok(())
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
        let items = self.page.items;
        let Some((label, remark)) = number.parse().ok().and_then(|it: usize| items.get(it)) else {
            return Ok(());
        };
        if active {
            self.write_help(f, remark)?;
        }
        let (margin, room, column) = (margin(self.size.1.into()), self.room(), self.column);
        let label = pad_str(
            label,
            column.max(label.width()).min(room),
            dialoguer::console::Alignment::Left,
            Some("…"),
        );
        let remark = format!(" {remark}");
        let remark = colour(tui::GREY).apply_to(truncate_str(
            &remark,
            room.saturating_sub(label.width()).max(1),
            "…",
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
}
