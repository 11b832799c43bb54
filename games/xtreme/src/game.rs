use arcade_game::text::{listed, quoted};
use arcade_game::{
    Carried, Game, Hint, Info, Opponent, Outcome, Refusal, Rng, Screen, Seat, Status, Table, Venue,
    Verdict, Viewer,
};
use serde::{Deserialize, Serialize};

use crate::perfect;
use crate::view::{Bonus, News, Turn, View};
use crate::{Duel, Hand, Move, Throw, draw};

const MOST_TURNS: u32 = 1000;
const RECENT_TURNS: usize = 5;

/// rpsXtreme, for the arcade.
#[derive(Clone, Debug)]
pub struct Xtreme {
    duel: Duel,
    turns: u32,
    bonus: Bonus,
    with_nukes: bool,
    /// Spent here or in an earlier match.
    spent_nukes: [bool; 2],
    bonus_due: bool,
    thrown: [Option<Throw>; 2],
    recent: Vec<Turn>,
    outcome: Option<Outcome>,
}

#[derive(clap::Args)]
pub struct Options {
    /// The length of the match, 1 to 1,000
    #[arg(long, value_name = "N", default_value_t = 5)]
    turns: u32,
    /// When each player gets a random extra move
    #[arg(long, value_enum, default_value_t = Bonus::None)]
    bonus: Bonus,
    /// Each player has one nuke, which wins its turn
    #[arg(long)]
    nuke: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    turns: u32,
    bonus: Bonus,
    nuke: bool,
    property: [Property; 2],
}

/// What a player takes from match to match.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Property {
    hand: Hand,
    spent_nuke: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    Bonus([Move; 2]),
    /// A seat picks its throw, in secret.
    Throw(Seat, Throw),
    /// Both throws are shown.
    Show,
    End,
    Conceded(Seat),
}

impl Game for Xtreme {
    const INFO: Info = Info::new(
        "xtreme",
        "rpsXtreme",
        "Win a turn, and steal the move you beat.",
    )
    .with_emblem("M28 4 10 27h12l-3 17 19-24H26z")
    .with_hints()
    .with_instant_moves()
    .simultaneous()
    .ranked_by_points()
    // Without these, the first decisive turn settles a match between good players.
    .preferring("--bonus turn --nuke")
    .suggesting(&[("Basic rules: no bonus moves, and no nuke", "")]);

    type Options = Options;
    type Setup = Setup;
    type Event = Event;
    type News = News;
    type View = View;

    fn prepare(options: Options, table: &Table) -> Result<Setup, Refusal> {
        let stays = |it: &Property| !it.hand.is_empty() || table.venue == Venue::Tournament;
        let fresh = Property {
            hand: Hand::FRESH,
            spent_nuke: false,
        };
        let property = Seat::BOTH.map(|seat| table.carried(seat).filter(stays).unwrap_or(fresh));
        Ok(Setup {
            turns: options.turns,
            bonus: options.bonus,
            nuke: options.nuke,
            property,
        })
    }

    fn new(setup: &Setup) -> Result<Self, Refusal> {
        if !(1..=MOST_TURNS).contains(&setup.turns) {
            return Err(format!("--turns is 1 to 1,000, not {}.", setup.turns).into());
        }
        let spent_nukes = setup.property.map(|property| property.spent_nuke);
        let nukes = spent_nukes.map(|spent| setup.nuke && !spent);
        Ok(Self {
            duel: Duel::new(
                setup.property.map(|property| property.hand),
                nukes,
                setup.turns,
            ),
            turns: setup.turns,
            bonus: setup.bonus,
            with_nukes: setup.nuke,
            spent_nukes,
            bonus_due: setup.bonus != Bonus::None,
            thrown: [None; 2],
            recent: Vec::new(),
            outcome: None,
        })
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let throw = Throw::ALL
            .into_iter()
            .find(|throw| throw.name() == line)
            .ok_or_else(|| {
                let held = listed(self.duel.throws(seat), "or");
                Refusal::invalid(format_args!("{} is no move. Throw {held}.", quoted(line)))
            })?;
        Ok(vec![Event::Throw(seat, throw)])
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        if self.outcome.is_some() {
            None
        } else if self.bonus_due {
            Some(Event::Bonus(
                [(); 2].map(|()| Move::ALL[rng.below(Move::ALL.len())]),
            ))
        } else if self.thrown.iter().all(Option::is_some) {
            Some(Event::Show)
        } else {
            self.duel.outcome().map(|_| Event::End)
        }
    }

