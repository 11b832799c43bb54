//! What a match and a page both have: room to be drawn in, a top bar and a row of keys.

use arcade_game::screen::Tone;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Area, Canvas, Target, clip, wrap};
use super::theme::Theme;

const LEAST_COLUMNS: usize = 30;
const LEAST_ROWS: usize = 12;

/// A key's name, and what it does.
pub type Key = (&'static str, String);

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

/// The header. The middle gives way where the three parts don't fit.
pub fn bar(title: &str, middle: &str, right: &str, columns: usize, theme: Theme) -> Canvas {
    let mut canvas = Canvas::of_lines([" ".repeat(columns)], theme.bar());
    let right = clip(
        right,
        columns.saturating_sub(title.width() + 4).min(columns / 2),
    );
    let x = canvas.put(1, 0, title, theme.bar().bold()) + 3;
    canvas.put(
        x,
        0,
        &clip(middle, columns.saturating_sub(x + right.width() + 3)),
        theme.bar(),
    );
    canvas.put(columns - right.width() - 1, 0, &right, theme.bar());
    canvas
}

/// The footer. Each key can be clicked. Those before the last two give way where it is too long.
pub fn keys(mut keys: Vec<Key>, width: usize, theme: Theme) -> Canvas {
    let length = |keys: &[Key]| {
        keys.iter()
            .map(|(key, it)| key.width() + it.width() + 3)
            .sum::<usize>()
    };
    while length(&keys) > width + 2 && keys.len() > 2 {
        keys.remove(keys.len() - 3);
    }
    let gap = if length(&keys) + keys.len() <= width + 3 {
        3
    } else {
        2
    };
    let (mut canvas, mut x) = (Canvas::default(), 0);
    for (key, meaning) in keys {
        let end = canvas.put(x, 0, key, theme.key());
        let end = canvas.put(end + 1, 0, &meaning, theme.text(Tone::Faint));
        canvas
            .targets
            .extend(event_of(key).map(|key| (Area::new(x, 0, end - x, 1), Target::Key(key))));
        x = end + gap;
    }
    canvas
}

fn event_of(key: &str) -> Option<KeyEvent> {
    Some(match (key, &key.chars().collect::<Vec<_>>()[..]) {
        ("Enter", _) => KeyCode::Enter.into(),
        ("Esc", _) => KeyCode::Esc.into(),
        ("Tab", _) => KeyCode::Tab.into(),
        ("Space", _) => KeyCode::Char(' ').into(),
        (_, ['^', key]) => KeyEvent::new(
            KeyCode::Char(key.to_ascii_lowercase()),
            KeyModifiers::CONTROL,
        ),
        (_, [key]) => KeyCode::Char(*key).into(),
        _ => return None,
    })
}
