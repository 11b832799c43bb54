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

#[derive(Default)]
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

    /// With the margin within which the true mean lies 19 times in 20.
    fn text(&self, unit: &str) -> String {
        let variance = (self.sum_of_squares - self.sum * self.value()) / (self.count - 1.0);
        match 1.96 * (variance / self.count).sqrt() {
            margin if margin > 0.0 && margin.is_finite() => {
                format!("{:.1}{unit} ± {margin:.1}", self.value())
            }
            // Results that are all alike tell nothing about their spread.
            _ => format!("{:.1}{unit}", self.value()),
        }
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
            tally.results.text("%")
        } else {
            tally.scores.text("")
        };
        list.push([tally.name.clone(), wins, ties, losses, forfeits, mean]);
    }
    list
}
