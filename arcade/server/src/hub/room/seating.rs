//! Carrying out the lines that people send while a room has seats to fill.

use arcade_game::engine::referee::Presence;
use arcade_game::engine::{Cabinet, Command, Notice};
use arcade_game::{Player, Refusal};
use arcade_store::Name;
use arcade_store::matches::Write;

use super::audience::Audience;
use super::purpose::Purpose;
use super::waiting::{Waiting, Wanted};
use crate::hub::effect::{Effect, Effects, Member};
use crate::hub::ids::VisitorId;
use crate::wire::MatchRequest;

pub struct Seating<'a> {
    pub cabinet: Cabinet,
    pub purpose: &'a mut Purpose,
    pub audience: &'a mut Audience,
    pub effects: &'a mut Effects,
}

/// What is left for the room to do.
pub enum Next {
    Nothing,
    /// Show the sender a frame.
    Show,
    Join(Member),
    /// The seats have changed. Everyone is told this, unless the table is full.
    Reseat(Notice),
    Close(Refusal),
    /// Close, and give the sender a room of their own.
    PlayAlone(Box<MatchRequest>),
}

impl Seating<'_> {
    pub fn obey(&mut self, visitor: VisitorId, command: Command) -> Next {
        let Some(waiting) = self.seen_by(visitor) else {
            return Next::Nothing;
        };
        match waiting.obey(command) {
            Ok(Wanted::Points) => {
                self.effects.push(Effect::TellPoints(visitor));
                Next::Nothing
            }
            Ok(Wanted::Start(bot)) if waiting.members.len() == 1 => {
                let mut request = waiting.request.order.clone();
                request.vs = bot.map(str::to_owned);
                request.invite.clear();
                request.clock = None;
                self.audience.members.clear();
                self.effects.accept(visitor);
                Next::PlayAlone(Box::new(request))
            }
            Ok(Wanted::Start(bot)) => {
                let (seats, people) = (self.purpose.seats(), self.audience.people());
                let filled = self.audience.fill(self.cabinet, seats, people, bot);
                self.effects.push(Effect::Answer(visitor, filled));
                Next::Reseat(Notice::warning("The free seats could not be filled."))
            }
            Ok(Wanted::Accept(name)) => {
                self.effects.accept(visitor);
                self.audience.remove_watcher(visitor);
                Next::Join(Member::new(Player::person(name), Some(visitor)))
            }
            Ok(Wanted::Withdraw) => {
                let cause = "The invitation is withdrawn.";
                self.see_off(visitor, cause);
                Next::Close(cause.into())
            }
            Ok(Wanted::Decline(name)) => self.decline(visitor, &name),
            Ok(Wanted::Exit) => {
                self.effects.push(Effect::Dismiss(visitor));
                self.effects.accept(visitor);
                Next::Show
            }
            Ok(Wanted::Tell(notice)) => {
                self.effects.notify(visitor, notice);
                self.effects.accept(visitor);
                Next::Show
            }
            Err(refusal) => {
                self.effects.refuse(visitor, refusal);
                Next::Show
            }
        }
    }

    fn seen_by(&self, visitor: VisitorId) -> Option<Waiting<'_>> {
        Waiting::seen_by(visitor, self.cabinet, self.purpose, self.audience)
    }

    /// A table waits on for others. A room for two has nobody left to wait for.
    fn decline(&mut self, visitor: VisitorId, name: &Name) -> Next {
        let game = self.cabinet.info().title;
        let text = format!("{name} has declined the invitation to {game}.");
        let opener = &self.audience.members[0];
        let is_for_two = self.purpose.seats() == 2;
        if (opener.presence != Presence::Here || is_for_two)
            && let Ok(opener) = opener.player.name.parse()
        {
            let message = Write::Message(opener, text.clone());
            self.effects.push(Effect::Write(message));
        }
        self.see_off(visitor, &text);
        if is_for_two {
            return Next::Close(text.into());
        }
        self.purpose.uninvite(name);
        self.audience.members.retain(|it| !it.is_called(name));
        self.audience.remove_watcher(visitor);
        Next::Reseat(Notice::new("declined", text))
    }

    /// Answers a line with the frame that ends its visitor's stay.
    fn see_off(&mut self, visitor: VisitorId, text: &str) {
        self.effects.push(Effect::Dismiss(visitor));
        self.effects.accept(visitor);
        self.effects.notify(visitor, Notice::new("refused", text));
        if let Some(frame) = self.seen_by(visitor).map(|waiting| waiting.frame()) {
            self.effects
                .push(Effect::Show(visitor, Box::new(frame), None));
        }
    }
}
