//! The players around a table. The others sit along the top, and the viewer below them.

use arcade_game::screen::{Players, Sitter, Tone};
use unicode_width::UnicodeWidthStr;

use super::cards;
use super::state::Layout;
use crate::front::tui::canvas::{Canvas, clip};

/// Enough for five dice, or for a name and a short note.
const NARROWEST: usize = 24;
const WIDEST_TABLE: usize = 78;
const LONGEST_NAME: usize = 12;

pub fn draw(layout: &mut Layout, players: &Players, width: usize) -> Canvas {
    let Some((own, others)) = players.sitters.split_last() else {
        return Canvas::default();
    };
    let width = width.min(WIDEST_TABLE);
    let in_a_row = (width / NARROWEST).max(1);
    let pitch = width / in_a_row;
    let mut rows: Vec<Vec<&Sitter>> = others
        .chunks(in_a_row)
        .map(|row| row.iter().collect())
        .collect();
    // A large table has no row to spare, so the viewer sits between the last of the others.
    match rows
        .last_mut()
        .filter(|row| others.len() > in_a_row && row.len() < in_a_row)
    {
        Some(row) => row.insert(row.len() / 2, own),
        None => rows.push(vec![own]),
    }
    let mut canvas = Canvas::default();
    for row in rows {
        let (left, top) = ((in_a_row - row.len()) * pitch / 2, canvas.height);
        for (index, sitter) in row.into_iter().enumerate() {
            canvas.paste(left + index * pitch, top, place(layout, sitter, pitch - 1));
        }
    }
    canvas
}

fn place(layout: &mut Layout, sitter: &Sitter, width: usize) -> Canvas {
    let (mut canvas, theme) = (Canvas::default(), layout.theme);
    let name = format!("{} {}", sitter.sign, clip(&sitter.name, LONGEST_NAME));
    let style = theme.text(sitter.tone).bold();
    canvas.put(0, 0, if sitter.is_due { ">" } else { " " }, theme.key());
    let x = canvas.put(
        1,
        0,
        &name,
        if sitter.is_due {
            style.reversed()
        } else {
            style
        },
    );
    // A note that doesn't fit beside the name takes the row below, unless cards lie there.
    let is_below = sitter.cards.is_none() && x + 1 + sitter.note.width() > width;
    let (left, top) = if is_below { (3, 1) } else { (x + 1, 0) };
    let note = clip(&sitter.note, width.saturating_sub(left));
    canvas.put(left, top, &note, theme.text(Tone::Plain));
    if let Some(shown) = &sitter.cards {
        canvas.paste(0, 1, cards::untitled(layout, shown, false, width));
    }
    canvas
}
