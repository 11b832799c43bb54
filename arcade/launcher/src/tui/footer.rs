//! The bottom row: the keys that work now.

use arcade_game::engine::Action;
use arcade_game::screen::Tone;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::canvas::{Area, Canvas, Target};
use super::theme::Theme;

/// A key's name, and what it does.
type Key = (&'static str, String);

impl App {
    pub fn offered_keys(&self) -> Vec<Key> {
        let owned = |keys: &[(&'static str, &str)]| {
            keys.iter().map(|&(key, it)| (key, it.to_owned())).collect()
        };
        if self.cover.is_some() {
            return owned(&[("Enter", "I have the keyboard"), ("Esc", "menu")]);
        }
        if self.editor.is_open {
            return owned(&[("Enter", "send"), ("Esc", "cancel")]);
        }
        if self.frame.scene.replay.is_some() {
            let play = (
                "Space",
                if self.next_step.is_some() {
                    "pause"
                } else {
                    "play"
                },
            );
            let jump = ("Home End 0-9", "jump");
            return owned(&[
                ("← →", "step"),
                play,
                jump,
                ("C", "continue from here"),
                ("Esc", "back"),
            ]);
        }
        let mut keys = self.move_keys();
        let offered = [
            (Action::Replay, "Tab", "replay"),
            (Action::Undo, "^U", "undo"),
            (Action::Redo, "^R", "redo"),
            (Action::Save, "^S", "save"),
            (Action::Hint, "Tab", "hint"),
        ];
        keys.extend(
            offered
                .into_iter()
                .filter(|it| self.offers(it.0))
                .map(|(_, key, it)| (key, it)),
        );
        keys.extend([("?", "help"), ("Esc", "menu")]);
        owned(&keys)
    }

    /// What Enter and Space do.
    fn move_keys(&self) -> Vec<(&'static str, &str)> {
        let primary = self
            .screen()
            .choices()
            .find(|choice| choice.primary && choice.enabled);
        match (primary, self.active_grid()) {
            _ if self.offers(Action::Again) => vec![("Enter", "play again")],
            (Some(choice), Some((.., brush))) => {
                vec![("Enter", &choice.label), ("Space", &brush.verb)]
            }
            (Some(choice), None) => vec![("Enter", &choice.label)],
            (None, Some((_, grid, brush))) if grid.brushes.len() > 1 => {
                vec![("Enter", &brush.verb), ("Space", "turn")]
            }
            (None, Some((.., brush))) => vec![("Enter", &brush.verb)],
            (None, None) if self.pointer.choice.is_some() => vec![("Enter", "choose")],
            (None, None) if self.letters_act() => vec![("Enter", "type a word")],
            (None, None) if self.screen().choices().next().is_some() => vec![("← →", "select")],
            (None, None) => Vec::new(),
        }
    }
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
