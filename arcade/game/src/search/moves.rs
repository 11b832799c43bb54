//! What a game has to offer a search.

use crate::foresee::follow_chance;
use crate::{Game, Rng, Seat, Viewer};

/// What a tree search needs of a game. With [`Opponent::searching`](crate::Opponent::searching),
/// it gives the opponents `beginner`, `easy`, `normal` and `hard`, and `!hint`.
///
/// The search judges a position by playing random matches to their end. With an
/// [estimate](Search::estimate) it looks ahead instead, which is much stronger in most games. It
/// starts from an [imagined](Search::imagine) position, so it can't peek.
pub trait Search: Game {
    /// A move. Two are equal where a player would call them the same.
    type Move: Clone + PartialEq;

    /// What listing the moves, making one and asking for the status cost together, in units of
    /// about 10 ns. `hard` makes fewer moves where they are dear.
    ///
    /// The default suits a small game that has no [`make`](Search::make) of its own.
    const COST: u32 = 60;

    /// Whether the game is about bluffing. The others then answer a move with any of their
    /// [`candidates`](Self::candidates), since their best answers would fit the searching seat's
    /// secrets too well.
    const BLUFFS: bool = false;

    /// A position that could lie behind this view. Draw whatever is hidden from `rng`.
    ///
    /// The search proves results only where nothing was drawn, so leave `rng` alone once nothing
    /// is hidden. A move that the opponent has made in secret is best left unmade.
    fn imagine(view: &Self::View, viewer: &Viewer, rng: &mut Rng) -> Self;

    /// Adds each legal move of an awaited seat to `out`, which is empty.
    fn moves(&self, seat: Seat, out: &mut Vec<Self::Move>);

    /// Adds the moves that are worth searching, where most of the legal ones are pointless. One of the
    /// best has to be among them, and they must not depend on what the seat can't see.
    #[inline]
    fn candidates(&self, seat: Seat, out: &mut Vec<Self::Move>) {
        self.moves(seat, out);
    }

    /// The line that plays a move.
    fn line(chosen: &Self::Move) -> String;

    /// Makes a legal move. [`Game::chance`] follows, as after any other.
    ///
    /// The default goes through text. One that changes the position directly is many times faster.
    fn make(&mut self, seat: Seat, chosen: &Self::Move, rng: &mut Rng) {
        // The strict test names a listed move that is refused.
        for event in self.decide(seat, &Self::line(chosen), rng).iter().flatten() {
            self.apply(event).ok();
        }
    }

    /// How far `seat` is ahead, at a glance: 0 is level, 1 is a lead that wins three matches in
    /// four, and -1 is as far behind. Counting the pieces is a good start.
    ///
    /// Give `None` in the middle of an exchange, and the search looks further. A run that ends in a
    /// score is judged by its estimate at the end too.
    fn estimate(&self, _seat: Seat) -> Option<f32> {
        None
    }

    /// A number by which the search recognises a position that it has met before, and so looks deeper.
    ///
    /// Make it with [`key_of`](crate::key_of), from all that decides how the match can go on.
    fn key(&self) -> Option<u64> {
        None
    }

    /// How well `seat` has done since the position `start`, from 0 to 1, once that is settled.
    ///
    /// The search then stops there, and plays for this and not for the end of the match. It suits a
    /// long match of short deals: give `None` until the deal is over, and then the seat's share of it.
    fn margin(&self, _start: &Self, _seat: Seat) -> Option<f32> {
        None
    }

    /// Whether the seat whose turn it is has a move that wins, or `None` if the game never says.
    ///
    /// Say it where one move can win out of the blue, as by making a line. The search then sees
    /// such a win a move sooner, and its random matches take each win and block each threat.
    fn can_win_at_once(&self) -> Option<bool> {
        None
    }
}

/// Makes a move, with all that follows by chance. Returns whether nothing was drawn.
#[inline]
pub(crate) fn advance<G: Search>(
    game: &mut G,
    seat: Seat,
    chosen: &G::Move,
    rng: &mut Rng,
) -> bool {
    let draws = rng.draws();
    game.make(seat, chosen, rng);
    follow_chance(game, rng, drop).ok();
    rng.draws() == draws
}
