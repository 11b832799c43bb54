//! What someone sees and can do while a room has seats to fill.

use arcade_game::engine::referee::Presence;
use arcade_game::engine::{Action, Cabinet, Command, Frame, Notice};
use arcade_game::screen::{Choice, Choices, List, Screen, Tone};
use arcade_game::text::{counted, listed};
use arcade_game::{Refusal, Seat};
use arcade_store::Name;

use super::audience::Audience;
use super::purpose::Purpose;
use crate::hub::checked_request::CheckedRequest;
use crate::hub::effect::Member;
use crate::hub::ids::VisitorId;

/// It does what `!start` does. A bot's name picks that bot.
const TAKE_A_BOT: &str = "bot";

pub struct Waiting<'a> {
    pub cabinet: Cabinet,
    pub request: &'a CheckedRequest,
    /// Whoever has opened the room comes first.
    pub members: &'a [Member],
    pub invited: Vec<Name>,
    pub role: Role,
}

#[derive(Clone, PartialEq)]
pub enum Role {
    Opener,
    /// Anyone else who has sat down.
    Guest(Name),
    /// Someone whom the invitation names.
    Invited(Name),
    Spectator,
}

/// What an accepted line asks of the room.
pub enum Wanted {
    Tell(Notice),
    Points,
    Exit,
    /// To start with this bot, or the default one, in each free seat.
    Start(Option<&'static str>),
    Accept(Name),
    /// To give a seat up, or to turn it down.
    Decline(Name),
    /// To close the room.
    Withdraw,
}

impl<'a> Waiting<'a> {
    pub fn seen_by(
        visitor: VisitorId,
        cabinet: Cabinet,
        purpose: &'a Purpose,
        audience: &'a Audience,
    ) -> Option<Self> {
        let members = &audience.members;
        let invited = purpose.invited(members);
        let role = match (audience.seat_of(visitor), audience.invited_as(visitor)) {
            (Some(Seat::First), _) => Role::Opener,
            (Some(seat), _) => Role::Guest(members[seat].player.name.parse().ok()?),
            (None, Some(name)) if invited.contains(name) => Role::Invited(name.clone()),
            (None, _) => Role::Spectator,
        };
        Some(Self {
            cabinet,
            request: purpose.request()?,
            members,
            invited,
            role,
        })
    }

    pub fn obey(&self, command: Command) -> Result<Wanted, Refusal> {
        match (command, self.role.clone()) {
            (Command::Rating, _) => Ok(Wanted::Points),
            (Command::Exit, _) => Ok(Wanted::Exit),
            (Command::Help, _) => {
                let actions = [Action::Resign, Action::Again];
                Ok(Wanted::Tell(Notice::help(
                    self.cabinet.info().description,
                    &actions,
                )))
            }
            (Command::Show, _) => Ok(Wanted::Tell(Notice::show(&self.screen()))),
            (_, Role::Spectator) => Err("You are watching.".into()),
            (Command::Moves, _) => Ok(Wanted::Tell(Notice::moves(Vec::new()))),
            (Command::Enter, Role::Invited(name)) => Ok(Wanted::Accept(name)),
            (Command::Decline, Role::Invited(name) | Role::Guest(name)) => {
                Ok(Wanted::Decline(name))
            }
            (_, Role::Invited(_)) => Err("Type !enter to play, or !decline.".into()),
            (_, Role::Guest(_)) => Err(format!(
                "The match starts when the table is full, or when {} says so.",
                self.opener()
            )
            .into()),
            (Command::Decline, Role::Opener) if self.request.is_for_friends() => {
                Ok(Wanted::Withdraw)
            }
            (Command::Start, Role::Opener) => Ok(Wanted::Start(None)),
            (Command::Move(line), Role::Opener) if line.eq_ignore_ascii_case(TAKE_A_BOT) => {
                Ok(Wanted::Start(None))
            }
            (Command::Move(line), Role::Opener) if self.is_a_table() => {
                let bots = self.cabinet.opponents();
                let bot = bots.iter().find(|bot| line.eq_ignore_ascii_case(bot.name));
                let bot =
                    bot.ok_or("The match hasn't started. !start fills the free seats with bots.")?;
                Ok(Wanted::Start(Some(bot.name)))
            }
            _ => Err("The match hasn't started. You are waiting for an opponent.".into()),
        }
    }

