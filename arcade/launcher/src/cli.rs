//! The command line.

use std::net::SocketAddr;
use std::path::PathBuf;

use arcade_game::engine::Cabinet;
use arcade_server::Limits;
use arcade_server::wire::{Format, MatchRequest};
use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, Args, Command, value_parser};

pub const HUMAN: &str = "human";

/// Only the commands that `may_be_meant` get their games, since building those takes a while.
pub fn command(cabinets: &[Cabinet], may_be_meant: impl Fn(&str) -> bool) -> Command {
    let save = || {
        let help = "A save's name, or a file's path";
        Arg::new("save")
            .value_name("SAVE")
            .required(true)
            .help(help)
            .value_parser(value_parser!(PathBuf))
    };
    let name = |help: &'static str| {
        Arg::new("name")
            .value_name("NAME")
            .required(true)
            .help(help)
    };
    let file = |help: &'static str| {
        Arg::new("file")
            .value_name("FILE")
            .required(true)
            .help(help)
            .value_parser(value_parser!(PathBuf))
    };
    let shell = Arg::new("shell")
        .required(true)
        .value_parser(value_parser!(clap_complete::Shell));
    let with_games = |name: &'static str, about: &'static str, game: fn(&Cabinet) -> Command| {
        let command = Command::new(name).about(about).subcommands(
            cabinets
                .iter()
                .filter(|_| may_be_meant(name))
                .map(game)
                .map(|game| unless_taken(game, [screen_reader()])),
        );
        let command = command
            .subcommand_value_name("GAME")
            .subcommand_help_heading("Games");
        command
            .subcommand_required(true)
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
    };
    Command::new("arcade")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A terminal arcade. Without a command, it opens the menu.")
        .args_override_self(true)
        .args(everywhere().map(|arg| arg.global(true).help_heading("Everywhere")))
        .arg(screen_reader())
        .subcommand(with_games("play", "Start a match", play))
        .subcommand(
            Command::new("load")
                .about("Continue a saved match")
                .arg(screen_reader())
                .arg(save()),
        )
        .subcommand(
            Command::new("replay")
                .about("Show a saved or a finished match, move by move")
                .arg(screen_reader())
                .arg(switch(
                    "review",
                    "Set each move beside what the hint would have played",
                ))
                .arg(save().help("A save's name, a file's path, or an id from `history`")),
        )
        .subcommands(looking_back())
        .subcommand(
            with_games("join", "Play on a server", join)
                .subcommand_required(false)
                .args(visit())
                .arg(screen_reader()),
        )
        .subcommand(serve())
        .subcommand(
            Command::new("invite")
                .about("Make a key by which a device signs in to this folder's server")
                .arg(name("The player")),
        )
        .subcommand(
            Command::new("owner-link")
                .about("Make a link that signs in to this folder's running server under any name"),
        )
        .subcommand(
            Command::new("backup")
                .about("Write the database, the points and the saves to one private file")
                .arg(file("A new file")),
        )
        .subcommand(
            Command::new("restore")
                .about("Bring a backup back, and keep what it replaces")
                .arg(file("A file that `backup` has written")),
        )
        .subcommand(with_games(
            "check",
            "Say whether a game's options are playable",
            check,
        ))
        .subcommand(Command::new("list").about("List the games"))
        .subcommand(
            Command::new("saves")
                .about("List the saves and the unfinished matches, newest first")
                .arg(
                    option(
                        "page",
                        "N",
                        "Which 20 of them [default: 1 at a terminal, and all in a pipe]",
                    )
                    .value_parser(value_parser!(u32).range(1..)),
                ),
        )
        .subcommand(
            Command::new("ratings")
                .about("Show the leaderboard")
                .arg(option("game", "ID", "Rank by skill at this game")),
        )
        .subcommand(
            Command::new("new-game")
                .about("Add a working game crate to this checkout")
                .arg(name("The game's id, such as connect-four")),
        )
        .subcommand(
            Command::new("completions")
                .about("Print a shell's completions")
                .arg(shell),
        )
}

