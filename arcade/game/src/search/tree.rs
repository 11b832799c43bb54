//! Monte Carlo tree search over what one seat knows.
//!
//! A node stands for a sequence of moves, whatever was imagined and drawn on the way. So a move is
//! judged by the simulations in which it was legal. Where nothing was drawn on the way, a node is
//! one position, and its result can be proven.

use std::ops::Range;

use super::mover::Mover;
use super::moves::Search;
use super::payoff::{self, Payoff};
use super::prospect::Prospect;
use crate::{Outcome, Rng, Seat, Status};

/// How much a move that has been tried little is preferred. Self-play found this best.
const CURIOSITY: f32 = 0.7;
/// A node gets children once it has been visited this often.
const RIPE: u32 = 2;

/// How often the search looks whether its choice can still change.
const ROUNDS: u64 = 32;
/// Where both seats move at once, each tries one move in so many at random.
const WHIM: usize = 10;
/// What choosing among a node's children costs, in the units of [`Search::COST`].
const STEP_COST: u32 = 12;
const ROOT: usize = 0;

pub struct Tree<'a, G: Search> {
    /// A node's children stand side by side.
    nodes: Vec<Node<G::Move>>,
    /// The nodes that this simulation has passed.
    path: Vec<usize>,
    /// The children whose moves are legal in the position at hand.
    legal: Vec<usize>,
    /// The simultaneous moves that this simulation has drawn.
    gambles: Vec<Gamble>,
    mover: Mover<'a, G>,
    /// One of the positions that it may be in.
    start: G,
    /// Whether its payoffs are something else than chances to win.
    is_rating: bool,
}

struct Gamble {
    parent: usize,
    /// Its place among the parent's children.
    place: usize,
    /// How likely it was to be drawn, without the whims and with them.
    share: f32,
    odds: f32,
}

#[derive(Clone)]
struct Node<M> {
    /// The move that leads here. The root has none.
    chosen: Option<M>,
    seat: Seat,
    proof: Option<Proof>,
    children: Range<u32>,
    visits: u32,
    /// How often its move was legal.
    offers: u32,
    /// The sum of its seat's payoffs.
    score: f32,
    /// How much better always making this simultaneous move would have been.
    regret: f32,
}

#[derive(Clone, Copy)]
struct Proof {
    outcome: Outcome,
    /// What that is worth to the node's seat.
    payoff: f32,
    /// How many more moves best play takes.
    length: u8,
}

impl<'a, G: Search> Tree<'a, G> {
    /// The `mover` has listed the moves to choose from.
    pub fn new(start: G, seat: Seat, mover: Mover<'a, G>) -> Self {
        let mut tree = Self {
            nodes: vec![Node::new(None, seat)],
            path: Vec::new(),
            legal: Vec::new(),
            gambles: Vec::new(),
            mover,
            is_rating: start.seats() > 2 || start.seats() == 1 && G::INFO.better.is_some(),
            start,
        };
        tree.match_children(ROOT, seat);
        tree
    }

    /// Where something is hidden, each simulation starts from what `imagine` gives.
    pub fn search(
        mut self,
        imagine: Option<impl Fn(&mut Rng) -> G>,
        budget: u64,
        may_stop_early: bool,
    ) -> (Vec<Prospect>, u64) {
        let is_simultaneous = is_duel(&self.start);
        for round in 1..=ROUNDS {
            while self.mover.made <= budget * round / ROUNDS && self.nodes[ROOT].proof.is_none() {
                let game = match &imagine {
                    Some(imagine) => imagine(self.mover.rng),
                    None => self.start.clone(),
                };
                self.simulate(game, imagine.is_none());
            }
            if may_stop_early && !is_simultaneous && self.is_settled(round) {
                break;
            }
        }
        self.findings(is_simultaneous)
    }

