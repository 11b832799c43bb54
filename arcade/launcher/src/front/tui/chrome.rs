//! The whole window: a game's screen, with the log and the prompt below it.

use arcade_game::Verdict;
use arcade_game::engine::{ReplayPosition, Time};
use arcade_game::screen::Tone;
use ratatui::Frame;
use ratatui::style::Style;

use super::app::App;
use super::canvas::{Area, Canvas, Target, clip, wrap};
use super::footer::offered_keys;
use super::header::header;
use super::{border, layout};
use crate::front::link::{decision_text, typist};
use crate::tables::past::BARS;

const USUAL_WIDTH: usize = 78;
/// The header and the row below it.
const TOP_ROWS: usize = 2;
/// The prompt, the editor and the keys.
const BOTTOM_ROWS: usize = 3;
/// The header, the prompt and the keys.
const TIGHT_ROWS: usize = 3;
const NARROWEST_LOG: usize = 22;
/// A gap, and the longest log.
const FULL_LOG_ROWS: usize = 13;
/// A gap, two lines of the log and a note.
const LOG_ROWS: usize = 4;

pub fn draw(app: &mut App, frame: &mut Frame) {
    let room = border::room(frame.buffer_mut());
    app.is_too_small = room.is_none();
    app.targets.clear();
    let Some((columns, rows)) = room else { return };
    if let Some(pager) = &mut app.pager {
        return pager.draw(frame.buffer_mut(), app.theme);
    }
    let (mut page, cursor) = usual_page(app, columns, rows);
    page.paste(0, 0, header(app, columns));
    page.show(frame.buffer_mut());
    app.targets = page.targets;
    if let Some(x) = cursor {
        frame.set_cursor_position((x as u16, (rows - 2) as u16));
    }
}

/// With the column of the editor's cursor.
fn usual_page(app: &mut App, columns: usize, rows: usize) -> (Canvas, Option<usize>) {
    let middle_rows = rows - TOP_ROWS - BOTTOM_ROWS;
    let code = qr_code(app, columns, middle_rows);
    let beside = if code.width > 0 { code.width + 2 } else { 0 };
    let (room, height) = (
        columns - 2 - beside,
        middle_rows - if rows < 20 { 2 } else { LOG_ROWS },
    );
    let body = match whole_body(app, room, height) {
        Some(body) => body,
        None if app.screen().grids().next().is_some()
            && let Some(body) = whole_body(app, room, rows - TIGHT_ROWS) =>
        {
            return tight_page(app, body, columns, rows);
        }
        None => scrolling_body(app, room, height),
    };
    let width = (body.width + beside).max(USUAL_WIDTH).min(columns - 2);
    let left = (columns - width) / 2;
    let log = log(app, width - beside, (middle_rows - body.height - 1).max(1));
    // In a tall window the game stands in the middle, and not far above its prompt.
    let spare_rows = middle_rows.saturating_sub(body.height.max(code.height) + FULL_LOG_ROWS);
    let top = TOP_ROWS + spare_rows / 2;

    let mut page = Canvas::default();
    page.paste(left, top, body);
    page.paste(left + width - code.width, top, code);
    page.paste(left, (rows - BOTTOM_ROWS).saturating_sub(log.height), log);
    page.paste(left, rows - 3, prompt(app, width));
    let (bottom, cursor) = bottom_rows(app, width, true);
    page.paste(left, rows - 2, bottom);
    (page, cursor.map(|x| left + x))
}

/// A tall board gets all the rows that can be spared. The log goes where the board leaves room, and
/// the editor takes the prompt's row.
fn tight_page(app: &App, body: Canvas, columns: usize, rows: usize) -> (Canvas, Option<usize>) {
    let width = body.width.max(USUAL_WIDTH).min(columns - 2);
    let left = (columns - width) / 2;
    let beside = |height: usize| {
        let x = body.width_from((rows - TIGHT_ROWS).saturating_sub(height));
        let x = if x > 0 { x + 2 } else { 0 };
        (x + NARROWEST_LOG <= width).then_some((x, height))
    };
    let (x, height) = [8, 3, 2].into_iter().find_map(beside).unwrap_or((0, 0));
    let log = log(app, width - x, height);

    let mut page = Canvas::default();
    page.paste(left, 1, body);
    page.paste(left + x, (rows - 2).saturating_sub(log.height), log);
    let is_editing = app.editor.is_open || app.frame.scene.replay.is_some();
    if !is_editing {
        page.paste(left, rows - 2, prompt(app, width));
    }
    let (bottom, cursor) = bottom_rows(app, width, is_editing);
    page.paste(left, rows - 2, bottom);
    (page, cursor.map(|x| left + x))
}

