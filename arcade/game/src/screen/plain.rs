//! A screen as plain text.

use unicode_width::UnicodeWidthStr;

use super::{Choices, Grid, List, Mark, Widget};
use crate::Square;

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
    let margin = grid.rows.len().to_string().len();
    let last_name = Square::column_name(grid.columns().saturating_sub(1));
    let cell = last_name.len().max(grid.widest_face()) + 1;
    let mut lines = Vec::new();
    if !grid.title.is_empty() {
        lines.push(format!("{:margin$} {}", "", grid.title));
    }
    let letters = (0..grid.columns()).map(|x| format!("{:>cell$}", Square::column_name(x)));
    lines.push(" ".repeat(margin) + &letters.collect::<String>());
    for (number, row) in (1..).zip(&grid.rows) {
        let mut line = format!("{number:>margin$}");
        for symbol in row.chars() {
            let shown = grid
                .mark_of(symbol)
                .map_or(symbol.into(), super::Mark::shown);
            line += &(" ".repeat(cell.saturating_sub(shown.width())) + &shown);
        }
        lines.push(line);
    }
    lines.extend(flowed(
        grid.routes.iter().map(|route| format!("[{}]", route.line)),
    ));
    lines
}
