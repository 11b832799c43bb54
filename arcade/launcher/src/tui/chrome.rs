//! The whole window: a game's screen, with the log and the prompt below it.

use arcade_game::Verdict;
use arcade_game::engine::ReplayPosition;
use arcade_game::screen::Tone;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::app::App;
use super::canvas::{Area, Canvas, Target, clip, wrap};
use super::{footer, layout};
use crate::link::typist;

const LEAST_COLUMNS: usize = 30;
const LEAST_ROWS: usize = 12;
const USUAL_WIDTH: usize = 78;
/// The header and the row below it.
const TOP_ROWS: usize = 2;
/// The prompt, the editor and the keys.
const BOTTOM_ROWS: usize = 3;
/// A gap, and the longest log.
const FULL_LOG_ROWS: usize = 13;
/// A gap, two lines of the log and a note.
const LOG_ROWS: usize = 4;

/// The window's columns and rows. If it is too small, it is told so.
pub fn room(buffer: &mut Buffer) -> Option<(usize, usize)> {
    let (columns, rows) = (
        usize::from(buffer.area.width),
        usize::from(buffer.area.height),
    );
    if columns < LEAST_COLUMNS || rows < LEAST_ROWS {
        too_small(buffer);
        return None;
    }
    Some((columns, rows))
}

pub fn too_small(buffer: &mut Buffer) {
    let lines = wrap("Too small. Enlarge the window.", buffer.area.width.into());
    Canvas::of_lines(lines, Style::new()).show(buffer);
}

impl App {
    pub fn draw(&mut self, frame: &mut Frame) {
        let room = room(frame.buffer_mut());
        self.is_too_small = room.is_none();
        self.targets.clear();
        let Some((columns, rows)) = room else { return };
        if let Some(pager) = &mut self.pager {
            return pager.draw(frame.buffer_mut(), self.theme);
        }
        let middle_rows = rows - TOP_ROWS - BOTTOM_ROWS;
        let code = self.qr_code(columns, middle_rows);
        let beside = if code.width > 0 { code.width + 2 } else { 0 };
        let body = self.body(
            columns - 2 - beside,
            middle_rows - if rows < 20 { 2 } else { LOG_ROWS },
        );
        let width = (body.width + beside).max(USUAL_WIDTH).min(columns - 2);
        let left = (columns - width) / 2;
        let log = self.log(width - beside, (middle_rows - body.height - 1).max(1));
        // In a tall window the game stands in the middle, and not far above its prompt.
        let spare_rows = middle_rows.saturating_sub(body.height.max(code.height) + FULL_LOG_ROWS);
        let top = TOP_ROWS + spare_rows / 2;

        let mut page = self.header(columns);
        page.paste(left, top, body);
        page.paste(left + width - code.width, top, code);
        page.paste(left, (rows - BOTTOM_ROWS).saturating_sub(log.height), log);
        page.paste(left, rows - 3, self.prompt(width));
        let clocks = self.clocks();
        page.paste(
            (left + width).saturating_sub(clocks.width),
            rows - 2,
            clocks,
        );
        let (line, cursor) = self.editor_line(width);
        page.paste(left, rows - 2, line);
        page.paste(
            left,
            rows - 1,
            footer::keys(self.offered_keys(), width, self.theme),
        );
        page.show(frame.buffer_mut());
        self.targets = page.targets;
        if let Some(x) = cursor {
            frame.set_cursor_position(((left + x) as u16, (rows - 2) as u16));
        }
    }

    /// The link, while a room or a tournament waits for people.
    fn invitation(&self) -> Option<&str> {
        self.frame
            .scene
            .link
            .as_deref()
            .filter(|_| self.frame.update.view.is_null())
    }

    /// It is left out where it doesn't fit whole.
    fn qr_code(&self, columns: usize, rows: usize) -> Canvas {
        let lines = self
            .invitation()
            .map(crate::online::qr_code)
            .unwrap_or_default();
        let code = Canvas::of_lines(lines, self.theme.qr_code());
        if code.height <= rows && code.width + 40 <= columns {
            code
        } else {
            Canvas::default()
        }
    }

    fn clocks(&self) -> Canvas {
        let (mut canvas, mut x) = (Canvas::default(), 0);
        for player in &self.frame.scene.players {
            if let Some(left) = self.time_left(player).map(|left| left.as_secs()) {
                let text = format!(
                    "  {} {}:{:02}",
                    clip(&player.name, 10),
                    left / 60,
                    left % 60
                );
                x = canvas.put(
                    x,
                    0,
                    &text,
                    self.theme
                        .text(if left < 10 { Tone::Bad } else { Tone::Plain }),
                );
            }
        }
        canvas
    }

