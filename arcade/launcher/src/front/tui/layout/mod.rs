//! Turning a `Screen` into a canvas that fits the window.

mod cards;
mod choices;
mod grid;
mod players;
mod state;

use arcade_game::screen::{Banner, Group, List, Meter, Screen, Tone, Widget};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, clip, wrap};
use super::font::sign;
use super::theme::Theme;
use state::Layout;
pub use state::{Pointer, first_brushes, second_brush};

/// The columns and rows of one square, from the largest to the smallest.
const ZOOMS: [(usize, usize); 5] = [(7, 3), (5, 2), (4, 2), (3, 1), (2, 1)];
const GAP: usize = 3;
/// Narrower than this, a widget moves below its neighbour.
const NARROWEST: usize = 20;

/// Draws with the largest squares at which everything fits, or `None` if there are none. Squares never
/// grow again, so that a board keeps its size through a match.
pub fn whole(
    screen: &Screen,
    width: usize,
    height: usize,
    pointer: &mut Pointer,
    theme: Theme,
) -> Option<Canvas> {
    let room = [width, height, screen.grids().count()];
    let largest = if pointer.zoom.0 == room {
        pointer.zoom.1
    } else {
        0
    };
    (largest..ZOOMS.len()).find_map(|zoom| {
        let mut layout = Layout::new(theme, ZOOMS[zoom], height, pointer.clone());
        let canvas = with_legend(&mut layout, screen, width);
        (!layout.is_cramped && canvas.height <= height).then(|| {
            *pointer = Pointer {
                zoom: (room, zoom),
                ..layout.pointer
            };
            canvas
        })
    })
}

/// Draws with the smallest squares, and lets a board scroll.
pub fn scrolling(
    screen: &Screen,
    width: usize,
    height: usize,
    pointer: &mut Pointer,
    theme: Theme,
) -> Canvas {
    let mut layout = Layout::new(theme, ZOOMS[ZOOMS.len() - 1], height, pointer.clone());
    layout.may_scroll = true;
    let canvas = with_legend(&mut layout, screen, width);
    *pointer = layout.pointer;
    canvas
}

fn with_legend(layout: &mut Layout, screen: &Screen, width: usize) -> Canvas {
    let mut legend = grid::legend(screen, width, layout.theme);
    // The first move adds itself to the legend, which mustn't shrink the board.
    legend.height = legend.height.max(screen.grids().count().min(1));
    layout.height = layout.height.saturating_sub(legend.height);
    let mut canvas = column(layout, &screen.widgets, width, 1);
    canvas.stack(0, legend);
    canvas
}

fn draw(layout: &mut Layout, widget: &Widget, width: usize) -> Canvas {
    let theme = layout.theme;
    match widget {
        Widget::Text(text) => Canvas::of_lines(wrap(&text.text, width), theme.text(text.tone)),
        Widget::Banner(text) => banner(text, width, theme),
        Widget::Picture(picture) => Canvas::of_lines(&picture.lines, theme.text(picture.tone)),
        Widget::List(list) => table(list, width, theme),
        Widget::Meter(bar) => meter(bar, width, theme),
        Widget::Choices(choices) => choices::draw(layout, choices, width),
        Widget::Grid(grid) => grid::draw(layout, grid, width),
        Widget::Group(
            group @ Group {
                cards: Some(cards), ..
            },
        ) => {
            let is_frozen = |widget: &Widget| matches!(widget, Widget::Choices(set) if set.frozen);
            cards::draw(layout, cards, !group.widgets.iter().any(is_frozen), width)
        }
        Widget::Group(Group {
            players: Some(around),
            ..
        }) => players::draw(layout, around, width),
        Widget::Group(group) if group.across => row(layout, &group.widgets, width),
        Widget::Group(group) => {
            let is_captioned = group
                .widgets
                .iter()
                .any(|it| matches!(it, Widget::Picture(_)));
            column(layout, &group.widgets, width, usize::from(!is_captioned))
        }
        _ => Canvas::default(),
    }
}