fn looking_back() -> [Command; 4] {
    let player = || option("name", "NAME", "Only this player's");
    let delete = switch(
        "delete-replays",
        "Delete all of the player's replays; the results stay",
    );
    let history = Command::new("history")
        .about("List the finished matches, newest first")
        .args([
            player(),
            option("game", "ID", "Only this game's"),
            option("page", "N", "Which 20 of them [default: 1]")
                .value_parser(value_parser!(u32).range(1..)),
            delete
                .requires(id("name"))
                .conflicts_with_all([id("game"), id("page")]),
        ]);
    let file = Arg::new("file")
        .value_name("FILE")
        .help("A new file [default: among the saves]");
    let export = Command::new("export")
        .about("Write a finished match as a save")
        .args([
            Arg::new("id")
                .value_name("ID")
                .required(true)
                .help("An id from `history`"),
            file.value_parser(value_parser!(PathBuf)),
        ]);
    let profile = Command::new("player").about("Show a player's skill, record and latest matches");
    let daily = Command::new("daily").about("Show how today's challenges stand");
    [
        history,
        export,
        profile
            .arg(Arg::new("name").value_name("NAME").required(true))
            .arg(screen_reader()),
        daily.arg(player().help("Whose streak to show [default: the menu's player]")),
    ]
}

/// It is not global, since it has to give way to a game's own flag.
fn screen_reader() -> Arg {
    switch("screen-reader", "Print plain sentences, with no drawings")
}

fn everywhere() -> [Arg; 3] {
    [
        option(
            "data-dir",
            "DIR",
            "The folder of ratings and saves [default: $ARCADE_HOME]",
        )
        .value_parser(value_parser!(PathBuf)),
        switch("plain", "Print plain lines, and not a full screen"),
        switch(
            "json",
            "Print one JSON object for each input line, or each row of a list",
        )
        .conflicts_with(id("plain")),
    ]
}

fn check(cabinet: &Cabinet) -> Command {
    cabinet
        .command()
        .args(opponent(cabinet, &[(HUMAN, "a second person")]))
}

fn play(cabinet: &Cabinet) -> Command {
    let name = option(
        "name",
        "NAME",
        "The player; given again, more players at one keyboard",
    );
    let command = cabinet
        .command()
        .next_help_heading("The match")
        .arg(name.action(ArgAction::Append))
        .args(opponent(
            cabinet,
            &[(HUMAN, "a second person at this keyboard")],
        ))
        .arg(
            option("seed", "N", "The same seed and input give the same match")
                .value_parser(value_parser!(u64)),
        )
        .arg(switch("practice", "Pay no points"));
    with_tournaments(unless_taken(command, ways_to_play(cabinet)), cabinet, [])
}

fn join(cabinet: &Cabinet) -> Command {
    let people = [
        (
            MatchRequest::ANYONE,
            "anyone who waits with the same options",
        ),
        (MatchRequest::FRIEND, "whoever opens your link"),
    ];
    let command = cabinet
        .command()
        .next_help_heading("The match")
        .args(opponent(cabinet, &people))
        .arg(switch("practice", "Pay no points"))
        .arg(
            option("seed", "N", "Refused")
                .value_parser(value_parser!(u64))
                .hide(true),
        );
    let clock = option(
        "clock",
        "SECONDS",
        "How long a seat may be awaited [default: 60; none for friends]",
    );
    let no_play = switch("no-play", "Open it without entering it").requires(id("tournament"));
    with_tournaments(
        unless_taken(command, ways_to_play(cabinet)),
        cabinet,
        [clock.value_parser(value_parser!(u32)), no_play],
    )
}

