//! What the people at one device have asked to play, and how that is opened.

use arcade_game::engine::referee::fresh_id;
use arcade_game::engine::{Cabinet, Terms};
use arcade_game::text::quoted;
use arcade_game::{Player, Refusal, Rng};
use arcade_store::matches::{NewMatch, Open, SaveAt, Shown};
use arcade_store::{Company, Name};

use super::purpose::Purpose;
use crate::refusals::NO_NAME;
use crate::wire::{Destination, MatchRequest};

pub struct Alone {
    pub person: Player,
    pub purpose: Purpose,
    pub what: Open,
    /// What to open if that is a save which isn't there.
    pub otherwise: Option<Open>,
}

impl Alone {
    pub fn new(
        wish: Destination,
        company: Option<Company>,
        cabinets: &[Cabinet],
        rng: &mut Rng,
    ) -> Result<Self, Refusal> {
        let name = company.as_ref().map(|company| company.player.clone());
        // A game that pays no points asks for no name.
        let person = Player::person(name.as_ref().map_or("Guest", Name::as_str));
        let mut start = |request: &MatchRequest| -> Result<Open, Refusal> {
            let cabinet = Cabinet::find(cabinets, &request.game)?;
            let people = people(&person, company.as_ref(), &request.company)?;
            let seats =
                cabinet
                    .info()
                    .table_for(request.seats, people.len(), request.vs.is_some())?;
            let mut players = cabinet.fill(people, seats, request.vs.as_deref())?;
            if request.second {
                cabinet.seat_second(&mut players)?;
            }
            if cabinet.info().rated && name.is_none() {
                return Err(NO_NAME.into());
            }
            Ok(Open::New(new_match(request, players, rng)))
        };

        let (what, otherwise) = match &wish {
            Destination::Play(request) if request.daily => {
                let game = request.game.clone();
                let player = name.clone().ok_or(NO_NAME)?;
                (Open::Daily { game, player }, None)
            }
            Destination::Play(request) => (start(request)?, None),
            Destination::Load {
                save,
                replay,
                otherwise,
            } => {
                let at = SaveAt::Own(company.clone().ok_or(NO_NAME)?, save.clone());
                let what = match replay {
                    true => Open::Replay(Shown::Save(at)),
                    false => Open::Save(at),
                };
                (what, otherwise.as_ref().map(start).transpose()?)
            }
            Destination::Replay { id } => {
                let (id, viewer) = (id.clone(), name.clone());
                (Open::Replay(Shown::Finished { id, viewer }), None)
            }
            Destination::Room { .. } | Destination::Visit { .. } => {
                return Err("A room is not for one person.".into());
            }
        };
        let is_anonymous = name.is_none();
        Ok(Self {
            person,
            purpose: Purpose::Alone { wish, is_anonymous },
            what,
            otherwise,
        })
    }
}

pub fn new_match(request: &MatchRequest, players: Vec<Player>, rng: &mut Rng) -> NewMatch {
    let mut terms = Terms::new(fresh_id(rng), rng.seed(), request.flags.clone());
    terms.practice = request.practice;
    NewMatch::new(&request.game, players, terms)
}

/// The player, and then the `others` who share their device.
fn people(
    player: &Player,
    company: Option<&Company>,
    others: &[String],
) -> Result<Vec<Player>, Refusal> {
    let mut people = vec![player.clone()];
    for other in others {
        let name = company.and_then(|company| company.find(other));
        let name =
            name.ok_or_else(|| format!("This device is not signed in as {}.", quoted(other)))?;
        if people.iter().any(|person| name.matches(&person.name)) {
            return Err(format!("{name} is named twice.").into());
        }
        people.push(Player::person(name.as_str()));
    }
    Ok(people)
}