    /// Goes down the tree, plays on at random, and tells the nodes on the way how that ended.
    fn simulate(&mut self, mut game: G, mut is_known: bool) {
        // Even one that ends at once has to count, or the search wouldn't.
        self.mover.made += 1;
        self.path.clear();
        self.path.push(ROOT);
        let mut at = ROOT;
        let seats = game.seats();
        let payoff = loop {
            if let Some(proof) = self.nodes[at].proof {
                break payoff::of_outcome(proof.outcome, seats);
            }
            if let Some(payoff) = payoff::of_margin(&game, &self.start) {
                self.is_rating = true;
                break payoff;
            }
            let next = match game.status() {
                Status::Over(outcome) => {
                    let is_result = is_known && outcome != Outcome::Scored;
                    self.nodes[at].proof =
                        is_result.then(|| self.nodes[at].proof_of(outcome, seats, 0));
                    break self.mover.payoff_at_end(&game, &self.start, outcome);
                }
                _ if at != ROOT && (G::BLUFFS || self.nodes[at].visits < RIPE) => None,
                Status::Turn(seat) => self.take_turn(&mut game, at, seat, &mut is_known),
                Status::Several(_) if is_duel(&game) => {
                    is_known = false;
                    self.move_both(&mut game, at)
                }
                // At a table they take turns, and the searching seat doesn't see the others' moves.
                Status::Several(awaited) => {
                    is_known = false;
                    let near = Some(self.nodes[ROOT].seat).filter(|&near| awaited.contains(near));
                    let seat = near.or(awaited.first());
                    seat.and_then(|seat| self.take_turn(&mut game, at, seat, &mut is_known))
                }
            };
            let Some(next) = next else {
                break self.mover.play_out(game, &self.start);
            };
            self.path.push(next);
            at = next;
        };
        while let Some(gamble) = self.gambles.pop() {
            self.settle(&gamble, &payoff);
        }
        let mut may_prove = self.nodes[at].proof.is_some();
        while let Some(passed) = self.path.pop() {
            let node = &mut self.nodes[passed];
            node.visits += 1;
            node.score += payoff[node.seat];
            may_prove = may_prove && self.prove(passed);
        }
    }

    fn take_turn(
        &mut self,
        game: &mut G,
        at: usize,
        seat: Seat,
        is_known: &mut bool,
    ) -> Option<usize> {
        let children = self.nodes[at].children();
        // The root's moves were sifted at the start, and a known position's never change.
        if at == ROOT || *is_known && !children.is_empty() {
            self.legal.clear();
            self.legal.extend(children);
        } else {
            self.mover.list(game, seat);
            self.match_children(at, seat);
            if *is_known && let Some(win) = self.winning_child(game) {
                self.legal.retain(|&child| child == win);
            }
        }
        let child = self.most_promising()?;
        *is_known &= self.make(game, child);
        Some(child)
    }

    /// Each seat chooses among its own children, unaware of the other's choice. The pair leads to a
    /// node under the first seat's.
    fn move_both(&mut self, game: &mut G, at: usize) -> Option<usize> {
        let near = self.nodes[ROOT].seat;
        let mut chosen = [0; 2];
        for seat in [near, near.other()] {
            if (at, seat) == (ROOT, near) {
                self.legal.clear();
                let children = self.nodes[ROOT].children();
                self.legal
                    .extend(children.filter(|&child| self.nodes[child].seat == near));
            } else {
                self.mover.list(game, seat);
                self.match_children(at, seat);
            }
            chosen[seat] = self.gamble(at)?;
        }
        let first = self.nodes[at].children().start;
        let (own, other) = (first + chosen[near], first + chosen[near.other()]);
        self.path.extend([own, other]);
        self.make(game, own);
        if game.status().awaits(near.other()) {
            self.make(game, other);
        }
        self.mover.moves.clear();
        self.mover.moves.extend(self.nodes[other].chosen.clone());
        self.match_children(own, near.other());
        self.legal.first().copied()
    }

