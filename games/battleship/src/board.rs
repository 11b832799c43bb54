use std::sync::Arc;

use arcade_game::{Refusal, Square};

use crate::{Berth, Rules, Touch};

/// One player's waters: their ships, and the shots at them.
#[derive(Clone, Debug)]
pub struct Board {
    rules: Arc<Rules>,
    berths: Vec<Option<Berth>>,
    hits: Vec<usize>,
    /// The ship on each square, row by row.
    occupants: Vec<Option<u16>>,
    fired: Vec<bool>,
    shots: usize,
}

/// What a shot did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// It struck water.
    Miss,
    /// It struck a ship that still floats.
    Hit,
    /// It struck the last square of this ship.
    Sunk(usize),
}

impl Board {
    /// Empty waters.
    pub fn new(rules: impl Into<Arc<Rules>>) -> Self {
        let rules = rules.into();
        let (ships, squares) = (rules.fleet.len(), rules.size.area());
        Self {
            rules,
            berths: vec![None; ships],
            hits: vec![0; ships],
            occupants: vec![None; squares],
            fired: vec![false; squares],
            shots: 0,
        }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where each ship lies, if it has been placed.
    pub fn berths(&self) -> &[Option<Berth>] {
        &self.berths
    }

    /// Places a ship, or moves it. A refusal leaves it where it was.
    pub fn place(&mut self, ship: usize, berth: Berth) -> Result<(), Refusal> {
        let Rules {
            size, fleet, touch, ..
        } = &*self.rules;
        let own = fleet.get(ship).filter(|own| own.shape == berth.shape());
        let name = &own.ok_or("The fleet has no such ship.")?.name;
        if !size.holds(berth) {
            return Err(
                format!("At {}, the {name} would stick out of the board.", berth.at).into(),
            );
        }
        let others = self
            .berths
            .iter()
            .zip(fleet)
            .enumerate()
            .filter(|&(other, _)| other != ship);
        for (_, (lying, other)) in others {
            if let Some(lying) = lying.filter(|&lying| berth.clashes(lying, *touch)) {
                let other = &other.name;
                return Err(match berth.clashes(lying, Touch::Any) {
                    true => format!("The {name} would overlap the {other}."),
                    false => format!("The {name} would touch the {other}. {}", touch.rule()),
                }
                .into());
            }
        }
        self.remove(ship)?;
        self.occupy(berth, u16::try_from(ship).ok());
        self.berths[ship] = Some(berth);
        Ok(())
    }

    /// Takes a ship off the board, if it is on it.
    pub fn remove(&mut self, ship: usize) -> Result<(), Refusal> {
        if self.shots > 0 {
            return Err("Ships can't move once the battle has begun.".into());
        }
        if let Some(berth) = self.berths.get_mut(ship).and_then(Option::take) {
            self.occupy(berth, None);
        }
        Ok(())
    }

    /// Fires at a square. Each can be fired at once only.
    pub fn fire(&mut self, at: Square) -> Result<Shot, Refusal> {
        let index = at.index_in(self.rules.size.columns, self.rules.size.rows)?;
        if std::mem::replace(&mut self.fired[index], true) {
            return Err(format!("You have fired at {at} already.").into());
        }
        self.shots += 1;
        let Some(ship) = self.ship_at(at) else {
            return Ok(Shot::Miss);
        };
        self.hits[ship] += 1;
        Ok(if self.is_sunk(ship) {
            Shot::Sunk(ship)
        } else {
            Shot::Hit
        })
    }

    /// The ship that covers a square.
    pub fn ship_at(&self, at: Square) -> Option<usize> {
        let index = at
            .index_in(self.rules.size.columns, self.rules.size.rows)
            .ok()?;
        self.occupants[index].map(usize::from)
    }

    /// How many squares of a ship have been hit.
    pub fn hits_on(&self, ship: usize) -> usize {
        self.hits.get(ship).copied().unwrap_or(0)
    }

    /// Whether every square of a ship has been hit.
    pub fn is_sunk(&self, ship: usize) -> bool {
        self.rules
            .fleet
            .get(ship)
            .is_some_and(|it| it.shape.area() == self.hits_on(ship))
    }

    /// Whether the whole fleet is sunk.
    pub fn is_beaten(&self) -> bool {
        (0..self.hits.len()).all(|ship| self.is_sunk(ship))
    }

    /// How many shots have been fired at it.
    pub fn shots(&self) -> usize {
        self.shots
    }

    /// What the opponent knows of each square, row by row: `None` where they haven't fired.
    pub(crate) fn results(&self) -> impl Iterator<Item = Option<Shot>> {
        self.fired
            .iter()
            .zip(&self.occupants)
            .map(|(fired, occupant)| {
                fired.then(|| match occupant.map(usize::from) {
                    None => Shot::Miss,
                    Some(ship) if self.is_sunk(ship) => Shot::Sunk(ship),
                    Some(_) => Shot::Hit,
                })
            })
    }

    fn occupy(&mut self, berth: Berth, occupant: Option<u16>) {
        for square in berth.squares() {
            self.occupants[self.rules.size.index(square)] = occupant;
        }
    }
}
