//! A screen as plain text.

use unicode_width::UnicodeWidthStr;

use super::{Choices, Grid, List, Mark, Widget};

const PAGE_WIDTH: usize = 79;
const GAP: usize = 4;

pub fn text_of(widgets: &[Widget], legend: &[&Mark], wanted: fn(&Widget) -> bool) -> String {
    let mut lines: Vec<String> = widgets.iter().flat_map(|it| block(it, wanted)).collect();
    let explained = legend
        .iter()
        .map(|mark| format!("{} {}", mark.shown(), mark.meaning));
    lines.extend(flowed(explained));
    let lines: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
    lines.join("\n")
}

fn block(widget: &Widget, wanted: fn(&Widget) -> bool) -> Vec<String> {
    match widget {
        Widget::Group(group) => {
            let blocks = group.widgets.iter().map(|inner| block(inner, wanted));
            match group.across {
                true => side_by_side(blocks),
                false => blocks.flatten().collect(),
            }
        }
        _ if !wanted(widget) => Vec::new(),
        Widget::Text(text) => text.text.lines().map(str::to_owned).collect(),
        Widget::Banner(banner) => vec![banner.text.clone()],
        Widget::Picture(picture) => picture.lines.clone(),
        Widget::Meter(meter) => vec![format!(
            "{}: {} of {}",
            meter.label, meter.value, meter.most
        )],
        Widget::List(list) => list_lines(list),
        Widget::Choices(choices) => choice_lines(choices),
        Widget::Grid(grid) => grid_lines(grid),
    }
}

fn width(lines: &[String]) -> usize {
    lines.iter().map(|line| line.width()).max().unwrap_or(0)
}

fn pad(line: &mut String, width: usize) {
    line.push_str(&" ".repeat(width.saturating_sub(line.width())));
}

/// Blocks from left to right. One that would pass the page's edge starts a new row.
fn side_by_side(blocks: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut top = 0;
    for block in blocks.filter(|block| !block.is_empty()) {
        let mut left = if lines.is_empty() {
            0
        } else {
            width(&lines[top..]) + GAP
        };
        if left > 0 && left + width(&block) > PAGE_WIDTH {
            (top, left) = (lines.len() + 1, 0);
        }
        lines.resize(lines.len().max(top + block.len()), String::new());
        for (line, addition) in lines[top..].iter_mut().zip(block) {
            pad(line, left);
            line.push_str(&addition);
        }
    }
    lines
}

fn flowed(items: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.width() + 2 + item.width() <= PAGE_WIDTH => {
                line.push_str("  ");
                line.push_str(&item);
            }
            _ => lines.push(item),
        }
    }
    lines
}

fn choice_lines(choices: &Choices) -> Vec<String> {
    let offered = choices
        .items
        .iter()
        .filter(|choice| choice.enabled && !choices.frozen);
    flowed(offered.map(|choice| format!("[{}]", choice.line.trim())))
}

fn list_lines(list: &List) -> Vec<String> {
    let mut lines = vec![String::new(); list.rows.len() + 1];
    for (column, heading) in list.headings.iter().enumerate() {
        let left = if column == 0 { 0 } else { width(&lines) + 2 };
        let cells = list
            .rows
            .iter()
            .map(|row| row.get(column).map_or("", |cell| &cell.text));
        for (line, cell) in lines
            .iter_mut()
            .zip([heading.as_str()].into_iter().chain(cells))
        {
            pad(line, left);
            line.push_str(cell);
        }
    }
    lines
}

fn grid_lines(grid: &Grid) -> Vec<String> {
    let in_order = |count: usize, is_flipped: bool| {
        (0..count).map(move |at| if is_flipped { count - 1 - at } else { at })
    };
    let (columns, rows) = (
        in_order(grid.columns(), grid.flips().0),
        in_order(grid.rows.len(), grid.flips().1),
    );
    let margin = rows
        .clone()
        .map(|y| grid.row_label(y).width())
        .max()
        .unwrap_or(0);
    let headings: Vec<String> = columns.clone().map(|x| grid.column_label(x)).collect();
    let cell = width(&headings).max(grid.widest_face()) + 1;
    let padded = |text: &str, to: usize| " ".repeat(to.saturating_sub(text.width())) + text;
    let mut lines = Vec::new();
    if !grid.title.is_empty() {
        lines.push(format!("{:margin$} {}", "", grid.title));
    }
    if grid.has_column_labels() {
        lines.push(
            " ".repeat(margin)
                + &headings
                    .iter()
                    .map(|heading| padded(heading, cell))
                    .collect::<String>(),
        );
    }
    for y in rows {
        let symbols: Vec<char> = grid.rows[y].chars().collect();
        let mut line = padded(&grid.row_label(y), margin);
        for &symbol in columns.clone().filter_map(|x| symbols.get(x)) {
            line += &padded(
                &grid.mark_of(symbol).map_or(symbol.into(), Mark::shown),
                cell,
            );
        }
        lines.push(line);
    }
    lines.extend(flowed(
        grid.routes.iter().map(|route| format!("[{}]", route.line)),
    ));
    lines
}
