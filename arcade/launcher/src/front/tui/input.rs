//! What keys and the mouse do.

use std::time::{Duration, Instant};

use arcade_game::Square;
use arcade_game::engine::{Action, Command, Replay};
use arcade_game::screen::{Choice, Choices, Screen, Tone};
use arcade_game::text::listed;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::app::{App, Effect, Exit};
use super::canvas::Target;
use super::layout::{first_brushes, second_brush};
use super::picking::Picked;

const PAGE_ROWS: isize = 8;
/// Letters that come this quickly are one word.
const WITHIN_A_WORD: Duration = Duration::from_millis(400);
const VI_KEYS: [(char, KeyCode); 4] = [
    ('h', KeyCode::Left),
    ('j', KeyCode::Down),
    ('k', KeyCode::Up),
    ('l', KeyCode::Right),
];
const PAN_SQUARES: isize = 3;

pub fn is_control(event: &Event, letter: char) -> bool {
    let key = event.as_key_press_event();
    key.is_some_and(|key| {
        key.code == KeyCode::Char(letter) && key.modifiers == KeyModifiers::CONTROL
    })
}

fn send(line: impl Into<String>) -> Option<Effect> {
    Some(Effect::Send(line.into()))
}

fn direction(key: KeyCode) -> Option<(isize, isize)> {
    match key {
        KeyCode::Left => Some((-1, 0)),
        KeyCode::Right => Some((1, 0)),
        KeyCode::Up => Some((0, -1)),
        KeyCode::Down => Some((0, 1)),
        _ => None,
    }
}

fn shifted(square: Square, (across, down): (isize, isize), steps: isize) -> Square {
    let x = square.x.saturating_add_signed(across * steps);
    Square::new(x, square.y.saturating_add_signed(down * steps))
}

pub fn handle(app: &mut App, event: Event) -> Option<Effect> {
    if is_control(&event, 'c') {
        return Some(Effect::Interrupt);
    }
    if is_control(&event, 'z') {
        return Some(Effect::Suspend);
    }
    if let Some(pager) = &mut app.pager {
        if !pager.handle(&event) {
            app.pager = None;
        }
        return None;
    }
    let is_a_press = match &event {
        Event::Key(key) => !key.is_release(),
        Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
        _ => false,
    };
    if is_a_press && app.beats.current().is_some() {
        app.beats.skip();
        // What would make a move has to wait until its position has been seen.
        let key = event.as_key_press_event().map(|key| key.code);
        if matches!(key, None | Some(KeyCode::Enter | KeyCode::Char(' '))) {
            return None;
        }
    }
    let asked = app
        .to_confirm
        .take_if(|_| is_a_press)
        .inspect(|_| app.notes.clear());
    match (event.as_key_press_event().map(|key| key.code), &asked) {
        (Some(KeyCode::Char('y' | 'Y')), Some(_)) => return asked,
        (Some(KeyCode::Char('n' | 'N')), Some(_)) => return None,
        (Some(KeyCode::Esc), Some(Effect::Send(_))) => return None,
        _ => {}
    }
    let was_typed = app.editor.is_open;
    let effect = act(app, event)?;
    confirmed(app, effect, asked, was_typed)
}

/// Holds back what costs something, and asks first. A command's own key confirms it. A move takes
/// a Y, since its key is easily pressed twice.
fn confirmed(
    app: &mut App,
    effect: Effect,
    asked: Option<Effect>,
    was_typed: bool,
) -> Option<Effect> {
    let (question, own_key) = match &effect {
        Effect::Leave(Exit::Menu) if would_forfeit(app) => {
            (Some("Leaving gives the match up.".to_owned()), Some("Esc"))
        }
        Effect::Send(line) => {
            let keys = [
                ("!hint", "Tab"),
                ("!undo", "Ctrl-U"),
                (Replay::CONTINUE, "C"),
            ];
            let key = keys
                .into_iter()
                .find(|(command, _)| command == line && !was_typed);
            (
                app.frame.scene.question_before(line, was_typed),
                key.map(|(_, key)| key),
            )
        }
        _ => (None, None),
    };
    let is_repeated = own_key.is_some() && asked.as_ref() == Some(&effect);
    let Some(question) = question.filter(|_| !is_repeated) else {
        return Some(effect);
    };
    let key = own_key.map_or("Y".to_owned(), |key| format!("{key} again"));
    app.notes = vec![
        (Tone::Strong, question),
        (Tone::Strong, format!("Press {key} to go on.")),
    ];
    app.to_confirm = Some(effect);
    None
}

