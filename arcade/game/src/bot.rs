use crate::conformance::basics::Checked;
use crate::conformance::search::audit_search;
use crate::search::{Aim, Level};
use crate::{Findings, Game, Rng, Search, Seat, Viewer};

/// The one searching bot whose moves take long enough to be waited for.
pub(crate) const HARD_BOT: &str = "hard";

/// The share of its moves that `beginner` thinks about.
const BEGINNERS_ATTENTION: f64 = 0.25;

/// A computer player. It gets its own seat's view and news, and answers with a line, as a person
/// would.
///
/// A bot must be `Clone`: the arcade keeps copies to return to on an undo.
pub trait Bot<G: Game>: CloneBot<G> + Send {
    /// Learns from what its seat is told. After a load it is told the whole match again.
    fn observe(&mut self, _news: &G::News) {}

    /// The line to play, from the seat [`viewer.near()`](Viewer::near).
    ///
    /// If it is refused, the arcade plays a random legal one in its place.
    fn choose(&self, view: &G::View, viewer: &Viewer, rng: &mut Rng) -> String;
}

/// Implemented for every [`Bot`] that is `Clone`.
pub trait CloneBot<G> {
    fn clone_bot(&self) -> Box<dyn Bot<G>>
    where
        G: Game;
}

impl<G: Game, B: Bot<G> + Clone + 'static> CloneBot<G> for B {
    fn clone_bot(&self) -> Box<dyn Bot<G>> {
        Box::new(self.clone())
    }
}

/// A bot under the name by which `--vs` picks it.
pub struct Opponent<G: Game> {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) is_default: bool,
    pub(crate) bot: Option<Box<dyn Bot<G>>>,
    pub(crate) searcher: Option<Searcher<G>>,
}

/// What the arcade may do with a [`Search`], where it knows only a [`Game`].
pub(crate) struct Searcher<G: Game> {
    pub search: fn(Level, Aim, &G::View, &Viewer, &mut Rng) -> Findings,
    pub list: fn(&G, Seat) -> Vec<String>,
    pub audit: fn(&G, &Viewer, &mut Rng) -> Checked,
}

impl<G: Game> Searcher<G> {
    pub fn of_game() -> Option<Self> {
        G::opponents()
            .into_iter()
            .find_map(|opponent| opponent.searcher)
    }
}

impl<G: Search> Opponent<G> {
    /// `beginner`, `easy`, `normal` and `hard`, of which `normal` is the default. They bring `!hint` with them.
    pub fn searching() -> Vec<Self> {
        let level = |name, description, level| Self {
            searcher: Some(Searcher {
                search: Findings::at::<G>,
                list: |game, seat| {
                    let mut moves = Vec::new();
                    game.moves(seat, &mut moves);
                    moves.iter().map(G::line).collect()
                },
                audit: audit_search::<G>,
            }),
            ..Self::new(name, description, level)
        };
        vec![
            Self::from_fn(
                "beginner",
                "often overlooks a threat or a chance",
                beginner::<G>,
            ),
            level(
                "easy",
                "sees only what is right in front of it",
                Level::Easy,
            ),
            level("normal", "thinks a little", Level::Normal).by_default(),
            level(HARD_BOT, "thinks as far as it can", Level::Hard),
        ]
    }
}

impl<G: Game> Opponent<G> {
    /// Names a bot. The name is stored in saves, so it must never change.
    pub fn new(name: &'static str, description: &'static str, bot: impl Bot<G> + 'static) -> Self {
        Self {
            name,
            description,
            is_default: false,
            bot: Some(Box::new(bot)),
            searcher: None,
        }
    }

    /// Names a bot that has no memory, and so is one function in place of [`Bot::choose`].
    pub fn from_fn(
        name: &'static str,
        description: &'static str,
        choose: fn(&G::View, &Viewer, &mut Rng) -> String,
    ) -> Self {
        Self::new(name, description, Stateless::<G>(choose))
    }

    /// `random`, which picks evenly among the legal moves that the game's [`Screen`](crate::Screen) offers.
    pub fn random() -> Self {
        Self {
            name: "random",
            description: "plays at random",
            is_default: false,
            bot: None,
            searcher: None,
        }
    }

    /// Makes this the opponent when none is asked for. Otherwise that is the first in the list.
    pub fn by_default(self) -> Self {
        Self {
            is_default: true,
            ..self
        }
    }
}

impl<G: Search> Bot<G> for Level {
    fn choose(&self, view: &G::View, viewer: &Viewer, rng: &mut Rng) -> String {
        let findings = Findings::at::<G>(*self, Aim::Play, view, viewer, rng);
        let best = findings.prospects.into_iter().next();
        best.map(|best| best.line).unwrap_or_default()
    }
}

/// Like a child, it thinks now and then, and otherwise plays what comes to hand. So it sees some
/// threats and wins, and misses others.
fn beginner<G: Search>(view: &G::View, viewer: &Viewer, rng: &mut Rng) -> String {
    let mut moves = Vec::new();
    let game = G::imagine(view, viewer, rng);
    // A person overlooks things, but makes no bluff that nobody could believe.
    match G::BLUFFS {
        true => game.candidates(viewer.near(), &mut moves),
        false => game.moves(viewer.near(), &mut moves),
    }
    match rng.pick(&moves).map(G::line) {
        Some(line) if !rng.chance(BEGINNERS_ATTENTION) => line,
        _ => Bot::<G>::choose(&Level::Easy, view, viewer, rng),
    }
}

struct Stateless<G: Game>(fn(&G::View, &Viewer, &mut Rng) -> String);

// A derived one would ask the view to be `Clone`.
impl<G: Game> Clone for Stateless<G> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<G: Game> Bot<G> for Stateless<G> {
    fn choose(&self, view: &G::View, viewer: &Viewer, rng: &mut Rng) -> String {
        (self.0)(view, viewer, rng)
    }
}
