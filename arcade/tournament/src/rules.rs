//! One tournament, from its roster to its last result.

use arcade_game::engine::Cabinet;
use arcade_game::{Carried, Info, Player, Refusal};
use arcade_store::matches::Write;
use arcade_store::{MatchResult, Name, TextTable};

use crate::bracket::Bracket;
use crate::pairing::Pairing;
use crate::request::Format;
use crate::score::Score;
use crate::sheet::Phase;
use crate::stored::{Correction, MOST_ENTRANTS, Stored};
use crate::swiss;

/// Its entrants, its rounds and their results.
pub struct Tournament {
    pub(crate) facts: Stored,
    pub(crate) info: Info,
    pub(crate) format: Format,
    /// `None` before the start.
    pub(crate) bracket: Option<Bracket>,
    /// By entrant: their name as it is compared, and what they bring from their last match.
    names: Vec<Option<Name>>,
    carried: Vec<Option<Carried>>,
}

impl Tournament {
    /// A tournament in which no match has ended.
    pub fn new(facts: Stored, cabinets: &[Cabinet]) -> Result<Self, Refusal> {
        let mut tournament = Self {
            info: Cabinet::find(cabinets, &facts.order.game)?.info(),
            format: facts.order.tournament.ok_or("it has no format.")?,
            bracket: None,
            names: facts
                .entrants
                .iter()
                .map(|entrant| entrant.name.parse().ok())
                .collect(),
            carried: vec![None; facts.entrants.len()],
            facts,
        };
        if tournament.facts.started {
            tournament.draw();
        }
        Ok(tournament)
    }

    /// A tournament as it stood after these results, oldest first.
    pub fn restored(
        facts: Stored,
        results: &[MatchResult],
        cabinets: &[Cabinet],
    ) -> Result<Self, Refusal> {
        let mut tournament = Self::new(facts, cabinets)?;
        tournament.recount(results);
        Ok(tournament)
    }

    /// The write that stores it in a table.
    pub fn row(&self, table: TextTable) -> Write {
        Write::Row(
            table,
            self.id().to_owned(),
            serde_json::to_string(&self.facts).ok(),
        )
    }

    /// What is stored of it.
    pub fn facts(&self) -> &Stored {
        &self.facts
    }

    /// The last part of its link, or its name at a keyboard.
    pub fn id(&self) -> &str {
        &self.facts.id
    }

    /// Its game.
    pub fn info(&self) -> Info {
        self.info
    }

    /// What the present round is called, such as "Semi-final" or "Round 2 of 5".
    pub fn round_name(&self) -> String {
        let rounds = self
            .bracket
            .as_ref()
            .map_or(0, |bracket| bracket.round_count);
        match (self.format, rounds.saturating_sub(self.round())) {
            (Format::Knockout, 0) => "Final".to_owned(),
            (Format::Knockout, 1) => "Semi-final".to_owned(),
            (Format::Knockout, 2) => "Quarter-final".to_owned(),
            _ => format!("Round {} of {rounds}", self.round()),
        }
    }

    /// Its format and its round, in words.
    pub fn status(&self) -> String {
        let (round, rounds) = (
            self.round(),
            self.bracket
                .as_ref()
                .map_or(0, |bracket| bracket.round_count),
        );
        let progress = match self.phase() {
            Phase::Open => arcade_game::text::counted(self.facts.entrants.len(), "entrant"),
            Phase::Playing => format!("round {round} of {rounds}"),
            Phase::Paused => format!("round {round} of {rounds}, paused"),
            Phase::Finished => "finished".to_owned(),
            Phase::Cancelled => "cancelled".to_owned(),
        };
        format!("{}, {progress}", self.format.title())
    }

    /// How far it has come.
    pub fn phase(&self) -> Phase {
        match &self.bracket {
            _ if self.facts.cancelled => Phase::Cancelled,
            None => Phase::Open,
            Some(bracket) if bracket.is_finished() => Phase::Finished,
            Some(_) if self.facts.paused => Phase::Paused,
            Some(_) => Phase::Playing,
        }
    }

    /// Whether it is finished or cancelled.
    pub fn has_ended(&self) -> bool {
        matches!(self.phase(), Phase::Finished | Phase::Cancelled)
    }

    /// The present round, from 1.
    pub fn round(&self) -> usize {
        self.bracket
            .as_ref()
            .map_or(0, |bracket| bracket.rounds.len())
    }