fn act(app: &mut App, event: Event) -> Option<Effect> {
    match event {
        Event::Key(key) if key.is_release() => None,
        // Nobody should make a move that they can't see.
        Event::Key(key) if app.is_too_small && key.code != KeyCode::Esc => None,
        Event::Key(key) => press_key(app, key),
        Event::Mouse(mouse) => use_mouse(app, mouse),
        Event::Paste(text) if app.cover.is_none() => type_in(app, text.trim()),
        Event::Resize(..) => {
            app.aim(app.pointer.cursor, true);
            None
        }
        _ => None,
    }
}

fn press_key(app: &mut App, key: KeyEvent) -> Option<Effect> {
    // Windows reports AltGr, which types characters, as Ctrl and Alt together.
    let [control, alt] =
        [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|held| key.modifiers.contains(held));
    let is_chord = control && !alt;
    match key.code {
        KeyCode::PageUp | KeyCode::PageDown => {
            let rows = if key.code == KeyCode::PageUp {
                -PAGE_ROWS
            } else {
                PAGE_ROWS
            };
            app.scroll = app.scroll.saturating_add_signed(rows);
            None
        }
        KeyCode::Esc if app.editor.is_open => {
            app.editor.take();
            None
        }
        KeyCode::Esc if !app.pointer.picked.is_empty() => {
            app.question = None;
            app.pointer.picked = Picked::default();
            None
        }
        KeyCode::Esc if app.frame.scene.replay.is_some() => send(Replay::STOP),
        KeyCode::Esc if app.may_pause() => send("!pause"),
        KeyCode::Esc => Some(Effect::Leave(Exit::Menu)),
        _ if app.is_lost => None,
        KeyCode::Enter if app.cover.is_some() => {
            app.cover = None;
            app.aim(app.pointer.cursor, true);
            None
        }
        _ if app.cover.is_some() => None,
        KeyCode::Char('s') if is_chord => send("!save"),
        _ if app.editor.is_open => editing_key(app, key),
        KeyCode::Char('u') if is_chord => send("!undo"),
        KeyCode::Char('r' | 'y') if is_chord => send("!redo"),
        KeyCode::Char(_) if control != alt => None,
        KeyCode::Up if app.is_typed() => editing_key(app, key),
        KeyCode::F(1) | KeyCode::Char('?') => send("!help"),
        KeyCode::Tab => tab(app),
        _ if app.frame.scene.replay.is_some() => replay_key(app, key.code),
        KeyCode::Enter | KeyCode::Char(' ' | 'p') if app.is_paused() => send("!resume"),
        KeyCode::Char('p') if app.may_pause() && is_spare(app, 'p') => send("!pause"),
        KeyCode::Char(letter) if let Some(arrow) = vi_arrow(app, letter) => {
            press_key(app, arrow.into())
        }
        KeyCode::Enter => enter(app),
        KeyCode::Char(' ') => space(app),
        KeyCode::Char(character) => type_character(app, character),
        code => {
            let is_shifted = key.modifiers.contains(KeyModifiers::SHIFT);
            match choice_on_arrow(app, code) {
                Some(index) if !is_shifted => press(app, index),
                _ => arrow(app, direction(code)?, is_shifted),
            }
        }
    }
}

/// Whether a letter is no choice's key, and starts no move that has to be typed.
fn is_spare(app: &App, letter: char) -> bool {
    let screen = app.screen();
    let is_its_key = |key: char| key.eq_ignore_ascii_case(&letter);
    let takes = |choice: &Choice| {
        choice
            .key
            .map_or(choice.line.starts_with(letter), is_its_key)
    };
    let names_a_column = app
        .active_grid()
        .is_some_and(|(_, grid)| Square::parse_column(&letter.to_string(), grid.columns()).is_ok());
    let starts_a_line = screen
        .grids()
        .flat_map(|grid| &grid.brushes)
        .any(|brush| brush.line.starts_with(letter));
    !screen.choices().any(takes) && !names_a_column && !starts_a_line
}

