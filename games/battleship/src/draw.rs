//! The screen, and the sentences.

use std::collections::BTreeMap;

use arcade_game::screen::{Brush, Choice, Choices, Grid, Group, List, Mark, Screen, Text, Tone};
use arcade_game::{Seat, Square, Viewer};

use crate::view::{Damage, News};
use crate::view::{HIT, MISS, SUNK, ShipState, UNTRIED, View};
use crate::{Rules, Shape};

const TOO_CLOSE: u8 = b'-';
/// A hint's shades, each for squares of at least this share of the best square's odds.
const SHADES: [(u8, f64, Tone, &str); 3] = [
    (b'@', 0.85, Tone::Heavy, "likeliest"),
    (b'+', 0.6, Tone::Medium, "likely"),
    (b':', 0.3, Tone::Light, "possible"),
];
/// A longer fleet is listed by shape.
const MOST_ROWS: usize = 11;

/// A hint's odds for each square of the enemy's waters, and its pick.
pub struct Shading<'a> {
    pub odds: &'a [f64],
    pub best: Square,
}

pub fn screen(view: &View, viewer: &Viewer, shading: Option<Shading>) -> Screen {
    let (near, far) = (viewer.near(), viewer.near().other());
    if viewer.is(near) && !view.waters[near].ready {
        return placing(view, viewer);
    }
    let status = match view.turn {
        Some(turn) => {
            let begun = usize::from(
                !view
                    .waters
                    .iter()
                    .any(|it| it.ships.iter().all(|ship| ship.sunk)),
            );
            format!("Shot {}", view.waters[turn.other()].shots + begun)
        }
        None => "Placing ships".to_owned(),
    };
    let mut marks = marks(view, far);
    if let Some(shading) = &shading {
        shade(&mut marks, shading.odds);
    }
    let enemy = grid(view, far, viewer, &marks)
        .mark(
            Mark::new(UNTRIED.into(), Tone::Faint)
                .meaning("untried")
                .open(),
        )
        .focus(shading.map(|shading| shading.best))
        .brush(Brush::new("{}").verb("fire"));
    let own = grid(view, near, viewer, &self::marks(view, near))
        .mark(Mark::new(UNTRIED.into(), Tone::Faint).named("water"));
    Screen::new("Your turn. Fire at a square.")
        .status(status)
        .with(
            Group::row()
                .with(enemy)
                .with(own)
                .with(fleets(view, viewer)),
        )
}

pub fn sentence(news: &News, viewer: &Viewer) -> String {
    match news {
        News::Placed { ship, berth } => {
            let way = match berth.width.cmp(&berth.height) {
                std::cmp::Ordering::Greater => ", across",
                std::cmp::Ordering::Less => ", upright",
                std::cmp::Ordering::Equal => "",
            };
            format!("{ship} placed at {}{way}.", berth.at)
        }
        News::Removed { ship } => format!("{ship} lifted off the board."),
        News::Ready { seat } => format!("{} fleet is ready.", viewer.possessive(*seat)),
        News::Shot { seat, at, result } => {
            let result = match result {
                Damage::Miss => "miss".to_owned(),
                Damage::Hit => "hit".to_owned(),
                Damage::Sunk { ship, .. } => format!("sank the {ship}"),
            };
            format!("{} fired at {at}: {result}.", viewer.name(*seat))
        }
    }
}