    /// A name's place among the entrants.
    pub fn entrant_named(&self, name: &Name) -> Option<usize> {
        self.names.iter().position(|own| own.as_ref() == Some(name))
    }

    /// Whether an entrant has withdrawn, or was removed.
    pub fn is_out(&self, entrant: usize) -> bool {
        self.facts.out.contains(&entrant)
    }

    /// Whether the organiser has taken an entrant out.
    pub(crate) fn is_removed(&self, entrant: usize) -> bool {
        self.is_out(entrant)
            && self
                .facts
                .barred
                .contains(&self.facts.entrants[entrant].name)
    }

    /// The entrants of each match that is due, by seat.
    pub fn due(&self) -> Vec<[usize; 2]> {
        match &self.bracket {
            Some(bracket) if !self.facts.cancelled => bracket.due().collect(),
            _ => Vec::new(),
        }
    }

    /// How often the match that is due between two has been tied.
    pub fn replays(&self, entrants: [usize; 2]) -> u32 {
        let mut pairings = self.bracket.iter().flat_map(Bracket::pairings);
        pairings
            .find(|pairing| pairing.due() == Some(entrants))
            .map_or(0, |pairing| pairing.replays)
    }

    /// What two entrants bring from their last matches.
    pub fn carried(&self, entrants: [usize; 2]) -> [Option<Carried>; 2] {
        entrants.map(|entrant| self.carried[entrant].clone())
    }

    /// Says why a newcomer can't enter.
    pub fn check_entry(&self, name: &Name) -> Result<(), Refusal> {
        let has_rounds_left = |bracket: &Bracket| {
            self.format == Format::Swiss && bracket.rounds.len() < bracket.round_count
        };
        if self.facts.barred.iter().any(|barred| name.matches(barred)) {
            Err("The organiser has removed you from this tournament.".into())
        } else if self.has_ended()
            || !self.bracket.as_ref().is_none_or(has_rounds_left)
            || self.names.len() == MOST_ENTRANTS
        {
            Err("The tournament takes no more entrants.".into())
        } else {
            Ok(())
        }
    }

    /// A latecomer plays from the next round on.
    pub fn enter(&mut self, name: &Name) -> Result<(), Refusal> {
        self.check_entry(name)?;
        self.facts.entrants.push(Player::person(name.as_str()));
        self.names.push(Some(name.clone()));
        self.carried.push(None);
        if let Some(bracket) = &mut self.bracket {
            bracket.add_latecomer();
        }
        Ok(())
    }

    /// Before the start, the entrants after this one move up. Later, its results stay.
    pub fn take_out(&mut self, entrant: usize, is_barred: bool) {
        if is_barred {
            self.facts
                .barred
                .push(self.facts.entrants[entrant].name.clone());
        }
        if self.facts.started {
            self.facts.out.push(entrant);
            let round = self.round();
            self.facts.last_rounds.entry(entrant).or_insert(round);
        } else {
            self.facts.entrants.remove(entrant);
            self.names.remove(entrant);
            self.carried.remove(entrant);
        }
    }

    /// Opens the first round.
    pub fn start(&mut self) -> Result<(), Refusal> {
        if self.phase() != Phase::Open {
            return Err("The tournament has started.".into());
        }
        if self.names.len() < 2 {
            return Err("A tournament needs two entrants.".into());
        }
        self.facts.started = true;
        self.draw();
        Ok(())
    }

    pub(crate) fn set_paused(&mut self, is_paused: bool) -> Result<(), Refusal> {
        match (self.phase(), is_paused) {
            (Phase::Playing, true) | (Phase::Paused, false) => self.facts.paused = is_paused,
            (_, true) => return Err("The tournament is not running.".into()),
            (_, false) => return Err("The tournament is not paused.".into()),
        }
        Ok(())
    }

    /// Ends it early.
    pub fn cancel(&mut self) {
        self.facts.cancelled = true;
    }

    /// Opens the next round, if this one is over and the tournament is running. In Swiss that
    /// changes what has to be stored.
    pub fn advance(&mut self) -> bool {
        self.phase() == Phase::Playing && self.open_round()
    }

    /// Opens rounds until a match between these two is due, as it was before a restart.
    pub fn catch_up_with(&mut self, entrants: [usize; 2]) -> bool {
        let is_due = |bracket: &Bracket| bracket.due().any(|due| due == entrants);
        while !self.bracket.as_ref().is_some_and(is_due) {
            if !self.open_round() {
                return false;
            }
        }
        true
    }

