//! What comes out for each line that goes in.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Command;
use crate::screen::Choice;
use crate::{Info, Refusal, Screen, Seat, Verdict};

/// A tempo of this or more only counts the time, and leaves nothing to react to.
pub(super) const STOPWATCH: Duration = Duration::from_secs(1);

/// All that a front end needs: the facts, and how to show them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// The facts. `--json` prints these.
    pub update: Update,
    /// The picture.
    pub scene: Scene,
}

impl Frame {
    /// A frame with no match in it, for before one starts.
    pub fn lobby(info: &Info, screen: Screen) -> Self {
        let (game, title) = (info.id.to_owned(), info.title.to_owned());
        let scene = Scene {
            game,
            title,
            screen,
            bare: info.bare,
            ..Scene::default()
        };
        Self {
            update: Update::default(),
            scene,
        }
    }

    /// Marks the frame as the answer to a line, which was accepted or refused.
    pub fn answering(mut self, refusal: Option<Refusal>) -> Self {
        self.update.reply = true;
        self.update.error = refusal.map(|refusal| refusal.to_string());
        self
    }

    /// The first event of this kind from the arcade itself.
    pub fn notice(&self, kind: &str) -> Option<&Notice> {
        self.update
            .events
            .iter()
            .find(|notice| notice.arcade && notice.kind == kind)
    }
}

/// One player's knowledge of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Update {
    /// Whether this answers a line.
    pub reply: bool,
    /// What the player has been told since the last update.
    pub events: Vec<Notice>,
    /// Why the line was refused.
    pub error: Option<String>,
    /// The player's seat. `None` while waiting for a match, or watching.
    pub seat: Option<Seat>,
    /// Whether the game waits for this player.
    pub your_turn: bool,
    /// Whether the match has ended.
    pub over: bool,
    /// The seat that won alone.
    pub winner: Option<Seat>,
    /// At the end, each seat's place, from 1. Those who can't be parted share one.
    #[serde(default)]
    pub places: Option<Vec<u8>>,
    /// How the match ended for this player.
    pub outcome: Option<Verdict>,
    /// The player's score so far, in a game that has one.
    #[serde(default)]
    pub score: Option<u64>,
    /// The player's points.
    pub rating: i64,
    /// Whether the match pays no points.
    pub practice: bool,
    /// The game's [`View`](crate::Game::View).
    pub view: Value,
}

/// One thing that a player is told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Notice {
    /// What sort of thing happened.
    pub kind: String,
    /// The line that plain mode prints.
    pub text: String,
    /// Whether it comes from the arcade, and not from the game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub arcade: bool,
    /// The fields that depend on the kind.
    #[serde(flatten)]
    pub details: Map<String, Value>,
}

impl Notice {
    /// A notice from the arcade.
    pub fn new(kind: &str, text: impl Into<String>) -> Self {
        Self {
            kind: kind.to_owned(),
            text: text.into(),
            arcade: true,
            details: Map::new(),
        }
    }

