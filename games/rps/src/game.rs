use std::cmp::Ordering;
use std::collections::VecDeque;
use std::sync::Arc;

use arcade_game::text::{listed, quoted};
use arcade_game::{
    Bot, Game, Hint, Info, Opponent, Outcome, Question, Refusal, Rng, Screen, Seat, Status, Table,
    Venue, Verdict, Viewer,
};
use serde::{Deserialize, Serialize};

use crate::smart::Smart;
use crate::view::{News, Round, View};
use crate::{Circle, draw};

const WIN_POINTS: u64 = 100;
const DRAW_POINTS: u64 = 50;
/// A match with a stranger needs an end.
const ONLINE_ROUNDS: u64 = 9;
const MOST_ROUNDS: u64 = 1_000_000;
const RECENT_ROUNDS: usize = 12;

/// Rock-paper-scissors, for the arcade.
#[derive(Clone, Debug)]
pub struct Rps {
    circle: Arc<Circle>,
    rounds: Option<u64>,
    unfair: bool,
    thrown: [Option<usize>; 2],
    wins: [u64; 2],
    draws: u64,
    recent: VecDeque<[usize; 2]>,
}

#[derive(clap::Args)]
pub struct Options {
    /// The options: an odd, comma-separated list, or lizard-spock [default: classic]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    options: Option<String>,
    /// End the match after this many rounds [default: no end, or 9 online]
    #[arg(long, value_name = "N")]
    rounds: Option<u64>,
    /// The computer always answers with a winning option
    #[arg(long)]
    unfair: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    options: Vec<String>,
    rounds: Option<u64>,
    unfair: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    /// A seat picks an option, in secret.
    Throw(Seat, usize),
    /// Both throws are shown.
    Show,
}

impl Game for Rps {
    const INFO: Info = Info::new(
        "rps",
        "Rock-paper-scissors",
        "The classic, or any odd list of options.",
    )
    .simultaneous()
    .with_bare_transcript()
    .with_emblem(draw::SCISSORS)
    .with_hints()
    .with_instant_moves()
    .suggesting(&[
        (
            "A match: the better of nine rounds",
            "--options classic --rounds 9",
        ),
        ("Lizard-Spock: five options", "--options lizard-spock"),
    ]);

    type Options = Options;
    type Setup = Setup;
    type Event = Event;
    type News = News;
    type View = View;

    fn prepare(options: Options, table: &Table) -> Result<Setup, Refusal> {
        if options.unfair && (table.is_between_people() || table.venue == Venue::Tournament) {
            return Err(
                "--unfair is the computer's way of cheating, and not for two people.".into(),
            );
        }
        let needs_an_end = table.venue == Venue::Tournament
            || table.venue == Venue::Server && table.is_between_people();
        let rounds = checked(options.rounds)?.or(needs_an_end.then_some(ONLINE_ROUNDS));
        let circle = match options.options {
            Some(list) => Circle::parse(&list)?,
            None if table.venue == Venue::Local => return Err(list_question().into()),
            None => Circle::parse("classic")?,
        };
        Ok(Setup {
            options: circle.names().to_vec(),
            rounds,
            unfair: options.unfair,
        })
    }

    fn new(setup: &Setup) -> Result<Self, Refusal> {
        Ok(Self {
            circle: Arc::new(Circle::new(setup.options.clone())?),
            rounds: checked(setup.rounds)?,
            unfair: setup.unfair,
            thrown: [None; 2],
            wins: [0; 2],
            draws: 0,
            recent: VecDeque::new(),
        })
    }

    fn decide(&self, seat: Seat, line: &str, rng: &mut Rng) -> Result<Vec<Event>, Refusal> {
        let option = self.circle.find(line).ok_or_else(|| {
            let options = listed(self.circle.names(), "or");
            Refusal::invalid(format_args!("{} is not {options}.", quoted(line)))
        })?;
        let mut events = vec![Event::Throw(seat, option)];
        if self.unfair {
            let winning: Vec<usize> = self.circle.beating(option).collect();
            events.extend(
                rng.pick(&winning)
                    .map(|&answer| Event::Throw(seat.other(), answer)),
            );
        }
        Ok(events)
    }

    fn chance(&self, _: &mut Rng) -> Option<Event> {
        self.thrown
            .iter()
            .all(Option::is_some)
            .then_some(Event::Show)
    }

    fn apply(&mut self, event: &Event) -> Result<(), Refusal> {
        match (event, self.thrown) {
            (&Event::Throw(seat, option), thrown)
                if thrown[seat].is_none() && option < self.circle.names().len() =>
            {
                self.thrown[seat] = Some(option);
            }
            (Event::Show, [Some(first), Some(second)]) => {
                match self.winner([first, second]) {
                    Some(winner) => self.wins[winner] += 1,
                    None => self.draws += 1,
                }
                if self.recent.len() == RECENT_ROUNDS {
                    self.recent.pop_front();
                }
                self.recent.push_back([first, second]);
                self.thrown = [None; 2];
            }
            _ => return Err("That throw doesn't fit the round.".into()),
        }
        Ok(())
    }

