use crate::screen::Tone;
use crate::{Player, Seat};

/// Whoever a view or a piece of news is for: a player, or a spectator.
#[derive(Clone, Copy, Debug)]
pub struct Viewer<'a> {
    pub(crate) seat: Option<Seat>,
    pub(crate) players: &'a [Player],
    /// Several people read this screen, so "You" would be unclear.
    pub(crate) shared: bool,
    pub(crate) hindsight: bool,
}

impl<'a> Viewer<'a> {
    /// The player in `seat`, or a spectator, of a match that is still on.
    pub fn new(seat: Option<Seat>, players: &'a [Player]) -> Self {
        Self {
            seat,
            players,
            shared: false,
            hindsight: false,
        }
    }

    /// The viewer's own seat. A spectator has none.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The seat to show as the near side: the viewer's own, or the first for a spectator.
    pub fn near(&self) -> Seat {
        self.seat.unwrap_or_default()
    }

    /// Whether the viewer sits in `seat`.
    pub fn is(&self, seat: Seat) -> bool {
        self.seat == Some(seat)
    }

    /// Whether the match has ended, even if a replay is showing an earlier position.
    pub fn hindsight(&self) -> bool {
        self.hindsight
    }

    /// Whether the viewer may see the secrets of `seat`: their own, or anyone's in hindsight.
    pub fn sees(&self, seat: Seat) -> bool {
        self.is(seat) || self.hindsight
    }

    /// Whether a bot plays `seat`.
    pub fn is_bot(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(Player::is_bot)
    }

    /// Whether [`name`](Self::name) calls this seat "You".
    pub fn is_you(&self, seat: Seat) -> bool {
        self.is(seat) && !self.shared
    }

    /// "You", or the player's name. Both fit a sentence in the past tense.
    pub fn name(&self, seat: Seat) -> &'a str {
        match self.players.get(seat.index()) {
            _ if self.is_you(seat) => "You",
            Some(player) => &player.name,
            None => "Nobody",
        }
    }

    /// A seat's own tone: [`Tone::Mine`] for the near side, [`Tone::Theirs`] for the next, and so on
    /// around the table. People at one keyboard keep their tones from turn to turn.
    pub fn tone(&self, seat: Seat) -> Tone {
        let near = if self.shared {
            Seat::First
        } else {
            self.near()
        };
        let seats = self.players.len().max(2);
        Tone::SEATS[seat.after(seats - near.index(), seats)]
    }

    /// How many seats the table has.
    pub fn seats(&self) -> usize {
        self.players.len()
    }

    /// "Your", or the player's name with `'s`.
    pub fn possessive(&self, seat: Seat) -> String {
        match self.is_you(seat) {
            true => "Your".to_owned(),
            false => format!("{}'s", self.name(seat)),
        }
    }
}
