//! Cards and dice.

use arcade_game::screen::{Card, Cards, Tone};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::state::Layout;
use crate::front::tui::canvas::{Area, Canvas, Target};

const NARROWEST: usize = 4;
const NARROWEST_DIE: usize = 3;

/// A title and its cards.
pub fn draw(layout: &mut Layout, row: &Cards, is_live: bool, width: usize) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.put(1, 0, &row.title, layout.theme.text(Tone::Faint));
    canvas.paste(0, 1, untitled(layout, row, is_live, width));
    canvas
}

/// They are three rows high where there is room.
pub fn untitled(layout: &mut Layout, row: &Cards, is_live: bool, width: usize) -> Canvas {
    let faces = row.cards.iter().filter_map(|card| card.face.as_deref());
    let narrowest = if row.cards.iter().any(|card| card.is_die) {
        NARROWEST_DIE
    } else {
        NARROWEST
    };
    let wide = faces
        .map(|face| face.width() + 1)
        .fold(narrowest, usize::max);
    let high = if layout.zoom.1 > 1 { 3 } else { 1 };
    let in_a_row = (width.saturating_sub(1) / (wide + 1)).max(1);
    let mut canvas = Canvas::default();
    // An empty place keeps its size, so that nothing moves when a card comes.
    canvas.put(1, high - 1, &" ".repeat(wide + 1), Style::new());
    for (index, card) in row.cards.iter().enumerate() {
        let area = Area::new(
            1 + index % in_a_row * (wide + 1),
            index / in_a_row * high,
            wide,
            high,
        );
        let is_choice = is_live && card.line.is_some();
        let mut style = layout.theme.card(card, is_choice && !card.enabled);
        if is_choice {
            if layout.pointer.choice == Some(layout.choices) {
                style = if card.enabled {
                    style.patch(layout.theme.raised())
                } else {
                    style
                };
                let y = area.y + high / 2;
                canvas.put(area.x - 1, y, "[", layout.theme.key());
                canvas.put(area.x + wide, y, "]", layout.theme.key());
                canvas.focus_row = Some(y);
                layout.pointer.choices_in_a_row = in_a_row;
            }
            canvas.targets.push((area, Target::Choice(layout.choices)));
            layout.choices += 1;
        }
        face(&mut canvas, area, card, style);
    }
    canvas
}

fn face(canvas: &mut Canvas, area: Area, card: &Card, style: Style) {
    let y = area.y + area.height / 2;
    let filling = if card.face.is_some() { " " } else { "░" };
    canvas.put(area.x, y, &filling.repeat(area.width), style);
    if let Some(face) = &card.face {
        canvas.put(area.x + (area.width - face.width()) / 2, y, face, style);
    }
    if let Some(paper) = style.bg.filter(|_| area.height > 1) {
        for (y, edge) in [(y - 1, "▄"), (y + 1, "▀")] {
            canvas.put(area.x, y, &edge.repeat(area.width), Style::new().fg(paper));
        }
    }
}
