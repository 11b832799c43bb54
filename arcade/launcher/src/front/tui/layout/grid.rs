//! Boards.

use std::ops::Range;

use arcade_game::Square;
use arcade_game::screen::{Grid, Mark, Screen, Tone};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::state::Layout;
use crate::front::tui::canvas::{Area, Canvas, Target, clip};
use crate::front::tui::theme::Theme;

/// The part of a grid that shows, and where its squares are drawn.
struct Window {
    columns: Range<usize>,
    rows: Range<usize>,
    margin: usize,
    zoom: (usize, usize),
    /// The rows for the title and the column letters.
    top: usize,
    flips: (bool, bool),
}

impl Window {
    fn area(&self, square: Square) -> Area {
        let (width, height) = self.zoom;
        let x = if self.flips.0 {
            self.columns.end - 1 - square.x
        } else {
            square.x - self.columns.start
        };
        let y = if self.flips.1 {
            self.rows.end - 1 - square.y
        } else {
            square.y - self.rows.start
        };
        Area::new(
            self.margin + x * width,
            self.top + y * height,
            width,
            height,
        )
    }

    /// Where a square's symbol goes.
    fn centre(&self, square: Square) -> (usize, usize) {
        let area = self.area(square);
        (area.x + area.width / 2, area.y + area.height / 2)
    }

    fn shows(&self, square: Square) -> bool {
        self.columns.contains(&square.x) && self.rows.contains(&square.y)
    }
}

/// Columns or rows, in the order in which they are drawn.
fn in_order(lines: &Range<usize>, is_flipped: bool) -> Vec<usize> {
    match is_flipped {
        true => lines.clone().rev().collect(),
        false => lines.clone().collect(),
    }
}

/// The squares that the brush covers.
struct Footprint {
    area: Area,
    is_allowed: bool,
}

pub fn draw(layout: &mut Layout, grid: &Grid, width: usize) -> Canvas {
    let index = layout.grids;
    layout.grids += 1;
    let (pointer, cursor) = (&layout.pointer, layout.pointer.cursor);
    let brush = grid.is_playable().then(|| match pointer.brush(grid) {
        Some(brush) if !pointer.would_pick(grid) => Footprint {
            area: Area::new(cursor.x, cursor.y, brush.width, brush.height),
            is_allowed: grid.accepts(brush, cursor),
        },
        _ => Footprint {
            area: Area::new(cursor.x, cursor.y, 1, 1),
            is_allowed: pointer.picked.next(grid).contains(&cursor),
        },
    });
    let window = visible_part(layout, grid, index, width, brush.as_ref());
    let mut canvas = Canvas::default();
    if layout.is_cramped && !layout.may_scroll {
        return canvas;
    }
    labels(layout, &mut canvas, grid, &window, brush.is_some());
    squares(layout, &mut canvas, grid, &window, index, brush.as_ref());
    canvas
}

fn visible_part(
    layout: &mut Layout,
    grid: &Grid,
    index: usize,
    width: usize,
    brush: Option<&Footprint>,
) -> Window {
    let (columns, rows) = (grid.columns(), grid.rows.len());
    let (margin, least) = grid.least_widths();
    let top = if grid.has_column_labels() {
        2
    } else {
        usize::from(!grid.title.is_empty())
    };
    // Without letters above it, a square of one row looks square at two columns.
    let wide = if layout.zoom.1 == 1 && !grid.has_column_labels() {
        2
    } else {
        layout.zoom.0
    };
    let zoom = (wide.max(least), layout.zoom.1);
    let across = (width.saturating_sub(margin + 1) / zoom.0).clamp(1, columns.max(1));
    let down = (layout.height.saturating_sub(top) / zoom.1)
        .max(3)
        .min(rows);
    layout.is_cramped |= across < columns || down < rows;

    let pointer = &mut layout.pointer;
    pointer
        .origins
        .resize(pointer.origins.len().max(index + 1), Square::default());
    let origin = &mut pointer.origins[index];
    if let Some(square) = pointer.follow.get_mut(index).and_then(Option::take) {
        let (wide, high) = brush.map_or((1, 1), |brush| (brush.area.width, brush.area.height));
        origin.x = scrolled(origin.x, across, square.x, wide);
        origin.y = scrolled(origin.y, down, square.y, high);
    }
    origin.x = origin.x.min(columns.saturating_sub(across));
    origin.y = origin.y.min(rows - down);
    // One that scrolls isn't turned.
    let flips = if across == columns && down == rows {
        grid.flips()
    } else {
        (false, grid.is_upward)
    };
    if grid.is_playable() {
        pointer.flips = flips;
    }
    let origin = pointer.origins[index];
    Window {
        flips,
        top,
        columns: origin.x..origin.x + across,
        rows: origin.y..origin.y + down,
        margin,
        zoom,
    }
}

