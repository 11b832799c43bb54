//! The arcade's flags that stand beside a game's own, and so can't be fields of a struct.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction};

/// It is not global, since it has to give way to a game's own flag.
pub fn screen_reader() -> Arg {
    switch("screen-reader", "Print plain sentences, with no drawings")
}

/// The ids start with a dash, so that no field of a game's options can have the same one.
pub fn id(flag: &str) -> String {
    format!("-{flag}")
}

pub fn option(flag: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(id(flag)).long(flag).value_name(value).help(help)
}

pub fn switch(flag: &'static str, help: &'static str) -> Arg {
    Arg::new(id(flag))
        .long(flag)
        .action(ArgAction::SetTrue)
        .help(help)
}

/// A shell leaves the `~` of `--flag=~/folder` as it is.
pub fn path(text: &str) -> Result<PathBuf, &'static str> {
    if text.is_empty() {
        return Err("it is empty");
    }
    Ok(arcade_store::from_home(Path::new(text)))
}

/// The arcade's own flags in a parsed command. One that the command lacks counts as not given.
#[derive(Clone, Copy)]
pub struct Flags<'a>(pub &'a clap::ArgMatches);

impl Flags<'_> {
    pub fn all<T: Clone + Send + Sync + 'static>(self, flag: &str) -> Vec<T> {
        self.0
            .try_get_many(&id(flag))
            .ok()
            .flatten()
            .into_iter()
            .flatten()
            .cloned()
            .collect()
    }

    /// Each value with its place on the command line.
    pub fn placed(self, flag: &str) -> impl Iterator<Item = (usize, String)> + use<> {
        let values = self.all(flag);
        let places = (!values.is_empty())
            .then(|| self.0.indices_of(&id(flag)))
            .flatten();
        let places: Vec<usize> = places.into_iter().flatten().collect();
        places.into_iter().zip(values)
    }

    pub fn get<T: Clone + Send + Sync + 'static>(self, flag: &str) -> Option<T> {
        self.all(flag).pop()
    }

    /// Whether it is on here, or in a command within this one.
    pub fn is_on(self, flag: &str) -> bool {
        self.get(flag) == Some(true)
            || self
                .0
                .subcommand()
                .is_some_and(|(_, inner)| Flags(inner).is_on(flag))
    }
}