    fn status(&self) -> Status {
        match self.rounds {
            Some(rounds) if self.played() >= rounds => Status::Over(Outcome::by_score(self.wins)),
            _ => Status::awaiting(|seat| self.thrown[seat].is_none()),
        }
    }

    fn tell(&self, event: &Event, viewer: &Viewer) -> Vec<(News, String)> {
        let (Event::Show, Some(&places)) = (event, self.recent.back()) else {
            return Vec::new();
        };
        let round = self.round(places, viewer);
        let text = draw::sentence(&round, viewer);
        vec![(News::Round(round), text)]
    }

    fn view(&self, viewer: &Viewer) -> View {
        let thrown = viewer.seat().and_then(|seat| self.thrown[seat]);
        View {
            options: Arc::clone(&self.circle),
            rounds: self.rounds,
            unfair: self.unfair,
            played: self.played(),
            wins: self.wins,
            draws: self.draws,
            thrown: thrown.map(|option| self.circle.names()[option].clone()),
            recent: self
                .recent
                .iter()
                .map(|&places| self.round(places, viewer))
                .collect(),
        }
    }

    fn draw(view: &View, viewer: &Viewer) -> Screen {
        draw::screen(view, viewer)
    }

    fn points(&self, seat: Seat, _: Option<Verdict>) -> u64 {
        WIN_POINTS * self.wins[seat] + DRAW_POINTS * self.draws
    }

    fn opponents() -> Vec<Opponent<Self>> {
        vec![
            Opponent::random(),
            Opponent::new("smart", "learns your habits", Smart::default()),
        ]
    }

    fn hint(_: &Setup, view: &View, _: &Viewer, rng: &mut Rng) -> Option<Hint> {
        let reason = match view.unfair {
            true => "it is as good as any, since this computer sees your throw before it answers.",
            false => {
                "it was drawn by lot, which is the one way of throwing that can't be outguessed."
            }
        };
        Some(Hint::new(rng.pick(view.options.names())?, reason))
    }

    fn rules(&self) -> String {
        let end = match self.rounds {
            Some(rounds) => format!("The match goes to whoever wins more of its {rounds} rounds."),
            None => "Play goes on until you leave.".to_owned(),
        };
        format!(
            "Both players throw at once. Type an option to throw it. A round pays {WIN_POINTS} \
             for a win and {DRAW_POINTS} for a draw. {end}\n\n{}",
            draw::who_beats_whom(&self.circle).join("\n")
        )
    }

    fn free_to_undo(event: &Event) -> bool {
        matches!(event, Event::Throw(..))
    }

    fn is_endless(&self) -> bool {
        self.rounds.is_none()
    }
}

impl Rps {
    fn played(&self) -> u64 {
        self.wins.iter().sum::<u64>() + self.draws
    }

    fn winner(&self, [first, second]: [usize; 2]) -> Option<Seat> {
        match self.circle.compare(first, second) {
            Ordering::Greater => Some(Seat::First),
            Ordering::Less => Some(Seat::Second),
            Ordering::Equal => None,
        }
    }

    fn round(&self, places: [usize; 2], viewer: &Viewer) -> Round {
        let throws = places.map(|place| self.circle.names()[place].clone());
        Round {
            throws,
            winner: self.winner(places),
            near_first: [places[viewer.near()], places[viewer.near().other()]],
            options: self.circle.names().len(),
        }
    }
}

fn checked(rounds: Option<u64>) -> Result<Option<u64>, Refusal> {
    match rounds {
        None | Some(1..=MOST_ROUNDS) => Ok(rounds),
        Some(rounds) => Err(format!("--rounds is 1 to 1,000,000, not {rounds}.").into()),
    }
}

impl Bot<Rps> for Smart {
    fn observe(&mut self, News::Round(round): &News) {
        self.learn(round);
    }

    fn choose(&self, view: &View, _: &Viewer, rng: &mut Rng) -> String {
        self.throw(view, rng)
    }
}

fn list_question() -> Question {
    Question::new(
        "options",
        "Which options? Type an odd list, or Enter for rock,paper,scissors.",
    )
    .offering(["classic", "lizard-spock"])
    .defaulting_to("classic")
    .thanking("Okay, let's start")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conforms() {
        arcade_game::Conformance::strict::<Rps>()
            .flags("--unfair")
            .flags("--options 1,2,3,4,5,6,7 --rounds 3")
            .seeds(2)
            .secret(|game, seat, rng| {
                if let Some(thrown) = &mut game.thrown[seat.other()] {
                    *thrown = rng.below(game.circle.names().len());
                }
            })
            .run();
    }
}
