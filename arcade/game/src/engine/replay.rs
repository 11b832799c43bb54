use super::protocol::STOPWATCH;
use super::review::{Appraisal, Judgement, Reviewer};
use super::{Cabinet, Frame, Match, Notice, Record, ReplayPosition, Review};
use crate::text::listed;
use crate::{Refusal, Seat, Square};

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
    /// It is worked out once.
    appraisal: Option<Appraisal>,
    /// Where a better move than the one that is shown would have gone.
    better: Vec<Square>,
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
            appraisal: None,
            better: Vec::new(),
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
                self.better.clear();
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
        self.better.clear();
        while self.shown.timeline.at() < self.stops[step] {
            if self.is_reviewed {
                self.review_next_move();
            }
            self.shown.timeline.advance(true)?;
        }
        if !is_next {
            self.shown.take_news();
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
        frame.scene.screen = screen.frozen(prompt.trim_end()).suggesting(&self.better);
        frame.scene.replay = Some(position);
        frame.scene.is_brisk = self.shown.is_timed() || self.shown.cabinet.info().better.is_some();
        frame.scene.watch_only = !self.may_branch;
        frame.scene.review = self.has_review().then(|| Review {
            is_on: self.is_reviewed,
            marks: self.marks(),
            chances: self.chances(),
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

    fn review_next_move(&mut self) {
        self.remarks
            .extend(Reviewer(self.seat).remark(&self.shown, self.appraisal.as_ref()));
        let is_next = |mistake: &&Judgement| mistake.number == self.shown.timeline.at();
        if let Some(mistake) = self
            .appraisal
            .iter()
            .flat_map(|it| &it.mistakes)
            .find(is_next)
        {
            self.better = Reviewer::squares_of(&self.shown, mistake.better_line());
            self.remarks.push(mistake.notice());
        }
    }

    /// The steps that show a mistake.
    fn marks(&self) -> Vec<usize> {
        let mistakes = self
            .appraisal
            .iter()
            .filter(|_| self.is_reviewed)
            .flat_map(|it| &it.mistakes);
        mistakes
            .map(|mistake| self.stops.partition_point(|&stop| stop <= mistake.number))
            .collect()
    }

    /// In percent, for each step. One that wasn't judged keeps the chance from before it.
    fn chances(&self) -> Vec<u8> {
        let Some(Appraisal { chances, .. }) = self.appraisal.as_ref().filter(|_| self.is_reviewed)
        else {
            return Vec::new();
        };
        let at = |&stop: &usize| {
            let latest = chances.range(..=stop).next_back();
            let (_, chance) = latest.or(chances.first_key_value())?;
            Some((100.0 * chance).round() as u8)
        };
        self.stops.iter().filter_map(at).collect()
    }

    fn start_review(&mut self) -> Result<(), Refusal> {
        if !self.has_review() {
            return Err("Only a finished match of a game that has hints can be reviewed.".into());
        }
        if self.appraisal.is_none() {
            self.appraisal = Some(Reviewer(self.seat).appraise(&mut self.shown)?);
            self.shown.timeline.seek(self.stops[self.step])?;
            self.shown.take_news();
        }
        self.is_reviewed = true;
        let text = match &self.marks()[..] {
            [] => "Each step now says what the hint would have played.".to_owned(),
            [step] => format!("The worst move is at step {step}."),
            steps => format!("The worst moves are at steps {}.", listed(steps, "and")),
        };
        self.remarks.push(Notice::new("reviewing", text));
        Ok(())
    }

    fn next_mark(&mut self) -> Result<usize, Refusal> {
        if !self.is_reviewed {
            self.start_review()?;
        }
        let steps = || self.marks().into_iter();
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
