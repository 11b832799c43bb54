//! German whist, for two. It shows cards, and a search under secrets.
#![expect(missing_docs, reason = "the names are those of the rules")]

use arcade_game::cards::Hand;
use arcade_game::screen::{self, Cards, Group, Screen};
use arcade_game::{Game, Info, NoOptions, Opponent, Outcome, Refusal, Rng, Search};
use arcade_game::{Seat, Status, Table, Viewer};
use serde::{Deserialize, Serialize};

pub use arcade_game::cards::Card;

const RULES: &str = "Each player has 13 cards. The stock's top card lies face up, and the first \
    one's suit is trumps.\nOne leads a card, typed as qh or 10s, and the other follows suit if \
    they can. The higher card of that suit wins, or else a trump. The winner takes the card that \
    lies face up and leads next, and the loser draws the one under it.\n\
    Only the 13 tricks after the stock has run out count. The first to take 7 of them wins.";
const EMBLEM: &str = "M12 5h24v38H12zM24 14c-9 8-8 14-3 14q2 0 3-2 1 2 3 2c5 0 6-6-3-14M24 26v7";

/// A position. As a view, its hands and its stock lack what the viewer hasn't seen.
#[derive(Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Whist {
    pub hands: [Vec<Card>; 2],
    /// From the bottom up.
    pub stock: Vec<Card>,
    /// The cards that have lain face up on the stock. Everyone knows who has taken each.
    pub turned: Vec<Card>,
    pub turn: Seat,
    pub led: Option<Card>,
    pub last_trick: Vec<Card>,
    /// Those that count.
    pub tricks: [u8; 2],
}