    /// Adds a field.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.details.insert(key.to_owned(), value.into());
        self
    }

    /// The answer to `!exit`, after which nothing more comes.
    pub fn bye() -> Self {
        Self::new("bye", "Bye!")
    }

    /// The answer to `!rating`.
    pub fn rating(rating: i64) -> Self {
        Self::new("rating", format!("Your rating: {rating}")).with("rating", rating)
    }

    /// Says what a finished match has paid.
    pub fn points(points: u64, total: i64) -> Self {
        let earned = crate::text::counted(points, "point");
        Self::new(
            "points",
            format!("That earns {earned}, and you now have {total}."),
        )
        .with("points", points)
    }

    /// Says that something went wrong, and that play goes on.
    pub fn warning(text: impl ToString) -> Self {
        Self::new("warning", text.to_string())
    }

    /// The answer to `!moves`.
    pub fn moves(lines: Vec<String>) -> Self {
        let text = match lines.is_empty() {
            true => "There is no move to list.".to_owned(),
            false => format!("You can type: {}.", lines.join(", ")),
        };
        Self::new("moves", text).with("lines", lines)
    }

    /// The answer to `!show`.
    pub fn show(screen: &Screen) -> Self {
        let parts = [
            screen.status.clone(),
            screen.to_string(),
            screen.prompt.clone(),
        ];
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        Self::new("show", parts.join("\n"))
    }

    /// The answer to `!help`: the rules, then the commands.
    pub fn help(rules: &str, actions: &[Action]) -> Self {
        Self::help_with(rules, actions.iter().map(|action| action.usage()))
    }

    /// The same for any commands, each with what it does.
    pub(super) fn help_with(
        rules: &str,
        commands: impl IntoIterator<Item = (&'static str, &'static str)>,
    ) -> Self {
        let always = [
            ("!show", "print the position"),
            ("!moves", "list your legal moves"),
            ("!rating", "print your points"),
            ("!exit", "leave"),
        ];
        let commands = commands.into_iter().chain(always);
        let commands: String = commands
            .map(|(line, it)| format!("\n  {line:14}{it}"))
            .collect();
        Self::new("help", format!("{rules}\n\nCommands:{commands}"))
    }

    pub(super) fn from_game(news: &impl Serialize, text: String) -> Result<Self, Refusal> {
        if let Value::Object(mut details) =
            serde_json::to_value(news).map_err(|error| unwritable(&error))?
            && let Some(Value::String(kind)) = details.remove("kind")
            && !details.contains_key("text")
            && !details.contains_key("arcade")
        {
            return Ok(Self {
                kind,
                text,
                arcade: false,
                details,
            });
        }
        Err(
            "A game's News must serialize to an object with a `kind`, and with no field called \
             `text` or `arcade`. Try #[serde(tag = \"kind\")]."
                .into(),
        )
    }
}

/// What a front end draws.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// The game's id.
    pub game: String,
    /// The game's title.
    pub title: String,
    /// The players, by seat.
    pub players: Vec<Badge>,
    /// The position.
    pub screen: Screen,
    /// The latest sentences from the game, oldest first.
    pub log: Vec<String>,
    /// What has been on the table between the last frame's position and this one's, to be shown first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beats: Vec<Beat>,
    /// How many moves have been made. A frame with the same number as the last repeats its beats.
    #[serde(default)]
    pub moves: usize,
    /// How the time stands, in a match that runs in real time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<Time>,
    /// Whether a replay has so many steps that it should play at ten a second.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_brisk: bool,
    /// The commands that would work now.
    pub actions: Vec<Action>,
    /// Whether plain mode prints the sentences alone.
    pub bare: bool,
    /// Whether the game pays points at all.
    pub rated: bool,
    /// A screen without secrets, to show while the keyboard changes hands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cover: Option<Screen>,
    /// The link by which others join or watch, on a server.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// Where a replay stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<ReplayPosition>,
    /// Where a replay can be reviewed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Review>,
    /// Whether this viewer can't play on from the replay.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub watch_only: bool,
    /// Whether the match waits for a player who leaves it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub waits: bool,
    /// Whether it is a league's match, which `!watch` leaves for the standings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_league: bool,
    /// Whether it is worth offering `!takeback`, which a game with secrets still refuses.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_back: bool,
    /// The link to the replay of a finished match, on a server.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay_link: Option<String>,
    /// What the player has to settle with their opponent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    /// What the player would lose by a hint, or in a replay by playing on. `None` where that is free.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stake: Option<String>,
    /// Whether that includes the attempt at a daily challenge.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub daily_at_stake: bool,
    /// Whether any move would lose the [`stake`](Self::stake), as after a return to an earlier save.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub move_costs: bool,
    /// Whether an undo would make this rated match practice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undo_costs: bool,
    /// The name under which this match was saved or loaded last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub save_name: Option<String>,
}

impl Scene {
    /// Its position, to be shown before a later one.
    pub fn beat(&self) -> Beat {
        Beat {
            screen: self.screen.clone().frozen(&self.screen.prompt),
            log: self.log.clone(),
        }
    }

