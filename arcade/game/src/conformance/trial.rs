//! One seeded match, and the checks on it.

use serde_json::Value;

use super::basics::Checked;
use super::damage;
use crate::engine::{Cabinet, Concession, Match, Record, Replay, Terms};
use crate::screen::Grid;
use crate::{Outcome, Refusal, Rng, Seat, Square, Table};

/// Random play needn't reach the end of a long game.
const MOST_MOVES: usize = 60;
/// In the strict test it must, within this many.
const LONGEST_MATCH: usize = 5000;
const MOST_LINES_SHOWN: usize = 500;
const TICK: &str = "!tick";
const DAMAGED_SAVES: usize = 25;
const SMALL_NUMBERS: u64 = 16;
const NONSENSE: [&str; 12] = [
    "",
    "?",
    "0",
    "-1",
    "99999999999999999999999",
    "a0",
    "zz999",
    "a1 a1",
    "é",
    "猫 猫",
    "{}",
    "no such move",
];

fn require(holds: bool, rule: &str) -> Checked {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}

fn accepted<T>(result: Result<T, Refusal>, what: &str) -> Checked<T> {
    result.map_err(|refusal| format!("{what} was refused: {refusal}"))
}

fn views(game: &Match) -> Vec<Value> {
    let seats = game.seats().map(Some);
    seats
        .chain([None])
        .map(|seat| game.frame(seat, Vec::new()).update.view)
        .collect()
}

pub(super) fn lines_off_the_edge(grid: &Grid) -> Vec<String> {
    let outside = [
        Square::new(grid.columns(), 0),
        Square::new(0, grid.rows.len()),
    ];
    // A brush that picks a column has no row to get wrong.
    let brushes = grid.brushes.iter();
    let places = brushes
        .flat_map(|it| outside.map(|at| (it, at)))
        .filter(|(it, at)| !it.picks_column || at.y == 0);
    places.map(|(brush, at)| brush.line_at(at)).collect()
}

/// Whose line comes next. In real time that may be a tick, even where no person is awaited.
fn next_seat(game: &Match) -> Option<Seat> {
    game.awaited_person().or(game.tempo().map(|_| Seat::First))
}

fn obey(game: &mut Match, seat: Seat, line: &str) -> Result<(), Refusal> {
    if line == TICK {
        game.tick()
    } else {
        game.play(seat, line)
    }
}

fn saved(game: &Match) -> Checked<String> {
    accepted(game.record().to_json(), "Saving")
}

pub(super) struct Trial<'a> {
    cabinet: Cabinet,
    table: &'a Table,
    flags: &'a [String],
    typed: &'a [String],
    seed: u64,
    rng: Rng,
    moves: Vec<(Seat, String)>,
    /// What was being tried last, for the report.
    attempt: String,
}

impl<'a> Trial<'a> {
    pub fn new(
        cabinet: Cabinet,
        table: &'a Table,
        flags: &'a [String],
        typed: &'a [String],
        seed: u64,
    ) -> Self {
        let (moves, attempt) = Default::default();
        Self {
            cabinet,
            table,
            flags,
            typed,
            seed,
            rng: Rng::new(seed),
            moves,
            attempt,
        }
    }

    /// Adds a flag for each question that the game asks.
    pub fn answer_questions(
        cabinet: Cabinet,
        mut flags: Vec<String>,
        table: &Table,
    ) -> Result<Vec<String>, Refusal> {
        while let Err(refusal) = cabinet.check(&flags, table) {
            let answered = refusal.question().and_then(|question| {
                let answer = question
                    .default
                    .or(question.answers.first().map(String::as_str));
                Some(format!("--{}={}", question.flag, answer?))
            });
            flags.push(
                answered
                    .filter(|flag| !flags.contains(flag))
                    .ok_or(refusal)?,
            );
        }
        Ok(flags)
    }

    pub fn describe(&self, rule: &str) -> String {
        let mut command = format!(
            "arcade play {} --seed {}",
            self.cabinet.info().id,
            self.seed
        );
        if self.table.seats() != self.cabinet.info().seats {
            command += &format!(" --seats {}", self.table.seats());
        }
        if let Some(bot) = self.table.bot(Seat::First) {
            command += &format!(" --vs {bot} --second");
        } else if self.table.players.len() > 1 {
            command += &format!(" --vs {}", self.table.bot(Seat::Second).unwrap_or("human"));
        }
        for person in self.table.players.iter().filter(|player| !player.is_bot()) {
            command += &format!(" --name {}", person.name);
        }
        let mut lines: Vec<&str> = self.moves.iter().map(|(_, line)| line.as_str()).collect();
        if lines.len() >= LONGEST_MATCH {
            lines.splice(MOST_LINES_SHOWN.., ["and so on"]);
        }
        format!(
            "Broken rule: {rule}\n  \
             The match:  {command} {}\n  \
             Your lines: {lines:?}\n  \
             Then:       {}",
            self.flags.join(" "),
            self.attempt
        )
    }