#[derive(Serialize)]
#[non_exhaustive]
pub struct View {
    pub seen: Whist,
    /// The other cards in play, in the pack's order, and how many of them each hand has.
    pub unseen: Vec<Card>,
    pub hidden: [usize; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    Deal { pack: Vec<Card> },
    Play { seat: Seat, card: Card },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum News {
    Trumps { card: Card },
    Play { seat: Seat, card: Card },
    Trick { seat: Seat },
    Draw { seat: Seat, card: Card },
}

impl Game for Whist {
    const INFO: Info = Info::new("whist", "German whist", "Win good cards, and then tricks.")
        .in_group("Cards and dice")
        .with_emblem(EMBLEM)
        .with_instant_moves();
    type Options = NoOptions;
    type Setup = ();
    type Event = Event;
    type News = News;
    type View = View;

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new(_: &()) -> Result<Self, Refusal> {
        Ok(Self::default())
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        self.turned.is_empty().then(|| {
            let mut pack: Vec<Card> = Hand::PACK.iter().collect();
            rng.shuffle(&mut pack);
            Event::Deal { pack }
        })
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let card = line.parse()?;
        Ok(vec![Event::Play { seat, card }])
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match *event {
            Event::Deal { ref pack }
                if self.turned.is_empty() && Hand::PACK.iter().eq(sorted(pack)) =>
            {
                self.hands = [pack[..13].to_vec(), pack[13..26].to_vec()];
                self.stock = pack[26..].to_vec();
                self.turned.extend(self.stock.last());
            }
            Event::Play { seat, card } if self.status() == Status::Turn(seat) => {
                if !self.hands[seat].contains(&card) {
                    return Err(format!("You don't hold the {card}.").into());
                } else if !self.playable(seat).any(|legal| legal == card) {
                    return Err("You must follow suit.".into());
                }
                self.play(seat, card);
            }
            _ => return Err("That can't happen now.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.tricks.contains(&7) {
            true => Status::Over(Outcome::by_score(self.tricks)),
            false => Status::Turn(self.turn),
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(News, String)> {
        let &Event::Play { seat, card } = event else {
            let (card, suit) = (self.turned[0], self.turned[0].suit_name());
            return vec![(News::Trumps { card }, format!("Trumps are {suit}."))];
        };
        let said = |seat, what: String| format!("{} {what}.", viewer.name(seat));
        let mut news = vec![(
            News::Play { seat, card },
            said(seat, format!("played {card}")),
        )];
        if self.led.is_some() {
            return news;
        }
        let seat = self.turn;
        news.push((News::Trick { seat }, said(seat, "won the trick".into())));
        let seat = seat.other();
        let has_drawn = self.tricks == [0; 2] && viewer.sees(seat);
        if let (true, Some(&card)) = (has_drawn, self.hands[seat].last()) {
            news.push((
                News::Draw { seat, card },
                said(seat, format!("drew {card}")),
            ));
        }
        news
    }

    fn view(&self, viewer: &Viewer) -> View {
        let mut seen = self.clone();
        let mut unseen: Vec<Card> = seen.stock.drain(..self.stock.len().max(1) - 1).collect();
        let hidden = Seat::BOTH.map(|seat| {
            let is_seen = |card: &Card| viewer.sees(seat) || self.turned.contains(card);
            let (shown, hidden) = sorted(&self.hands[seat]).into_iter().partition(is_seen);
            seen.hands[seat] = shown;
            unseen.extend(&hidden);
            hidden.len()
        });
        unseen.sort();
        View {
            seen,
            unseen,
            hidden,
        }
    }

    fn draw(view: &View, viewer: &Viewer) -> Screen {
        let (seen, hidden) = (&view.seen, view.hidden);
        let (near, far) = (viewer.near(), viewer.near().other());
        let hand = |seat: Seat| {
            let is_legal = |card| seen.playable(seat).any(|legal| legal == card);
            let up = seen.hands[seat].iter().map(|&card| match viewer.is(seat) {
                true => card.shown().playing(card, is_legal(card)),
                false => card.shown(),
            });
            let down = vec![screen::Card::down(); hidden[seat]];
            Cards::new(format!("{} hand", viewer.possessive(seat)), up.chain(down))
        };
        let row = |title, cards: &[Card]| Cards::new(title, cards.iter().map(|card| card.shown()));
        let table = Group::row()
            .with(row("To be won", &seen.stock))
            .with(row("Led", seen.led.as_slice()))
            .with(row("Last trick", &seen.last_trick));
        let progress = match view.unseen.len() + seen.stock.len() - hidden[0] - hidden[1] {
            0 => format!("tricks {} to {}", seen.tricks[near], seen.tricks[far]),
            stock => format!("{stock} in stock"),
        };
        let trumps = Card::new(Card::ACE, seen.trumps());
        let verb = seen.led.map_or("Lead", |_| "Follow");
        let screen = Screen::new(format!("{verb}. Trumps are {}.", trumps.suit_name()));
        let screen = screen.status(format!("{} trumps, {progress}", trumps.sign()));
        screen.with(hand(far)).with(table).with(hand(near))
    }

    fn opponents() -> Vec<Opponent<Self>> {
        Opponent::searching()
    }

    fn rules(&self) -> String {
        RULES.to_owned()
    }
}

impl Search for Whist {
    type Move = Card;
    const COST: u32 = 33;

    fn imagine(view: &View, viewer: &Viewer, rng: &mut Rng) -> Self {
        let (mut game, mut unseen) = (view.seen.clone(), view.unseen.clone());
        let far = viewer.near().other();
        // Once the stock has run out, the unseen cards are all the opponent's.
        if unseen.len() > view.hidden[far] {
            rng.shuffle(&mut unseen);
        }
        game.hands[far].extend(unseen.drain(..view.hidden[far]));
        game.stock.splice(..0, unseen);
        game
    }

    fn moves(&self, seat: Seat, out: &mut Vec<Card>) {
        out.extend(self.playable(seat));
    }

    fn line(&card: &Card) -> String {
        card.into()
    }

    fn make(&mut self, seat: Seat, &card: &Card, _: &mut Rng) {
        self.play(seat, card);
    }
}

impl Whist {
    pub fn trumps(&self) -> u8 {
        self.turned.first().map_or(0, |card| card.suit)
    }

    /// Whether `card` takes a trick to which `led` was led.
    pub fn beats(&self, card: Card, led: Card) -> bool {
        card.suit == led.suit && card > led || card.suit != led.suit && card.suit == self.trumps()
    }

    fn playable(&self, seat: Seat) -> impl Iterator<Item = Card> {
        let hand = self.hands[seat].iter().copied();
        let due = self
            .led
            .filter(|led| hand.clone().any(|card| card.suit == led.suit));
        hand.filter(move |card| due.is_none_or(|led| card.suit == led.suit))
    }

    fn play(&mut self, seat: Seat, card: Card) {
        self.hands[seat].retain(|&held| held != card);
        let Some(led) = self.led.take() else {
            (self.led, self.turn) = (Some(card), seat.other());
            return;
        };
        self.last_trick.clear();
        self.last_trick.extend([led, card]);
        self.turn = [seat.other(), seat][usize::from(self.beats(card, led))];
        self.tricks[self.turn] += u8::from(self.stock.is_empty());
        self.hands[self.turn].extend(self.stock.pop());
        self.hands[self.turn.other()].extend(self.stock.pop());
        self.turned.extend(self.stock.last());
    }
}

fn sorted(cards: &[Card]) -> Vec<Card> {
    let mut cards = cards.to_vec();
    cards.sort();
    cards
}

#[cfg(test)]
mod tests;