/// The editor with the clocks, and then the keys.
fn bottom_rows(app: &App, width: usize, has_editor: bool) -> (Canvas, Option<usize>) {
    let (mut rows, clocks) = (Canvas::default(), clocks(app));
    rows.paste(width.saturating_sub(clocks.width), 0, clocks);
    let (line, cursor) = if has_editor {
        editor_line(app, width)
    } else {
        Default::default()
    };
    rows.paste(0, 0, line);
    rows.paste(0, 1, border::keys(offered_keys(app), width, app.theme));
    (rows, cursor)
}

/// The link, while a room or a tournament waits for people.
fn invitation(app: &App) -> Option<&str> {
    app.frame
        .scene
        .link
        .as_deref()
        .filter(|_| app.frame.update.view.is_null())
}

/// It is left out where it doesn't fit whole.
fn qr_code(app: &App, columns: usize, rows: usize) -> Canvas {
    let lines = invitation(app)
        .map(crate::front::qr::qr_code)
        .unwrap_or_default();
    let code = Canvas::of_lines(lines, app.theme.qr_code());
    if code.height <= rows && code.width + 40 <= columns {
        code
    } else {
        Canvas::default()
    }
}

fn clocks(app: &App) -> Canvas {
    let (mut canvas, mut x) = (Canvas::default(), 0);
    for player in &app.frame.scene.players {
        if let Some(left) = app.time_left(player).map(|left| left.as_secs()) {
            let time = match left {
                ..7200 => format!("{}:{:02}", left / 60, left % 60),
                _ => arcade_game::text::lasting(left),
            };
            let text = format!("  {} {time}", clip(&player.name, 10));
            x = canvas.put(
                x,
                0,
                &text,
                app.theme
                    .text(if left < 10 { Tone::Bad } else { Tone::Plain }),
            );
        }
    }
    canvas
}

fn whole_body(app: &mut App, width: usize, height: usize) -> Option<Canvas> {
    let mut pointer = app.pointer.clone();
    let body = layout::whole(app.screen(), width, height, &mut pointer, app.theme)?;
    app.pointer = pointer;
    app.scroll = 0;
    Some(body)
}

fn scrolling_body(app: &mut App, width: usize, height: usize) -> Canvas {
    let mut pointer = std::mem::take(&mut app.pointer);
    let body = layout::scrolling(app.screen(), width, height, &mut pointer, app.theme);
    app.pointer = pointer;
    let follows_focus = std::mem::take(&mut app.follows_focus);
    if body.height <= height {
        app.scroll = 0;
        return body;
    }
    let shown = height - 1;
    if let Some(row) = body.focus_row.filter(|_| follows_focus) {
        app.scroll = app.scroll.clamp((row + 1).saturating_sub(shown), row);
    }
    app.scroll = app.scroll.min(body.height - shown);
    let more = if app.scroll + shown < body.height {
        "↓ more: Page Down"
    } else {
        "↑ more: Page Up"
    };
    let mut body = body.window(app.scroll, shown);
    body.put(0, shown, more, app.theme.key());
    body
}

/// The game's latest sentences, then the arcade's notes. Older lines give way.
fn log(app: &App, width: usize, height: usize) -> Canvas {
    let beat = app.beats.current();
    let log = beat.map_or(&app.frame.scene.log, |beat| &beat.log);
    let fresh_lines = if beat.is_some() { 1 } else { app.fresh_lines };
    let tone = |index| {
        if index + fresh_lines >= log.len() {
            Tone::Plain
        } else {
            Tone::Faint
        }
    };
    let told = log
        .iter()
        .enumerate()
        .map(|(index, line)| (tone(index), clip(line, width)));
    let notes = app
        .notes
        .iter()
        .filter(|_| beat.is_none())
        .flat_map(|(tone, note)| wrap(note, width).into_iter().map(|it| (*tone, it)));
    let link = invitation(app).map(|link| (Tone::Mine, link));
    let offline = app
        .is_offline
        .then_some((Tone::Bad, "The connection is lost. Trying again."));
    let decision = app
        .frame
        .scene
        .decision
        .as_ref()
        .map(|decision| decision_text(decision, app.time_until(decision.wait)));
    let lasting = link
        .into_iter()
        .chain(decision.as_deref().map(|text| (Tone::Strong, text)))
        .chain(offline)
        .flat_map(|(tone, text)| wrap(text, width).into_iter().map(move |it| (tone, it)));
    let notes: Vec<(Tone, String)> = notes.take(height.max(3)).chain(lasting).collect();
    let told = told.skip((log.len() + notes.len()).saturating_sub(height));
    let mut canvas = Canvas::default();
    for (y, (tone, line)) in told.chain(notes).enumerate() {
        canvas.put(0, y, &" ".repeat(width), Style::new());
        canvas.put(0, y, &line, app.theme.text(tone));
    }
    canvas
}