fn labels(layout: &Layout, canvas: &mut Canvas, grid: &Grid, window: &Window, has_cursor: bool) {
    let style = |is_aimed_at: bool| match has_cursor && is_aimed_at {
        true => layout.theme.text(Tone::Strong),
        false => layout.theme.text(Tone::Faint),
    };
    let Window {
        columns,
        rows,
        margin,
        zoom,
        ..
    } = window;
    let edges = [
        ('←', columns.start > 0),
        ('↑', rows.start > 0),
        ('↓', rows.end < grid.rows.len()),
        ('→', columns.end < grid.columns()),
    ];
    let more: String = edges
        .into_iter()
        .filter(|edge| edge.1)
        .map(|edge| edge.0)
        .collect();
    let title = clip(
        &grid.title,
        (columns.len() * zoom.0)
            .saturating_sub(more.chars().count() + 1)
            .max(8),
    );
    let x = canvas.put(margin + 1, 0, &title, layout.theme.text(Tone::Strong));
    if !more.is_empty() && window.top > 0 {
        canvas.put(x + 1, 0, &more, layout.theme.key());
    }
    for x in columns.clone().filter(|_| grid.has_column_labels()) {
        let (left, _) = window.centre(Square::new(x, rows.start));
        let label = grid.column_label(x);
        if label.width() >= zoom.0 && x % 2 == 0 {
            continue;
        }
        // It stands over the middle of its square, and within that.
        let room = window.area(Square::new(x, rows.start));
        canvas.put(
            left.min(room.x + room.width - label.width()),
            1,
            &label,
            style(x == layout.pointer.cursor.x),
        );
    }
    for y in rows.clone() {
        let (_, top) = window.centre(Square::new(columns.start, y));
        canvas.put(
            0,
            top,
            &format!("{:>margin$}", grid.row_label(y)),
            style(y == layout.pointer.cursor.y),
        );
    }
}

fn squares(
    layout: &Layout,
    canvas: &mut Canvas,
    grid: &Grid,
    window: &Window,
    index: usize,
    brush: Option<&Footprint>,
) {
    let (picked, face) = (&layout.pointer.picked, grid.widest_face());
    let targets = if picked.is_empty() {
        Vec::new()
    } else {
        picked.next(grid)
    };
    let mut brackets = Vec::new();
    let mut above = vec![None; window.columns.len()];
    for y in in_order(&window.rows, window.flips.1) {
        let (mut left, mut edge) = (None, Area::default());
        let symbols: Vec<char> = grid.rows[y].chars().collect();
        for (x, above) in in_order(&window.columns, window.flips.0)
            .into_iter()
            .zip(&mut above)
        {
            let Some(&symbol) = symbols.get(x) else {
                continue;
            };
            let (square, mark) = (Square::new(x, y), grid.mark_of(symbol));
            let mut shown = mark.map_or(symbol.into(), Mark::shown);
            let (tone, is_odd) = (mark.map_or(Tone::Plain, |mark| mark.tone), (x + y) % 2 == 1);
            let mut style = layout.theme.tile(tone, is_odd && window.zoom.0 > 2);
            if let Some(mark) = mark.filter(|mark| mark.is_filled)
                && let Some(block) = layout.theme.block(tone)
            {
                style = block.bold();
                shown = mark.face.clone().unwrap_or_else(|| " ".to_owned());
            }
            if grid.is_chequered && !is_odd && matches!(tone, Tone::Plain | Tone::Faint) {
                style = style.patch(layout.theme.light_square());
            }
            if targets.contains(&square) {
                style = layout.theme.target();
            } else if picked.squares().contains(&square) && grid.is_playable() {
                style = style.patch(layout.theme.raised());
                brackets.push((square, ["<", ">"], style));
            }
            if grid.suggested.contains(&square) {
                style = layout.theme.target();
                brackets.push((square, ["{", "}"], style));
            }
            if grid.last == Some(square) {
                brackets.insert(0, (square, ["(", ")"], style.bold()));
            }
            if let Some(brush) = brush.filter(|brush| brush.area.contains(x, y)) {
                style = layout.theme.cursor(brush.is_allowed);
                match brush.area.width * brush.area.height {
                    1 => {
                        style = if brush.is_allowed {
                            style
                        } else {
                            layout.theme.resting_cursor()
                        };
                        brackets.push((square, ["[", "]"], style));
                    }
                    _ => shown = if brush.is_allowed { "+" } else { "!" }.to_owned(),
                }
                canvas.focus_row.get_or_insert(window.centre(square).1);
            }
            tile(canvas, window, square, &shown, style, above.replace(style));
            if window.zoom.0 == 2 {
                seam(
                    canvas,
                    window.area(square),
                    left.replace(style),
                    Some(style),
                );
            }
            edge = window.area(square);
            canvas.targets.push((edge, Target::Square(index, square)));
        }
        if window.zoom.0 == 2 {
            // The last column has no neighbour to lend it a right-hand side.
            edge.x += edge.width;
            seam(canvas, edge, left, None);
        }
    }
    for (square, [open, close], style) in brackets.into_iter().filter(|it| window.shows(it.0)) {
        let (x, y) = window.centre(square);
        canvas.put(x - face / 2 - 1, y, open, style);
        canvas.put(x + face.div_ceil(2), y, close, style);
    }
}