fn placing(view: &View, viewer: &Viewer) -> Screen {
    let (rules, seat) = (&view.rules, viewer.near());
    let ships = &view.waters[seat].ships;
    let next = ships.iter().position(|ship| ship.berth.is_none());
    let mut marks = marks(view, seat);
    let zones = ships
        .iter()
        .flat_map(|ship| ship.berth)
        .flat_map(|it| it.zones(rules.touch, rules.size));
    for square in zones
        .flat_map(|zone| zone.squares())
        .filter(|_| next.is_some())
    {
        let mark = &mut marks[rules.size.index(square)];
        *mark = if *mark == UNTRIED { TOO_CLOSE } else { *mark };
    }
    let mut board = grid(view, seat, viewer, &marks);
    let water = Mark::new(UNTRIED.into(), Tone::Faint).named("water");
    let prompt = if let Some(ship) = next.map(|ship| &rules.fleet[ship]) {
        let turns = ship
            .shape
            .turns()
            .zip(["h", "v"])
            .filter(|it| rules.size.places_for(it.0) > 0);
        board = turns.fold(board.mark(water.open()), |board, ((width, height), way)| {
            let line = format!("place {} {{}} {way}", ship.name);
            board.brush(Brush::new(line).verb("place").sized(width, height))
        });
        format!(
            "Place the {} ({}), or choose random.",
            ship.name, ship.shape
        )
    } else {
        for ship in &mut board.legend {
            ship.open = true;
        }
        board = board
            .mark(water)
            .brush(Brush::new("remove {}").verb("lift a ship"));
        "Your fleet is placed. Are you ready?".to_owned()
    };
    let ready = Choice::new("ready").enabled(next.is_none());
    let choices = [
        Choice::new("random"),
        if next.is_none() {
            ready.primary()
        } else {
            ready
        },
    ];
    let beside = Group::column()
        .with(Choices::numbered(choices))
        .with(Tone::Faint.on(rules.touch.rule()))
        .with(dock(rules, ships, next));
    Screen::new(prompt)
        .status("Placing ships")
        .with(Group::row().with(board).with(beside))
}

/// The shots at a seat's waters, and the ships in it that the viewer knows.
fn marks(view: &View, seat: Seat) -> Vec<u8> {
    let mut marks = view.waters[seat].marks();
    for (ship, letter) in view.waters[seat].ships.iter().zip(letters(&view.rules)) {
        for square in ship.berth.into_iter().flat_map(|berth| berth.squares()) {
            let mark = &mut marks[view.rules.size.index(square)];
            *mark = if *mark == UNTRIED { letter } else { *mark };
        }
    }
    marks
}

fn shade(marks: &mut [u8], odds: &[f64]) {
    // A square that has been hit is sure to hold a ship, and would outshine every other.
    let untried = marks.iter().zip(odds).filter(|(mark, _)| **mark == UNTRIED);
    let best = untried.fold(f64::MIN_POSITIVE, |best, (_, &odds)| best.max(odds));
    for (mark, odds) in marks
        .iter_mut()
        .zip(odds)
        .filter(|(mark, _)| **mark == UNTRIED)
    {
        *mark = SHADES
            .iter()
            .find(|shade| odds / best >= shade.1)
            .map_or(UNTRIED, |shade| shade.0);
    }
}

fn grid(view: &View, seat: Seat, viewer: &Viewer, marks: &[u8]) -> Grid {
    let (size, waters) = (view.rules.size, &view.waters[seat]);
    let title = match viewer.is_you(seat.other()) {
        true => "Enemy waters".to_owned(),
        false => format!("{} fleet", viewer.possessive(seat)),
    };
    let tone = viewer.tone(seat);
    let mut grid = Grid::new(size.columns, size.rows, |square| {
        marks[size.index(square)].into()
    })
    .title(title)
    .last(waters.last_shot);
    let mut is_used = [false; 256];
    for &mark in marks {
        is_used[usize::from(mark)] = true;
    }
    for letter in (b'A'..=b'Z').filter(|&letter| letter != HIT && is_used[usize::from(letter)]) {
        grid = grid.mark(Mark::new(letter.into(), tone).named("ship"));
    }
    for (symbol, _, tone, meaning) in SHADES.into_iter().filter(|it| is_used[usize::from(it.0)]) {
        grid = grid.mark(Mark::new(symbol.into(), tone).meaning(meaning).open());
    }
    if is_used[usize::from(TOO_CLOSE)] {
        grid = grid.mark(Mark::new(TOO_CLOSE.into(), Tone::Blocked).meaning("too close"));
    }
    if view.turn.is_some() {
        grid = grid
            .mark(Mark::new(MISS.into(), Tone::Miss).meaning("miss"))
            .mark(Mark::new(HIT.into(), Tone::Hit).meaning("hit"))
            .mark(Mark::new(SUNK.into(), Tone::Gone).meaning("sunk"));
    }
    waters
        .ships
        .iter()
        .fold(grid, |grid, ship| match ship.berth {
            Some(it) => grid.outline(
                it.at,
                it.width,
                it.height,
                if ship.sunk { Tone::Gone } else { tone },
            ),
            None => grid,
        })
}

