use super::protocol::STOPWATCH;
use super::review::Reviewer;
use super::{Cabinet, Frame, Match, Notice, Record, ReplayPosition, Review};
use crate::text::listed;
use crate::{Refusal, Seat};

/// A recorded match that can be stepped through.
///
/// An unfinished match keeps its secrets. A finished one is shown with hindsight.
pub struct Replay {
    shown: Match,
    seat: Option<Seat>,
    /// The number of moves at each step. Moves that tell the viewer nothing get no step.
    stops: Vec<usize>,
    step: usize,
    may_branch: bool,
    is_reviewed: bool,
    /// Each step that has lost much, with how much. They are worked out once.
    marks: Option<Vec<(usize, f64)>>,
    /// What the review has to say in the next frame.
    remarks: Vec<Notice>,
}

impl Replay {
    /// The line that asks to play on from the step that is shown. See [`Replay::branch`].
    pub const CONTINUE: &str = "continue";
    /// The line that asks to leave the replay.
    pub const STOP: &str = "stop";

    /// The line that turns the review on or off. Each step then says what the hint would have played.
    pub const REVIEW: &str = "review";
    /// The line that goes to the next of the moves that have lost the most.
    pub const WORST: &str = "worst";

    /// Opens a record at its start.
    pub fn new(cabinet: Cabinet, record: Record) -> Result<Self, Refusal> {
        // Neither of two people at one keyboard may see the other's side.
        let seat = only_person(&record);
        Self::open(cabinet, record, seat, true, false)
    }

    /// A match that has a result, even if its players left before the rules gave one. Away from a
    /// keyboard it is seen from `seat`, and only the one person in a match can play on from it.
    #[doc(hidden)]
    pub fn finished(
        cabinet: Cabinet,
        record: Record,
        seat: Option<Seat>,
        is_at_keyboard: bool,
    ) -> Result<Self, Refusal> {
        let alone = only_person(&record);
        let seat = if is_at_keyboard { alone } else { seat };
        let may_branch = is_at_keyboard || seat.is_some() && seat == alone;
        Self::open(cabinet, record, seat, may_branch, true)
    }

    fn open(
        cabinet: Cabinet,
        mut record: Record,
        seat: Option<Seat>,
        may_branch: bool,
        has_result: bool,
    ) -> Result<Self, Refusal> {
        record.moves.truncate(record.position);
        let mut shown = cabinet.restore(record, seat.is_none())?;
        let timeline = &mut shown.timeline;
        timeline.hindsight = has_result || timeline.status().outcome().is_some();

        let end = timeline.at();
        let mut stops = vec![0];
        timeline.seek(0)?;
        timeline.take_news();
        while timeline.at() < end {
            timeline.advance(true)?;
            let is_quick = timeline
                .position()
                .tempo()
                .is_some_and(|tempo| tempo < STOPWATCH);
            if !timeline.take_news().take(seat).is_empty() || is_quick || timeline.at() == end {
                stops.push(timeline.at());
            }
        }
        timeline.seek(0)?;
        Ok(Self {
            shown,
            seat,
            stops,
            step: 0,
            may_branch,
            is_reviewed: false,
            marks: None,
            remarks: Vec::new(),
        })
    }

    /// The step that is shown, and the last one.
    pub fn position(&self) -> ReplayPosition {
        ReplayPosition {
            step: self.step,
            steps: self.stops.len() - 1,
        }
    }

    /// Whether [going](Self::go) there reviews a move.
    pub(super) fn may_search(&self, line: &str) -> bool {
        let is = |word| line.eq_ignore_ascii_case(word);
        match self.is_reviewed {
            true => !is(Self::REVIEW) && !is(Self::STOP),
            false => is(Self::REVIEW) || is(Self::WORST),
        }
    }

