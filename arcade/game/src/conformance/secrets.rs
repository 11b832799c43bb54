//! Looking for leaks: two matches that differ only in a secret have to look the same.

use serde_json::{Value, json};

use super::basics::{Checked, difference, leaves, try_line, whole_picture};
use crate::foresee::{Cause, foresee};
use crate::{Game, Player, Rng, Seat, Status, Viewer};

/// Changes what a seat must not know.
pub type Secret<G> = Box<dyn Fn(&mut G, Seat, &mut Rng)>;

const VARIATIONS: usize = 3;
const LINES_COMPARED: usize = 3;
/// Most swaps in a long deal change what the viewer may see, so an opening gets many.
const SWAPS: usize = 3;
const SWAPS_AT_THE_OPENING: usize = 40;

pub fn check_views<G: Game>(
    game: &G,
    players: &[Player],
    secrets: &[Secret<G>],
    rng: &mut Rng,
) -> Checked {
    if game.status().outcome().is_some() {
        return Ok(());
    }
    for seat in Seat::all(players.len()) {
        for vary in secrets.iter().cycle().take(VARIATIONS * secrets.len()) {
            let mut other = game.clone();
            vary(&mut other, seat, rng);
            for viewer in [Some(seat), None].map(|seat| Viewer::new(seat, players)) {
                if let Some(place) = difference(&sight(game, &viewer), &sight(&other, &viewer)) {
                    return Err(format!(
                        "A view and a screen must keep secrets, but what {} sees changes with it: {place}.",
                        who(&viewer)
                    ));
                }
            }
        }
    }
    Ok(())
}

/// Looks at what a few of a seat's `lines` would lead to.
pub fn check_moves<G: Game>(
    game: &G,
    seat: Seat,
    mut lines: Vec<String>,
    players: &[Player],
    secrets: &[Secret<G>],
    rng: &mut Rng,
) -> Checked {
    rng.shuffle(&mut lines);
    lines.truncate(LINES_COMPARED);
    let lines: Vec<String> = lines.iter().map(|line| line.to_lowercase()).collect();
    if let Some(line) = lines.first()
        && let Ok((events, next)) = try_line(game, seat, line, rng.seed())
    {
        check_views(&next, players, secrets, rng)
            .and_then(|()| check_last_news(&next, events.last(), players, secrets, rng))
            .map_err(|rule| format!("{rule} That is with {line:?} as the next line."))?;
    }
    let causes: Vec<Cause> = lines.iter().map(|line| Cause::Line(seat, line)).collect();
    check_news(game, &causes, players, rng)
}

/// News may take a secret from the position.
fn check_last_news<G: Game>(
    game: &G,
    event: Option<&G::Event>,
    players: &[Player],
    secrets: &[Secret<G>],
    rng: &mut Rng,
) -> Checked {
    let (Some(event), None) = (event, game.status().outcome()) else {
        return Ok(());
    };
    for seat in Seat::all(players.len()) {
        let mut other = game.clone();
        secrets.iter().for_each(|vary| vary(&mut other, seat, rng));
        for viewer in [Some(seat), None].map(|seat| Viewer::new(seat, players)) {
            let [one, another] = [game, &other].map(|game| written(&game.tell(event, &viewer)));
            if one != another {
                return Err(leak(&viewer, &one, &another));
            }
        }
    }
    Ok(())
}

