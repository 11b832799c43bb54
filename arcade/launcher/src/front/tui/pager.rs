//! A page of text or a table that scrolls: the rules, and the ratings.

use arcade_game::screen::{List, Tone};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, MouseEventKind};
use ratatui::style::Style;

use super::canvas::{Canvas, wrap};
use super::theme::Theme;
use super::{border, layout};

pub struct Pager {
    title: String,
    table: Option<List>,
    text: String,
    qr_code: Vec<String>,
    /// The row to bring into sight when the page is first drawn.
    marked: Option<usize>,
    top: usize,
    height: usize,
}

impl Pager {
    pub fn text(title: &str, text: String) -> Self {
        Self {
            title: title.to_owned(),
            table: None,
            text,
            qr_code: Vec::new(),
            marked: None,
            top: 0,
            height: 1,
        }
    }

    pub fn table(title: &str, table: List, marked: Option<usize>, notes: String) -> Self {
        Self {
            table: Some(table),
            marked,
            ..Self::text(title, notes)
        }
    }

    pub fn with_qr_code(self, link: &str) -> Self {
        Self {
            qr_code: crate::front::qr::qr_code(link),
            ..self
        }
    }

    /// Returns whether the page stays open.
    pub fn handle(&mut self, event: &Event) -> bool {
        let page = self.height as isize;
        let rows = match (
            event.as_key_press_event().map(|key| key.code),
            event.as_mouse_event(),
        ) {
            (Some(KeyCode::Up), _) => -1,
            (Some(KeyCode::Down), _) => 1,
            (Some(KeyCode::PageUp), _) => -page,
            (Some(KeyCode::PageDown | KeyCode::Char(' ')), _) => page,
            (Some(KeyCode::Home), _) => isize::MIN,
            (Some(KeyCode::End), _) => isize::MAX,
            (Some(_), _) => return false,
            (_, Some(mouse)) if mouse.kind == MouseEventKind::ScrollUp => -3,
            (_, Some(mouse)) if mouse.kind == MouseEventKind::ScrollDown => 3,
            (_, mouse) => return !mouse.is_some_and(|mouse| mouse.kind.is_down()),
        };
        self.top = self.top.saturating_add_signed(rows);
        true
    }

    pub fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let Some((columns, rows)) = border::room(buffer) else {
            return;
        };
        let width = (columns - 2).min(if self.table.is_some() { 118 } else { 78 });
        // A table's heading stays while its rows scroll.
        let heading = usize::from(self.table.is_some());
        self.height = rows - 4 - heading;
        let text = wrap(&self.text, width);
        let table_rows = self.table.as_ref().map_or(0, |table| table.rows.len() + 1);
        if let Some(row) = self.marked.take() {
            self.top = row.saturating_sub(self.height / 2);
        }
        let last_top = (table_rows + text.len()).saturating_sub(self.height);
        self.top = self.top.min(last_top);

        let mut body = Canvas::default();
        if let Some(table) = &self.table {
            let mut visible = List::new(&table.headings);
            visible
                .rows
                .extend(table.rows.iter().skip(self.top).take(self.height).cloned());
            body = layout::table(&visible, width, theme);
        }
        let style = if self.table.is_some() {
            theme.text(Tone::Faint)
        } else {
            Style::new()
        };
        body.stack(
            1,
            Canvas::of_lines(text.iter().skip(self.top.saturating_sub(table_rows)), style),
        );

        body.stack(1, Canvas::of_lines(&self.qr_code, theme.qr_code()));

        let left = columns
            .saturating_sub(body.width.max(78))
            .div_ceil(2)
            .max(1);
        let mut page = border::bar(&self.title, "", "", columns, theme);
        page.paste(left, 2, body.window(0, self.height + heading));
        let more = (last_top > 0).then_some((
            "Up/Down",
            if self.top < last_top {
                "more"
            } else {
                "scroll"
            },
        ));
        let keys = more
            .into_iter()
            .chain([if self.qr_code.is_empty() {
                ("Esc", "back")
            } else {
                ("Enter", "go on")
            }])
            .map(|(key, it)| (key, it.to_owned()));
        page.paste(left, rows - 1, border::keys(keys.collect(), width, theme));
        page.show(buffer);
    }
}