    /// Goes where `line` says: `first`, `back`, `next`, `last`, `worst`, or a step's number. It also
    /// takes `review`.
    pub fn go(&mut self, line: &str) -> Result<(), Refusal> {
        let last = self.position().steps;
        let step = match line.to_lowercase().as_str() {
            "first" => 0,
            "back" => self.step.saturating_sub(1),
            "next" | "" => last.min(self.step + 1),
            "last" => last,
            Self::REVIEW if self.is_reviewed => {
                self.is_reviewed = false;
                return Ok(());
            }
            Self::REVIEW => {
                self.start_review()?;
                self.step
            }
            Self::WORST => self.next_mark()?,
            number => number
                .parse()
                .ok()
                .filter(|&step| step <= last)
                .ok_or_else(|| {
                    format!(
                        "Type first, back, next, last, a step from 0 to {last}, continue or stop."
                    )
                })?,
        };
        let is_next = step > 0 && self.shown.timeline.at() == self.stops[step - 1];
        if !is_next {
            let from = if self.is_reviewed {
                step.saturating_sub(1)
            } else {
                step
            };
            self.shown.timeline.seek(self.stops[from])?;
        }
        while self.shown.timeline.at() < self.stops[step] {
            if self.is_reviewed {
                self.remarks.extend(Reviewer(self.seat).remark(&self.shown));
            }
            self.shown.timeline.advance(true)?;
        }
        if !is_next {
            self.shown.take_news();
        }
        if let Some((_, loss)) = self.marks().iter().find(|mark| mark.0 == step) {
            let text = match self.shown.cabinet.info().most_seats {
                ..=2 => format!(
                    "?? This move took {:.0}% off the chance to win.",
                    100.0 * loss
                ),
                _ => format!(
                    "?? The search rates this move {:.0} lower than the best, out of 100.",
                    100.0 * loss
                ),
            };
            self.remarks
                .push(Notice::new("mistake", text).with("loss", *loss));
        }
        self.step = step;
        Ok(())
    }

    /// The step that is shown, with its events if it was reached by one step forward.
    pub fn frame(&mut self) -> Frame {
        let mut events = self.shown.take_news().take(self.seat);
        events.append(&mut self.remarks);
        let mut frame = self.shown.frame(self.seat, events);
        let position @ ReplayPosition { step, steps } = self.position();
        let screen = std::mem::take(&mut frame.scene.screen);
        let outcome = if frame.update.over {
            screen.prompt.as_str()
        } else {
            ""
        };
        let prompt = format!("Replay, step {step} of {steps}. {outcome}");
        frame.scene.screen = screen.frozen(prompt.trim_end());
        frame.scene.replay = Some(position);
        frame.scene.is_brisk = self.shown.is_timed() || self.shown.cabinet.info().better.is_some();
        frame.scene.watch_only = !self.may_branch;
        frame.scene.review = self.has_review().then(|| Review {
            is_on: self.is_reviewed,
            marks: self.marks().iter().map(|mark| mark.0).collect(),
        });
        frame.update.your_turn = false;
        frame
    }

    pub(super) fn cabinet(&self) -> Cabinet {
        self.shown.cabinet
    }

    pub(super) fn is_finished(&self) -> bool {
        self.shown.timeline.hindsight
    }

    fn has_review(&self) -> bool {
        self.is_finished() && self.shown.cabinet.info().hints
    }

    fn marks(&self) -> &[(usize, f64)] {
        self.marks
            .as_deref()
            .filter(|_| self.is_reviewed)
            .unwrap_or_default()
    }

    fn start_review(&mut self) -> Result<(), Refusal> {
        if !self.has_review() {
            return Err("Only a finished match of a game that has hints can be reviewed.".into());
        }
        if self.marks.is_none() {
            let worst = Reviewer(self.seat).worst_moves(&mut self.shown)?;
            let step = |(number, loss)| (self.stops.partition_point(|&stop| stop <= number), loss);
            self.marks = Some(worst.into_iter().map(step).collect());
            self.shown.timeline.seek(self.stops[self.step])?;
            self.shown.take_news();
        }
        self.is_reviewed = true;
        let text = match self.marks() {
            [] => "Each move now stands beside the hint.".to_owned(),
            [(step, _)] => format!("The costliest move is at step {step}."),
            marks => format!(
                "The costliest moves are at steps {}.",
                listed(marks.iter().map(|mark| mark.0), "and")
            ),
        };
        self.remarks.push(Notice::new("reviewing", text));
        Ok(())
    }

    fn next_mark(&mut self) -> Result<usize, Refusal> {
        if !self.is_reviewed {
            self.start_review()?;
        }
        let steps = || self.marks().iter().map(|mark| mark.0);
        Ok(steps()
            .find(|&step| step > self.step)
            .or(steps().next())
            .unwrap_or(self.step))
    }

    pub(super) fn match_id(&self) -> &str {
        self.shown.id()
    }

    /// A practice match with a new `id`, which goes on from the step that is shown.
    pub fn branch(&self, id: String) -> Result<Match, Refusal> {
        if !self.may_branch {
            return Err("Only your own match against the computer can be played on from.".into());
        } else if self.shown.is_over() {
            return Err("The match ends here. Go back a step to continue from there.".into());
        }
        let mut record = Record {
            id,
            practice: true,
            ..self.shown.record()
        };
        record.moves.truncate(record.position);
        self.shown.cabinet.load(record)
    }
}

fn only_person(record: &Record) -> Option<Seat> {
    let mut people = Seat::all(record.players.len())
        .zip(&record.players)
        .filter(|(_, player)| !player.is_bot());
    let (seat, _) = people.next()?;
    people.next().is_none().then_some(seat)
}