/// They steer on a board where none of the four means anything else.
fn vi_arrow(app: &App, letter: char) -> Option<KeyCode> {
    let (_, arrow) = VI_KEYS.into_iter().find(|&(key, _)| key == letter)?;
    let steers = app.active_grid().is_some() || choice_on_arrow(app, arrow).is_some();
    (steers && VI_KEYS.iter().all(|&(key, _)| is_spare(app, key))).then_some(arrow)
}

fn choice_on_arrow(app: &App, key: KeyCode) -> Option<usize> {
    let sign = match key {
        KeyCode::Left => '←',
        KeyCode::Up => '↑',
        KeyCode::Down => '↓',
        KeyCode::Right => '→',
        _ => return None,
    };
    app.screen()
        .choices()
        .position(|choice| choice.key == Some(sign))
}

fn editing_key(app: &mut App, key: KeyEvent) -> Option<Effect> {
    match key.code {
        KeyCode::Enter => {
            let completed = app.completion().map(|(_, choice)| choice.line.clone());
            let line = Some(app.editor.take()).filter(|line| !line.trim().is_empty());
            let line = completed.or(line)?;
            app.editor.remember(&line);
            match line.parse() {
                Ok(Command::Exit) => Some(Effect::Leave(Exit::Quit)),
                _ => send(line),
            }
        }
        _ => {
            app.editor.edit(key, app.letters_act());
            point_at_typing(app);
            None
        }
    }
}

fn type_in(app: &mut App, text: &str) -> Option<Effect> {
    app.editor.insert(text);
    point_at_typing(app);
    None
}

/// The selection and the cursor show what the typed line would do.
fn point_at_typing(app: &mut App) {
    app.pointer.choice = app.completion().map(|(index, _)| index);
    if let Ok(square) = app.editor.text().trim().parse() {
        app.aim(square, true);
    }
}

fn type_character(app: &mut App, character: char) -> Option<Effect> {
    let has_key = |key: char| key.to_lowercase().eq(character.to_lowercase());
    let keyed = app
        .screen()
        .choices()
        .position(|choice| choice.key.is_some_and(has_key));
    let is_in_a_word = app
        .stray_at
        .take()
        .is_some_and(|at| at.elapsed() < WITHIN_A_WORD)
        && character.is_alphabetic();
    match keyed {
        Some(index) if !is_in_a_word || app.frame.scene.time.is_some() => press(app, index),
        None if let Some(line) = column_on(app, character) => send(line),
        None if character == '!' || takes_typing(app) => type_in(app, &character.to_string()),
        _ => {
            app.stray_at = character.is_alphabetic().then(Instant::now);
            None
        }
    }
}

/// The move for a digit, where a move is one of up to nine columns.
fn column_on(app: &App, digit: char) -> Option<String> {
    let (_, grid) = app.active_grid().filter(|(_, grid)| grid.columns() <= 9)?;
    let brush = app.pointer.brush(grid).filter(|brush| brush.picks_column)?;
    let x = (digit.to_digit(10)? as usize)
        .checked_sub(1)
        .filter(|&x| x < grid.columns())?;
    Some(brush.line_at(Square::new(x, 0)))
}

/// A stray key would open the editor, which then swallows the keys of the next turn. Only a
/// board's squares can be typed ahead.
fn takes_typing(app: &App) -> bool {
    let update = &app.frame.update;
    let has_board = app.screen().grids().next().is_some();
    let is_steered = app.frame.scene.time.is_some() && app.active_grid().is_none();
    !is_steered && !app.letters_act() && !update.over && (update.your_turn || has_board)
}

fn enter(app: &mut App) -> Option<Effect> {
    let primary = app
        .screen()
        .choices()
        .position(|choice| choice.primary && choice.enabled);
    let selected = app.pointer.choice.filter(|_| app.active_grid().is_none());
    if app.offers(Action::Again) {
        send("!again")
    } else if let Some(index) = selected.or(primary) {
        if app.letters_act() {
            app.pointer.choice = None;
        }
        press(app, index)
    } else if app.active_grid().is_some() {
        paint(app)
    } else if app.letters_act() {
        type_in(app, "")
    } else if app.frame.update.view.is_null() && app.frame.update.your_turn {
        // A question before the match: an empty line takes its default.
        send("")
    } else {
        arrow(app, (0, 0), false)
    }
}

