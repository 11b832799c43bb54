use super::{Cabinet, Frame, Match, Record, ReplayPosition};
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
}

impl Replay {
    /// The line that asks to play on from the step that is shown. See [`Replay::branch`].
    pub const CONTINUE: &str = "continue";
    /// The line that asks to leave the replay.
    pub const STOP: &str = "stop";

    /// Opens a record at its start.
    pub fn new(cabinet: Cabinet, mut record: Record) -> Result<Self, Refusal> {
        record.moves.truncate(record.position);
        let mut shown = cabinet.restore(record, true)?;
        let timeline = &mut shown.timeline;
        timeline.hindsight = timeline.status().outcome().is_some();
        // Neither of two people at one keyboard may see the other's side.
        let mut seats = Seat::BOTH.into_iter().zip(&timeline.record.players);
        let person = seats
            .find(|(_, player)| !player.is_bot())
            .map(|(seat, _)| seat);
        let seat = person.filter(|_| !timeline.shared);

        let end = timeline.at();
        let mut stops = vec![0];
        timeline.seek(0)?;
        timeline.take_news();
        while timeline.at() < end {
            timeline.advance(true)?;
            if !timeline.take_news().take(seat).is_empty() || timeline.at() == end {
                stops.push(timeline.at());
            }
        }
        timeline.seek(0)?;
        Ok(Self {
            shown,
            seat,
            stops,
            step: 0,
        })
    }

    /// The step that is shown, and the last one.
    pub fn position(&self) -> ReplayPosition {
        ReplayPosition {
            step: self.step,
            steps: self.stops.len() - 1,
        }
    }

    /// Goes where `line` says: `first`, `back`, `next`, `last`, or a step's number.
    pub fn go(&mut self, line: &str) -> Result<(), Refusal> {
        let last = self.position().steps;
        let step = match line.to_lowercase().as_str() {
            "first" => 0,
            "back" => self.step.saturating_sub(1),
            "next" | "" => last.min(self.step + 1),
            "last" => last,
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
        let timeline = &mut self.shown.timeline;
        if step == self.step + 1 {
            while timeline.at() < self.stops[step] {
                timeline.advance(true)?;
            }
        } else {
            timeline.seek(self.stops[step])?;
        }
        self.step = step;
        Ok(())
    }

    /// The step that is shown, with its events if it was reached by one step forward.
    pub fn frame(&mut self) -> Frame {
        let events = self.shown.take_news().take(self.seat);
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
        frame.update.your_turn = false;
        frame
    }

    pub(super) fn match_id(&self) -> &str {
        self.shown.id()
    }

    /// A practice match with a new `id`, which goes on from the step that is shown.
    pub fn branch(&self, id: String) -> Result<Match, Refusal> {
        if self.shown.is_over() {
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
