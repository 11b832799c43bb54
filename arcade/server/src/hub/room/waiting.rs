//! What someone sees and can do while they wait for an opponent.

use arcade_game::engine::{Action, Command, Frame, Notice};
use arcade_game::screen::{Choice, Choices, Screen, Tone};
use arcade_game::{Info, Refusal};

use crate::hub::checked_request::CheckedRequest;

/// The line with which the player takes the computer after all.
const TAKE_A_BOT: &str = "bot";

pub struct Waiting<'a> {
    pub info: Info,
    pub request: &'a CheckedRequest,
    pub is_watching: bool,
}

/// What an accepted line asks of the room.
pub enum Wanted {
    Tell(Notice),
    Points,
    Exit,
    Bot,
}

impl Waiting<'_> {
    pub fn obey(&self, command: Command) -> Result<Wanted, Refusal> {
        match command {
            Command::Rating => Ok(Wanted::Points),
            Command::Exit => Ok(Wanted::Exit),
            Command::Help => {
                let actions = [Action::Resign, Action::Again];
                Ok(Wanted::Tell(Notice::help(self.info.description, &actions)))
            }
            Command::Show => Ok(Wanted::Tell(Notice::show(&self.screen()))),
            _ if self.is_watching => Err("You are watching.".into()),
            Command::Move(line) if line.eq_ignore_ascii_case(TAKE_A_BOT) => Ok(Wanted::Bot),
            _ => Err("The match hasn't started. You are waiting for an opponent.".into()),
        }
    }

    pub fn frame(&self) -> Frame {
        let mut frame = Frame::lobby(&self.info, self.screen());
        frame.update.practice = self.request.order.practice;
        frame
    }

    fn screen(&self) -> Screen {
        if self.is_watching {
            return Screen::new("Waiting for the match to start.");
        }
        let (prompt, note) = match self.request.is_for_friends() {
            true => (
                "Waiting for your friend.",
                "Send them the link. Whoever comes later watches.",
            ),
            false => (
                "Waiting for an opponent.",
                "You will play the next person who asks for the same options.",
            ),
        };
        let bot = Choice::new(TAKE_A_BOT).label("Play the computer instead");
        Screen::new(prompt)
            .with(Tone::Plain.on(note))
            .with(Choices::numbered([bot]))
    }
}
