//! The state of the full screen, and how a new frame changes it.

use std::time::{Duration, Instant};

use arcade_game::engine::{Action, Badge, Frame, Notice, Scene, Time};
use arcade_game::screen::{Brush, Choice, Grid, Screen, Tone};
use arcade_game::text::fold;
use arcade_game::{Refusal, Square};

use super::beats::Beats;
use super::canvas::{Area, Target};
use super::editor::Editor;
use super::layout::Pointer;
use super::pager::Pager;
use super::picking::Picked;
use super::theme::Theme;

const MOST_NOTES: usize = 4;
const REPLAY_STEP: Duration = Duration::from_millis(600);
const BRISK_STEP: Duration = Duration::from_millis(100);
const KEYS: &str = "

Keys:
  Type a move and press Enter, or use the arrows and Enter, or the mouse.
  While you type, Ctrl-A, -E, -W and -U edit the line, and Up recalls earlier ones.
  Space or the right button does what the bottom row says, such as turning a piece.
  Shift and the arrows, or the wheel, scroll a large board.
  Page Up and Page Down scroll the screen.";

/// Where the player wants to go after a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Menu,
    Quit,
}

#[derive(Debug, PartialEq)]
pub enum Effect {
    Send(String),
    Leave(Exit),
    Interrupt,
    Suspend,
}

pub struct App {
    pub theme: Theme,
    pub frame: Frame,
    /// How many of the log's last lines came with the latest move.
    pub fresh_lines: usize,
    /// What the arcade has said since the last move.
    pub notes: Vec<(Tone, String)>,
    pub editor: Editor,
    pub pointer: Pointer,
    pub pager: Option<Pager>,
    pub beats: Beats,
    /// Shown in place of the frame's screen until the next player has the keyboard.
    pub cover: Option<Screen>,
    /// Shown in its place while the player picks one of several moves along the same squares.
    pub question: Option<Screen>,
    /// When a letter was last typed that did nothing.
    pub stray_at: Option<Instant>,
    /// How far the body is scrolled, and whether it has to move to show the selection.
    pub scroll: usize,
    pub follows_focus: bool,
    /// When a replay that is playing takes its next step.
    pub next_step: Option<Instant>,
    /// What the player has asked for, and has yet to confirm.
    pub to_confirm: Option<Effect>,
    /// Where things were drawn last.
    pub targets: Vec<(Area, Target)>,
    pub is_too_small: bool,
    /// When the frame came. Its clocks run from then.
    pub received: Instant,
    pub is_offline: bool,
    /// Whether the place on a server is gone, so that all that is left is to leave.
    pub is_lost: bool,
}

impl App {
    pub fn new(theme: Theme) -> Self {
        Self {
            theme,
            frame: Frame::default(),
            fresh_lines: 0,
            notes: Vec::new(),
            editor: Editor::default(),
            pointer: Pointer::default(),
            pager: None,
            beats: Beats::new(),
            cover: None,
            question: None,
            stray_at: None,
            scroll: 0,
            follows_focus: false,
            next_step: None,
            to_confirm: None,
            targets: Vec::new(),
            is_too_small: false,
            received: Instant::now(),
            is_offline: false,
            is_lost: false,
        }
    }

    pub fn receive(&mut self, mut frame: Frame) -> Option<Effect> {
        if frame.notice("bye").is_some() {
            return Some(Effect::Leave(Exit::Quit));
        }
        let (from_arcade, from_game): (Vec<&Notice>, Vec<_>) =
            frame.update.events.iter().partition(|it| it.arcade);
        if frame.update.reply || !from_game.is_empty() || frame.notice("match").is_some() {
            self.notes.clear();
        }
        if frame.scene.log != self.frame.scene.log || !from_game.is_empty() {
            self.fresh_lines = from_game.len();
        }
        for notice in from_arcade {
            self.take_note(notice, &frame.scene);
        }
        if let Some(error) = &frame.update.error {
            self.notes.push((Tone::Bad, without_preamble(error)));
            // A sum must not go on as if its refused step had been taken.
            if self.is_typed() {
                self.editor.take();
            }
        }
        if frame.scene.replay.is_none_or(|at| at.step == at.steps) {
            self.next_step = None;
        }
        self.beats.add(&self.frame, &frame);
        self.cover = frame.scene.cover.take();
        if self.question.take().is_some() {
            self.pointer.picked = Picked::default();
        }
        self.received = Instant::now();
        let old = std::mem::replace(&mut self.frame, frame);
        self.repoint(&old);
        None
    }

