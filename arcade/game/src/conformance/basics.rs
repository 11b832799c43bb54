//! What the checks share.

use serde_json::{Value, json};

use crate::foresee::{Cause, foresee};
use crate::{Game, Player, Refusal, Rng, Seat, Viewer};

/// Its error is the rule that was broken.
pub(crate) type Checked<T = ()> = Result<T, String>;

/// The events of a line, and the position after them.
pub fn try_line<G: Game>(
    game: &G,
    seat: Seat,
    line: &str,
    seed: u64,
) -> Result<(Vec<G::Event>, G), Refusal> {
    let line = match G::INFO.keeps_case {
        true => line.trim().to_owned(),
        false => line.trim().to_lowercase(),
    };
    let [mut decision, mut chance] = [0, 1].map(|stream| Rng::keyed([seed, stream, 0, 0]));
    foresee(game, Cause::Line(seat, &line), &mut decision, &mut chance)
}

/// What each seat sees, and what would come to light if the match were given up.
pub fn whole_picture<G: Game>(game: &G, players: &[Player]) -> Value {
    let seats = Seat::all(players.len());
    let views: Vec<_> = seats
        .map(|seat| game.view(&Viewer::new(Some(seat), players)))
        .collect();
    let mut ended = game.clone();
    if game.status().outcome().is_none() {
        for event in game.concede(Seat::First) {
            ended.apply(&event).ok();
        }
    }
    let hindsight = Viewer {
        hindsight: true,
        ..Viewer::new(None, players)
    };
    let status = format!("{:?}", game.status());
    json!({"status": status, "views": views, "hindsight": ended.view(&hindsight)})
}

/// The first place at which two values differ, in words.
pub fn difference(one: &Value, other: &Value) -> Option<String> {
    if one == other {
        return None;
    }
    let [ones, others] = [one, other].map(leaves);
    let place =
        (ones.iter().chain(&others)).find(|place| one.pointer(place) != other.pointer(place))?;
    let [one, other] = [one, other].map(|value| {
        value
            .pointer(place)
            .map_or("missing".to_owned(), Value::to_string)
    });
    Some(format!("{place} is {one} in one and {other} in the other"))
}

/// A JSON pointer to each value that holds no other.
pub fn leaves(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..)
            .map(|index: usize| index.to_string())
            .zip(items)
            .collect(),
        Value::Object(fields) => {
            let escaped = fields
                .keys()
                .map(|key| key.replace('~', "~0").replace('/', "~1"));
            escaped.zip(fields.values()).collect()
        }
        _ => Vec::new(),
    };
    if children.is_empty() {
        return vec![String::new()];
    }
    let below = |(key, child): (String, &Value)| {
        leaves(child)
            .into_iter()
            .map(move |rest| format!("/{key}{rest}"))
    };
    children.into_iter().flat_map(below).collect()
}