fn space(app: &mut App) -> Option<Effect> {
    match app.active_grid() {
        Some((_, grid)) if grid.brushes.len() > 1 => other_action(app),
        Some((_, grid)) if !grid.routes.is_empty() => {
            let next = app.pointer.picked.next(grid);
            let at = next.iter().position(|&square| square == app.pointer.cursor);
            let square = *next.get(at.map_or(0, |at| (at + 1) % next.len()))?;
            app.aim(square, true);
            None
        }
        Some(_) => paint(app),
        None => {
            let primary = app.screen().choices().position(|choice| choice.primary);
            press(app, app.pointer.choice.or(primary)?)
        }
    }
}

fn tab(app: &App) -> Option<Effect> {
    if app.offers(Action::Replay) {
        send("!replay")
    } else if app.offers(Action::Hint) {
        send("!hint")
    } else {
        None
    }
}

/// A match against a person on a server can be resigned, and not saved.
fn would_forfeit(app: &App) -> bool {
    let scene = &app.frame.scene;
    app.offers(Action::Resign) && !app.offers(Action::Save) && scene.link.is_some() && !scene.waits
}

fn arrow(app: &mut App, step: (isize, isize), is_shifted: bool) -> Option<Effect> {
    let active = app.active_grid().map(|(index, ..)| index);
    let choices = app.screen().choices().count();
    if active.is_some() && !is_shifted {
        let (across, down) = app.pointer.flips;
        let step = (
            if across { -step.0 } else { step.0 },
            if down { -step.1 } else { step.1 },
        );
        app.aim(shifted(app.pointer.cursor, step, 1), true);
    } else if choices > 0 && !is_shifted {
        let by = step.0 + step.1 * app.pointer.choices_in_a_row.max(1) as isize;
        let moved = app
            .pointer
            .choice
            .map(|at| at.saturating_add_signed(by).min(choices - 1));
        let first_legal = app.screen().choices().position(|choice| choice.enabled);
        app.pointer.choice = moved.or(first_legal).or(Some(0));
        app.follows_focus = true;
    } else {
        let origins = app.pointer.origins.iter_mut().enumerate();
        for (_, origin) in origins.filter(|&(index, _)| Some(index) != active) {
            *origin = shifted(*origin, step, PAN_SQUARES);
        }
        app.scroll = app.scroll.saturating_add_signed(step.1);
    }
    None
}

fn replay_key(app: &mut App, key: KeyCode) -> Option<Effect> {
    let was_playing = app.next_step.take().is_some();
    match key {
        KeyCode::Left => send("back"),
        KeyCode::Right | KeyCode::Enter => send("next"),
        KeyCode::Home => send("first"),
        KeyCode::End => send("last"),
        KeyCode::Char('c' | 'C') => send(Replay::CONTINUE),
        KeyCode::Char('r' | 'R') => send(Replay::REVIEW),
        KeyCode::Char('w' | 'W') => send(Replay::WORST),
        KeyCode::Char(' ') if !was_playing => {
            app.next_step = Some(Instant::now());
            let at = app.frame.scene.replay?;
            (at.step == at.steps).then(|| Effect::Send("first".to_owned()))
        }
        KeyCode::Char(character @ ('0'..='9' | '!')) => type_in(app, &character.to_string()),
        key => arrow(app, direction(key)?, true),
    }
}

