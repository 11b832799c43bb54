//! Picking a piece and then its target. The game hears only of the whole move.

use arcade_game::Square;
use arcade_game::screen::{Grid, Route};

/// The squares that have been picked so far.
#[derive(Clone, Default)]
pub struct Picked(Vec<Square>);

impl Picked {
    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The squares that can be picked next, in reading order.
    pub fn next(&self, grid: &Grid) -> Vec<Square> {
        let routes = starting_with(grid, &self.0).into_iter();
        let mut next: Vec<Square> = routes
            .filter_map(|route| route.squares.get(self.0.len()).copied())
            .collect();
        next.sort_by_key(|square| (square.y, square.x));
        next.dedup();
        next
    }

    /// The routes that have exactly the squares that are picked.
    pub fn alike<'a>(&self, grid: &'a Grid) -> Vec<&'a Route> {
        grid.routes
            .iter()
            .filter(|route| route.squares == self.0)
            .collect()
    }

    /// Gives the move's line once there is no doubt about it. A square that leads nowhere starts
    /// afresh.
    pub fn pick(&mut self, grid: &Grid, square: Square) -> Option<String> {
        let before = std::mem::take(&mut self.0);
        let longer = [&before[..], &[square]].concat();
        match starting_with(grid, &longer)[..] {
            [only] if !before.is_empty() || only.squares == longer => {
                return Some(only.line.clone());
            }
            [] => {}
            _ => {
                self.0 = longer;
                return None;
            }
        }
        // The last square of a long move stands for those on the way.
        let mut ending = starting_with(grid, &before);
        ending.retain(|route| !before.is_empty() && route.squares.last() == Some(&square));
        if let [only] = ending[..] {
            return Some(only.line.clone());
        }
        if before != [square] && !starting_with(grid, &[square]).is_empty() {
            self.0.push(square);
        }
        None
    }
}

fn starting_with<'a>(grid: &'a Grid, squares: &[Square]) -> Vec<&'a Route> {
    let routes = grid.routes.iter();
    routes
        .filter(|route| route.squares.starts_with(squares))
        .collect()
}

#[test]
fn a_line_is_sent_once_the_squares_leave_no_doubt() {
    let squares = |names: &str| {
        names
            .split(' ')
            .map(|name| name.parse().unwrap())
            .collect::<Vec<Square>>()
    };
    let routes = ["a1 c3 e5", "a1 c3 a5", "b1 b2", "b1 b2 b3", "d1 d2 d3"];
    let grid = routes.iter().fold(Grid::new(5, 5, |_| '.'), |grid, &line| {
        grid.route(squares(line), line)
    });
    for (picks, sent) in [
        ("a1 c3", None),
        ("a1 c3 e5", Some("a1 c3 e5")),
        ("a1 a5", Some("a1 c3 a5")),
        ("d1", None),
        ("d1 d2", Some("d1 d2 d3")),
        ("a1 d1 d3", Some("d1 d2 d3")),
        ("d1 d1 d2", None),
        ("d1 e1 d2", None),
        ("b1 b2", None),
        ("b1 b2 b2", Some("b1 b2")),
    ] {
        let mut picked = Picked::default();
        let line = squares(picks)
            .into_iter()
            .find_map(|square| picked.pick(&grid, square));
        assert_eq!(line.as_deref(), sent, "{picks}");
    }
}

#[test]
fn routes_with_the_same_squares_are_left_to_choose_from() {
    let squares = [Square::new(0, 1), Square::new(0, 0)];
    let grid = Grid::new(2, 2, |_| '.')
        .route(squares, "queen")
        .route(squares, "knight");
    let mut picked = Picked::default();
    assert_eq!(
        squares.map(|square| picked.pick(&grid, square)),
        [None, None]
    );
    let lines: Vec<&str> = picked.alike(&grid).iter().map(|it| &*it.line).collect();
    assert_eq!(lines, ["queen", "knight"]);
}