    fn body(&mut self, width: usize, height: usize) -> Canvas {
        let screen = self.cover.as_ref().unwrap_or(&self.frame.scene.screen);
        let body = layout::body(screen, width, height, &mut self.pointer, self.theme);
        let follows_focus = std::mem::take(&mut self.follows_focus);
        if body.height <= height {
            self.scroll = 0;
            return body;
        }
        let shown = height - 1;
        if let Some(row) = body.focus_row.filter(|_| follows_focus) {
            self.scroll = self.scroll.clamp((row + 1).saturating_sub(shown), row);
        }
        self.scroll = self.scroll.min(body.height - shown);
        let more = if self.scroll + shown < body.height {
            "↓ more: Page Down"
        } else {
            "↑ more: Page Up"
        };
        let mut body = body.window(self.scroll, shown);
        body.put(0, shown, more, self.theme.key());
        body
    }

    /// The game's latest sentences, then the arcade's notes. Older lines give way.
    fn log(&self, width: usize, height: usize) -> Canvas {
        let log = &self.frame.scene.log;
        let tone = |index| {
            if index + self.fresh_lines >= log.len() {
                Tone::Plain
            } else {
                Tone::Faint
            }
        };
        let told = log
            .iter()
            .enumerate()
            .map(|(index, line)| (tone(index), clip(line, width)));
        let notes = self
            .notes
            .iter()
            .flat_map(|(tone, note)| wrap(note, width).into_iter().map(|it| (*tone, it)));
        let link = self.invitation().map(|link| (Tone::Mine, link));
        let offline = self
            .is_offline
            .then_some((Tone::Bad, "The connection is lost. Trying again."));
        let lasting = link
            .into_iter()
            .chain(offline)
            .flat_map(|(tone, text)| wrap(text, width).into_iter().map(move |it| (tone, it)));
        let notes: Vec<(Tone, String)> = notes.take(height.max(3)).chain(lasting).collect();
        let told = told.skip((log.len() + notes.len()).saturating_sub(height));
        let mut canvas = Canvas::default();
        for (y, (tone, line)) in told.chain(notes).enumerate() {
            canvas.put(0, y, &" ".repeat(width), Style::new());
            canvas.put(0, y, &line, self.theme.text(tone));
        }
        canvas
    }

    fn prompt(&self, width: usize) -> Canvas {
        let (update, prompt) = (&self.frame.update, &self.screen().prompt);
        let is_asked = self.cover.is_none() && self.frame.scene.replay.is_none();
        let prompt = match typist(&self.frame).filter(|_| is_asked) {
            Some(name) => clip(&format!("{}: {prompt}", clip(name, 16)), width - 2),
            None => clip(prompt, width - 2),
        };
        let tone = match update.outcome {
            Some(Verdict::Won) => Tone::Good,
            Some(Verdict::Lost) => Tone::Bad,
            _ => Tone::Strong,
        };
        match self.cover.is_some() || update.over {
            true => Canvas::of_lines([format!(" {prompt} ")], self.theme.text(tone).reversed()),
            false => Canvas::of_lines([prompt], self.theme.text(tone)),
        }
    }

    /// The editor's row, and the cursor's column in it.
    fn editor_line(&self, width: usize) -> (Canvas, Option<usize>) {
        let mut canvas = Canvas::default();
        if let Some(at) = self.frame.scene.replay.filter(|_| !self.editor.is_open) {
            return (self.replay_bar(at, width), None);
        }
        let invites_typing =
            self.frame.update.your_turn && self.cover.is_none() && !self.letters_act();
        if !self.editor.is_open && !invites_typing {
            return (canvas, None);
        }
        let (text, cursor) = self.editor.visible(width - 2);
        let x = canvas.put(0, 0, "> ", self.theme.key());
        let end = canvas.put(x, 0, text, Style::new());
        if let Some((_, choice)) = self.completion() {
            let rest: String = choice
                .line
                .chars()
                .skip(text.trim_start().chars().count())
                .collect();
            canvas.put(end, 0, &rest, self.theme.text(Tone::Faint));
        }
        (canvas, Some(x + cursor))
    }

    fn replay_bar(&self, at: ReplayPosition, width: usize) -> Canvas {
        let done = at.step * (width - 1) / at.steps.max(1);
        let mut canvas = Canvas::default();
        let x = canvas.put(0, 0, &("━".repeat(done) + "●"), self.theme.key());
        canvas.put(x, 0, &"─".repeat(width - x), self.theme.text(Tone::Faint));
        let step = |x: usize| Target::Step((x * at.steps + width / 2 - 1) / (width - 1));
        canvas
            .targets
            .extend((0..width).map(|x| (Area::new(x, 0, 1, 1), step(x))));
        canvas
    }
}
