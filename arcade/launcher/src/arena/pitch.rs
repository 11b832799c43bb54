//! Where one match after another is played. Each core has one, with processes of its own.

use std::sync::atomic::Ordering;

use anyhow::{Context as _, Result, bail};
use arcade_game::engine::{Concession, Match, Notice, Terms};
use arcade_game::text::quoted;
use arcade_game::{Rng, Seat};
use arcade_store::secret;
use serde_json::json;

use super::entrants::{Arena, Kind};
use super::program::Program;
use crate::players::local_table;

/// A match that takes more steps than this will never end.
const MOST_STEPS: usize = 200_000;

pub struct Pitch<'a> {
    arena: &'a Arena,
    /// By entrant. A bot has none, and neither has a program that has just forfeited.
    programs: Vec<Option<Program>>,
}

/// A match that has been played.
pub struct Bout {
    pub number: usize,
    pub game: Match,
    pub seats: Vec<Seated>,
}

pub struct Seated {
    pub entrant: usize,
    /// Why it has forfeited.
    pub fault: Option<String>,
    /// What it has yet to be told.
    news: Vec<Notice>,
    has_answered: bool,
}

impl<'a> Pitch<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        Self {
            arena,
            programs: arena.entrants.iter().map(|_| None).collect(),
        }
    }

    /// `None` if the run is stopped first.
    pub fn play(&mut self, number: usize) -> Result<Option<Bout>> {
        let mut bout = self.start(number)?;
        for _ in 0..MOST_STEPS {
            if self.arena.is_stopped.load(Ordering::Relaxed) {
                return Ok(None);
            } else if bout.game.is_over() {
                for seat in bout.game.seats() {
                    self.tell(&mut bout, seat);
                }
                return Ok(Some(bout));
            }
            self.take_step(&mut bout)?;
        }
        bail!("Match {} has no end.", number + 1)
    }

    /// Seats rotate, and the entrants meet the same luck in each seat.
    fn start(&mut self, number: usize) -> Result<Bout> {
        let Arena {
            cabinet,
            entrants,
            flags,
            seed,
            ..
        } = self.arena;
        for (entrant, program) in entrants.iter().zip(&mut self.programs) {
            if let (Kind::Program(words), None) = (&entrant.kind, &program) {
                let started = Program::start(words)
                    .with_context(|| format!("Can't start {}", quoted(&entrant.name)));
                *program = Some(started?);
            }
        }
        let order = (0..entrants.len()).map(|seat| (number + seat) % entrants.len());
        let players = order
            .clone()
            .map(|entrant| entrants[entrant].player(entrant));
        let seed = Rng::keyed([*seed, (number / entrants.len()) as u64, 0, 0]).seed();
        let mut terms = Terms::new(secret(), seed, flags.clone());
        terms.practice = true;
        let seated = |entrant| Seated {
            entrant,
            fault: None,
            news: Vec::new(),
            has_answered: false,
        };
        Ok(Bout {
            number,
            game: cabinet.start(&local_table(players.collect()), terms)?,
            seats: order.map(seated).collect(),
        })
    }

    /// In real time, each program is asked once before every tick.
    fn take_step(&mut self, bout: &mut Bout) -> Result<()> {
        for seat in bout.game.seats() {
            let entrant = bout.seats[seat].entrant;
            if !bout.game.status().awaits(seat) || self.programs[entrant].is_none() {
                continue;
            }
            if let Err(fault) = self.ask(bout, seat) {
                self.programs[entrant] = None;
                bout.seats[seat].fault = Some(fault);
                bout.game.concede(seat, Concession::Forfeited)?;
            }
        }
        if bout.game.tempo().is_some() {
            bout.game.tick()?;
        }
        Ok(())
    }

    fn ask(&mut self, bout: &mut Bout, seat: Seat) -> Result<(), String> {
        self.tell(bout, seat);
        let Some(program) = &mut self.programs[bout.seats[seat].entrant] else {
            return Ok(());
        };
        let line = program.answer()?;
        bout.seats[seat].has_answered = true;
        if line.is_empty() && bout.game.tempo().is_some() {
            return Ok(());
        }
        let played = bout.game.play(seat, &line);
        played.map_err(|refusal| format!("its move {} was refused: {refusal}", quoted(&line)))
    }

    fn tell(&self, bout: &mut Bout, seat: Seat) {
        let mut news = bout.game.take_news();
        for each in bout.game.seats() {
            bout.seats[each].news.extend(news.take(Some(each)));
        }
        let seated = &mut bout.seats[seat];
        let Some(program) = &self.programs[seated.entrant] else {
            return;
        };
        let mut update = bout
            .game
            .frame(Some(seat), std::mem::take(&mut seated.news))
            .update;
        update.reply = seated.has_answered;
        let mut line = json!(update);
        if update.your_turn {
            line["moves"] = json!(bout.game.moves(seat));
        }
        program.tell(&line);
    }
}