    pub fn next_tick(&self) -> Option<Duration> {
        let clocks = self
            .frame
            .scene
            .players
            .iter()
            .filter_map(|badge| self.time_left(badge));
        let decision = self.frame.scene.decision.as_ref();
        let second = clocks
            .chain(decision.map(|decision| self.time_until(decision.wait)))
            .filter(|left| !left.is_zero())
            .map(|left| Duration::from_millis(u64::from(left.subsec_millis()) + 1));
        second
            .chain(
                [self.next_step, self.beats.due()]
                    .into_iter()
                    .flatten()
                    .map(|due| due.saturating_duration_since(Instant::now())),
            )
            .min()
    }

    pub fn time_left(&self, player: &Badge) -> Option<Duration> {
        Some(self.time_until(player.clock?))
    }

    /// What is left of the milliseconds that the frame gave.
    pub fn time_until(&self, milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds).saturating_sub(self.received.elapsed())
    }

    pub fn note(&mut self, tone: Tone, text: String) {
        self.notes
            .drain(..self.notes.len().saturating_sub(MOST_NOTES - 1));
        self.notes.push((tone, text));
    }

    pub fn lose(&mut self, cause: String) {
        self.is_lost = true;
        self.beats.skip();
        self.is_offline = false;
        self.pager = None;
        self.frame.scene.screen = self.screen().clone().frozen("Press Esc for the menu.");
        self.frame.scene.actions.clear();
        self.frame.scene.decision = None;
        self.frame.scene.players.clear();
        self.frame.update.your_turn = false;
        self.note(Tone::Bad, cause);
    }

    pub fn tick(&mut self) -> Option<Effect> {
        self.beats.tick();
        self.next_step.filter(|&due| due <= Instant::now())?;
        self.next_step = Some(
            Instant::now()
                + if self.frame.scene.is_brisk {
                    BRISK_STEP
                } else {
                    REPLAY_STEP
                },
        );
        Some(Effect::Send("next".to_owned()))
    }

    pub fn screen(&self) -> &Screen {
        let beat = self.beats.current().map(|beat| &beat.screen);
        beat.or(self.cover.as_ref())
            .or(self.question.as_ref())
            .unwrap_or(&self.frame.scene.screen)
    }

    /// Whether the frame's own screen is shown.
    pub fn is_up_to_date(&self) -> bool {
        self.cover.is_none() && self.beats.current().is_none()
    }

    /// The grid that the cursor is on, with its place among the grids.
    pub fn active_grid(&self) -> Option<(usize, &Grid)> {
        self.screen()
            .grids()
            .enumerate()
            .find(|(_, grid)| grid.is_playable())
    }

    pub fn offers(&self, action: Action) -> bool {
        self.is_up_to_date() && self.frame.scene.actions.contains(&action)
    }

    /// Whether the match runs in real time, and is this player's own to stop.
    pub fn may_pause(&self) -> bool {
        self.frame
            .scene
            .time
            .is_some_and(|time| time != Time::Paused)
            && self.offers(Action::Save)
    }

    pub fn is_paused(&self) -> bool {
        self.frame.scene.time == Some(Time::Paused)
    }

    /// Whether a letter is a move, so that the editor has to be opened before a word is typed.
    pub fn letters_act(&self) -> bool {
        self.screen()
            .choices()
            .any(|choice| choice.key.is_some_and(char::is_lowercase))
    }

    /// Whether moves are mostly typed, so that Up recalls the last.
    pub fn is_typed(&self) -> bool {
        self.screen().choices().any(|choice| choice.partial) && !self.frame.update.view.is_null()
    }

    /// The choice that what has been typed is the start of.
    pub fn completion(&self) -> Option<(usize, &Choice)> {
        let typed =
            Some(fold(self.editor.text().trim_start())).filter(|typed| !typed.is_empty())?;
        let whole = || {
            self.screen()
                .choices()
                .enumerate()
                .filter(|(_, it)| it.enabled && !it.partial)
        };
        let exact = whole().find(|(_, choice)| fold(&choice.line) == typed);
        exact.or_else(|| whole().find(|(_, choice)| fold(&choice.line).starts_with(&typed)))
    }

    /// Moves the cursor as near to `square` as the brush stays on the grid.
    pub fn aim(&mut self, square: Square, scrolls: bool) {
        let Some((index, grid)) = self.active_grid() else {
            return;
        };
        let one_square = Brush::new("");
        let brush = self.pointer.brush(grid).unwrap_or(&one_square);
        self.pointer.cursor = grid.nearest_place(brush, square);
        if let Some(follow) = self.pointer.follow.get_mut(index).filter(|_| scrolls) {
            *follow = Some(self.pointer.cursor);
            self.follows_focus = true;
        }
    }

    fn take_note(&mut self, notice: &Notice, scene: &Scene) {
        let text = notice.text.clone();
        match notice.kind.as_str() {
            "help" => {
                let link = scene
                    .link
                    .iter()
                    .map(|link| format!("\n\nOthers can watch at {link}"));
                let link = link.chain(
                    scene
                        .replay_link
                        .iter()
                        .map(|link| format!("\n\nIts replay is at {link}")),
                );
                self.pager = Some(Pager::text(
                    &scene.title,
                    text + &link.collect::<String>() + KEYS,
                ));
            }
            // The screen shows these already.
            "show" | "joined" | "over" | "start" | "room" | "standings" => {}
            "away" | "left" | "again" | "declined" | "offer" if scene.decision.is_some() => {}
            "daily" => {
                // The full screen has the mouse, so the lines are left in the terminal too.
                crate::terminal::remark(&text);
                let pasting = "These lines are printed again when you quit, to be pasted.";
                let next = crate::front::link::next_daily(notice).unwrap_or_default();
                self.pager = Some(Pager::text(
                    &scene.title,
                    format!("{text}\n\n{pasting}\n{next}"),
                ));
            }
            "warning" | "mistake" => self.note(Tone::Bad, text),
            "points" | "saved" | "kept" | "skill" | "beaten" | "best" => {
                self.note(Tone::Good, text)
            }
            _ => self.note(Tone::Strong, text),
        }
    }

    /// Keeps the cursor and the selection sensible, and scrolls to what has changed.
    fn repoint(&mut self, old: &Frame) {
        let (screen, before) = (&self.frame.scene.screen, &old.scene.screen);
        let is_other_seat = self.frame.update.seat != old.update.seat;
        if is_other_seat || screen.choices().count() != before.choices().count() {
            self.pointer.choice = None;
            self.scroll = 0;
        }
        let mut earlier = before.grids();
        let moved = screen.grids().map(|grid| {
            let (last, focus) = earlier
                .next()
                .map_or((None, None), |it| (it.last, it.focus));
            grid.focus
                .filter(|_| grid.focus != focus)
                .or(grid.last.filter(|_| grid.last != last))
        });
        self.pointer.follow = moved.collect();
        if !screen.grids().eq(before.grids()) {
            self.pointer.picked = Picked::default();
        }
        let active = screen
            .grids()
            .enumerate()
            .find(|(_, grid)| grid.is_playable());
        let jump = active.and_then(|(index, grid)| {
            let cursor = self.pointer.cursor;
            let distance =
                |square: &Square| square.x.abs_diff(cursor.x) + square.y.abs_diff(cursor.y);
            let nearest = self
                .pointer
                .picked
                .next(grid)
                .into_iter()
                .min_by_key(distance);
            nearest.or(self.pointer.follow[index])
        });
        // How the last player left the cursor would give their last ship away.
        if is_other_seat {
            self.pointer.cursor = Square::default();
            self.pointer.turns = 0;
            self.pointer.origins.clear();
        }
        self.pointer.cursor = jump.unwrap_or(self.pointer.cursor);
        self.aim(self.pointer.cursor, true);
    }
}

/// "Invalid input: x is no move." reads better as its cause alone.
fn without_preamble(error: &str) -> String {
    let Some(cause) = error
        .strip_prefix(Refusal::INVALID_INPUT)
        .and_then(|it| it.strip_prefix(": "))
    else {
        return error.to_owned();
    };
    let mut letters = cause.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
