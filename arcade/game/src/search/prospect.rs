/// How well one move does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prospect {
    /// The line that plays it.
    pub line: String,
    /// Its chance to win, from 0 to 1. A tie counts as half a win.
    pub chance: f64,
    /// Whether best play leads to exactly that.
    pub is_proven: bool,
    /// Whether `chance` is a rating instead: a [margin](crate::Search::margin), or at a table the
    /// share of the others that it beats.
    pub is_rating: bool,
}

impl Prospect {
    pub(crate) fn is_lost(&self) -> bool {
        self.is_proven && self.chance == 0.0
    }

    pub(super) fn odds(&self) -> String {
        match (self.is_proven, self.chance) {
            (_, rating) if self.is_rating => format!("{:.0}", 100.0 * rating),
            (true, 1.0) => "wins".to_owned(),
            (true, 0.0) => "loses".to_owned(),
            (true, _) => "ties".to_owned(),
            (false, chance) => format!("{:.0}%", 100.0 * chance),
        }
    }
}