/// A capital for each ship: the first of its name that no other class of ship has.
fn letters(rules: &Rules) -> Vec<u8> {
    let mut classes: BTreeMap<&str, u8> = BTreeMap::new();
    let mut is_taken = [false; 256];
    is_taken[usize::from(HIT)] = true;
    let letters = rules.fleet.iter().map(|ship| {
        let class = ship.name.trim_end_matches(char::is_numeric);
        *classes.entry(class).or_insert_with(|| {
            let own = class
                .bytes()
                .filter(u8::is_ascii_alphabetic)
                .map(|it| it.to_ascii_uppercase());
            let letter = own
                .chain(b'A'..=b'Z')
                .find(|&it| !is_taken[usize::from(it)])
                .unwrap_or(b'S');
            is_taken[usize::from(letter)] = true;
            letter
        })
    });
    letters.collect()
}

/// The ships to place, from a little before the `next` one.
fn dock(rules: &Rules, ships: &[ShipState], next: Option<usize>) -> List {
    const ROWS: usize = 7;
    let first = next
        .unwrap_or(0)
        .saturating_sub(2)
        .min(ships.len().saturating_sub(ROWS));
    let placed = ships.iter().filter(|ship| ship.berth.is_some()).count();
    let mut list = List::new(["SHIPS", "", &format!("{placed} of {} placed", ships.len())]);
    for (index, (ship, state)) in rules
        .fleet
        .iter()
        .zip(ships)
        .enumerate()
        .skip(first)
        .take(ROWS)
    {
        let (tone, place) = match state.berth {
            Some(berth) => (Tone::Mine, berth.at.to_string()),
            None if Some(index) == next => (Tone::Strong, "< next".to_owned()),
            None => (Tone::Faint, String::new()),
        };
        list.push([
            tone.on(&ship.name),
            tone.on(ship.shape.to_string()),
            tone.on(place),
        ]);
    }
    list
}

fn fleets(view: &View, viewer: &Viewer) -> List {
    let seats = [viewer.near().other(), viewer.near()];
    let short_name = |seat| {
        // Other scripts have letters that are two columns wide.
        let name = viewer.name(seat);
        let is_wide = name.chars().any(|letter| letter >= '\u{1100}');
        name.chars()
            .take(if is_wide { 2 } else { 4 })
            .collect::<String>()
    };
    let [far, near] = match viewer.is_you(viewer.near()) {
        true => ["them".to_owned(), "you".to_owned()],
        false => seats.map(short_name),
    };
    let fleet = &view.rules.fleet;
    if fleet.len() <= MOST_ROWS {
        let mut list = List::new(["SHIPS".to_owned(), far, near]);
        for (index, ship) in fleet.iter().enumerate() {
            let [far, near] = seats.map(|seat| health(&view.waters[seat].ships[index], ship.shape));
            list.push([format!("{} ({})", ship.name, ship.shape).into(), far, near]);
        }
        return list;
    }
    let mut afloat: BTreeMap<Shape, [usize; 2]> = BTreeMap::new();
    for (index, ship) in fleet.iter().enumerate() {
        let [far, near] = afloat.entry(ship.shape).or_default();
        *far += usize::from(!view.waters[seats[0]].ships[index].sunk);
        *near += usize::from(!view.waters[seats[1]].ships[index].sunk);
    }
    let mut list = List::new(["AFLOAT".to_owned(), far, near]);
    for (shape, [far, near]) in afloat.into_iter().rev().take(MOST_ROWS) {
        list.push([format!("size {shape}"), far.to_string(), near.to_string()]);
    }
    list
}

fn health(ship: &ShipState, shape: Shape) -> Text {
    let whole = shape.area();
    match ship.hits {
        _ if ship.sunk => Tone::Gone.on("sunk"),
        None => Tone::Faint.on("?"),
        Some(0) => format!("{whole}/{whole}").into(),
        Some(hits) => Tone::Hit.on(format!("{}/{whole}", whole - hits)),
    }
}
