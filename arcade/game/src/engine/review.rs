//! Setting a finished match's moves beside the hints.
//!
//! Each function looks at the move that comes next in a replay, as its seat saw the position.

use std::collections::BTreeMap;

use super::{Match, Notice};
use crate::search::{Aim, Level};
use crate::{Hint, Prospect, Refusal, Seat, Square};

/// A move is marked if it has lost this much of the chance to win.
const WORTH_A_MARK: f64 = 0.15;
/// A move that loses by force throws even a small chance away.
const WORTH_A_MARK_IF_FATAL: f64 = 0.03;
/// Where only the best move's result is known, the played one may well lead to the same.
const WORTH_A_MARK_BESIDE_A_PROOF: f64 = 0.4;
/// A move that is proven to give a result away is marked besides these.
const MOST_MARKS: usize = 3;
/// These bound the work. A glance is a twentieth of a full search.
const MOST_GLANCES: usize = 150;
const MOST_DOUBTS: usize = 5;
const MOST_FAILED_PROOFS: usize = 2;

/// What a review has found in a whole match.
#[derive(Default)]
pub(super) struct Appraisal {
    /// In the order of the match.
    pub mistakes: Vec<Judgement>,
    /// What the search would have played, by the move's number.
    pub hints: BTreeMap<usize, Hint>,
    /// The reviewed seat's chance to win before each move, by the move's number.
    pub chances: BTreeMap<usize, f64>,
}

/// A played move beside the best one.
#[derive(Clone)]
pub(super) struct Judgement {
    pub number: usize,
    seat: Seat,
    best: Prospect,
    played: Prospect,
    hint: Hint,
}

impl Judgement {
    fn loss(&self) -> f64 {
        self.best.chance - self.played.chance
    }

    fn is_proven(&self) -> bool {
        self.best.is_proven && self.played.is_proven
    }

    fn is_mistake(&self) -> bool {
        match (self.best.is_proven, self.played.is_proven) {
            (true, true) => self.loss() > 0.0,
            (true, false) => self.loss() >= WORTH_A_MARK_BESIDE_A_PROOF,
            (false, true) if self.played.is_lost() => self.loss() >= WORTH_A_MARK_IF_FATAL,
            (false, _) => self.loss() >= WORTH_A_MARK,
        }
    }

    pub fn better_line(&self) -> &str {
        &self.best.line
    }

    pub fn notice(&self) -> Notice {
        let [best, played] = [&self.best, &self.played].map(|it| (100.0 * it.chance).round());
        let harm = match (best, played) {
            _ if self.best.is_rating => {
                format!("This move rates {played} out of 100, against {best} for the best")
            }
            (100.0, 0.0) if self.is_proven() => {
                "This move turned a sure win into a loss".to_owned()
            }
            (100.0, _) if self.is_proven() => "This move let a sure win slip to a tie".to_owned(),
            _ if self.is_proven() => "This move turned a sure tie into a loss".to_owned(),
            _ => format!("This move cut the chance to win from {best}% to {played}%"),
        };
        Notice::new(
            "mistake",
            format!("?? {harm}. Better was {}.", self.best.line),
        )
        .with("loss", self.loss())
        .with("better", self.better_line())
    }
}

/// Whose moves are looked at: one seat's, or every person's.
#[derive(Clone, Copy)]
pub(super) struct Reviewer(pub Option<Seat>);

impl Reviewer {
    /// The next move beside the hint. `None` for a move that is not this reviewer's.
    pub fn remark(self, game: &Match, appraisal: Option<&Appraisal>) -> Option<Notice> {
        let seat = self.mover(game)?;
        let known = appraisal.and_then(|it| it.hints.get(&game.timeline.at()));
        // A full search at every step would make the replay crawl.
        let hint = known
            .filter(|_| !game.position().has_own_hints())
            .cloned()
            .or_else(|| game.peek_at_hint(seat))?;
        let line = &game.redoable()?.line;
        let (name, agrees) = (
            game.timeline.viewer(self.0).name(seat),
            game.is_next_move(&hint.line),
        );
        let text = match agrees {
            true => format!("{name} played {line}, as the hint would: {}", hint.reason),
            false => format!(
                "{name} played {line}. A hint would say {}: {}",
                hint.line, hint.reason
            ),
        };
        let notice = Notice::new("review", text)
            .with("seat", seat.index())
            .with("played", line.as_str());
        Some(
            notice
                .with("line", hint.line)
                .with("reason", hint.reason)
                .with("agrees", agrees),
        )
    }

    /// The squares on which the next move's seat would have played `line`.
    pub fn squares_of(game: &Match, line: &str) -> Vec<Square> {
        let screen = game.screen(game.redoable().and_then(|next| next.seat));
        screen
            .grids()
            .flat_map(|grid| grid.squares_of(line))
            .collect()
    }