    pub fn run(&mut self) -> Checked {
        let mut game = self.start()?;
        let mut history = vec![views(&game)];
        while let Some(seat) = next_seat(&game).filter(|_| self.moves.len() < MOST_MOVES) {
            let points = game.points(seat);
            self.make_move(&mut game, seat)?;
            require(
                game.points(seat) >= points,
                "Points are a running total, and never fall.",
            )?;
            history.push(views(&game));
        }
        self.check_seed(&game)?;
        self.check_history(&game, &history)?;
        self.check_damage(&game)?;
        self.attempt = "!resign".to_owned();
        while let Some(seat) = game.awaited_person() {
            accepted(game.concede(seat, Concession::Resigned), "Resigning")?;
            self.check_bots(&mut game)?;
        }
        require(
            views(&self.reload(&game)?) == views(&game),
            "A finished match loads as it ended.",
        )?;
        self.attempt = "!again".to_owned();
        let table = self.table.clone().carrying(game.carry());
        accepted(
            self.cabinet.start(&table, game.next_terms("next".into())),
            "The next match",
        )?;
        Ok(())
    }

    /// Plays to the end, and has `inspect` look at each position on the way.
    pub fn run_to_the_end(
        &mut self,
        mut inspect: impl FnMut(&Match, &mut Rng) -> Checked,
    ) -> Checked {
        let mut game = self.start()?;
        require(
            !game.is_over() || game.record().length() > 0,
            "A match has at least one move, but this one is over at the start.",
        )?;
        loop {
            self.attempt = "looking at that position".to_owned();
            inspect(&game, &mut self.rng)?;
            let Some(seat) = next_seat(&game) else {
                self.attempt = "the end of the match".to_owned();
                let is_for_one = matches!(
                    game.status().outcome(),
                    Some(Outcome::Lost | Outcome::Scored)
                );
                require(
                    !is_for_one || self.table.seats() == 1,
                    "`Outcome::Lost` and `Outcome::Scored` are for one player. With more, say who has won.",
                )?;
                let has_score = game.score(Seat::First).is_some();
                require(
                    has_score || game.status().outcome() != Some(Outcome::Scored),
                    "A run that ends as `Outcome::Scored` needs `Game::score`.",
                )?;
                let pays = |game: &Match| {
                    game.seats()
                        .map(|seat| game.points(seat))
                        .collect::<Vec<_>>()
                };
                let loaded = self.reload(&game)?;
                let is_same = (views(&loaded), pays(&loaded)) == (views(&game), pays(&game));
                return require(is_same, "A finished match loads as it ended.");
            };
            if game.is_endless() && self.moves.len() == MOST_MOVES {
                return Ok(());
            } else if self.moves.len() == LONGEST_MATCH {
                return Err(format!(
                    "A match ends, but this one is still on after {LONGEST_MATCH} random moves. \
                     Add a rule that ends it, or say `is_endless`."
                ));
            }
            self.make_move(&mut game, seat)?;
        }
    }

    fn start(&mut self) -> Checked<Match> {
        self.attempt = "starting the match".to_owned();
        let terms = Terms::new("trial".to_owned(), self.seed, self.flags.to_vec());
        accepted(self.cabinet.start(self.table, terms), "The start")
    }

    fn reload(&self, game: &Match) -> Checked<Match> {
        let loaded = Record::parse(&saved(game)?).and_then(|record| self.cabinet.load(record));
        accepted(loaded, "Loading a save")
    }

    /// Tries some nonsense, then the screen's lines, until one is accepted.
    fn make_move(&mut self, game: &mut Match, seat: Seat) -> Checked {
        if game.tempo().is_some() && (game.awaited_person().is_none() || self.rng.chance(0.5)) {
            self.attempt = TICK.to_owned();
            accepted(game.tick(), "A tick")?;
            self.moves.push((seat, TICK.to_owned()));
            return self.check_bots(game);
        }
        let screen = game.screen(Some(seat));
        let mut lines = screen.lines();
        lines.extend_from_slice(self.typed);
        self.rng.shuffle(&mut lines);
        self.attempt = "!hint".to_owned();
        let wants_hint = self.cabinet.info().hints && self.rng.chance(0.3);
        let hint = wants_hint
            .then(|| game.peek_at_hint(seat))
            .flatten()
            .map(|hint| hint.line);
        // The screen lists many squares and few buttons, and a button is what ends a phase.
        let primary = screen
            .choices()
            .find(|choice| choice.primary && choice.enabled);
        let primary = primary
            .filter(|_| self.rng.chance(0.5))
            .map(|choice| choice.line.clone());
        let mut nonsense: Vec<String> = screen.grids().flat_map(lines_off_the_edge).collect();
        nonsense.extend([(); 2].map(|()| NONSENSE[self.rng.below(NONSENSE.len())].to_owned()));

        let before = views(game);
        for line in nonsense
            .into_iter()
            .chain(hint.clone())
            .chain(primary)
            .chain(lines)
        {
            self.attempt = format!("{line:?}");
            game.take_news();
            match game.play(seat, &line) {
                Ok(()) => {
                    self.moves.push((seat, line));
                    return self.check_bots(game);
                }
                Err(refusal) if hint.as_ref() == Some(&line) => {
                    return Err(format!(
                        "A hint is a legal move, but it was refused: {refusal}"
                    ));
                }
                Err(refusal) => {
                    require(
                        !refusal.to_string().is_empty(),
                        "A refusal names its cause.",
                    )?;
                    require(views(game) == before, "A refused line changes nothing.")?;
                    // The game's own faults come back as refusals too.
                    require(
                        !refusal.to_string().contains("#[serde"),
                        &refusal.to_string(),
                    )?;
                }
            }
        }
        self.attempt = "any move".to_owned();
        Err(
            "An awaited player has a move, but every line was refused. Offer the moves in \
             `draw`, or list some with `Conformance::typing`."
                .to_owned(),
        )
    }

