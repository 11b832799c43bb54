use std::fmt;
use std::ops::RangeInclusive;

/// Why a line, an option or a save was refused, in words for the player.
///
/// Any string converts into one: `return Err("That square is taken.".into())`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    message: String,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Plain,
    Undecided,
    Question(Box<Question>),
}

impl Refusal {
    /// How the message of a line that means nothing starts.
    pub const INVALID_INPUT: &str = "Invalid input";

    /// Refuses a line that means nothing. A bare transcript shows `Invalid input` alone.
    pub fn invalid(cause: impl fmt::Display) -> Self {
        format!("{}: {cause}", Self::INVALID_INPUT).into()
    }

    /// Refuses options that a bounded search could neither accept nor rule out.
    pub fn undecided(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            kind: Kind::Undecided,
        }
    }

    /// Refuses a `value` outside `range`.
    ///
    /// ```
    /// # use arcade_game::Refusal;
    /// let refusal = Refusal::unless_within("--cards", 12, 2..=9).unwrap_err();
    /// assert_eq!(refusal.to_string(), "--cards is 2 to 9, not 12.");
    /// ```
    pub fn unless_within<T: PartialOrd + fmt::Display>(
        what: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        let (least, most) = range.into_inner();
        Err(format!("{what} is {least} to {most}, not {value}.").into())
    }

    /// Whether this came from [`Refusal::undecided`].
    pub fn is_undecided(&self) -> bool {
        self.kind == Kind::Undecided
    }

    /// The question whose answer would lift this refusal.
    pub fn question(&self) -> Option<&Question> {
        match &self.kind {
            Kind::Question(question) => Some(question),
            Kind::Plain | Kind::Undecided => None,
        }
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self {
            message,
            kind: Kind::Plain,
        }
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl From<Question> for Refusal {
    fn from(question: Question) -> Self {
        Self {
            message: format!("This game needs --{}.", question.flag),
            kind: Kind::Question(Box::new(question)),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

/// A flag that the player's first line supplies.
///
/// Return it from [`Game::prepare`](crate::Game::prepare) as the refusal. The arcade asks, and
/// calls `prepare` again with the answer as the flag's value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The flag's long name, without dashes.
    pub flag: &'static str,
    /// What the player is asked.
    pub prompt: String,
    /// Answers to choose from. Any other may be typed.
    pub answers: Vec<String>,
    /// The answer for an empty line, and for wherever nobody is asked.
    pub default: Option<&'static str>,
    /// What the player is told once the answer is accepted.
    pub thanks: Option<&'static str>,
}

impl Question {
    /// Asks for the value of `--flag`.
    pub fn new(flag: &'static str, prompt: impl Into<String>) -> Self {
        Self {
            flag,
            prompt: prompt.into(),
            answers: Vec::new(),
            default: None,
            thanks: None,
        }
    }

    /// Offers answers to choose from.
    pub fn offering(self, answers: impl IntoIterator<Item = impl ToString>) -> Self {
        let answers = answers.into_iter().map(|answer| answer.to_string());
        Self {
            answers: answers.collect(),
            ..self
        }
    }

    /// Sets the default answer.
    pub fn defaulting_to(self, answer: &'static str) -> Self {
        Self {
            default: Some(answer),
            ..self
        }
    }

    /// Sets what the player is told once the answer is accepted.
    pub fn thanking(self, thanks: &'static str) -> Self {
        Self {
            thanks: Some(thanks),
            ..self
        }
    }
}