    /// Draws a legal child by its regret, which over time gives a mix that can't be exploited.
    /// Returns its place, since the other seat's new moves may shift the children.
    fn gamble(&mut self, parent: usize) -> Option<usize> {
        let weight = |&child: &usize| self.nodes[child].regret.max(f32::EPSILON);
        let (total, count) = (self.legal.iter().map(weight).sum::<f32>(), self.legal.len());
        let mut left = total * self.mover.dice.below(1 << 16) as f32 / (1 << 16) as f32;
        let child = match self.mover.dice.below(WHIM) {
            0 => self.legal.get(self.mover.dice.below(count)),
            _ => self.legal.iter().find(|child| {
                left -= weight(child);
                left < 0.0
            }),
        };
        let child = child.or(self.legal.last())?;
        let (share, whim) = (weight(child) / total, 1.0 / WHIM as f32);
        let place = child - self.nodes[parent].children().start;
        let odds = (1.0 - whim) * share + whim / count as f32;
        self.gambles.push(Gamble {
            parent,
            place,
            share,
            odds,
        });
        Some(place)
    }

    /// A move that is seldom drawn counts for more when it is.
    fn settle(&mut self, gamble: &Gamble, payoff: &Payoff) {
        let children = self.nodes[gamble.parent].children();
        let drawn = &mut self.nodes[children.start + gamble.place];
        let (seat, gain) = (drawn.seat, (2.0 * payoff[drawn.seat] - 1.0) / gamble.odds);
        drawn.regret += gain;
        for child in self.nodes[children]
            .iter_mut()
            .filter(|child| child.seat == seat)
        {
            child.regret -= gamble.share * gain;
        }
    }

    /// Returns whether nothing was drawn.
    fn make(&mut self, game: &mut G, child: usize) -> bool {
        let Node { chosen, seat, .. } = &self.nodes[child];
        chosen
            .as_ref()
            .is_some_and(|chosen| self.mover.make(game, *seat, chosen))
    }

    /// Sets `legal` to the children for the listed moves, which are added where they are new.
    fn match_children(&mut self, at: usize, seat: Seat) {
        let old = self.nodes[at].children();
        let mut children = old.clone();
        self.legal.clear();
        for chosen in self.mover.moves.drain(..) {
            let is_same =
                |node: &Node<_>| node.seat == seat && node.chosen.as_ref() == Some(&chosen);
            let known = self.nodes[old.clone()].iter().position(is_same);
            self.legal.push(known.unwrap_or(children.len()));
            if known.is_none() {
                if children.end != self.nodes.len() {
                    let start = self.nodes.len();
                    self.nodes.extend_from_within(children);
                    children = start..self.nodes.len();
                }
                self.nodes.push(Node::new(Some(chosen), seat));
                children.end += 1;
            }
        }
        self.legal
            .iter_mut()
            .for_each(|child| *child += children.start);
        self.nodes[at].children = children.start as u32..children.end as u32;
    }

    /// One of the legal children that wins at once.
    fn winning_child(&mut self, game: &G) -> Option<usize> {
        (0..self.legal.len()).find_map(|index| {
            let (child, mut next) = (self.legal[index], game.clone());
            let is_known = self.make(&mut next, child);
            let win = Status::Over(Outcome::Won(self.nodes[child].seat));
            (is_known && next.status() == win).then_some(child)
        })
    }

    /// The legal child with the best score, plus a bonus for having been tried little.
    fn most_promising(&mut self) -> Option<usize> {
        self.mover.made += u64::from(STEP_COST / G::COST.max(1));
        let mut best = (f32::MIN, None);
        for &child in &self.legal {
            let node = &mut self.nodes[child];
            node.offers += 1;
            let promise = match (node.proof, node.visits) {
                (Some(proof), _) => match proof.payoff {
                    1.0 => f32::MAX,
                    0.0 => -1.0,
                    between => between,
                },
                (None, 0) => 10.0 + self.mover.dice.below(1 << 16) as f32,
                (None, visits) => {
                    let share = 1.0 / visits as f32;
                    node.score * share + CURIOSITY * (ln(node.offers) * share).sqrt()
                }
            };
            if promise > best.0 {
                best = (promise, Some(child));
            }
        }
        best.1
    }