fn prompt(app: &App, width: usize) -> Canvas {
    let (update, prompt) = (&app.frame.update, &app.screen().prompt);
    let is_asked = app.is_up_to_date() && app.frame.scene.replay.is_none();
    let prompt = match typist(&app.frame).filter(|_| is_asked) {
        Some(name) => clip(&format!("{}: {prompt}", clip(name, 16)), width - 2),
        None => clip(prompt, width - 2),
    };
    let is_stopped = app
        .frame
        .scene
        .time
        .is_some_and(|time| time != Time::Running);
    let is_behind = app.beats.current().is_some();
    let tone = match update.outcome.filter(|_| !is_behind) {
        Some(Verdict::Won) => Tone::Good,
        Some(Verdict::Lost) => Tone::Bad,
        _ => Tone::Strong,
    };
    match !is_behind && (app.cover.is_some() || update.over || is_stopped) {
        true => Canvas::of_lines([format!(" {prompt} ")], app.theme.text(tone).reversed()),
        false => Canvas::of_lines([prompt], app.theme.text(tone)),
    }
}

/// The editor's row, and the cursor's column in it.
fn editor_line(app: &App, width: usize) -> (Canvas, Option<usize>) {
    let mut canvas = Canvas::default();
    if let Some(at) = app.frame.scene.replay.filter(|_| !app.editor.is_open) {
        return (replay_bar(app, at, width), None);
    }
    let invites_typing = app.frame.update.your_turn
        && app.is_up_to_date()
        && !app.letters_act()
        && app.frame.scene.time.is_none();
    if !app.editor.is_open && !invites_typing {
        return (canvas, None);
    }
    let (text, cursor) = app.editor.visible(width - 2);
    let x = canvas.put(0, 0, "> ", app.theme.key());
    let end = canvas.put(x, 0, text, Style::new());
    if let Some((_, choice)) = app.completion() {
        let rest: String = choice
            .line
            .chars()
            .skip(text.trim_start().chars().count())
            .collect();
        canvas.put(end, 0, &rest, app.theme.text(Tone::Faint));
    }
    (canvas, Some(x + cursor))
}

fn replay_bar(app: &App, at: ReplayPosition, width: usize) -> Canvas {
    let done = at.step * (width - 1) / at.steps.max(1);
    let mut canvas = Canvas::default();
    let x = canvas.put(0, 0, &("━".repeat(done) + "●"), app.theme.key());
    canvas.put(x, 0, &"─".repeat(width - x), app.theme.text(Tone::Faint));
    // In a review the bar is a chart of the chance to win.
    let chances = app
        .frame
        .scene
        .review
        .as_ref()
        .map_or(&[][..], |review| &review.chances);
    for x in (0..width).filter(|&x| x != done) {
        if let Some(&chance) = chances.get((x * at.steps + width / 2 - 1) / (width - 1)) {
            let bar = BARS[usize::from(chance.min(99)) * BARS.len() / 100];
            canvas.put(
                x,
                0,
                &bar.to_string(),
                app.theme.text(if chance >= 50 {
                    Tone::Mine
                } else {
                    Tone::Theirs
                }),
            );
        }
    }
    for mark in app
        .frame
        .scene
        .review
        .iter()
        .flat_map(|review| &review.marks)
    {
        canvas.put(
            mark.min(&at.steps) * (width - 1) / at.steps.max(1),
            0,
            "?",
            app.theme.text(Tone::Bad),
        );
    }
    let step = |x: usize| Target::Step((x * at.steps + width / 2 - 1) / (width - 1));
    canvas
        .targets
        .extend((0..width).map(|x| (Area::new(x, 0, 1, 1), step(x))));
    canvas
}
