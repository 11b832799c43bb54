//! Finding the damage in a save's text, before any of it is kept in memory.
//!
//! A [`Record`] takes many times the space of its text, and loading one also feeds the bots and
//! words the news. So a save is first walked through in place, with the rules alone.

use std::fmt;

use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer as _};
use serde_json::value::RawValue;

use super::leavers::Leavers;
use super::position::Position;
use super::record::{cause_of, damaged, from_json, parse};
use super::{Cabinet, Concession, Record};
use crate::{Player, Refusal, SavePart, Seat};

/// The players and the flags are short in any save that the arcade wrote.
const LONGEST_LIST_BYTES: usize = 1 << 20;
const MOST_EVENTS_IN_A_MOVE: usize = 100_000;
const MOST_ITEMS_IN_A_PART: usize = 2_000_000;

/// Reads a save, and finds its game among `cabinets`. A fault is named with its line.
pub fn read_save(text: &str, cabinets: &[Cabinet]) -> Result<(Cabinet, Record), Refusal> {
    let outline: Outline = parse(text)?;
    let cabinet = Cabinet::find(cabinets, &outline.game)?;
    cabinet.check_format(outline.game_format)?;
    inspect(&outline, cabinet).map_err(|Damage { part, cause }| {
        let offset = part.get().as_ptr().addr() - text.as_ptr().addr();
        let line = 1 + text[..offset].matches('\n').count();
        damaged(format_args!("line {line}: {cause}"))
    })?;
    Ok((cabinet, Record::parse(text)?))
}

/// A [`Record`] whose lists are left as text.
#[derive(Deserialize)]
#[expect(dead_code, reason = "a field that is only parsed is checked too")]
struct Outline<'a> {
    game: String,
    game_format: u32,
    id: String,
    seed: u64,
    practice: bool,
    practice_asked: bool,
    progress: String,
    over: bool,
    endless: bool,
    #[serde(borrow)]
    players: &'a RawValue,
    flags: &'a RawValue,
    position: &'a RawValue,
    setup: &'a RawValue,
    opening: &'a RawValue,
    moves: &'a RawValue,
}

#[derive(Deserialize)]
struct Step<'a> {
    seat: Option<Seat>,
    #[serde(default, rename = "line")]
    _line: String,
    concession: Option<Concession>,
    #[serde(borrow)]
    events: &'a RawValue,
}

struct Damage<'a> {
    part: &'a RawValue,
    cause: Refusal,
}

fn at<'a>(part: &'a RawValue) -> impl Fn(Refusal) -> Damage<'a> {
    move |cause| Damage { part, cause }
}

fn inspect<'a>(save: &Outline<'a>, cabinet: Cabinet) -> Result<(), Damage<'a>> {
    short_list::<String>(save.flags)?;
    let players: Vec<Player> = short_list(save.players)?;
    cabinet.check_seats(&players).map_err(at(save.players))?;
    let mut walk = Walk::start(save, cabinet, players.len()).map_err(at(save.setup))?;
    walk.apply(save.opening)?;

    let mut moves = 0;
    let mut leavers = Leavers::default();
    for_each(save.moves, |text| {
        moves += 1;
        let mut play = || {
            let step: Step =
                serde_json::from_str(text.get()).map_err(|error| at(text)(cause_of(&error)))?;

            leavers
                .ensure_turn(&*walk.position, step.seat, step.concession, &players)
                .map_err(at(text))?;
            if let Some(seat) = step.concession.and(step.seat) {
                leavers.add(seat, 0);
            }
            walk.apply(step.events)
        };
        play().map_err(|Damage { part, cause }| at(part)(format!("move {moves}: {cause}").into()))
    })?;
    match from_json::<usize>(save.position).map_err(at(save.position))? {
        position if position <= moves => Ok(()),
        position => Err(at(save.position)(
            format!("it stands at move {position} of {moves}").into(),
        )),
    }
}

struct Walk {
    cabinet: Cabinet,
    format: u32,
    position: Box<dyn Position>,
}

impl Walk {
    fn start(save: &Outline, cabinet: Cabinet, seats: usize) -> Result<Self, Refusal> {
        let format = save.game_format;
        // People, since bots would have to be fed.
        let people = vec![Player::person(""); seats];
        let open = |setup: &RawValue| (cabinet.open)(setup, &people);
        Ok(Self {
            cabinet,
            format,
            position: as_of_today(cabinet, format, SavePart::Setup, save.setup, open)?,
        })
    }

    fn apply<'a>(&mut self, events: &'a RawValue) -> Result<(), Damage<'a>> {
        let mut count = 0;
        for_each(events, |event| {
            count += 1;
            if count > MOST_EVENTS_IN_A_MOVE {
                return Err(at(event)("a move has at most 100,000 events".into()));
            }
            let apply = |event: &RawValue| self.position.apply(event, &[], &[], false).map(drop);
            as_of_today(self.cabinet, self.format, SavePart::Event, event, apply).map_err(at(event))
        })
    }
}

/// Hands a setup or an event to `read`, in the game's present format.
fn as_of_today<T>(
    cabinet: Cabinet,
    format: u32,
    part: SavePart,
    json: &RawValue,
    read: impl FnOnce(&RawValue) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    if json.get().bytes().filter(|&byte| byte == b',').count() > MOST_ITEMS_IN_A_PART {
        return Err("a setup or an event has at most 2,000,000 items".into());
    }
    if format == cabinet.info().format {
        return read(json);
    }
    read(&cabinet.upgraded(format, part, json)?)
}

fn short_list<T: serde::de::DeserializeOwned>(list: &RawValue) -> Result<Vec<T>, Damage<'_>> {
    if list.get().len() > LONGEST_LIST_BYTES {
        return Err(at(list)("this list is longer than 1 MB".into()));
    }
    from_json(list).map_err(at(list))
}

/// Visits the items of a JSON list without collecting them.
fn for_each<'a>(
    list: &'a RawValue,
    mut visit: impl FnMut(&'a RawValue) -> Result<(), Damage<'a>>,
) -> Result<(), Damage<'a>> {
    struct Items<F>(F);

    impl<'a, F: FnMut(&'a RawValue) -> bool> Visitor<'a> for Items<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
            while let Some(item) = items.next_element()? {
                if !(self.0)(item) {
                    return Err(A::Error::custom("a damaged item"));
                }
            }
            Ok(())
        }
    }

    let mut visited = Ok(());
    let walked = serde_json::Deserializer::from_str(list.get()).deserialize_seq(Items(|item| {
        visited = visit(item);
        visited.is_ok()
    }));
    visited?;
    walked.map_err(|error| at(list)(cause_of(&error)))
}
