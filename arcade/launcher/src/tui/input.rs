//! What keys and the mouse do.

use std::time::Instant;

use arcade_game::Square;
use arcade_game::engine::{Action, Command, Replay};
use arcade_game::screen::Tone;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::app::{App, Effect};
use super::canvas::Target;
use super::{Exit, is_interrupt};

const PAGE_ROWS: isize = 8;
const PAN_SQUARES: isize = 3;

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

impl App {
    pub fn handle(&mut self, event: Event) -> Option<Effect> {
        if event
            .as_key_press_event()
            .is_some_and(|key| is_interrupt(&key))
        {
            return Some(Effect::Interrupt);
        }
        if let Some(pager) = &mut self.pager {
            if !pager.handle(&event) {
                self.pager = None;
            }
            return None;
        }
        match event {
            Event::Key(key) if key.is_release() => None,
            // Nobody should make a move that they can't see.
            Event::Key(key) if self.is_too_small && key.code != KeyCode::Esc => None,
            Event::Key(key) => self.key(key),
            Event::Mouse(mouse) => self.mouse(mouse),
            Event::Paste(text) if self.cover.is_none() => self.type_in(text.trim()),
            Event::Resize(..) => {
                self.aim(self.pointer.cursor, true);
                None
            }
            _ => None,
        }
    }

    fn key(&mut self, key: KeyEvent) -> Option<Effect> {
        let to_confirm = self.to_confirm.take().inspect(|_| self.notes.clear());
        // Windows reports AltGr, which types characters, as Ctrl and Alt together.
        let is_chord = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        match key.code {
            KeyCode::PageUp | KeyCode::PageDown => {
                let rows = if key.code == KeyCode::PageUp {
                    -PAGE_ROWS
                } else {
                    PAGE_ROWS
                };
                self.scroll = self.scroll.saturating_add_signed(rows);
                None
            }
            KeyCode::Esc if self.editor.is_open => {
                self.editor.take();
                None
            }
            KeyCode::Esc if self.frame.scene.replay.is_some() => send(Replay::STOP),
            KeyCode::Esc if self.would_forfeit() && to_confirm != Some("Esc") => {
                self.ask_again("Esc", "Leaving forfeits the match.")
            }
            KeyCode::Esc => Some(Effect::Leave(Exit::Menu)),
            _ if self.is_lost => None,
            KeyCode::Enter if self.cover.is_some() => {
                self.cover = None;
                self.aim(self.pointer.cursor, true);
                None
            }
            _ if self.cover.is_some() => None,
            KeyCode::Char('u' | 'z') if is_chord => send("!undo"),
            KeyCode::Char('r' | 'y') if is_chord => send("!redo"),
            KeyCode::Char('s') if is_chord => send("!save"),
            KeyCode::Char(_) if is_chord => None,
            _ if self.editor.is_open => self.editing_key(key.code),
            KeyCode::F(1) | KeyCode::Char('?') => send("!help"),
            KeyCode::Tab => self.tab(to_confirm),
            _ if self.frame.scene.replay.is_some() => self.replay_key(key.code),
            KeyCode::Enter => self.enter(),
            KeyCode::Char(' ') => self.space(),
            KeyCode::Char(character) => self.character(character),
            code => self.arrow(
                direction(code)?,
                key.modifiers.contains(KeyModifiers::SHIFT),
            ),
        }
    }

    fn editing_key(&mut self, key: KeyCode) -> Option<Effect> {
        match key {
            KeyCode::Enter => {
                let completed = self.completion().map(|(_, choice)| choice.line.clone());
                let line = Some(self.editor.take()).filter(|line| !line.trim().is_empty());
                let line = completed.or(line)?;
                match line.parse() {
                    Ok(Command::Exit) => Some(Effect::Leave(Exit::Quit)),
                    _ => send(line),
                }
            }
            KeyCode::Char(character) => self.type_in(&character.to_string()),
            key => {
                self.editor.edit(key, self.letters_act());
                self.point_at_typing();
                None
            }
        }
    }

    fn type_in(&mut self, text: &str) -> Option<Effect> {
        self.editor.insert(text);
        self.point_at_typing();
        None
    }

    /// The selection and the cursor show what the typed line would do.
    fn point_at_typing(&mut self) {
        self.pointer.choice = self.completion().map(|(index, _)| index);
        if let Ok(square) = self.editor.text().trim().parse() {
            self.aim(square, true);
        }
    }

    fn character(&mut self, character: char) -> Option<Effect> {
        let has_key = |key: char| key.to_lowercase().eq(character.to_lowercase());
        let keyed = self
            .screen()
            .choices()
            .position(|choice| choice.key.is_some_and(has_key));
        match keyed {
            Some(index) => self.press(index),
            None if character != '!' && !self.takes_typing() => None,
            None => self.type_in(&character.to_string()),
        }
    }

    /// A stray key would open the editor, which then swallows the keys of the next turn. Only a
    /// board's squares can be typed ahead.
    fn takes_typing(&self) -> bool {
        let update = &self.frame.update;
        let has_board = self.screen().grids().next().is_some();
        !self.letters_act() && !update.over && (update.your_turn || has_board)
    }

