//! Reading what a player types.

use arcade_game::text::{fold, listed, quoted};
use arcade_game::{Refusal, Rng, Seat, Square};

use crate::event::Event;
use crate::{Berth, Board, Shot, deal};

pub fn placing(
    board: &Board,
    proven: &[Berth],
    seat: Seat,
    line: &str,
    rng: &mut Rng,
) -> Result<Event, Refusal> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match words[..] {
        ["place", name, ends] if let Some((at, end)) = ends.split_once('-') => {
            place(board, seat, name, at, Some(end))
        }
        ["place", name, at] => place(board, seat, name, at, None),
        ["place", name, at, way] | ["place", name, at, "to" | "-", way] => {
            place(board, seat, name, at, Some(way))
        }
        ["remove", name] => {
            // A square comes before the start of a name, which would have to hold a digit too.
            let covering = || board.ship_at(name.parse().ok()?);
            let ship = board.rules().ship_named(name).or_else(covering);
            Ok(Event::Remove(
                seat,
                ship.map_or_else(|| ship_named(board, name), Ok)?,
            ))
        }
        ["random"] => Ok(Event::Place(seat, random(board, proven, rng)?)),
        ["ready"] => Ok(Event::Ready(seat)),
        _ => Err(Refusal::invalid(
            "place your fleet first. Type place SHIP CELL h|v, remove SHIP, random or ready.",
        )),
    }
}

/// With an extra shot a line may name several squares. They are fired at until one misses.
pub fn firing(target: &Board, seat: Seat, line: &str) -> Result<Vec<Event>, Refusal> {
    let line = line.strip_prefix("fire ").unwrap_or(line).trim_start();
    let squares: Vec<Square> = match line.parse() {
        Ok(square) => vec![square],
        Err(refusal) if line.is_empty() || !target.rules().extra_shot => return Err(refusal),
        Err(_) => line
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<_, _>>()?,
    };
    // Every square is tried, or a refusal would show that the ones before it were hits.
    let mut target = target.clone();
    let (mut shots, mut goes_on) = (Vec::new(), true);
    for at in squares {
        let shot = target.fire(at)?;
        shots.extend(goes_on.then_some(Event::Shot(seat, at)));
        goes_on = goes_on && shot != Shot::Miss && (shot == Shot::Hit || !target.is_beaten());
    }
    Ok(shots)
}

fn place(
    board: &Board,
    seat: Seat,
    name: &str,
    at: &str,
    way: Option<&str>,
) -> Result<Event, Refusal> {
    let ship = ship_named(board, name)?;
    let shape = board.rules().fleet[ship].shape;
    let mut at: Square = at.parse()?;
    let (width, height) = match way {
        Some("h") => (shape.long(), shape.short()),
        Some("v") => (shape.short(), shape.long()),
        None if shape.short() == shape.long() => (shape.long(), shape.long()),
        Some(end) if let Ok(end) = end.parse::<Square>() => {
            let (width, height) = (at.x.abs_diff(end.x) + 1, at.y.abs_diff(end.y) + 1);
            if !shape.turns().any(|turn| turn == (width, height)) {
                let name = &board.rules().fleet[ship].name;
                return Err(format!(
                    "The {name} is {shape}, and {at} to {end} is {width} by {height}."
                )
                .into());
            }
            at = Square::new(at.x.min(end.x), at.y.min(end.y));
            (width, height)
        }
        _ => {
            return Err(Refusal::invalid(
                "end with h to lay the ship across, v for upright, or its other end.",
            ));
        }
    };
    Ok(Event::Place(
        seat,
        vec![(ship, Berth::new(at, width, height))],
    ))
}

/// By its name, or by a start of it that no other has.
fn ship_named(board: &Board, name: &str) -> Result<usize, Refusal> {
    let (fleet, start) = (&board.rules().fleet, fold(name));
    let alike: Vec<usize> = (0..fleet.len())
        .filter(|&ship| fold(&fleet[ship].name).starts_with(&start))
        .collect();
    match (board.rules().ship_named(name), &alike[..]) {
        (Some(ship), _) | (None, &[ship]) => Ok(ship),
        (None, []) => {
            let names = listed(fleet.iter().map(|ship| &ship.name), "and");
            Err(format!("No ship is called {}. The fleet is {names}.", quoted(name)).into())
        }
        (None, _) => {
            let names = listed(alike.iter().map(|&ship| &fleet[ship].name), "or");
            Err(format!("{} could be {names}.", quoted(name)).into())
        }
    }
}

/// Berths for the ships that have none, or for all of them if all have.
fn random(board: &Board, proven: &[Berth], rng: &mut Rng) -> Result<Vec<(usize, Berth)>, Refusal> {
    let mut board = board.clone();
    if !board.berths().contains(&None) {
        (0..proven.len()).try_for_each(|ship| board.remove(ship))?;
    }
    let is_empty = board.berths().iter().all(Option::is_none);
    let layout = match board.random_layout(rng) {
        Some(layout) => layout,
        None if is_empty => deal::shuffled(board.rules(), proven.to_vec(), board.berths(), rng),
        None => return Err("Found no room for the other ships beside yours. Remove one.".into()),
    };
    Ok(layout
        .into_iter()
        .enumerate()
        .filter(|&(ship, _)| board.berths()[ship].is_none())
        .collect())
}
