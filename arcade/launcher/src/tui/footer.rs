//! The bottom row: the keys that work now.

use arcade_game::engine::Action;

use super::app::App;
use super::border::Key;

pub fn offered_keys(app: &App) -> Vec<Key> {
    let owned = |keys: &[(&'static str, &str)]| {
        keys.iter().map(|&(key, it)| (key, it.to_owned())).collect()
    };
    if app.cover.is_some() {
        return owned(&[("Enter", "I have the keyboard"), ("Esc", "menu")]);
    }
    if app.editor.is_open {
        return owned(&[("Enter", "send"), ("Esc", "cancel")]);
    }
    if app.frame.scene.replay.is_some() {
        let play = (
            "Space",
            if app.next_step.is_some() {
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
    let mut keys = move_keys(app);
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
            .filter(|it| app.offers(it.0))
            .map(|(_, key, it)| (key, it)),
    );
    keys.extend([("?", "help"), ("Esc", "menu")]);
    owned(&keys)
}

/// What Enter and Space do.
fn move_keys(app: &App) -> Vec<(&'static str, &str)> {
    let primary = app
        .screen()
        .choices()
        .find(|choice| choice.primary && choice.enabled);
    match (primary, app.active_grid()) {
        _ if app.offers(Action::Again) => vec![("Enter", "play again")],
        (Some(choice), Some((.., brush))) => {
            vec![("Enter", &choice.label), ("Space", &brush.verb)]
        }
        (Some(choice), None) => vec![("Enter", &choice.label)],
        (None, Some((_, grid, brush))) if grid.brushes.len() > 1 => {
            vec![("Enter", &brush.verb), ("Space", "turn")]
        }
        (None, Some((.., brush))) => vec![("Enter", &brush.verb)],
        (None, None) if app.pointer.choice.is_some() => vec![("Enter", "choose")],
        (None, None) if app.letters_act() => vec![("Enter", "type a word")],
        (None, None) if app.screen().choices().next().is_some() => vec![("← →", "select")],
        (None, None) => Vec::new(),
    }
}
