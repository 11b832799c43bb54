//! What the hub's parts call each other by.

use arcade_game::Rng;

/// Tells one connection from another. The hub's caller picks them.
pub type ConnectionId = u64;
pub type VisitorId = u64;
/// A room's or a tournament's. It is the last part of a link.
pub type RoomId = String;

/// Where a visitor is. With neither of these, its options are still being checked.
#[derive(Clone, Default, PartialEq)]
pub struct Place {
    pub room: Option<RoomId>,
    pub tournament: Option<RoomId>,
}

/// 50 bits, without the letters that are easily misread.
pub fn fresh_room_id(rng: &mut Rng) -> RoomId {
    const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    (0..10)
        .map(|_| char::from(LETTERS[rng.below(LETTERS.len())]))
        .collect()
}

/// The key of a generator from which nothing can be learnt about `rng`.
pub fn fresh_key(rng: &mut Rng) -> [u64; 4] {
    [(); 4].map(|()| rng.seed())
}

/// Why someone follows a link.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Play,
    /// To play, but for a tournament or a named invitation, which they look at first.
    Look,
    /// To go to their own match in a tournament, without entering it if they have none.
    Return,
    Watch,
}