    fn concede(&self, loser: Seat) -> Vec<Event> {
        vec![Event::Conceded(loser)]
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match (event, self.thrown) {
            (Event::Bonus(moves), _) if self.bonus_due => {
                for seat in Seat::BOTH {
                    self.duel.give(seat, moves[seat]);
                }
                self.bonus_due = false;
            }
            (&Event::Throw(seat, throw), thrown) if thrown[seat].is_none() => {
                self.duel.check(seat, throw)?;
                self.thrown[seat] = Some(throw);
            }
            (Event::Show, [Some(first), Some(second)]) => self.show([first, second])?,
            (Event::End, _) if self.duel.outcome().is_some() => self.outcome = self.duel.outcome(),
            (Event::Conceded(loser), _) => self.outcome = Some(Outcome::Won(loser.other())),
            _ => return Err("That doesn't fit the turn.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.outcome {
            Some(outcome) => Status::Over(outcome),
            None => Status::awaiting(|seat| self.thrown[seat].is_none()),
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(News, String)> {
        let news = match (event, self.recent.last(), self.outcome) {
            (&Event::Bonus(moves), ..) => News::Bonus { moves },
            (Event::Show, Some(&Turn { throws, winner }), _) => News::Turn {
                throws,
                winner,
                hands: self.duel.hands,
            },
            (Event::End | Event::Conceded(_), _, Some(outcome)) => News::Result {
                winner: outcome.winner(),
                points: Seat::BOTH.map(|seat| self.duel.points(seat, outcome)),
            },
            _ => return Vec::new(),
        };
        let text = draw::sentence(&news, &self.duel, viewer);
        vec![(news, text)]
    }

    fn view(&self, viewer: &Viewer) -> View {
        View {
            side: viewer.near(),
            turns: self.turns,
            played: self.turns - self.duel.turns_left,
            bonus: self.bonus,
            hands: self.duel.hands,
            nukes: self.with_nukes.then_some(self.duel.nukes),
            wins: self.duel.wins,
            ties: self.duel.ties,
            thrown: viewer.seat().and_then(|seat| self.thrown[seat]),
            recent: self.recent.clone(),
        }
    }

    fn draw(view: &View, viewer: &Viewer) -> Screen {
        draw::screen(view, viewer)
    }

    fn points(&self, seat: Seat, _: Option<Verdict>) -> u64 {
        self.outcome
            .map_or(0, |outcome| self.duel.points(seat, outcome))
    }

    fn opponents() -> Vec<Opponent<Self>> {
        vec![
            Opponent::random(),
            Opponent::from_fn("perfect", "plays the equilibrium", perfect::choose),
        ]
    }

    fn hint(_: &Setup, view: &View, _: &Viewer, rng: &mut Rng) -> Option<Hint> {
        perfect::hint(view, rng)
    }

    fn rules(&self) -> String {
        let bonus = match self.bonus {
            Bonus::None => "",
            Bonus::Match => " Each player gets a random move at the start of a match.",
            Bonus::Turn => " Each player gets a random move at the start of every turn.",
        };
        let nuke = match self.with_nukes {
            true => "\nYour one nuke beats any move. Two nukes tie, and both are spent.",
            false => "",
        };
        format!(
            "Rock beats scissors, scissors beat paper, and paper beats rock. You can only throw \
             a move that you hold. Throwing doesn't spend it, but the winner of a turn takes the \
             loser's move.{bonus}{nuke}\nWhoever wins more of the {} turns wins the match. An \
             empty hand loses at once. Hands carry into the next match.\nPoints: 2 for a won \
             turn, 1 for a tied turn, 10 for a won match and 2 for a tied match.",
            self.turns
        )
    }

    fn free_to_undo(event: &Event) -> bool {
        matches!(event, Event::Throw(..))
    }

    fn carry(&self, seat: Seat) -> Option<Carried> {
        let (hand, spent_nuke) = (self.duel.hands[seat], self.spent_nukes[seat]);
        Carried::new(&Property { hand, spent_nuke })
    }
}

impl Xtreme {
    fn show(&mut self, throws: [Throw; 2]) -> Result<(), Refusal> {
        let winner = self.duel.play(throws)?;
        for seat in Seat::BOTH {
            self.spent_nukes[seat] |= throws[seat] == Throw::Nuke;
        }
        if self.recent.len() == RECENT_TURNS {
            self.recent.remove(0);
        }
        self.recent.push(Turn { throws, winner });
        self.thrown = [None; 2];
        self.bonus_due = self.bonus == Bonus::Turn && self.duel.outcome().is_none();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conforms() {
        arcade_game::Conformance::strict::<Xtreme>()
            .flags("--bonus match --turns 9")
            .flags("--turns 1 --nuke")
            .secret(|game, seat, rng| {
                if let Some(thrown) = &mut game.thrown[seat.other()] {
                    *thrown = Throw::ALL[rng.below(Throw::ALL.len())];
                }
            })
            .run();
    }
}