fn ways_to_play(cabinet: &Cabinet) -> impl Iterator<Item = Arg> {
    let second = switch("second", "Let the computer start").conflicts_with(id("tournament"));
    let daily = switch(
        "daily",
        "Play today's challenge, which is the same for everyone",
    );
    let info = cabinet.info();
    [
        info.takes_turns.then_some(second),
        info.daily.map(|_| daily),
    ]
    .into_iter()
    .flatten()
}

/// Adds the flags of a game for two.
fn with_tournaments(
    command: Command,
    cabinet: &Cabinet,
    more: impl IntoIterator<Item = Arg>,
) -> Command {
    if cabinet.info().seats < 2 {
        return command;
    }
    let details = [
        option("bots", "N", "How many of its entrants are bots").value_parser(value_parser!(usize)),
        option(
            "swiss-rounds",
            "N",
            "How many rounds it has [default: log2 of the entrants]",
        )
        .value_parser(value_parser!(usize)),
        option("title", "TEXT", "What it is called"),
    ];
    let format = option("tournament", "FORMAT", "Open a tournament")
        .value_parser(value_parser!(Format))
        .conflicts_with(id("vs"));
    let details = details.map(|detail| detail.requires(id("tournament")));
    unless_taken(command.arg(format), details.into_iter().chain(more))
}

/// A flag that came after release 1 gives way to a game's own of that name.
fn unless_taken(command: Command, flags: impl IntoIterator<Item = Arg>) -> Command {
    flags.into_iter().fold(command, |command, flag| {
        let is_taken = |own: &Arg| {
            let mut names = own
                .get_all_aliases()
                .into_iter()
                .flatten()
                .chain(own.get_long());
            names.any(|name| Some(name) == flag.get_long())
        };
        if command.get_arguments().any(is_taken) {
            command
        } else {
            command.arg(flag)
        }
    })
}

/// What `join` takes before a game, or in place of one.
fn visit() -> [Arg; 4] {
    [
        Arg::new("url")
            .value_name("URL")
            .required(true)
            .help("A server's URL, or a link to a room or a tournament"),
        option("name", "NAME", "The player")
            .action(ArgAction::Append)
            .global(true),
        option("key", "KEY", "The key that `arcade invite` printed").global(true),
        switch("watch", "Watch the room or tournament, and don't play"),
    ]
}

fn serve() -> Command {
    let command = Command::new("serve")
        .arg(
            option("bind", "ADDR", "Where to listen [default: 127.0.0.1:7878]")
                .value_parser(value_parser!(SocketAddr)),
        )
        .arg(switch(
            "lan",
            "Listen on the local network, and print its address and QR code",
        ))
        .arg(option(
            "advertise",
            "NETWORK",
            "With --lan, the interface or address for links [default: the default route's]",
        ))
        .arg(
            option(
                "origin",
                "URL",
                "Also answer to this name or proxy, as in https://arcade.example",
            )
            .action(ArgAction::Append),
        );
    Limits::augment_args(command).about("Serve the web arcade and online matches")
}

fn opponent(cabinet: &Cabinet, people: &[(&'static str, &'static str)]) -> Option<Arg> {
    let bots = cabinet
        .opponents()
        .into_iter()
        .map(|bot| match bot.is_default {
            true => PossibleValue::new(bot.name).help(format!("{} (the default)", bot.description)),
            false => PossibleValue::new(bot.name).help(bot.description),
        });
    let people = people
        .iter()
        .map(|&(name, help)| PossibleValue::new(name).help(help));
    let values: Vec<PossibleValue> = bots.chain(people).collect();
    (cabinet.info().seats > 1)
        .then(|| option("vs", "OPPONENT", "Whom to play").value_parser(values))
}

/// The ids start with a dash, so that no field of a game's options can have the same one.
fn id(flag: &str) -> String {
    format!("-{flag}")
}

fn option(flag: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(id(flag)).long(flag).value_name(value).help(help)
}

fn switch(flag: &'static str, help: &'static str) -> Arg {
    Arg::new(id(flag))
        .long(flag)
        .action(ArgAction::SetTrue)
        .help(help)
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
