//! The command line. The commands that take a game get its flags from [`games`].

mod flags;
mod games;

use std::net::SocketAddr;
use std::path::PathBuf;

use arcade_game::engine::Cabinet;
use arcade_server::Limits;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, Subcommand, value_parser};

pub use flags::Flags;
use flags::{id, option, path, screen_reader, switch};

#[derive(Subcommand)]
pub enum Command {
    /// Start a match
    Play,
    /// Continue a saved match
    #[command(arg(screen_reader()))]
    Load {
        /// A save's name, or a file's path
        #[arg(value_parser = path)]
        save: PathBuf,
    },
    /// Show a saved or a finished match, move by move
    #[command(arg(screen_reader()))]
    Replay {
        /// Compare each move with the best one, and mark the mistakes
        #[arg(long)]
        review: bool,
        /// A save's name, a file's path, or an id from `history`
        #[arg(value_parser = path)]
        save: PathBuf,
    },
    /// List the finished matches, newest first
    History(History),
    /// Write a finished match as a save
    Export {
        /// An id from `history`
        id: String,
        /// A new file, or - for standard output [default: a file in the saves folder]
        #[arg(value_parser = path)]
        file: Option<PathBuf>,
    },
    /// Show a player's skill, record and latest matches
    #[command(arg(screen_reader()))]
    Player { name: String },
    /// Show today's challenges, their results and your streak
    Daily {
        /// Whose streak to show [default: the menu's player]
        #[arg(long)]
        name: Option<String>,
    },
    /// Play on a server
    #[command(arg(screen_reader()))]
    Join(Join),
    /// List your matches against people on a server, with your turns first
    Matches(Matches),
    /// Serve the web arcade and online matches
    Serve(Box<Serve>),
    /// Make a key with which a player can sign in to your server
    Invite {
        /// The player
        name: String,
    },
    /// Move a player's points, record, skill, saves and keys to another name
    Rename {
        /// The player
        old: String,
        /// Their new name. If it is another player's, the two become one
        new: String,
        /// Merge two players without being asked
        #[arg(long)]
        yes: bool,
    },
    /// Remove a player; their opponents' results stay
    Forget {
        /// The player
        name: String,
        /// Do it without being asked
        #[arg(long)]
        yes: bool,
    },
    /// Sign a player out of your server, on every device
    Revoke {
        /// The player
        name: String,
    },
    /// Print the link with which you manage your running server
    OwnerLink,
    /// Write the database, the points and the saves to one private file
    Backup {
        /// A new file
        #[arg(value_parser = path)]
        file: PathBuf,
    },
    /// Restore a backup. The data that it replaces is kept in a folder
    Restore {
        /// A file that `backup` has written
        #[arg(value_parser = path)]
        file: PathBuf,
    },
    /// Check that a game can be played with the given options
    Check,
    /// Play many matches between your own programs and the bots
    Arena,
    /// List the games
    List,
    /// List the saves and the unfinished matches, newest first
    Saves {
        /// Which page of 20 to show [default: 1 at a terminal, and all in a pipe]
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        page: Option<u32>,
    },
    /// List the tournaments in the data folder
    Tournaments,
    /// Show the leaderboard of points, or of skill at one game
    Ratings {
        /// Rank by skill at this game
        #[arg(long, value_name = "ID")]
        game: Option<String>,
    },
    /// Show a game's high scores
    Scores {
        /// The game's id, such as 2048
        game: String,
    },
    /// Add a working game crate to this checkout
    NewGame {
        /// The game's id, such as connect-four
        name: String,
        /// Start from a game for one player, and not from one for two
        #[arg(long)]
        solo: bool,
    },
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct History {
    /// Show only this player's matches
    #[arg(long)]
    pub name: Option<String>,
    /// Show only the matches of this game
    #[arg(long, value_name = "ID")]
    pub game: Option<String>,
    /// Which page of 20 to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub page: u32,
    /// Delete all of the player's replays; the results stay
    #[arg(long, requires = "name", conflicts_with_all = ["game", "page"])]
    pub delete_replays: bool,
}

#[derive(Args)]
pub struct Join {
    /// A server's URL, or a link to a room or a tournament
    pub url: String,
    /// The player
    #[arg(id = "-name", long = "name", value_name = "NAME", global = true)]
    pub names: Vec<String>,
    /// The key that `arcade invite` printed
    #[arg(id = "-key", long = "key", value_name = "KEY", global = true)]
    pub key: Option<String>,
    /// Watch the room or tournament, and don't play
    #[arg(long)]
    pub watch: bool,
}

#[derive(Args)]
pub struct Matches {
    /// The server's URL
    pub url: String,
    /// The player
    #[arg(long)]
    pub name: String,
    /// The key that `arcade invite` printed
    #[arg(long)]
    pub key: Option<String>,
}

#[derive(Args)]
pub struct Serve {
    /// Where to listen [default: 127.0.0.1:7878]
    #[arg(long, value_name = "ADDR")]
    pub bind: Option<SocketAddr>,
    /// Listen on the local network, and print its address and QR code
    #[arg(long)]
    pub lan: bool,
    /// With --lan, the interface or address to put into links [default: the default route's]
    #[arg(long, value_name = "NETWORK")]
    pub advertise: Option<String>,
    /// An address by which players reach the server, such as `https://arcade.example`
    #[arg(long, value_name = "URL")]
    pub origin: Vec<String>,
    #[command(flatten)]
    pub limits: Limits,
}

/// Only the commands that `may_be_meant` get their games, since building those takes a while.
pub fn command(cabinets: &[Cabinet], may_be_meant: impl Fn(&str) -> bool) -> clap::Command {
    let folder = "The folder in which points, saves and history are kept [default: $ARCADE_HOME, or the current folder if it has a rating.txt, or your own data folder]";
    let json = "Print one JSON object for each input line, or each row of a list";
    let everywhere = [
        option("data-dir", "DIR", folder).value_parser(path),
        switch(
            "plain",
            "Print lines of text instead of using the full screen",
        ),
        switch("json", json).conflicts_with(id("plain")),
    ];
    let arcade = clap::Command::new("arcade")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A terminal arcade. Without a command, it opens the menu.")
        .args_override_self(true)
        .args(everywhere.map(|arg| arg.global(true).help_heading("Everywhere")))
        .arg(screen_reader());
    Command::augment_subcommands(arcade).mut_subcommands(|command| {
        let meant = if may_be_meant(command.get_name()) {
            cabinets
        } else {
            &[]
        };
        games::add_to(command, meant)
    })
}

/// Exits where the arguments are wrong. A stray file is pointed to the flag that takes one.
pub fn parse(mut command: clap::Command) -> clap::ArgMatches {
    command
        .try_get_matches_from_mut(std::env::args_os())
        .unwrap_or_else(|mut error| {
            let meant = std::env::args_os().fold(&command, |command, word| {
                command.find_subcommand(word).unwrap_or(command)
            });
            let takes_file =
                |arg: &&clap::Arg| arg.get_value_names().is_some_and(|names| names == ["FILE"]);
            if error.kind() == ErrorKind::UnknownArgument
                && let Some(ContextValue::String(stray)) = error.get(ContextKind::InvalidArg)
                && !stray.starts_with('-')
                && let Some(flag) = meant
                    .get_arguments()
                    .find(takes_file)
                    .and_then(clap::Arg::get_long)
            {
                let tip = format!(
                    "to use a file, write '--{flag} {}'",
                    arcade_game::text::printable(stray)
                );
                error.insert(
                    ContextKind::Suggested,
                    ContextValue::StyledStrs(vec![tip.into()]),
                );
            }
            error.exit()
        })
}
