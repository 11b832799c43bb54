//! Hearts, for four. It shows a table, moves that all make at once, and a search for a margin.
//!
//! `rules.rs` is the rulebook. This file fits it to the arcade.
#![expect(missing_docs, reason = "the names are those of the rules")]

mod draw;
mod rules;
mod view;

use arcade_game::cards::{Card, Hand};
use arcade_game::text::listed;
use arcade_game::{Game, Info, Opponent, Outcome, Refusal, Rng, Screen, Search};
use arcade_game::{Seat, Status, Table, Viewer};
use serde::{Deserialize, Serialize};

use rules::{ALL_PENALTIES, PASSED, SEATS, penalty_of};
pub use rules::{Hearts, Phase, Public};
pub use view::View;

const RULES: &str = "Take as few penalties as you can. Each heart costs 1, and the queen of \
    spades 13. Whoever takes all 26 gives each of the others 26 instead.\n\
    First pass three cards, one at a time: to the left, then to the right, then across, and in every \
    fourth deal not at all. Type a card as qs or 10h.\n\
    The two of clubs leads. Follow suit if you can. The highest card of that suit takes the trick and \
    leads next. No penalty card falls on the first trick, and hearts can't be led until one has been \
    played, unless you hold nothing else.";
const EMBLEM: &str = "M24 41C4 27 4 9 16 9q6 0 8 7 2-7 8-7c12 0 12 18-8 32z";

#[derive(clap::Args, Serialize, Deserialize)]
pub struct Options {
    /// The match ends once someone has this many penalties
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub until: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    Deal { hands: [Hand; SEATS] },
    Pass { seat: Seat, card: Card },
    Exchange,
    Play { seat: Seat, card: Card },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum News {
    Exchange { passed: Hand, received: Hand },
    Play { seat: Seat, card: Card },
    Trick { seat: Seat },
    Penalties { points: [u16; SEATS] },
}

impl Game for Hearts {
    const INFO: Info = Info::new(
        "hearts",
        "Hearts",
        "Four players dodge hearts and the queen of spades.",
    )
    .seating(SEATS..=SEATS, SEATS)
    .simultaneous()
    .suggesting(&[("A short match: to 30 penalties", "--until 30")])
    .in_group("Cards and dice")
    .with_emblem(EMBLEM);
    type Options = Options;
    type Setup = Options;
    type Event = Event;
    type News = News;
    type View = View;

    fn prepare(options: Options, _: &Table) -> Result<Options, Refusal> {
        Ok(options)
    }

    fn new(setup: &Options) -> Result<Self, Refusal> {
        match setup.until {
            1..=1000 => Ok(Self::until(setup.until)),
            _ => Err("--until takes 1 to 1000 penalties.".into()),
        }
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        match self.public.phase {
            Phase::Dealing => Some(Event::Deal {
                hands: shuffled(rng),
            }),
            Phase::Passing if self.passed.iter().all(|cards| cards.len() == PASSED) => {
                Some(Event::Exchange)
            }
            _ => None,
        }
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let card = line.parse()?;
        Ok(vec![match self.public.phase {
            Phase::Passing => Event::Pass { seat, card },
            _ => Event::Play { seat, card },
        }])
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match (event, self.public.phase, self.status()) {
            (&Event::Deal { hands }, Phase::Dealing, Status::Nobody) => self.deal(hands)?,
            (Event::Exchange, Phase::Passing, Status::Nobody) => self.exchange(),
            (&Event::Pass { seat, card }, Phase::Passing, status)
            | (&Event::Play { seat, card }, Phase::Playing, status)
                if status.awaits(seat) =>
            {
                self.public.check(self.hands[seat], card)?;
                self.put_down(seat, card);
            }
            _ => return Err("That can't happen now.".into()),
        }
        Ok(())
    }