fn column(layout: &mut Layout, widgets: &[Widget], width: usize, gap: usize) -> Canvas {
    let (mut canvas, height) = (Canvas::default(), layout.height);
    for (index, widget) in widgets.iter().enumerate() {
        let below = (widgets.len() - index - 1) * (1 + gap);
        layout.height = height.saturating_sub(canvas.height + gap * index.min(1) + below);
        canvas.stack(gap, draw(layout, widget, width));
    }
    layout.height = height;
    canvas
}

/// Grids can scroll, so they share whatever width the other widgets leave.
fn row(layout: &mut Layout, widgets: &[Widget], width: usize) -> Canvas {
    let is_grid = |widget: &&Widget| matches!(widget, Widget::Grid(_));
    let natural = |layout: &Layout, widget| draw(&mut layout.clone(), widget, width).width;
    let grids = widgets.iter().filter(is_grid).count();
    let others: usize = widgets
        .iter()
        .filter(|it| !is_grid(it))
        .map(|it| natural(layout, it) + GAP)
        .sum();
    let share =
        |taken: usize| ((width + GAP).saturating_sub(taken) / grids.max(1)).saturating_sub(GAP);
    let share = [share(others), share(0)]
        .into_iter()
        .find(|&it| it >= NARROWEST + GAP)
        .unwrap_or(width);

    let (mut canvas, mut x, mut y) = (Canvas::default(), 0, 0);
    for widget in widgets {
        let left = width.saturating_sub(x);
        if x > 0 && left < NARROWEST && left < natural(layout, widget) {
            x = 0;
            y = canvas.height + 1;
            layout.is_cramped = true;
        }
        let room = if is_grid(&widget) {
            share.min(width - x)
        } else {
            width - x
        };
        let drawn = draw(layout, widget, room);
        let next = x + drawn.width + GAP;
        canvas.paste(x, y, drawn);
        x = next.min(width);
    }
    canvas
}

fn banner(banner: &Banner, width: usize, theme: Theme) -> Canvas {
    let large = sign(&banner.text);
    let spaced = banner
        .text
        .chars()
        .flat_map(|character| [character, ' '])
        .collect::<String>();
    let lines = match large.first() {
        Some(row) if row.width() <= width => large,
        None if spaced.width() <= width => vec![String::new(), spaced, String::new()],
        _ => wrap(&banner.text, width),
    };
    Canvas::of_lines(lines, theme.text(banner.tone))
}

fn meter(meter: &Meter, width: usize, theme: Theme) -> Canvas {
    let count = format!(" {} of {}", meter.value, meter.most);
    let length = meter.most.min(
        width
            .saturating_sub(meter.label.width() + count.len() + 1)
            .min(30),
    );
    let filled = (meter.value.saturating_mul(length))
        .div_ceil(meter.most.max(1))
        .min(length);
    let mut canvas = Canvas::default();
    let x = canvas.put(0, 0, &format!("{} ", meter.label), theme.text(Tone::Plain));
    let x = canvas.put(x, 0, &"■".repeat(filled), theme.text(meter.tone));
    let x = canvas.put(x, 0, &"·".repeat(length - filled), theme.text(Tone::Faint));
    canvas.put(x, 0, &count, theme.text(Tone::Plain));
    canvas
}

/// The widest columns give way where the table is too wide.
pub fn table(list: &List, width: usize, theme: Theme) -> Canvas {
    let mut widths: Vec<usize> = list
        .headings
        .iter()
        .map(|heading| heading.width())
        .collect();
    for row in &list.rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.text.width().max(*width);
        }
    }
    let gaps = 2 * widths.len().saturating_sub(1);
    for _ in 0..(widths.iter().sum::<usize>() + gaps).saturating_sub(width) {
        if let Some(widest) = widths.iter_mut().max().filter(|widest| **widest > 3) {
            *widest -= 1;
        }
    }
    let (mut canvas, mut x) = (Canvas::default(), 0);
    for (column, (heading, width)) in list.headings.iter().zip(widths).enumerate() {
        canvas.put(x, 0, &clip(heading, width), theme.text(Tone::Faint).bold());
        for (y, cell) in (1..)
            .zip(&list.rows)
            .filter_map(|(y, row)| Some((y, row.get(column)?)))
        {
            canvas.put(x, y, &clip(&cell.text, width), theme.text(cell.tone));
        }
        x += width + 2;
    }
    canvas
}