    /// Counts the result of a match that was due.
    pub fn record(&mut self, entrants: [usize; 2], score: Score) {
        if let Some(bracket) = &mut self.bracket {
            bracket.record(entrants, &score);
        }
        for (entrant, carried) in entrants.into_iter().zip(score.carried) {
            self.carried[entrant] = carried;
        }
        // When results are counted again, their corrections are there already.
        for correction in self.facts.corrections.clone() {
            if correction.round == self.round() && entrants.contains(&correction.entrant) {
                self.apply(correction).ok();
            }
        }
    }

    /// Has an entrant win their match of the present round, or tie it, whatever came of it.
    pub(crate) fn correct(&mut self, entrant: usize, is_tie: bool) -> Result<(), Refusal> {
        if is_tie && self.format == Format::Knockout {
            return Err("A knockout match needs a winner.".into());
        }
        let round = self.round();
        let correction = Correction {
            round,
            entrant,
            is_tie,
        };
        let pair = self.apply(correction)?;
        let corrections = &mut self.facts.corrections;
        corrections.retain(|earlier| earlier.round != round || !pair.contains(&earlier.entrant));
        corrections.push(correction);
        Ok(())
    }

    /// Gives the two whose result it is.
    fn apply(
        &mut self,
        Correction {
            entrant, is_tie, ..
        }: Correction,
    ) -> Result<[usize; 2], Refusal> {
        let no_match = "They have no match in this round.";
        let bracket = self.bracket.as_mut().ok_or(no_match)?;
        let pairing = bracket.pairing_of(entrant).ok_or(no_match)?;
        let pair = pairing.pair().ok_or(no_match)?;
        if pairing.due().is_some() {
            return Err("That match has no result yet.".into());
        }
        pairing.correct((!is_tie).then_some(entrant));
        Ok(pair)
    }

    /// The next round of a round-robin or a knockout, as far as it is known.
    pub(crate) fn next_round(&self) -> Vec<Pairing> {
        let last_round = |entrant| self.facts.last_rounds.get(&entrant);
        let is_in = |entrant| last_round(entrant).is_none_or(|&last| last > self.round());
        self.bracket
            .as_ref()
            .map_or_else(Vec::new, |bracket| bracket.next_round(is_in))
    }

    /// Counts stored results again, oldest first.
    pub(crate) fn recount(&mut self, results: &[MatchResult]) {
        for (entrants, score) in results.iter().filter_map(Score::of_result) {
            if self.catch_up_with(entrants) {
                self.record(entrants, score);
            }
        }
        while self.next_round_was_open() && self.open_round() {}
    }

    /// A round that has left no result: one of a knockout's byes alone, or a Swiss one that is stored.
    fn next_round_was_open(&self) -> bool {
        match self.format {
            Format::Swiss => self.round() < self.facts.swiss.len(),
            _ => self
                .next_round()
                .iter()
                .all(|pairing| pairing.due().is_none()),
        }
    }

    fn draw(&mut self) {
        let bracket = Bracket::new(
            self.format,
            self.names.len(),
            self.facts.order.swiss_rounds,
            self.facts.seed,
        );
        // Latecomers mustn't add to it.
        if self.format == Format::Swiss {
            self.facts.order.swiss_rounds = Some(bracket.round_count);
        }
        self.bracket = Some(bracket);
        self.open_round();
    }

    fn open_round(&mut self) -> bool {
        let is_between_rounds =
            |bracket: &&mut Bracket| !bracket.is_finished() && bracket.due().next().is_none();
        let next_round = self.next_round();
        let Some(bracket) = self.bracket.as_mut().filter(is_between_rounds) else {
            return false;
        };
        if self.format != Format::Swiss {
            bracket.rounds.push(next_round);
            return true;
        }
        let round = bracket.rounds.len();
        let Stored {
            swiss, out, order, ..
        } = &mut self.facts;
        if swiss.len() == round {
            swiss.extend(swiss::pair(bracket, |entrant| !out.contains(&entrant)));
        }
        match swiss.get(round) {
            Some(pairs) => bracket.open_swiss_round(pairs),
            None => {
                bracket.round_count = round;
                order.swiss_rounds = Some(round);
            }
        }
        true
    }
}
