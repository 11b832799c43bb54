//! A screen in sentences, for a screen reader.

use arcade_game::Square;
use arcade_game::screen::{Grid, List, Screen, Widget};
use arcade_game::text::{counted, listed, quoted};

/// More changed squares than this are counted, and not named.
const MOST_NAMED: usize = 8;

/// All of it but the squares, which are read on request.
pub fn whole(screen: &Screen) -> Vec<String> {
    let describe = |widget: &Widget| match widget {
        Widget::Text(text) => text
            .text
            .lines()
            .map(|line| line.trim().to_owned())
            .collect(),
        Widget::Banner(banner) if banner.text.contains('_') => {
            vec![
                banner
                    .text
                    .chars()
                    .map(String::from)
                    .collect::<Vec<_>>()
                    .join(" "),
            ]
        }
        Widget::Banner(banner) => vec![banner.text.clone()],
        Widget::Picture(picture) if picture.description.contains(char::is_alphabetic) => {
            vec![picture.description.clone()]
        }
        Widget::Meter(meter) => vec![format!(
            "{}: {} of {}",
            meter.label, meter.value, meter.most
        )],
        Widget::List(list) => rows(list),
        Widget::Choices(choices) if !choices.frozen => {
            let offered = choices.items.iter().filter(|choice| choice.enabled);
            vec![format!(
                "You can type: {}.",
                offered
                    .map(|choice| choice.line.trim())
                    .collect::<Vec<_>>()
                    .join(", ")
            )]
        }
        Widget::Grid(grid) => {
            let last = Square::column_name(grid.columns().saturating_sub(1));
            let size = format!(
                "{}: columns a to {last}, and rows 1 to {}. !read takes a square, a row or a column.",
                title(grid),
                grid.rows.len()
            );
            routes(grid).into_iter().chain([size]).collect()
        }
        _ => Vec::new(),
    };
    let sentences = screen.leaves().into_iter().flat_map(describe);
    sentences.filter(|sentence| !sentence.is_empty()).collect()
}

/// The squares that have changed, unless the `news` names them all.
pub fn changes(before: &Screen, after: &Screen, news: &str) -> Vec<String> {
    let is_named = |square: &Square| {
        news.split(|c: char| !c.is_alphanumeric())
            .any(|word| word == square.to_string())
    };
    let describe = |grid: &Grid| {
        let Some(old) = before.grids().find(|old| old.title == grid.title) else {
            return whole(&Screen::default().with(grid.clone())).pop();
        };
        let rows = grid
            .rows
            .iter()
            .zip(&old.rows)
            .enumerate()
            .filter(|(_, (row, old))| row != old);
        let changed = rows.flat_map(|(y, _)| (0..grid.columns()).map(move |x| Square::new(x, y)));
        let changed: Vec<Square> = changed
            .filter(|&square| meaning(grid, square) != meaning(old, square) && !is_named(&square))
            .collect();
        match changed.len() {
            0 => None,
            1..=MOST_NAMED => Some(format!(
                "{}: {}.",
                title(grid),
                by_meaning(grid, &changed, false)
            )),
            many => Some(format!(
                "{}: {} have changed.",
                title(grid),
                counted(many, "square")
            )),
        }
    };
    let changes = after.grids().filter_map(describe);
    changes.chain(after.grids().filter_map(routes)).collect()
}

fn routes(grid: &Grid) -> Option<String> {
    let lines: Vec<&str> = grid
        .routes
        .iter()
        .map(|route| route.line.as_str())
        .collect();
    (!lines.is_empty()).then(|| format!("You can type: {}.", lines.join(", ")))
}

/// Answers `!read b7`, `!read 7`, `!read b` and `!read` alone, for each board.
pub fn read(screen: &Screen, wanted: &str) -> Vec<String> {
    let wanted = wanted.trim().to_lowercase();
    let wanted = wanted
        .trim_start_matches("row ")
        .trim_start_matches("column ");
    let is_wanted = |square: &Square| {
        [
            "".to_owned(),
            square.to_string(),
            (square.y + 1).to_string(),
            Square::column_name(square.x),
        ]
        .contains(&wanted.to_owned())
    };
    let describe = |grid: &Grid| {
        let all =
            (0..grid.rows.len()).flat_map(|y| (0..grid.columns()).map(move |x| Square::new(x, y)));
        match &all.filter(is_wanted).collect::<Vec<_>>()[..] {
            [] => format!(
                "{} has no square, row or column {}.",
                title(grid),
                quoted(wanted)
            ),
            squares => format!(
                "{}: {}.",
                title(grid),
                by_meaning(grid, squares, squares.len() > 1)
            ),
        }
    };
    match screen.grids().next() {
        Some(_) => screen.grids().map(describe).collect(),
        None => whole(screen),
    }
}

/// A line without the signs that are only there to be seen.
pub fn sentence(line: &str) -> String {
    let words = line.split(' ').filter(|word| !word.is_empty());
    words
        .map(|word| if word == "_" { "blank" } else { word })
        .collect::<Vec<_>>()
        .join(" ")
}

/// As in "hit at b2 and c2; the rest untried".
fn by_meaning(grid: &Grid, squares: &[Square], sums_up: bool) -> String {
    let mut kinds: Vec<(String, Vec<Square>)> = Vec::new();
    for &square in squares {
        let meaning = meaning(grid, square);
        match kinds.iter_mut().find(|(known, _)| *known == meaning) {
            Some((_, alike)) => alike.push(square),
            None => kinds.push((meaning, vec![square])),
        }
    }
    kinds.sort_by_key(|(_, alike)| alike.len());
    let rest = kinds.pop_if(|_| sums_up).map(|(meaning, _)| {
        format!(
            "{} {meaning}",
            if kinds.is_empty() { "all" } else { "the rest" }
        )
    });
    let names = |alike: &[Square]| {
        alike
            .chunks(MOST_NAMED)
            .map(|some| listed(some, "and"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let parts = kinds
        .iter()
        .map(|(meaning, alike)| format!("{meaning} at {}", names(alike)));
    parts.chain(rest).collect::<Vec<_>>().join("; ")
}

fn meaning(grid: &Grid, square: Square) -> String {
    let symbol = grid
        .rows
        .get(square.y)
        .and_then(|row| row.chars().nth(square.x))
        .unwrap_or(' ');
    match grid.mark_of(symbol) {
        Some(mark) if mark.meaning.is_empty() => mark.shown(),
        Some(mark) => mark.meaning.clone(),
        None if symbol == ' ' => "blank".to_owned(),
        None => symbol.to_string(),
    }
}

fn title(grid: &Grid) -> &str {
    if grid.title.is_empty() {
        "The board"
    } else {
        &grid.title
    }
}

fn rows(list: &List) -> Vec<String> {
    let sentence = |row: &Vec<arcade_game::screen::Text>| {
        let cells = list
            .headings
            .iter()
            .zip(row)
            .filter(|(_, cell)| !cell.text.trim().is_empty());
        let cells = cells.map(|(heading, cell)| {
            format!("{} {}", heading.to_lowercase(), cell.text.trim())
                .trim()
                .to_owned()
        });
        cells.collect::<Vec<_>>().join(", ") + "."
    };
    list.rows.iter().map(sentence).collect()
}
