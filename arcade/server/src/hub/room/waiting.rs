//! What someone sees and can do while they wait for an opponent.

use arcade_game::engine::{Action, Command, Frame, Notice};
use arcade_game::screen::{Choice, Choices, Screen, Tone};
use arcade_game::{Info, Refusal};
use arcade_store::matches::Write;

use crate::hub::checked_request::CheckedRequest;

/// The line with which the player takes the computer after all.
const TAKE_A_BOT: &str = "bot";

pub struct Waiting<'a> {
    pub info: Info,
    pub request: &'a CheckedRequest,
    pub host: &'a str,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Host,
    /// The one whom the invitation names.
    Invited,
    Spectator,
}

/// What an accepted line asks of the room.
pub enum Wanted {
    Tell(Notice),
    Points,
    Exit,
    Bot,
    Accept,
    /// To withdraw the invitation, or to turn it down.
    Decline,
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
            _ if self.role == Role::Spectator => Err("You are watching.".into()),
            Command::Decline if self.request.is_for_friends() => Ok(Wanted::Decline),
            Command::Enter if self.role == Role::Invited => Ok(Wanted::Accept),
            _ if self.role == Role::Invited => Err("Type !enter to play, or !decline.".into()),
            Command::Move(line) if line.eq_ignore_ascii_case(TAKE_A_BOT) => Ok(Wanted::Bot),
            _ => Err("The match hasn't started. You are waiting for an opponent.".into()),
        }
    }

    /// Why the room closes, and the message for a host who may not be there to see that.
    pub fn declined(&self) -> (String, Option<Write>) {
        let (Role::Invited, Some(invited)) = (self.role, self.request.order.invite.first()) else {
            return ("The invitation is withdrawn.".to_owned(), None);
        };
        let text = format!(
            "{invited} has declined the invitation to {}.",
            self.info.title
        );
        let host = self.host.parse().ok();
        (text.clone(), host.map(|host| Write::Message(host, text)))
    }

    pub fn frame(&self) -> Frame {
        let mut frame = Frame::lobby(&self.info, self.screen());
        frame.update.practice = self.request.order.practice;
        frame.scene.waits = self.request.is_for_friends();
        frame
    }

    fn screen(&self) -> Screen {
        let bot = Choice::new(TAKE_A_BOT).label("Play the computer");
        let withdraw = Choice::new("!decline").label("Withdraw");
        let (prompt, note, choices) = match (self.role, self.request.order.invite.first()) {
            (Role::Spectator, _) => return Screen::new("Waiting for the match to start."),
            (Role::Invited, _) => (
                format!("{} invites you to {}.", self.host, self.info.title),
                "The match waits for both of you between moves.".to_owned(),
                vec![
                    Choice::new("!enter").label("Accept").primary(),
                    Choice::new("!decline").label("Decline"),
                ],
            ),
            (Role::Host, Some(invited)) => (
                format!("Waiting for {invited}."),
                "The invitation is in their list of matches. It waits there if you leave."
                    .to_owned(),
                vec![bot, withdraw],
            ),
            (Role::Host, None) if self.request.is_for_friends() => (
                "Waiting for your friend.".to_owned(),
                "Send them the link. It works even if you leave, and whoever comes later watches."
                    .to_owned(),
                vec![bot, withdraw],
            ),
            (Role::Host, None) => (
                "Waiting for an opponent.".to_owned(),
                "You will play the next person who asks for the same options.".to_owned(),
                vec![bot],
            ),
        };
        let mut screen = Screen::new(prompt).with(Tone::Plain.on(note));
        let summary = self.request.summary();
        if !summary.is_empty() {
            screen = screen.with(Tone::Faint.on(format!("Options: {summary}")));
        }
        screen.with(Choices::numbered(choices))
    }
}
