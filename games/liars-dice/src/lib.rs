//! Liar's dice, for two to six. It shows a choice of seats, dice, and players who drop out.
#![expect(missing_docs, reason = "the names are those of the rules")]

mod bid;
mod draw;
mod rules;

use arcade_game::{Game, Info, NoOptions, Opponent, Outcome, Refusal, Rng, Screen, Search};
use arcade_game::{Seat, Status, Table, Viewer};
use serde::{Deserialize, Serialize};

pub use bid::Bid;
use bid::CALL;
use rules::roll;
pub use rules::{LiarsDice, Showdown};

const RULES: &str = "Each player rolls five dice in secret. A bid, such as 3x4 or \"three fours\", says \
    that the whole table has at least three dice that show a four. Ones are wild: they count as any \
    face, and nobody bids on them.\n\
    In your turn raise the bid, to more dice or to as many of a higher face, or type call if you \
    doubt it. Then all dice are shown. If the bid was true the caller loses a die, and otherwise the \
    bidder does. The loser starts the next round.\n\
    Whoever has no dice left is out. The last player wins, and the other places go by how long each lasted.";
const EMBLEM: &str = "M9 9h30v30H9zM17 17h.1M31 17h.1M24 24h.1M17 31h.1M31 31h.1";

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub seats: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    Roll { cups: Vec<Vec<u8>> },
    Bid { seat: Seat, bid: Bid },
    Call { seat: Seat },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum News {
    Bid { seat: Seat, bid: Bid },
    Showdown(Showdown),
    Out { seat: Seat },
}

impl Game for LiarsDice {
    const INFO: Info = Info::new(
        "liars-dice",
        "Liar's dice",
        "Two to six players bid, bluff and call.",
    )
    .seating(2..=6, 4)
    .in_group("Cards and dice")
    .with_emblem(EMBLEM);
    type Options = NoOptions;
    type Setup = Setup;
    type Event = Event;
    type News = News;
    type View = Self;

    fn prepare(_: NoOptions, table: &Table) -> Result<Setup, Refusal> {
        Ok(Setup {
            seats: table.seats(),
        })
    }

    fn new(&Setup { seats }: &Setup) -> Result<Self, Refusal> {
        Self::INFO.check_seats(seats)?;
        Ok(Self::for_table(seats))
    }

    fn seats(&self) -> usize {
        self.cups.len()
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        let cups = self.cups.iter().map(|cup| roll(cup.len(), rng));
        (!self.is_rolled).then(|| Event::Roll {
            cups: cups.collect(),
        })
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        Ok(vec![match line {
            CALL | "liar" => Event::Call { seat },
            _ => Event::Bid {
                seat,
                bid: line.parse()?,
            },
        }])
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match (event, self.status()) {
            (Event::Roll { cups }, Status::Nobody) if self.could_roll(cups) => {
                self.cups.clone_from(cups);
                self.is_rolled = true;
            }
            (&Event::Bid { seat, bid }, status) if status.awaits(seat) => {
                bid.check(self.bid(), self.dice())?;
                self.raise(bid);
            }
            (&Event::Call { seat }, status) if status.awaits(seat) => self.call()?,
            _ => return Err("That can't happen now.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.is_rolled {
            true => Status::Turn(self.turn),
            false if self.cups.iter().filter(|cup| !cup.is_empty()).count() > 1 => Status::Nobody,
            false => Status::Over(Outcome::by_score(&self.lasted)),
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(News, String)> {
        match (event, &self.showdown) {
            (&Event::Bid { seat, bid }, _) => vec![(
                News::Bid { seat, bid },
                format!("{} bid {bid}.", viewer.name(seat)),
            )],
            (Event::Call { .. }, Some(showdown)) => {
                let seat = showdown.loser;
                let mut news = vec![(
                    News::Showdown(showdown.clone()),
                    draw::verdict(showdown, viewer),
                )];
                if self.cups[seat].is_empty() {
                    news.push((
                        News::Out { seat },
                        format!("{} ran out of dice.", viewer.name(seat)),
                    ));
                }
                news
            }
            _ => Vec::new(),
        }
    }

    fn view(&self, viewer: &Viewer) -> Self {
        let mut view = self.clone();
        for seat in Seat::all(self.seats()).filter(|&seat| !viewer.sees(seat)) {
            view.cups[seat].fill(0);
        }
        view
    }

    fn draw(view: &Self, viewer: &Viewer) -> Screen {
        draw::screen(view, viewer)
    }

    fn opponents() -> Vec<Opponent<Self>> {
        Opponent::searching()
    }

    fn rules(&self) -> String {
        RULES.to_owned()
    }
}

impl Search for LiarsDice {
    /// A raise, or else the call.
    type Move = Option<Bid>;
    const COST: u32 = 200;
    const BLUFFS: bool = true;

    /// People tend to bid on what they hold, so of a few rolls it takes the one that suits their bids.
    fn imagine(view: &Self, viewer: &Viewer, rng: &mut Rng) -> Self {
        let mut game = view.clone();
        for seat in Seat::all(view.seats()).filter(|&seat| seat != viewer.near()) {
            let bids = view.bids.iter().filter(|(bidder, _)| *bidder == seat);
            let support = |cup: &Vec<u8>| {
                bids.clone()
                    .map(|(_, bid)| bid.found_in(cup))
                    .sum::<usize>()
            };
            let rolls = if bids.clone().count() == 0 {
                1
            } else {
                2 + rng.below(5)
            };
            let cups = (0..rolls).map(|_| roll(view.cups[seat].len(), rng));
            game.cups[seat] = cups.max_by_key(support).unwrap_or_default();
        }
        game
    }

    fn moves(&self, _: Seat, out: &mut Vec<Option<Bid>>) {
        out.extend(self.bid().map(|_| None));
        out.extend(Bid::above(self.bid(), self.dice()).map(Some));
    }

    /// The lowest raise of each face unless it is far-fetched, and the call unless the bid is safe.
    fn candidates(&self, seat: Seat, out: &mut Vec<Option<Bid>>) {
        let raises = || self.likely_raises().take(5);
        let is_plausible = |&bid: &Bid| self.excess(bid, seat) < 1.0;
        out.extend(raises().filter(is_plausible).map(Some));
        match self.bid() {
            Some(bid) if out.is_empty() || self.excess(bid, seat) >= 0.0 => out.push(None),
            None if out.is_empty() => out.extend(raises().map(Some)),
            _ => {}
        }
    }

    fn line(chosen: &Option<Bid>) -> String {
        chosen.map_or(CALL.to_owned(), Bid::line)
    }

    fn make(&mut self, _: Seat, chosen: &Option<Bid>, _: &mut Rng) {
        match *chosen {
            Some(bid) => self.raise(bid),
            None => drop(self.call()),
        }
    }

    /// It plays to keep its dice in this round.
    fn margin(&self, start: &Self, seat: Seat) -> Option<f32> {
        let has_kept_all = self.cups[seat].len() == start.cups[seat].len();
        (self.dice() < start.dice()).then_some(f32::from(has_kept_all))
    }
}

#[cfg(test)]
mod tests;
