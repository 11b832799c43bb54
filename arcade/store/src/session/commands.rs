//! What each line does.

use arcade_game::engine::{Command, Concession, Match, Notice, Replay};
use arcade_game::{Refusal, Screen, Seat};

use super::{Session, Stage};
use crate::saves::default_name;
use crate::secret;

const REPLAY_RULES: &str = "This is a replay. Type next, back, first, last or a step's number to \
     move through it, continue to play on from here as practice, and stop to leave it.";

impl Session {
    /// Gives a screen to show in place of the usual one, where the command has one.
    pub(super) fn obey(&mut self, command: Command) -> Result<Option<Screen>, Refusal> {
        let seat = self.seat.unwrap_or_default();
        match command {
            Command::Help => self.help(),
            Command::Show => {
                let screen = self.screen();
                self.notices.push(Notice::show(&screen));
            }
            Command::Rating => {
                self.notices.extend(self.account.refresh(&self.store).err());
                self.notices.push(Notice::rating(self.account.rating(seat)));
            }
            Command::Exit => self.leave(),
            Command::Move(line) if self.replay.is_some() => self.steer_replay(&line)?,
            Command::Move(line) if matches!(self.stage, Stage::Asking(..)) => self.answer(&line)?,
            Command::Move(line) => self.change(|game| game.play(seat, &line))?,
            Command::Undo => self.change(Match::undo)?,
            Command::Redo => self.change(Match::redo)?,
            Command::Resign => self.change(|game| game.concede(seat, Concession::Resigned))?,
            Command::Hint => return self.hint(seat),
            Command::Save(name) => self.save(name)?,
            Command::Again => self.again()?,
            Command::Replay => {
                let record = self.game()?.record();
                self.replay = Some(Replay::new(self.cabinet, record)?);
            }
            _ => return Err("That command is for tournaments.".into()),
        }
        Ok(None)
    }

    fn game(&mut self) -> Result<&mut Match, Refusal> {
        match &mut self.stage {
            Stage::Playing(game) if self.replay.is_none() => Ok(game),
            Stage::Asking(question, _) => {
                Err(format!("The match hasn't started. {}", question.prompt).into())
            }
            _ => Err(REPLAY_RULES.into()),
        }
    }

    fn change(
        &mut self,
        act: impl FnOnce(&mut Match) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        act(self.game()?)?;
        self.record_change();
        Ok(())
    }

    fn help(&mut self) {
        let rules = match &self.stage {
            _ if self.replay.is_some() => REPLAY_RULES.to_owned(),
            Stage::Playing(game) => game.rules(),
            Stage::Asking(question, _) => {
                format!("{}\n{}", self.cabinet.info().description, question.prompt)
            }
            Stage::Empty => String::new(),
        };
        self.notices
            .push(Notice::help(&rules, &self.known_actions()));
    }

    fn leave(&mut self) {
        self.notices = self.close();
        self.notices.push(Notice::bye());
    }

    fn answer(&mut self, line: &str) -> Result<(), Refusal> {
        let Stage::Asking(question, terms) = &self.stage else {
            return Ok(());
        };
        let answer = if line.is_empty() {
            question.default
        } else {
            Some(line)
        };
        let answer = answer.ok_or_else(|| Refusal::invalid(&question.prompt))?;
        let mut terms = terms.clone();
        terms.flags.push(format!("--{}={answer}", question.flag));
        let stage = self.stage_for(&self.table, terms)?;
        self.notices
            .extend(question.thanks.map(|thanks| Notice::new("start", thanks)));
        self.enter(stage, false);
        Ok(())
    }

    fn hint(&mut self, seat: Seat) -> Result<Option<Screen>, Refusal> {
        let hint = self.game()?.hint(seat)?;
        self.record_change();
        let text = format!("Try {}: {}", hint.line, hint.reason);
        self.notices.push(
            Notice::new("hint", text)
                .with("line", hint.line)
                .with("reason", hint.reason),
        );
        Ok(hint.screen)
    }

    fn save(&mut self, name: Option<String>) -> Result<(), Refusal> {
        let (store, most) = (self.store.clone(), self.settings.most_saves);
        let name = name.or_else(|| self.save_name.clone());
        let game = self.game()?;
        let name = store.save(&name.unwrap_or_else(|| default_name(game)), game, most)?;
        self.notices
            .push(Notice::new("saved", format!("Saved as {name}.")).with("name", &*name));
        self.save_name = Some(name);
        Ok(())
    }

    fn again(&mut self) -> Result<(), Refusal> {
        let table = self.table.clone();
        let game = self.game()?;
        if !game.is_over() {
            return Err("This match is still on. Finish it, or !resign.".into());
        }
        let (table, terms) = (table.carrying(game.carry()), game.next_terms(secret()));
        let stage = self.stage_for(&table, terms)?;
        self.notices
            .push(Notice::new("again", "A new match starts."));
        self.enter(stage, false);
        Ok(())
    }

    fn steer_replay(&mut self, line: &str) -> Result<(), Refusal> {
        let Some(replay) = &mut self.replay else {
            return Ok(());
        };
        if line.eq_ignore_ascii_case(Replay::CONTINUE) {
            let branch = replay.branch(secret())?;
            self.autosave();
            self.replay = None;
            self.enter(Stage::Playing(Box::new(branch)), true);
            self.notices.push(Notice::new(
                "practice",
                "You play on from here, as practice.",
            ));
        } else if !line.eq_ignore_ascii_case(Replay::STOP) {
            replay.go(line)?;
        } else if matches!(self.stage, Stage::Empty) {
            self.leave();
        } else {
            self.replay = None;
            self.seat = None;
        }
        Ok(())
    }
}
