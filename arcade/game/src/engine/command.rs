use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::Refusal;
use crate::text::{is_control, quoted};

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 64 * 1024;

/// A typed line: a `!` command for the arcade, or a move for the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the command of the same name")]
pub enum Command {
    /// Any line without a `!`, trimmed.
    Move(String),
    Help,
    Show,
    Moves,
    Tick,
    Rating,
    Undo,
    Redo,
    Hint,
    Save(Option<String>),
    Resign,
    Again,
    Replay,
    Start,
    Exit,
    Decline,
    Claim,
    Draw,
    Takeback,
    Enter,
    /// With whether the player has confirmed it.
    Withdraw(bool),
    /// A player's match, or else the standings.
    Watch(Option<String>),
    Remove(String),
    /// An entrant, and how their match has ended.
    Correct(String),
    Play,
    Pause,
    Resume,
    Cancel,
}

impl Command {
    /// Whether it would change a match that is being played, and not only look at it.
    pub fn changes_match(&self) -> bool {
        use Command::{Draw, Hint, Move, Redo, Resign, Tick, Undo};
        matches!(self, Move(_) | Undo | Redo | Hint | Resign | Draw | Tick)
    }

    /// Whether it is for a tournament, even in the middle of one of its matches.
    pub fn is_for_tournament(&self) -> bool {
        use Command::{
            Cancel, Correct, Enter, Pause, Play, Remove, Resume, Start, Watch, Withdraw,
        };
        matches!(
            self,
            Start
                | Enter
                | Play
                | Withdraw(_)
                | Watch(_)
                | Remove(_)
                | Correct(_)
                | Pause
                | Resume
                | Cancel
        )
    }
}

impl FromStr for Command {
    type Err = Refusal;

    /// Bytes that weren't UTF-8 are expected as U+FFFD, as a lossy conversion leaves them.
    fn from_str(line: &str) -> Result<Self, Refusal> {
        if line.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Refusal::invalid("the line is not UTF-8 text."));
        }
        if line.len() > MAX_LINE_BYTES {
            return Err(Refusal::invalid("the line is longer than 64 KiB."));
        }
        let line = line
            .trim_start_matches('\u{feff}')
            .trim()
            .replace('\t', " ");
        if line.contains(is_control) {
            return Err(Refusal::invalid("the line holds a control character."));
        }
        let line: String = line.nfc().collect();
        let Some(command) = line.strip_prefix('!') else {
            return Ok(Self::Move(line));
        };
        let (word, rest) = command
            .split_once(char::is_whitespace)
            .unwrap_or((command, ""));
        Ok(match (word.to_lowercase().as_str(), rest.trim()) {
            ("help", "") => Self::Help,
            ("show", "") => Self::Show,
            ("moves", "") => Self::Moves,
            ("tick", "") => Self::Tick,
            ("rating", "") => Self::Rating,
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("hint", "") => Self::Hint,
            ("save", "") => Self::Save(None),
            ("save", name) => Self::Save(Some(name.to_owned())),
            ("resign", "") => Self::Resign,
            ("again", "") => Self::Again,
            ("replay", "") => Self::Replay,
            ("start", "") => Self::Start,
            ("exit", "") => Self::Exit,
            ("decline", "") => Self::Decline,
            ("claim", "") => Self::Claim,
            ("draw", "") => Self::Draw,
            ("takeback", "") => Self::Takeback,
            ("enter", "") => Self::Enter,
            ("withdraw", answer) => Self::Withdraw(answer.eq_ignore_ascii_case("yes")),
            ("watch", "") => Self::Watch(None),
            ("watch", name) => Self::Watch(Some(name.to_owned())),
            ("remove", name) => Self::Remove(name.to_owned()),
            ("correct", result) => Self::Correct(result.to_owned()),
            ("play", "") => Self::Play,
            ("pause", "") => Self::Pause,
            ("resume", "") => Self::Resume,
            ("cancel", "") => Self::Cancel,
            _ => {
                let cause = format!("{} is not a command. !help lists them.", quoted(&line));
                return Err(Refusal::invalid(cause));
            }
        })
    }
}