/// A square two rows high shares its first row with the square above, half and half. That puts
/// its symbol in the middle.
fn tile(
    canvas: &mut Canvas,
    window: &Window,
    square: Square,
    shown: &str,
    style: Style,
    above: Option<Style>,
) {
    let area = window.area(square);
    for y in area.y..area.y + area.height {
        canvas.put(area.x, y, &" ".repeat(area.width), style);
    }
    if let Some(paper) = style.bg.filter(|_| area.height == 2) {
        let seam = Style {
            fg: Some(paper),
            bg: above.and_then(|above| above.bg),
            ..Style::new()
        };
        canvas.put(area.x, area.y, &"▄".repeat(area.width), seam);
        if area.y + area.height == window.top + window.rows.len() * area.height {
            canvas.put(
                area.x,
                area.y + 2,
                &"▀".repeat(area.width),
                Style::new().fg(paper),
            );
        }
    }
    let (x, y) = window.centre(square);
    canvas.put(x - shown.width() / 2, y, shown, style);
}

/// Shares the column before a narrow square's symbol between it and its neighbour.
fn seam(canvas: &mut Canvas, area: Area, left: Option<Style>, right: Option<Style>) {
    let (symbol, fg, bg) = match (left.and_then(|it| it.bg), right.and_then(|it| it.bg)) {
        (left, right) if left == right => (" ", None, left),
        (left, None) => ("▌", left, None),
        (left, right) => ("▐", right, left),
    };
    canvas.put(
        area.x,
        area.y,
        symbol,
        Style {
            fg,
            bg,
            ..Style::new()
        },
    );
}

/// The first of `shown` places, moved just enough to show `length` places from `from` on.
fn scrolled(first: usize, shown: usize, from: usize, length: usize) -> usize {
    let margin = usize::from(shown > length + 3);
    first
        .max((from + length + margin).saturating_sub(shown))
        .min(from.saturating_sub(margin))
}

pub fn legend(screen: &Screen, width: usize, theme: Theme) -> Canvas {
    let marks = screen.legend().into_iter();
    let marks = marks.map(|it| match theme.block(it.tone).filter(|_| it.is_filled) {
        Some(block) => (
            it.face.clone().unwrap_or_else(|| "  ".to_owned()),
            block,
            it.meaning.as_str(),
        ),
        None => (it.shown(), theme.tile(it.tone, false), it.meaning.as_str()),
    });
    let last = screen.grids().any(|grid| grid.last.is_some());
    let last = last.then(|| ("( )".to_owned(), theme.text(Tone::Strong), "last move"));
    let (mut canvas, mut x, mut y) = (Canvas::default(), 3, 0);
    let better = screen.grids().any(|grid| !grid.suggested.is_empty());
    let better = better.then(|| ("{ }".to_owned(), theme.target(), "better"));
    for (symbol, style, meaning) in marks.chain(last).chain(better) {
        if x + symbol.len() + meaning.len() >= width && x > 3 {
            (x, y) = (3, y + 1);
        }
        x = canvas.put(x, y, &symbol, style);
        x = canvas.put(x + 1, y, meaning, theme.text(Tone::Faint)) + 2;
    }
    canvas
}
