//! Each entrant's results.

use arcade_game::Verdict;
use arcade_game::screen::List;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Tally {
    pub name: String,
    wins: u64,
    ties: u64,
    losses: u64,
    pub forfeits: u64,
    /// In a run for one, the mean of its scores.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip)]
    results: Mean,
    #[serde(skip)]
    scores: Mean,
}

#[derive(Clone, Default)]
struct Mean {
    count: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Tally {
    pub fn of(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, verdict: Option<Verdict>, score: Option<u64>) {
        if let Some(score) = score {
            self.scores.add(score as f64);
            self.score = Some(self.scores.value());
        }
        let (count, percent) = match verdict {
            Some(Verdict::Won) => (&mut self.wins, 100.0),
            Some(Verdict::Tied) => (&mut self.ties, 50.0),
            Some(Verdict::Lost) => (&mut self.losses, 0.0),
            None => return,
        };
        *count += 1;
        self.results.add(percent);
    }
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.sum_of_squares += value * value;
    }

    fn value(&self) -> f64 {
        self.sum / self.count
    }

    /// The true mean lies within this of the value 19 times in 20.
    fn margin(&self) -> f64 {
        let variance = (self.sum_of_squares - self.sum * self.value()) / self.count;
        1.96 * (variance.max(0.0) / self.count).sqrt()
    }

    /// Two more wins and losses keep the margin honest where the results are few or all alike.
    fn as_share(&self) -> String {
        let mut padded = self.clone();
        for percent in [0.0, 0.0, 100.0, 100.0] {
            padded.add(percent);
        }
        format!("{:.1}% ± {:.1}", self.value(), padded.margin())
    }

    fn as_score(&self) -> String {
        format!("{:.1} ± {:.1}", self.value(), self.margin())
    }
}

pub fn table(tallies: &[Tally]) -> List {
    let has_results = tallies.iter().any(|tally| tally.results.count > 0.0);
    let mut list = List::new([
        "ENTRANT",
        "WINS",
        "TIES",
        "LOSSES",
        "FORFEITS",
        if has_results { "SHARE" } else { "SCORE" },
    ]);
    for tally in tallies {
        let [wins, ties, losses, forfeits] =
            [tally.wins, tally.ties, tally.losses, tally.forfeits].map(|count| count.to_string());
        let mean = if has_results {
            tally.results.as_share()
        } else {
            tally.scores.as_score()
        };
        list.push([tally.name.clone(), wins, ties, losses, forfeits, mean]);
    }
    list
}
