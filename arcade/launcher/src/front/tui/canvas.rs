//! A drawing that has no place on the screen yet.

use arcade_game::Square;
use arcade_game::text::printable;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// What the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A choice, by its place among all of the screen's.
    Choice(usize),
    /// A square of a grid, by the grid's place among all of the screen's.
    Square(usize, Square),
    Key(KeyEvent),
    /// A step of a replay.
    Step(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub fn new(x: usize, y: usize, width: usize, height: usize) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn contains(self, x: usize, y: usize) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

#[derive(Default)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Later ones are drawn over earlier ones.
    runs: Vec<(usize, usize, String, Style)>,
    pub targets: Vec<(Area, Target)>,
    /// The row that scrolling has to keep in sight.
    pub focus_row: Option<usize>,
}

impl Canvas {
    pub fn of_lines(lines: impl IntoIterator<Item = impl AsRef<str>>, style: Style) -> Self {
        let mut canvas = Self::default();
        for (y, line) in lines.into_iter().enumerate() {
            canvas.put(0, y, line.as_ref(), style);
        }
        canvas
    }

    /// Draws one line of text, and gives the column after it. All text reaches the terminal through
    /// here, so this is where control characters are made harmless.
    pub fn put(&mut self, x: usize, y: usize, text: &str, style: Style) -> usize {
        let text = printable(text).replace('\n', " ");
        let end = x + text.width();
        self.width = self.width.max(end);
        self.height = self.height.max(y + 1);
        self.runs.push((x, y, text, style));
        end
    }

    pub fn paste(&mut self, x: usize, y: usize, other: Self) {
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        self.runs.extend(
            other
                .runs
                .into_iter()
                .map(|run| (x + run.0, y + run.1, run.2, run.3)),
        );
        let moved = |(area, target): (Area, Target)| {
            (
                Area {
                    x: x + area.x,
                    y: y + area.y,
                    ..area
                },
                target,
            )
        };
        self.targets.extend(other.targets.into_iter().map(moved));
        self.focus_row = self.focus_row.or(other.focus_row.map(|row| y + row));
    }

    /// How far the rows from `top` on reach to the right.
    pub fn width_from(&self, top: usize) -> usize {
        let runs = self.runs.iter().filter(|run| run.1 >= top);
        runs.map(|run| run.0 + run.2.width()).max().unwrap_or(0)
    }

    /// Adds `other` at the bottom, after `gap` empty rows.
    pub fn stack(&mut self, gap: usize, other: Self) {
        if other.height > 0 {
            self.paste(
                0,
                if self.height == 0 {
                    0
                } else {
                    self.height + gap
                },
                other,
            );
        }
    }

    /// The `height` rows from `top` on.
    pub fn window(mut self, top: usize, height: usize) -> Self {
        let rows = top..top + height;
        self.runs.retain(|run| rows.contains(&run.1));
        for run in &mut self.runs {
            run.1 -= top;
        }
        self.targets.retain(|(area, _)| rows.contains(&area.y));
        for (area, _) in &mut self.targets {
            area.y -= top;
        }
        let focus_row = self.focus_row.and_then(|row| row.checked_sub(top));
        Self {
            height: height.min(self.height.saturating_sub(top)),
            focus_row,
            ..self
        }
    }

    /// Draws whatever is within the buffer.
    pub fn show(&self, buffer: &mut Buffer) {
        let Rect { width, height, .. } = buffer.area;
        for (x, y, text, style) in &self.runs {
            if let (Ok(x), Ok(y)) = (u16::try_from(*x), u16::try_from(*y))
                && x < width
                && y < height
            {
                buffer.set_string(x, y, text, Style::reset().patch(*style));
            }
        }
    }
}

/// `text`, cut to `width` columns with an ellipsis.
pub fn clip(text: &str, width: usize) -> String {
    match text.width() <= width {
        true => text.to_owned(),
        false if width == 0 => String::new(),
        false => format!("{}…", fitting(text, width - 1)),
    }
}

/// Breaks each line of `text` at spaces, and a word that is longer than `width` anywhere.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for mut rest in printable(text).lines() {
        loop {
            let start = fitting(rest, width.max(2));
            let is_whole = start.len() == rest.len() || rest[start.len()..].starts_with(' ');
            let space = start
                .rfind(' ')
                .filter(|&at| !is_whole && !start[..at].trim().is_empty());
            let (line, after) =
                rest.split_at(space.unwrap_or(start.len()).max(rest.ceil_char_boundary(1)));
            lines.push(line.trim_end().to_owned());
            rest = after.trim_start();
            if rest.is_empty() {
                break;
            }
        }
    }
    lines
}

/// The longest start of `text` that fits `width` columns.
fn fitting(text: &str, width: usize) -> &str {
    let mut used = 0;
    let overflow = text.char_indices().find(|(_, character)| {
        used += character.width().unwrap_or(1);
        used > width
    });
    overflow.map_or(text, |(end, _)| &text[..end])
}