    fn enter(&mut self) -> Option<Effect> {
        let primary = self
            .screen()
            .choices()
            .position(|choice| choice.primary && choice.enabled);
        let selected = self.pointer.choice.filter(|_| self.active_grid().is_none());
        if self.offers(Action::Again) {
            send("!again")
        } else if let Some(index) = selected.or(primary) {
            if self.letters_act() {
                self.pointer.choice = None;
            }
            self.press(index)
        } else if self.active_grid().is_some() {
            self.paint()
        } else if self.letters_act() {
            self.type_in("")
        } else if self.frame.update.view.is_null() && self.frame.update.your_turn {
            // A question before the match: an empty line takes its default.
            send("")
        } else {
            self.arrow((0, 0), false)
        }
    }

    fn space(&mut self) -> Option<Effect> {
        match self.active_grid() {
            Some((_, grid, _)) if grid.brushes.len() > 1 => self.turn_brush(),
            Some(_) => self.paint(),
            None => self.press(self.pointer.choice?),
        }
    }

    fn tab(&mut self, to_confirm: Option<&str>) -> Option<Effect> {
        if self.offers(Action::Replay) {
            return send("!replay");
        }
        if !self.offers(Action::Hint) {
            return None;
        }
        if self.frame.update.practice || to_confirm == Some("Tab") {
            return send("!hint");
        }
        self.ask_again("Tab", "A hint makes this match practice.")
    }

    /// Only a match against a person on a server can be resigned and not saved.
    fn would_forfeit(&self) -> bool {
        self.offers(Action::Resign) && !self.offers(Action::Save)
    }

    fn ask_again(&mut self, key: &'static str, warning: &str) -> Option<Effect> {
        self.notes = vec![(
            Tone::Strong,
            format!("{warning} Press {key} again to go on."),
        )];
        self.to_confirm = Some(key);
        None
    }

    fn arrow(&mut self, step: (isize, isize), is_shifted: bool) -> Option<Effect> {
        let active = self.active_grid().map(|(index, ..)| index);
        let choices = self.screen().choices().count();
        if active.is_some() && !is_shifted {
            self.aim(shifted(self.pointer.cursor, step, 1), true);
        } else if choices > 0 && !is_shifted {
            let by = step.0 + step.1 * self.pointer.choices_in_a_row.max(1) as isize;
            let moved = self
                .pointer
                .choice
                .map(|at| at.saturating_add_signed(by).min(choices - 1));
            self.pointer.choice = moved.or(Some(0));
            self.follows_focus = true;
        } else {
            let origins = self.pointer.origins.iter_mut().enumerate();
            for (_, origin) in origins.filter(|&(index, _)| Some(index) != active) {
                *origin = shifted(*origin, step, PAN_SQUARES);
            }
            self.scroll = self.scroll.saturating_add_signed(step.1);
        }
        None
    }

    fn replay_key(&mut self, key: KeyCode) -> Option<Effect> {
        let was_playing = self.next_step.take().is_some();
        match key {
            KeyCode::Left => send("back"),
            KeyCode::Right | KeyCode::Enter => send("next"),
            KeyCode::Home => send("first"),
            KeyCode::End => send("last"),
            KeyCode::Char('c' | 'C') => send(Replay::CONTINUE),
            KeyCode::Char(' ') if !was_playing => {
                self.next_step = Some(Instant::now());
                let at = self.frame.scene.replay?;
                (at.step == at.steps).then(|| Effect::Send("first".to_owned()))
            }
            KeyCode::Char(character @ ('0'..='9' | '!')) => self.type_in(&character.to_string()),
            key => self.arrow(direction(key)?, true),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> Option<Effect> {
        let (x, y) = (mouse.column.into(), mouse.row.into());
        let target = self
            .targets
            .iter()
            .rfind(|(area, _)| area.contains(x, y))
            .map(|it| it.1);
        let active = self.active_grid().map(|(index, ..)| index);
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
                let origin = self.pointer.origins.get_mut(grid)?;
                *origin = shifted(*origin, step, PAN_SQUARES);
            }
            (Some(step), Some(Target::Choice(_))) if active.is_none() => {
                return self.arrow(step, false);
            }
            (Some((_, down)), _) => self.scroll = self.scroll.saturating_add_signed(down),
            (None, _) => {
                if let Some(square) = aimed {
                    self.aim(square, false);
                }
            }
        }
        match (mouse.kind, target?) {
            (MouseEventKind::Down(MouseButton::Right), _) => self.turn_brush(),
            (MouseEventKind::Down(MouseButton::Left), target) => match target {
                Target::Choice(index) => self.press(index),
                Target::Square(..) => aimed.and_then(|_| self.paint()),
                Target::Key(key) => self.key(key),
                Target::Step(step) => send(step.to_string()),
            },
            _ => None,
        }
    }

    /// A disabled choice is sent too, so that the game says why it is refused.
    fn press(&mut self, index: usize) -> Option<Effect> {
        let choice = self.screen().choices().nth(index)?.clone();
        self.editor.take();
        if choice.partial {
            self.type_in(&choice.line)
        } else {
            send(choice.line)
        }
    }

    fn paint(&mut self) -> Option<Effect> {
        self.editor.take();
        send(self.active_grid()?.2.line_at(self.pointer.cursor))
    }

    fn turn_brush(&mut self) -> Option<Effect> {
        self.pointer.brush += 1;
        self.aim(self.pointer.cursor, true);
        None
    }
}
