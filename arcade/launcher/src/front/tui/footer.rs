//! The bottom row: the keys that work now.

use arcade_game::engine::Action;
use arcade_game::screen::Grid;

use super::app::App;
use super::border::Key;
use super::layout::{first_brushes, second_brush};

pub fn offered_keys(app: &App) -> Vec<Key> {
    let owned = |keys: &[(&'static str, &str)]| {
        keys.iter().map(|&(key, it)| (key, it.to_owned())).collect()
    };
    if app.beats.current().is_some() {
        return owned(&[("Enter", "skip"), ("Esc", "menu")]);
    }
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
        let review = match &app.frame.scene.review {
            None => ("Home End 0-9", "jump"),
            Some(review) if !review.marks.is_empty() => ("W", "next mistake"),
            Some(review) => ("R", if review.is_on { "no review" } else { "review" }),
        };
        let mut keys = vec![("← →", "step"), play, review];
        if !app.frame.scene.watch_only {
            keys.push(("C", "continue from here"));
        }
        keys.push(("Esc", "back"));
        return owned(&keys);
    }
    if app.is_paused() {
        return owned(&[("Enter", "go on"), ("?", "help"), ("Esc", "menu")]);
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
    let escape = if app.may_pause() {
        "pause"
    } else if app.pointer.picked.is_empty() {
        "menu"
    } else {
        "put back"
    };
    keys.extend([("?", "help"), ("Esc", escape)]);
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
        (Some(choice), Some((_, grid))) => {
            vec![("Enter", &choice.label), ("Space", verb(app, grid))]
        }
        (Some(choice), None) if app.frame.scene.time.is_some() => vec![("Space", &choice.label)],
        (Some(choice), None) => vec![("Enter", &choice.label)],
        (None, Some((_, grid))) => {
            let space = match second_brush(grid) {
                _ if first_brushes(grid).len() > 1 => Some("turn"),
                Some(second) => Some(second.verb.as_str()),
                None => (!grid.routes.is_empty()).then_some("next"),
            };
            let space = space.map(|verb| ("Space", verb));
            [("Enter", verb(app, grid))]
                .into_iter()
                .chain(space)
                .collect()
        }
        (None, None) if app.screen().choices().any(|choice| choice.key == Some('←')) => {
            Vec::new()
        }
        (None, None) if app.pointer.choice.is_some() => vec![("Enter", "choose")],
        (None, None) if app.letters_act() => vec![("Enter", "type a word")],
        (None, None) if app.screen().choices().next().is_some() => vec![("← →", "select")],
        (None, None) => Vec::new(),
    }
}

fn verb<'a>(app: &App, grid: &'a Grid) -> &'a str {
    match app.pointer.brush(grid) {
        Some(brush) if !app.pointer.would_pick(grid) => &brush.verb,
        _ if app.pointer.picked.is_empty() => "pick",
        _ => "move",
    }
}
