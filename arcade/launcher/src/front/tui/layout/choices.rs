//! Buttons.

use arcade_game::screen::{Choice, Choices, Tone};
use unicode_width::UnicodeWidthStr;

use super::state::Layout;
use crate::front::tui::canvas::{Area, Canvas, Target, clip};

const LONGEST_LABEL: usize = 30;

/// Buttons stand in even columns. Where the rows don't fit, those near the selection show.
pub fn draw(layout: &mut Layout, choices: &Choices, width: usize) -> Canvas {
    let (first, count) = (layout.choices, choices.items.len());
    let is_live = !choices.frozen;
    layout.choices += if is_live { count } else { 0 };
    let selected = layout
        .pointer
        .choice
        .and_then(|it| it.checked_sub(first))
        .filter(|&it| is_live && it < count);

    let faces: Vec<(String, String)> = choices.items.iter().map(face).collect();
    let pitch = faces
        .iter()
        .map(|(key, label)| key.width() + label.width() + 3)
        .max()
        .unwrap_or(1);
    let rows = count.div_ceil(((width + 1) / pitch).max(1)).max(1);
    let in_a_row = count.div_ceil(rows).max(1);
    let shown = if rows > layout.height.max(3) {
        layout.height.max(3) - 1
    } else {
        rows
    };
    let top = selected.map_or(0, |it| it / in_a_row / shown * shown);

    let mut canvas = Canvas::default();
    let buttons = choices.items.iter().zip(faces).enumerate();
    for (index, (choice, (key, label))) in buttons.skip(top * in_a_row).take(shown * in_a_row) {
        let (x, y) = (index % in_a_row * pitch, index / in_a_row - top);
        let is_enabled = choice.enabled && is_live;
        let faint = layout.theme.text(Tone::Faint);
        let mut styles = match (is_enabled, choice.tone) {
            (true, tone) => [faint, layout.theme.key(), layout.theme.text(tone)],
            (false, Tone::Bad) => [layout.theme.text(Tone::Bad).crossed_out(); 3],
            (false, Tone::Plain) => [faint; 3],
            (false, tone) => [layout.theme.text(tone); 3],
        };
        if selected == Some(index) {
            styles = [layout.theme.cursor(is_enabled); 3];
            canvas.focus_row = Some(y);
            layout.pointer.choices_in_a_row = in_a_row;
        }
        // Only a button that works has brackets, so that needs no colour.
        let (open, close) = if choice.enabled {
            ("[", "]")
        } else {
            (" ", " ")
        };
        let parts = [
            (open, styles[0]),
            (&key, styles[1]),
            (&label, styles[2]),
            (close, styles[0]),
        ];
        let end = parts
            .into_iter()
            .fold(x, |x, (text, style)| canvas.put(x, y, text, style));
        if is_live {
            canvas
                .targets
                .push((Area::new(x, y, end - x, 1), Target::Choice(first + index)));
        }
    }
    if shown < rows {
        let last = count.min((top + shown) * in_a_row);
        let text = format!(
            "{} to {last} of {count}. The arrows show the rest.",
            top * in_a_row + 1
        );
        canvas.put(0, shown, &text, layout.theme.text(Tone::Faint));
    }
    canvas
}

/// The key, unless the label is the key, and the label.
fn face(choice: &Choice) -> (String, String) {
    let key = choice.key.filter(|key| key.to_string() != choice.label);
    (
        key.map(|key| format!("{key} ")).unwrap_or_default(),
        clip(&choice.label, LONGEST_LABEL),
    )
}
