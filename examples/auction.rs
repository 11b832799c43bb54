//! The game of `docs/writing-a-game.md`, in an arcade of its own: `cargo run --example auction`.

use arcade_game::screen::{Banner, Choice, Choices, Group, List, Screen, Tone};
use arcade_game::{Game, Hint, Info, Opponent, Outcome, Refusal, Rng, Search};
use arcade_game::{SavePart, Seat, Status, Table, Viewer};
use arcade_launcher::Arcade;
use serde::{Deserialize, Serialize};
use serde_json::Value;

fn main() -> std::process::ExitCode {
    Arcade::new().game::<Auction>().run()
}

#[derive(clap::Args, Serialize, Deserialize)]
struct Options {
    /// How many cards each player has, 2 to 9
    #[arg(long, default_value_t = 5)]
    cards: u8,
}

#[derive(Clone, Default)]
struct Auction {
    deck: Vec<u8>,
    prize: Option<u8>,
    hands: [Vec<u8>; 2],
    bids: [Option<u8>; 2],
    scores: [u8; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Event {
    Offer { prize: u8 },
    Bid { seat: Seat, card: u8 },
    Sale { bids: [u8; 2] },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum News {
    Offer { prize: u8 },
    Sale { bids: [u8; 2] },
}

#[derive(Serialize)]
struct View {
    deck: Vec<u8>,
    prize: Option<u8>,
    hands: [Vec<u8>; 2],
    bids: [Option<u8>; 2],
    scores: [u8; 2],
}

impl Game for Auction {
    const INFO: Info = Info::new("auction", "Auction", "Bid cards in secret for prizes.")
        .suggesting(&[("A long match", "--cards 9")])
        .simultaneous()
        .with_hints()
        .with_format(2);

    type Options = Options;
    type Setup = Options;
    type Event = Event;
    type News = News;
    type View = View;

    fn prepare(options: Options, _: &Table) -> Result<Options, Refusal> {
        Ok(options)
    }

    fn new(&Options { cards }: &Options) -> Result<Self, Refusal> {
        Refusal::unless_within("--cards", cards, 2..=9)?;
        let suit: Vec<u8> = (1..=cards).collect();
        Ok(Self {
            hands: [suit.clone(), suit.clone()],
            deck: suit,
            ..Self::default()
        })
    }

    fn decide(&self, seat: Seat, line: &str, _: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let card = line.parse();
        let card = card.map_err(|_| Refusal::invalid("type a card's number."))?;
        Ok(vec![Event::Bid { seat, card }])
    }

    fn chance(&self, rng: &mut Rng) -> Option<Event> {
        match (self.prize, self.bids) {
            (None, _) => rng.pick(&self.deck).map(|&prize| Event::Offer { prize }),
            (_, [Some(a), Some(b)]) => Some(Event::Sale { bids: [a, b] }),
            _ => None,
        }
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match (event, self.prize) {
            (&Event::Offer { prize }, None) if self.deck.contains(&prize) => {
                self.deck.retain(|&card| card != prize);
                self.prize = Some(prize);
            }
            (&Event::Bid { seat, card }, Some(_)) => {
                if !self.hands[seat].contains(&card) {
                    return Err(format!("You hold no {card}.").into());
                }
                self.bids[seat] = Some(card);
            }
            (&Event::Sale { bids }, Some(prize)) if self.bids == bids.map(Some) => {
                for seat in Seat::BOTH {
                    self.hands[seat].retain(|&card| card != bids[seat]);
                }
                if let Some(buyer) = Outcome::by_score(bids).winner() {
                    self.scores[buyer] += prize;
                }
                self.prize = None;
                self.bids = [None; 2];
            }
            _ => return Err("That can't happen now.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.prize {
            Some(_) => Status::awaiting(|seat| self.bids[seat].is_none()),
            None => Status::Over(Outcome::by_score(self.scores)),
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(News, String)> {
        match *event {
            Event::Offer { prize } => vec![(News::Offer { prize }, format!("A {prize} is up."))],
            Event::Bid { .. } => Vec::new(),
            Event::Sale { bids } => {
                let said = Seat::BOTH.map(|it| format!("{} bid {}.", viewer.name(it), bids[it]));
                vec![(News::Sale { bids }, said.join(" "))]
            }
        }
    }

    fn view(&self, viewer: &Viewer) -> View {
        View {
            deck: self.deck.clone(),
            prize: self.prize,
            hands: self.hands.clone(),
            bids: Seat::BOTH.map(|seat| self.bids[seat].filter(|_| viewer.sees(seat))),
            scores: self.scores,
        }
    }

    fn draw(view: &View, viewer: &Viewer) -> Screen {
        let prize = view.prize.map_or("-".to_owned(), |it| it.to_string());
        let mut table = List::new(["PLAYER", "SCORE", "CARDS"]);
        for seat in Seat::BOTH {
            let cards: Vec<String> = view.hands[seat].iter().map(u8::to_string).collect();
            let name = viewer.name(seat).to_owned();
            table.push([name, view.scores[seat].to_string(), cards.join(" ")]);
        }
        let button = |&card: &u8| Choice::new(card.to_string()).key(char::from(b'0' + card));
        let top = Group::row().with(Banner::new(Tone::Good.on(prize)));
        Screen::new("Bid a card.")
            .with(top.with(table))
            .with(Choices::new(view.hands[viewer.near()].iter().map(button)))
    }

    fn opponents() -> Vec<Opponent<Self>> {
        let mut opponents = Opponent::searching();
        opponents.push(Opponent::from_fn("fair", "bids a prize's worth", fair_bid));
        opponents
    }

    fn hint(_: &Options, view: &View, viewer: &Viewer, _: &mut Rng) -> Option<Hint> {
        let card = nearest(&view.hands[viewer.near()], view.prize? + 1)?;
        Some(Hint::new(card.to_string(), "it just outbids a fair price."))
    }

    fn rules(&self) -> String {
        "Each prize goes to the higher bid, and equal bids lose it.\n\
         A card is bid once. The higher total of prizes wins."
            .to_owned()
    }

    fn upgrade(format: u32, part: SavePart, json: &mut Value) -> Result<(), Refusal> {
        if (format, part) == (1, SavePart::Event)
            && let Some(event) = json.as_object_mut()
            && let Some(card) = event.remove("amount")
        {
            event.insert("card".to_owned(), card);
        }
        Ok(())
    }
}

impl Search for Auction {
    type Move = u8;

    fn imagine(view: &View, _: &Viewer, _: &mut Rng) -> Self {
        Self {
            deck: view.deck.clone(),
            prize: view.prize,
            hands: view.hands.clone(),
            bids: view.bids,
            scores: view.scores,
        }
    }

    fn moves(&self, seat: Seat, out: &mut Vec<u8>) {
        out.extend(&self.hands[seat]);
    }

    fn line(card: &u8) -> String {
        card.to_string()
    }
}

fn fair_bid(view: &View, viewer: &Viewer, _: &mut Rng) -> String {
    let card = nearest(&view.hands[viewer.near()], view.prize.unwrap_or(0));
    card.unwrap_or(0).to_string()
}

fn nearest(hand: &[u8], value: u8) -> Option<u8> {
    hand.iter().copied().min_by_key(|card| card.abs_diff(value))
}

#[test]
fn conforms() {
    arcade_game::Conformance::strict::<Auction>()
        .secret(|game, seat, rng| {
            let other = seat.other();
            game.bids[other] = game.bids[other].and(rng.pick(&game.hands[other]).copied());
        })
        .flags("--cards 2")
        .run();
}

/// Between two prizes `status` says that it is over, which must not end it.
#[test]
fn each_prize_is_bid_for() {
    use arcade_game::engine::{Cabinet, Terms};
    use arcade_game::{Player, Venue};

    let table = Table::new(
        vec![Player::person("Ada"), Player::person("Bo")],
        Venue::Local,
    );
    let terms = Terms::new("id".into(), 1, vec!["--cards=3".into()]);
    let mut game = Cabinet::of::<Auction>().start(&table, terms).unwrap();
    for card in ["1", "2", "3"] {
        for seat in Seat::BOTH {
            assert!(!game.is_over());
            game.play(seat, card).unwrap();
        }
    }
    assert!(game.is_over());
}