    /// Finds nothing in a game without the search. It leaves `game` anywhere.
    pub fn appraise(self, game: &mut Match) -> Result<Appraisal, Refusal> {
        let end = game.timeline.record.moves.len();
        game.timeline.seek(end.saturating_sub(MOST_GLANCES))?;
        let mut judged = Vec::new();
        while game.redoable().is_some() {
            judged.extend(self.judge(game, Level::Glance));
            game.timeline.advance(false)?;
        }
        self.look_again(game, &mut judged)?;

        let own = self.0.unwrap_or_default();
        let mut chances = BTreeMap::new();
        for it in judged.iter().filter(|it| !it.best.is_rating) {
            let to_own = |chance| if it.seat == own { chance } else { 1.0 - chance };
            chances.entry(it.number).or_insert(to_own(it.best.chance));
            // The chart has to show the drop that the mark speaks of.
            if it.is_mistake() {
                chances.insert(it.number + 1, to_own(it.played.chance));
            }
        }
        let hints = judged
            .iter()
            .map(|it| (it.number, it.hint.clone()))
            .collect();
        judged.retain(Judgement::is_mistake);
        judged.sort_by(|one, other| other.loss().total_cmp(&one.loss()));
        let (mut mistakes, likely): (Vec<_>, Vec<_>) =
            judged.into_iter().partition(Judgement::is_proven);
        mistakes.extend(likely.into_iter().take(MOST_MARKS));
        mistakes.sort_by_key(|mistake| mistake.number);
        Ok(Appraisal {
            mistakes,
            hints,
            chances,
        })
    }

    /// Gives a full search to the moves that look worst, and to the last ones for as far back as
    /// their results can be proven.
    fn look_again(self, game: &mut Match, judged: &mut [Judgement]) -> Result<(), Refusal> {
        let mut losses: Vec<f64> = judged
            .iter()
            .filter(|it| !it.is_proven())
            .map(Judgement::loss)
            .collect();
        losses.sort_by(|one, other| other.total_cmp(one));
        let doubtful = losses
            .get(MOST_DOUBTS)
            .map_or(0.0, |&loss| loss)
            .max(WORTH_A_MARK / 2.0);
        let mut failed_proofs = 0;
        for judgement in judged.iter_mut().rev().filter(|it| !it.is_proven()) {
            game.timeline.seek(judgement.number)?;
            let is_due = judgement.loss() > doubtful || failed_proofs < MOST_FAILED_PROOFS;
            match (is_due && self.mover(game).is_some())
                .then(|| self.judge(game, Level::Study))
                .flatten()
            {
                Some(deeper) => {
                    failed_proofs += usize::from(!deeper.is_proven());
                    // A loss that takes a full search to see is no excuse for one that a glance shows.
                    let is_lost_anyway = deeper.best.is_lost() && judgement.played.is_lost();
                    if !is_lost_anyway {
                        *judgement = deeper;
                    }
                }
                None => judgement.played = judgement.best.clone(),
            }
        }
        Ok(())
    }

    fn mover(self, game: &Match) -> Option<Seat> {
        let next = game.redoable()?;
        let mover = next.seat?;
        let is_wanted = self.0.map_or(!game.is_bot(mover), |seat| seat == mover);
        (is_wanted && next.concession.is_none()).then_some(mover)
    }

    /// Of a move that isn't this reviewer's, it only finds what the best one is worth.
    fn judge(self, game: &Match, level: Level) -> Option<Judgement> {
        let seat = game
            .redoable()
            .filter(|next| next.concession.is_none())?
            .seat?;
        let mut findings = game.search(level, Aim::Advise, seat)?;
        let found = &mut findings.prospects;
        let mut best = found.first()?.clone();
        let mut played = best.clone();
        if self.mover(game).is_some() && !game.is_next_move(&best.line) {
            let line = game
                .moves(seat)
                .into_iter()
                .find(|line| game.is_next_move(line))?;
            // Each gets a search of its own, so that neither is judged more deeply than the other.
            let worth = |line: &str| {
                let proven = found
                    .iter()
                    .find(|it| it.is_proven && it.line == line)
                    .cloned();
                proven.or_else(|| {
                    let prospects = game.search(level, Aim::Judge(line), seat)?.prospects;
                    prospects.into_iter().find(|it| it.line == line)
                })
            };
            (best, played) = (worth(&best.line)?, worth(&line)?);
            // The hint's reason must not give other figures than the mark does.
            *found = vec![best.clone()];
        }
        let hint = findings.hint(game.players().len() == 1)?;
        Some(Judgement {
            number: game.timeline.at(),
            seat,
            best,
            played,
            hint,
        })
    }
}