    #[inline]
    fn status(&self) -> Status {
        let Public {
            phase,
            totals,
            until,
            turn,
            ..
        } = &self.public;
        match phase {
            Phase::Playing => Status::Turn(*turn),
            Phase::Passing => {
                Status::awaiting_among(SEATS, |seat| self.passed[seat].len() < PASSED)
            }
            Phase::Dealing if totals.iter().any(|total| total >= until) => {
                Status::Over(Outcome::by_lowest(totals))
            }
            Phase::Dealing => Status::Nobody,
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(News, String)> {
        match (event, viewer.seat()) {
            (Event::Exchange, Some(seat)) => {
                let giver = self.public.giver_to(seat);
                let (passed, received) = (self.passed[seat], self.passed[giver]);
                let text = format!(
                    "{} got {} from {}.",
                    viewer.name(seat),
                    listed(received.iter(), "and"),
                    viewer.name(giver)
                );
                vec![(News::Exchange { passed, received }, text)]
            }
            (&Event::Play { seat, card }, _) => news_of_play(&self.public, seat, card, viewer),
            _ => Vec::new(),
        }
    }

    fn view(&self, viewer: &Viewer) -> View {
        View::of(self, viewer)
    }

    fn draw(view: &View, viewer: &Viewer) -> Screen {
        draw::screen(view, viewer)
    }

    fn opponents() -> Vec<Opponent<Self>> {
        Opponent::searching()
    }

    fn rules(&self) -> String {
        let until = self.public.until;
        format!(
            "{RULES}\nThe match ends after the deal in which someone reaches {until}, and the lowest total wins."
        )
    }

    fn free_to_undo(event: &Event) -> bool {
        matches!(event, Event::Pass { .. })
    }

    fn clock_factor(&self) -> u32 {
        if self.public.phase == Phase::Passing {
            2
        } else {
            1
        }
    }
}

impl Search for Hearts {
    type Move = Card;
    const COST: u32 = 25;

    fn imagine(view: &View, _: &Viewer, rng: &mut Rng) -> Self {
        view.imagine(rng)
    }

    fn moves(&self, seat: Seat, out: &mut Vec<Card>) {
        out.extend(self.public.playable(self.hands[seat]).iter());
    }

    fn line(&card: &Card) -> String {
        card.into()
    }

    fn make(&mut self, seat: Seat, &card: &Card, _: &mut Rng) {
        self.put_down(seat, card);
    }

    /// It plays for the fewest penalties in this deal.
    fn margin(&self, start: &Self, seat: Seat) -> Option<f32> {
        let is_settled = self.public.deals > start.public.deals;
        is_settled
            .then(|| 1.0 - f32::from(self.public.last_penalties[seat]) / f32::from(ALL_PENALTIES))
    }
}

fn shuffled(rng: &mut Rng) -> [Hand; SEATS] {
    let mut pack: Vec<Card> = Hand::PACK.into();
    rng.shuffle(&mut pack);
    std::array::from_fn(|seat| pack[13 * seat..][..13].iter().copied().collect())
}

fn news_of_play(public: &Public, seat: Seat, card: Card, viewer: &Viewer) -> Vec<(News, String)> {
    let mut news = vec![(
        News::Play { seat, card },
        format!("{} played {card}.", viewer.name(seat)),
    )];
    if public.led().is_none() {
        let (seat, trick) = (public.turn, public.last_trick.iter().flatten().copied());
        let cost = match penalty_of(trick.collect()) {
            0 => String::new(),
            1 => ", with 1 penalty".to_owned(),
            penalties => format!(", with {penalties} penalties"),
        };
        news.push((
            News::Trick { seat },
            format!("{} took the trick{cost}.", viewer.name(seat)),
        ));
    }
    if public.phase == Phase::Dealing {
        let points = public.last_penalties;
        let costs = Seat::all(SEATS).map(|seat| format!("{} {}", viewer.name(seat), points[seat]));
        let start = match points.iter().sum() {
            ALL_PENALTIES => "The deal cost",
            _ => "One player took all 26, so it cost",
        };
        news.push((
            News::Penalties { points },
            format!("{start}: {}.", costs.collect::<Vec<_>>().join(", ")),
        ));
    }
    news
}

#[cfg(test)]
mod tests;
