//! Each game as a subcommand of `play`, `join`, `check` and `arena`.

use arcade_game::Info;
use arcade_game::engine::Cabinet;
use arcade_server::wire::{Format, MatchRequest};
use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, Command, value_parser};

use super::flags::{id, option, path, screen_reader, switch};
use crate::players::HUMAN;

/// A command that takes no game stays as it is.
pub fn add_to(command: Command, cabinets: &[Cabinet]) -> Command {
    let game = match command.get_name() {
        "play" => play,
        "check" => check,
        "arena" => arena,
        "join" => join,
        _ => return command,
    };
    let games = cabinets.iter().map(game);
    // A link says by itself what is played.
    let needs_game = command.get_name() != "join";
    command
        .after_help("Each game has further flags. To see them, put --help after its name.")
        .subcommands(games.map(|game| unless_taken(game, [screen_reader()])))
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games")
        .subcommand_required(needs_game)
        .arg_required_else_help(true)
        .disable_help_subcommand(true)
}

fn check(cabinet: &Cabinet) -> Command {
    let command = cabinet
        .command()
        .args(opponent(cabinet, &[(HUMAN, "other people")]));
    unless_taken(command, [seats(cabinet)])
}

fn arena(cabinet: &Cabinet) -> Command {
    let bots: Vec<_> = cabinet
        .opponents()
        .iter()
        .map(|bot| PossibleValue::new(bot.name).help(bot.description))
        .collect();
    let has_bots = !bots.is_empty();
    let flags = [
        option(
            "program",
            "COMMAND",
            "Enter a program, which reads updates and answers with moves",
        )
        .action(ArgAction::Append),
        option("matches", "N", "How many matches to play [default: 100]")
            .value_parser(value_parser!(u32).range(1..)),
        option("seed", "N", "The same seed gives the same run").value_parser(value_parser!(u64)),
        option("keep", "DIR", "Write each match to this folder as a save").value_parser(path),
        seats(cabinet),
    ];
    let bot = option("bot", "NAME", "Enter one of the game's bots")
        .action(ArgAction::Append)
        .value_parser(bots);
    unless_taken(
        cabinet.command().next_help_heading("The run"),
        has_bots.then_some(bot).into_iter().chain(flags),
    )
}

fn play(cabinet: &Cabinet) -> Command {
    let name = option(
        "name",
        "NAME",
        "Your name. Repeat the flag for each further player at this keyboard",
    );
    let command = cabinet
        .command()
        .next_help_heading("The match")
        .arg(name.action(ArgAction::Append))
        .args(opponent(
            cabinet,
            &[(HUMAN, "other people at this keyboard")],
        ))
        .arg(
            option("seed", "N", "The same seed and input give the same match")
                .value_parser(value_parser!(u64)),
        )
        .arg(switch(
            "practice",
            "Play for practice, without earning points",
        ));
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
        .arg(switch(
            "practice",
            "Play for practice, without earning points",
        ))
        .arg(
            option("seed", "N", "Refused")
                .value_parser(value_parser!(u64))
                .hide(true),
        );
    let clock = option(
        "clock",
        "TIME",
        "The time for a move, such as 90, 10m, 12h or 3d [default: 60 s; none for friends]",
    );
    let invite = option(
        "invite",
        "NAME",
        "Challenge a player, who needn't be online. Repeat the flag to ask several",
    )
    .action(ArgAction::Append)
    .conflicts_with(id("tournament"));
    let no_play = switch("no-play", "Organise the tournament without playing in it")
        .requires(id("tournament"));
    with_tournaments(
        unless_taken(command, ways_to_play(cabinet)),
        cabinet,
        [clock.value_parser(seconds), invite, no_play],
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
        Some(seats(cabinet)),
        info.takes_turns.then_some(second),
        info.daily.map(|_| daily),
    ]
    .into_iter()
    .flatten()
}

/// A game with one size of table takes the flag too, but doesn't show it.
fn seats(cabinet: &Cabinet) -> Arg {
    let Info {
        seats,
        fewest_seats,
        most_seats,
        ..
    } = cabinet.info();
    option("seats", "N", "")
        .help(format!(
            "The size of the table, from {fewest_seats} to {most_seats} [default: {seats}]"
        ))
        .value_parser(value_parser!(usize))
        .hide(fewest_seats == most_seats)
}

/// Adds the flags of a game for several. Only one that two can play has tournaments.
fn with_tournaments(
    command: Command,
    cabinet: &Cabinet,
    more: impl IntoIterator<Item = Arg>,
) -> Command {
    if cabinet.info().most_seats < 2 {
        return command;
    }
    let details = [
        option("bots", "N", "How many bots enter the tournament")
            .value_parser(value_parser!(usize)),
        option(
            "swiss-rounds",
            "N",
            "How many rounds a Swiss tournament has [default: enough to leave one unbeaten]",
        )
        .value_parser(value_parser!(usize)),
        option("title", "TEXT", "The tournament's title"),
    ];
    let format = option("tournament", "FORMAT", "Open a tournament")
        .hide(!cabinet.info().is_for(2))
        .value_parser(value_parser!(Format))
        .conflicts_with(id("vs"));
    let details = details.map(|detail| {
        detail
            .requires(id("tournament"))
            .hide(!cabinet.info().is_for(2))
    });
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
    (cabinet.info().most_seats > 1)
        .then(|| option("vs", "OPPONENT", "Whom to play").value_parser(values))
}

/// A bare number is seconds.
fn seconds(time: &str) -> Result<u32, &'static str> {
    let time = time.trim().to_lowercase();
    let (number, unit) = time.split_at(
        time.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(time.len()),
    );
    let length = match unit.trim().trim_end_matches('s') {
        "" | "sec" | "second" => Some(1),
        "m" | "min" | "minute" if unit.trim() != "ms" => Some(60),
        "h" | "hour" => Some(3600),
        "d" | "day" => Some(86_400),
        _ => None,
    };
    let seconds = length
        .zip(number.parse().ok())
        .map(|(length, number)| u32::saturating_mul(length, number));
    seconds.ok_or("it takes whole seconds, or a time such as 10m, 12h or 3d")
}