    pub fn frame(&self) -> Frame {
        let mut frame = Frame::lobby(&self.cabinet.info(), self.screen());
        frame.update.practice = self.request.order.practice;
        frame.scene.waits = self.request.is_for_friends();
        frame
    }

    fn opener(&self) -> &str {
        self.members.first().map_or("", |first| &first.player.name)
    }

    fn is_a_table(&self) -> bool {
        self.request.seats() > 2
    }

    fn screen(&self) -> Screen {
        let (prompt, note) = self.words();
        let mut screen = Screen::new(prompt);
        if !note.is_empty() {
            screen = screen.with(note);
        }
        if self.is_a_table() {
            screen = screen.with(self.seats());
        }
        let summary = self.request.summary();
        if !summary.is_empty() {
            screen = screen.with(Tone::Faint.on(format!("Options: {summary}")));
        }
        match self.choices() {
            choices if choices.is_empty() => screen,
            choices => screen.with(Choices::numbered(choices)),
        }
    }

    /// The prompt, and a note below it.
    fn words(&self) -> (String, &'static str) {
        let free = self.request.seats() - self.members.len();
        let whom = match self.request.is_for_friends() {
            _ if self.invited.len() == free => listed(self.invited.iter().map(Name::as_str), "and"),
            _ if self.is_a_table() => counted(free, "more player"),
            true => "your friend".to_owned(),
            false => "an opponent".to_owned(),
        };
        let note = match self.role {
            Role::Spectator => return ("Waiting for the match to start.".to_owned(), ""),
            Role::Invited(_) => {
                let prompt = format!(
                    "{} invites you to {}.",
                    self.opener(),
                    self.cabinet.info().title
                );
                return (
                    prompt,
                    "You needn't play it in one go: it waits until you come back.",
                );
            }
            Role::Guest(_) => {
                "The match starts when the table is full, or when its first player adds bots."
            }
            Role::Opener if self.invited.len() == free => {
                "The invitation is in their list of matches. It waits there if you leave."
            }
            Role::Opener if self.request.is_for_friends() => {
                "Send them the link. It works even if you leave."
            }
            Role::Opener => "You will play whoever asks for the same options next.",
        };
        (format!("Waiting for {whom}."), note)
    }

    fn seats(&self) -> List {
        let mut list = List::new(["Player", ""]);
        for member in self.members {
            let remark = match member.presence {
                Presence::Here => "",
                _ => "away",
            };
            list.push([Tone::Plain.on(&member.player.name), Tone::Faint.on(remark)]);
        }
        for name in &self.invited {
            list.push([Tone::Faint.on(name.as_str()), Tone::Faint.on("invited")]);
        }
        while list.rows.len() < self.request.seats() {
            list.push([Tone::Faint.on("A free seat"), Tone::Faint.on("")]);
        }
        list
    }

    fn choices(&self) -> Vec<Choice> {
        let mut choices = match self.role {
            Role::Spectator => Vec::new(),
            Role::Invited(_) => vec![
                Choice::new("!enter").label("Accept").primary(),
                Choice::new("!decline").label("Decline"),
            ],
            Role::Guest(_) => vec![Choice::new("!decline").label("Give up my seat")],
            Role::Opener if self.is_a_table() => {
                let bots = self.cabinet.opponents().into_iter();
                bots.map(|bot| Choice::new(bot.name).label(format!("Add {} bots", bot.name)))
                    .collect()
            }
            Role::Opener => vec![Choice::new(TAKE_A_BOT).label("Play the computer")],
        };
        if self.role == Role::Opener && self.request.is_for_friends() {
            let label = if self.is_a_table() {
                "Close table"
            } else {
                "Withdraw"
            };
            choices.push(Choice::new("!decline").label(label));
        }
        choices
    }
}