    /// A node is proven by one child that wins, or by all of them.
    fn prove(&mut self, at: usize) -> bool {
        let children = &self.nodes[self.nodes[at].children()];
        let proven = children.iter().filter(|child| child.proof.is_some());
        if self.nodes[at].proof.is_none()
            && let Some(best) = proven
                .clone()
                .max_by_key(|child| (child.chance().to_bits(), child.rank()))
            && (best.chance() == 1.0 || proven.count() == children.len())
        {
            let (node, seats) = (&self.nodes[at], self.start.seats());
            let longer =
                |best: Proof| node.proof_of(best.outcome, seats, best.length.saturating_add(1));
            self.nodes[at].proof = best.proof.map(longer);
        }
        self.nodes[at].proof.is_some()
    }

    /// Whether the rounds that are left could not change the choice.
    fn is_settled(&self, round: u64) -> bool {
        let root = &self.nodes[ROOT];
        let open = self.nodes[root.children()]
            .iter()
            .filter(|child| child.rank().0 > 0);
        let mut visits: Vec<u64> = open.map(|child| child.visits.into()).collect();
        visits.sort_unstable();
        let to_come = u64::from(root.visits) * (ROUNDS - round) / round;
        match visits[..] {
            [.., second, best] => best - second > to_come,
            _ => true,
        }
    }

    /// The moves that were tried, best first, and the number of simulations.
    fn findings(self, is_simultaneous: bool) -> (Vec<Prospect>, u64) {
        let root = &self.nodes[ROOT];
        let children = self.nodes[root.children()].iter();
        let mut tried: Vec<_> = children
            .filter(|child| child.seat == root.seat && child.visits > 0)
            .collect();
        tried.sort_by_key(|child| std::cmp::Reverse(child.rank()));
        if let Some(proof) = root.proof {
            tried.sort_by_key(|child| child.proof.is_none_or(|own| own.outcome != proof.outcome));
        }
        // A fixed answer could be foreseen, so each move is played as often as it was chosen.
        if is_simultaneous {
            let whims = f64::from(root.visits) / (WHIM * tried.len().max(1)) as f64;
            let weight = |child: &&Node<_>| (f64::from(child.visits) - whims).max(0.0);
            if let Some(drawn) = self
                .mover
                .rng
                .weighted(&tried.iter().map(weight).collect::<Vec<_>>())
            {
                tried[..=drawn].rotate_right(1);
            }
        }
        let prospect = |child: &Node<G::Move>| {
            Some(Prospect {
                line: G::line(child.chosen.as_ref()?),
                chance: child.chance(),
                is_proven: child.proof.is_some(),
                is_rating: self.is_rating,
            })
        };
        let prospects = tried.into_iter().filter_map(prospect).collect();
        (prospects, root.visits.into())
    }
}

impl<M> Node<M> {
    fn new(chosen: Option<M>, seat: Seat) -> Self {
        Self {
            chosen,
            seat,
            proof: None,
            children: 0..0,
            visits: 0,
            offers: 0,
            score: 0.0,
            regret: 0.0,
        }
    }

    fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    fn proof_of(&self, outcome: Outcome, seats: usize, length: u8) -> Proof {
        let payoff = payoff::of_outcome(outcome, seats)[self.seat];
        Proof {
            outcome,
            payoff,
            length,
        }
    }

    fn chance(&self) -> f64 {
        match self.proof {
            Some(proof) => proof.payoff.into(),
            None => f64::from(self.score) / f64::from(self.visits.max(1)),
        }
    }

    /// Quick wins come first, and slow losses last but for quick ones.
    fn rank(&self) -> (u8, u32, u32) {
        match self.proof.map(|proof| (proof.payoff, proof.length)) {
            Some((1.0, length)) => (2, (u8::MAX - length).into(), self.visits),
            Some((0.0, length)) => (0, length.into(), self.visits),
            // The bits of a float that isn't negative are in its own order.
            _ => (1, self.visits, self.score.to_bits()),
        }
    }
}

/// Whether the two seats of a game for two are to move at once.
#[inline]
fn is_duel<G: Search>(game: &G) -> bool {
    game.seats() == 2 && game.status() == Status::Both
}

/// Near enough, from a float's exponent. The real one may differ between machines.
#[inline]
fn ln(number: u32) -> f32 {
    ((number as f32).to_bits() - 1_f32.to_bits()) as f32
        * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