/// Or it may take one from the event. So this plays other moves and deals beside the real ones.
/// Where two of them differ for somebody and leave a viewer's view alike, so must that one's news be.
pub fn check_news<G: Game>(
    game: &G,
    causes: &[Cause],
    players: &[Player],
    rng: &mut Rng,
) -> Checked {
    let (mut steps, shared) = (Vec::new(), rng.seed());
    for &cause in causes {
        for seed in [shared, rng.seed()] {
            let foreseen = foresee(game, cause, &mut Rng::new(seed), &mut Rng::new(!seed));
            steps.extend(foreseen.map(|(events, _)| written(&events)));
        }
    }
    let is_opening = matches!(causes, [Cause::Opening]);
    if let Some(first) = steps.first().cloned() {
        let swaps = if is_opening {
            SWAPS_AT_THE_OPENING
        } else {
            SWAPS
        };
        steps.extend((0..swaps).map(|_| with_a_swap(&first, rng)));
    }
    steps.dedup();
    let seats = Seat::all(players.len()).map(Some);
    let viewers: Vec<_> = seats
        .chain([None])
        .map(|seat| Viewer::new(seat, players))
        .collect();
    let played = steps
        .iter()
        .filter_map(|step| Step::of(game, step, &viewers));
    let played: Vec<Step<G>> = played.collect();
    for (index, one) in played.iter().enumerate() {
        for other in played[..index]
            .iter()
            .filter(|other| other.status == one.status)
        {
            let differs =
                || whole_picture(&one.game, players) != whole_picture(&other.game, players);
            for (viewer, (one, other)) in viewers.iter().zip(one.known.iter().zip(&other.known)) {
                if one.view == other.view && one.news != other.news && differs() {
                    return Err(leak(viewer, &one.news, &other.news)
                        + " If that is no secret, show it in the view too. If `apply` ignores a \
                           part of the event, have it refuse one that is wrong there.");
                }
            }
        }
    }
    Ok(())
}

/// A position after a move or the opening, and what each viewer then knows.
struct Step<G> {
    game: G,
    status: Status,
    known: Vec<Known>,
}

struct Known {
    view: Value,
    news: Value,
}

impl<G: Game> Step<G> {
    /// `None` unless the events lead to a position that a match can rest in.
    fn of(game: &G, events: &Value, viewers: &[Viewer]) -> Option<Self> {
        let read = || serde_json::from_value(events.clone());
        let events: Vec<G::Event> = Seat::limited(game.seats(), read).ok()?;
        let (mut game, mut news) = (game.clone(), vec![Vec::new(); viewers.len()]);
        for event in events {
            game.apply(&event).ok()?;
            for (news, viewer) in news.iter_mut().zip(viewers) {
                news.extend(game.tell(&event, viewer).iter().map(written));
            }
        }
        let status = game.status();
        if status.outcome().is_some() || game.chance(&mut Rng::new(0)).is_some() {
            return None;
        }
        let known = viewers.iter().zip(news).map(|(viewer, news)| Known {
            view: json!(game.view(viewer)),
            news: news.into(),
        });
        Some(Self {
            known: known.collect(),
            game,
            status,
        })
    }
}

fn sight<G: Game>(game: &G, viewer: &Viewer) -> Value {
    let view = game.view(viewer);
    // Keys are sorted, and a difference should name the view before the screen that follows from it.
    json!({"View": view, "draw": G::draw(&view, viewer)})
}

fn who(viewer: &Viewer) -> String {
    viewer.seat().map_or("a spectator".to_owned(), |seat| {
        format!("seat {}", seat.index())
    })
}

fn leak(viewer: &Viewer, one: &Value, other: &Value) -> String {
    let mut pairs = one
        .as_array()
        .into_iter()
        .flatten()
        .zip(other.as_array().into_iter().flatten());
    let (one, other) = pairs
        .find(|(one, other)| one != other)
        .unwrap_or((one, other));
    format!(
        "News must keep secrets, but {} is told {one} in one match and {other} in another that \
         looks the same.",
        who(viewer)
    )
}

fn with_a_swap(events: &Value, rng: &mut Rng) -> Value {
    let (mut swapped, places) = (events.clone(), leaves(events));
    if let (Some(one), Some(other)) = (rng.pick(&places), rng.pick(&places)) {
        for (to, from) in [(one, other), (other, one)] {
            if let (Some(to), Some(from)) = (swapped.pointer_mut(to), events.pointer(from)) {
                to.clone_from(from);
            }
        }
    }
    swapped
}

/// What can't be written is named by the match itself, which is played beside these checks.
fn written(value: &impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}