fn use_mouse(app: &mut App, mouse: MouseEvent) -> Option<Effect> {
    let (x, y) = (mouse.column.into(), mouse.row.into());
    let target = app
        .targets
        .iter()
        .rfind(|(area, _)| area.contains(x, y))
        .map(|it| it.1);
    let active = app.active_grid().map(|(index, ..)| index);
    let aimed = match target {
        Some(Target::Square(grid, square)) if Some(grid) == active => Some(square),
        _ => None,
    };
    let wheel = match (mouse.kind, mouse.modifiers.contains(KeyModifiers::SHIFT)) {
        (MouseEventKind::ScrollUp, false) => Some((0, -1)),
        (MouseEventKind::ScrollDown, false) => Some((0, 1)),
        (MouseEventKind::ScrollUp | MouseEventKind::ScrollLeft, _) => Some((-1, 0)),
        (MouseEventKind::ScrollDown | MouseEventKind::ScrollRight, _) => Some((1, 0)),
        _ => None,
    };
    match (wheel, target) {
        (Some(step), Some(Target::Square(grid, _))) => {
            let origin = app.pointer.origins.get_mut(grid)?;
            *origin = shifted(*origin, step, PAN_SQUARES);
        }
        (Some(step), Some(Target::Choice(_))) if active.is_none() => {
            return arrow(app, step, false);
        }
        (Some((_, down)), _) => app.scroll = app.scroll.saturating_add_signed(down),
        (None, _) => {
            if let Some(square) = aimed {
                app.aim(square, false);
            }
        }
    }
    match (mouse.kind, target?) {
        (MouseEventKind::Down(MouseButton::Right), _) => aimed.and_then(|_| other_action(app)),
        (MouseEventKind::Down(MouseButton::Left), target) => match target {
            Target::Choice(index) => press(app, index),
            Target::Square(..) => aimed.and_then(|_| paint(app)),
            Target::Key(key) => press_key(app, key),
            Target::Step(step) => send(step.to_string()),
        },
        _ => None,
    }
}

/// A disabled choice is sent too, so that the game says why it is refused.
fn press(app: &mut App, index: usize) -> Option<Effect> {
    let choice = app.screen().choices().nth(index)?.clone();
    let typed = app.editor.take();
    if choice.partial {
        // As on a desk calculator, what stands before an operator is entered first.
        type_in(app, &choice.line);
        (!typed.trim().is_empty()).then_some(Effect::Send(typed))
    } else if app.is_typed() && !typed.trim().is_empty() {
        // Dropping the typed number would apply the operation to the one before it.
        type_in(app, &typed);
        app.notes = vec![(
            Tone::Strong,
            "Press Enter for what you have typed first.".to_owned(),
        )];
        None
    } else {
        send(choice.line)
    }
}

fn paint(app: &mut App) -> Option<Effect> {
    app.editor.take();
    let (grid, cursor) = (app.active_grid()?.1.clone(), app.pointer.cursor);
    if let Some(brush) = app
        .pointer
        .brush(&grid)
        .filter(|_| !app.pointer.would_pick(&grid))
    {
        return send(brush.line_at(cursor));
    }
    let (was_idle, line) = (
        app.pointer.picked.is_empty(),
        app.pointer.picked.pick(&grid, cursor),
    );
    let (next, alike) = (
        app.pointer.picked.next(&grid),
        app.pointer.picked.alike(&grid),
    );
    if alike.len() > 1 {
        let choices = Choices::numbered(alike.into_iter().map(|route| Choice::new(&route.line)));
        let board = Screen::default()
            .with(grid.clone())
            .frozen("Which move do you mean?");
        app.question = Some(board.with(choices));
        app.pointer.choice = Some(0);
    } else if let Some(&target) = next.first().filter(|_| !app.pointer.picked.is_empty()) {
        app.aim(target, true);
    } else if was_idle && line.is_none() {
        let text = format!("You can move from {}.", listed(next, "or"));
        app.notes = vec![(Tone::Strong, text)];
    }
    line.map(Effect::Send)
}

/// Turns the brush, or else does the square's second action.
fn other_action(app: &mut App) -> Option<Effect> {
    let (_, grid) = app.active_grid()?;
    if let Some(second) = second_brush(grid).filter(|_| first_brushes(grid).len() < 2) {
        return send(second.line_at(app.pointer.cursor));
    }
    app.pointer.turns += 1;
    app.aim(app.pointer.cursor, true);
    None
}

#[test]
fn arrows_press_their_choices_and_space_does_the_second_action() {
    use arcade_game::screen::{Brush, Choice, Choices, Grid, Screen};

    let mut app = App::new(super::theme::Theme::of_terminal());
    let grid = Grid::new(2, 2, |_| '.')
        .brush(Brush::second("flag {}", "flag"))
        .brush(Brush::new("{}"));
    app.frame.scene.screen = Screen::default()
        .with(grid)
        .with(Choices::new(Choice::arrows()));
    for (key, line) in [
        (KeyCode::Down, "down"),
        (KeyCode::Char(' '), "flag a1"),
        (KeyCode::Enter, "a1"),
    ] {
        assert_eq!(handle(&mut app, Event::Key(key.into())), send(line));
    }
}