    fn check_bots(&self, game: &mut Match) -> Checked {
        if let Some(fault) = game.bot_fault() {
            return Err(format!("A bot plays legal moves, but {fault}"));
        }
        let stalled = !game.is_over() && next_seat(game).is_none();
        require(
            !stalled,
            "A match that isn't over awaits a seat that someone sits in.",
        )
    }

    fn check_seed(&mut self, game: &Match) -> Checked {
        let mut twin = self.start()?;
        self.attempt = "the same lines again".to_owned();
        let replayed = self
            .moves
            .iter()
            .all(|(seat, line)| obey(&mut twin, *seat, line).is_ok());
        require(
            replayed && saved(&twin)? == saved(game)?,
            "The same seed and lines give the same match. Take all chance from the `Rng`, and \
             don't depend on the order of a `HashMap`.",
        )
    }

    fn check_history(&mut self, game: &Match, history: &[Vec<Value>]) -> Checked {
        const FROM_EVENTS: &str = "the view depends on nothing but the setup and the events.";
        self.attempt = "saving and loading".to_owned();
        let mut game = self.reload(game)?;
        let same = Some(&views(&game)) == history.last();
        require(
            same,
            &format!("A loaded match looks as it did: {FROM_EVENTS}"),
        )?;

        let history = if game.is_timed() { &[] } else { history };
        for (moves, expected) in history.iter().enumerate().rev().skip(1) {
            self.attempt = format!("!undo back to line {moves}");
            accepted(game.undo(), "Undo")?;
            require(
                views(&game) == *expected,
                &format!("Undo restores the view: {FROM_EVENTS}"),
            )?;
        }
        game = self.reload(&game)?;
        for (moves, expected) in history.iter().enumerate().skip(1) {
            self.attempt = format!("!redo up to line {moves}");
            accepted(game.redo(), "Redo")?;
            require(
                views(&game) == *expected,
                &format!("Redo restores the view: {FROM_EVENTS}"),
            )?;
        }

        self.attempt = "!replay".to_owned();
        let mut replay = accepted(Replay::new(self.cabinet, game.record()), "The replay")?;
        for _ in 0..replay.position().steps {
            replay.frame();
            accepted(replay.go("next"), "A replay's step")?;
        }
        let end = replay.frame().update.view;
        require(
            views(&game).contains(&end),
            "A replay ends where the match stands.",
        )
    }

    fn check_damage(&mut self, game: &Match) -> Checked {
        let whole: Value =
            serde_json::from_str(&saved(game)?).map_err(|error| error.to_string())?;
        for _ in 0..DAMAGED_SAVES {
            let mut save = whole.clone();
            let change = damage::inflict(&mut save, &mut self.rng);
            self.try_damaged(&save, &change);
        }
        if self.seed > 1 {
            return Ok(());
        }
        // Chance seldom finds the one number that is just past a list's end.
        for path in damage::numbers(&whole) {
            let mut save = whole.clone();
            for number in 0..=SMALL_NUMBERS {
                if let Some(value) = save.pointer_mut(&path) {
                    *value = number.into();
                }
                self.try_damaged(&save, &format!("{path} set to {number}"));
            }
        }
        Ok(())
    }

    /// Some edits leave a save that is still a match. It then has to play without a panic.
    fn try_damaged(&mut self, save: &Value, change: &str) {
        self.attempt = format!("saving, and loading the save with {change}");
        let loaded = Record::parse(&save.to_string()).and_then(|record| self.cabinet.load(record));
        let Ok(mut game) = loaded else { return };
        views(&game);
        game.tick().ok();
        if let Some(seat) = game.awaited_person() {
            if self.cabinet.info().hints {
                game.peek_at_hint(seat);
            }
            let mut lines = game.screen(Some(seat)).lines();
            lines.extend_from_slice(self.typed);
            let line = self.rng.pick(&lines).cloned().unwrap_or_default();
            if game.play(seat, &line).is_ok() {
                views(&game);
            }
        }
    }
}