    /// What a front end should ask before it sends `line`, with the cost. `None` where it is free.
    ///
    /// Someone who has `typed` a hint or an undo means it, and `!help` gives its usual cost. They are
    /// asked only where a daily challenge is at stake too.
    pub fn question_before(&self, line: &str, typed: bool) -> Option<String> {
        let stake = self.stake.as_ref()?;
        let question = match line.parse().ok()? {
            Command::Move(line)
                if line.eq_ignore_ascii_case("continue") && self.replay.is_some() =>
            {
                "Play on from here?"
            }
            command if self.move_costs && command.changes_match() => "Play on from this save?",
            _ if typed && !self.daily_at_stake => return None,
            Command::Hint if self.actions.contains(&Action::Hint) => "Take a hint?",
            Command::Undo if self.undo_costs => "Take the move back?",
            _ => return None,
        };
        Some(format!("{question} {stake}"))
    }
}

/// How the time of a match stands. While it isn't running, the screen's prompt says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Time {
    /// It runs.
    Running,
    /// It is about to.
    Starting,
    /// It stands still until `!resume`, or a move.
    Paused,
}

/// A position that the computer has moved on from at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Beat {
    /// It has nothing to press.
    pub screen: Screen,
    /// The latest sentences from the game at that point.
    pub log: Vec<String>,
}

/// Something between people that is no move, such as the offer of a rematch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// How things stand.
    pub text: String,
    /// What the player can do. Each line is a command.
    pub choices: Vec<Choice>,
    /// The milliseconds until the choices work.
    pub wait: u64,
}

impl Decision {
    /// One that can be made at once, from each command with its label.
    pub fn new(text: String, choices: &[(&str, &str)]) -> Self {
        let choice = |&(line, label): &(&str, &str)| Choice::new(line).label(label);
        Self {
            text,
            choices: choices.iter().map(choice).collect(),
            wait: 0,
        }
    }
}

/// A player, as the header shows them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Badge {
    /// The player's name.
    pub name: String,
    /// The bot that plays this seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
    /// A person's points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<i64>,
    /// Whether they have resigned or forfeited, so that the computer plays their seat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_left: bool,
    /// Whether they have lost their connection.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub away: bool,
    /// The milliseconds left on their clock, while it runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<u64>,
}

/// How far a replay has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayPosition {
    /// The step that is shown. 0 is the start.
    pub step: usize,
    /// The last step.
    pub steps: usize,
}

/// The review of a replay, in which each move stands beside the hint.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// Whether it has been asked for.
    pub is_on: bool,
    /// The steps whose moves have lost the most.
    pub marks: Vec<usize>,
    /// At each step, the chance to win in percent: the viewer's, or else the first seat's. It is
    /// empty unless two have played.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chances: Vec<u8>,
}

/// A command that a front end offers as a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the command of the same name")]
pub enum Action {
    Undo,
    Redo,
    Hint,
    Save,
    Resign,
    Again,
    Replay,
    Start,
}

impl Action {
    pub(super) fn usage(self) -> (&'static str, &'static str) {
        match self {
            Self::Undo => (
                "!undo",
                "take back a move; if it revealed something, as practice",
            ),
            Self::Redo => ("!redo", "play it again"),
            Self::Hint => ("!hint", "ask for a good move; the match becomes practice"),
            Self::Save => ("!save [NAME]", "save the match, with its history"),
            Self::Resign => ("!resign", "give up"),
            Self::Again => ("!again", "after the end, start the next match"),
            Self::Start => ("!start", "start the tournament that you opened"),
            Self::Replay => ("!replay", "step through the match so far"),
        }
    }
}

/// It is a fault in a game, so it is worded for the author.
pub(super) fn unwritable(error: &serde_json::Error) -> Refusal {
    let advice = "With #[serde(tag = \"kind\")], each variant needs named fields, as in `Roll { pips: u8 }`.";
    format!("This can't be written as JSON: {error}. {advice}").into()
}
