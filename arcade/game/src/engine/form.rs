//! A game's flags as data, from which menus and web forms are made.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, ValueHint};
use serde::Serialize;

/// The flags of `play` and `join`, which no game may use.
pub const ARCADE_FLAGS: [&str; 15] = [
    "name",
    "vs",
    "seed",
    "practice",
    "plain",
    "json",
    "data-dir",
    "help",
    "version",
    "tournament",
    "bots",
    "clock",
    "key",
    "watch",
    "link",
];

/// One flag.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its long name, without dashes.
    pub flag: String,
    /// What it does.
    pub help: String,
    /// What it takes.
    pub kind: FieldKind,
    /// The values to choose from, each with its help.
    pub values: Vec<(String, String)>,
    /// The value that it has when it isn't given.
    pub default: Option<String>,
    /// The default in words, where it depends on other flags. It is from a `[default: …]` at the end
    /// of the help.
    pub usual: Option<String>,
}

/// What a flag takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    /// Nothing: it is on or off.
    Switch,
    /// One of [`Field::values`].
    Choice,
    /// Any text.
    Text,
    /// A path, which a server won't read.
    File,
}

pub(super) fn fields(command: &clap::Command) -> Vec<Field> {
    command
        .get_arguments()
        .filter(|arg| !arg.is_hide_set() && !arg.is_hide_short_help_set())
        .filter_map(field)
        .collect()
}

pub(super) fn flags_in(command: &clap::Command, matches: &ArgMatches) -> Vec<String> {
    let mut flags = Vec::new();
    for arg in command.get_arguments() {
        let (id, Some(long)) = (arg.get_id().as_str(), arg.get_long()) else {
            continue;
        };
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        if arg.get_action().takes_values() {
            let values = matches.get_raw(id).into_iter().flatten();
            flags.extend(values.map(|value| format!("--{long}={}", value.display())));
        } else {
            flags.push(format!("--{long}"));
        }
    }
    flags
}

fn field(arg: &Arg) -> Option<Field> {
    let text = |help: Option<&clap::builder::StyledStr>| help.map(ToString::to_string);
    let values = arg
        .get_possible_values()
        .into_iter()
        .filter(|value| !value.is_hide_set());
    let values: Vec<_> = values
        .map(|value| {
            (
                value.get_name().to_owned(),
                text(value.get_help()).unwrap_or_default(),
            )
        })
        .collect();
    let kind = match arg.get_value_hint() {
        _ if !arg.get_action().takes_values() => FieldKind::Switch,
        _ if !values.is_empty() => FieldKind::Choice,
        ValueHint::AnyPath | ValueHint::FilePath | ValueHint::DirPath => FieldKind::File,
        _ => FieldKind::Text,
    };
    let help = text(arg.get_help()).unwrap_or_default();
    let parts = help
        .strip_suffix(']')
        .and_then(|help| help.rsplit_once(" [default: "));
    Some(Field {
        flag: arg.get_long()?.to_owned(),
        help: parts.map_or(&*help, |(help, _)| help).to_owned(),
        usual: parts.map(|(_, usual)| usual.to_owned()),
        kind,
        values,
        default: arg
            .get_default_values()
            .first()
            .map(|value| value.display().to_string()),
    })
}
