//! `play` and `check`, and what `join` shares with them.

use anyhow::{Context as _, Result};
use arcade_game::engine::Cabinet;
use arcade_server::wire::{Destination, MatchRequest};
use arcade_store::Name;
use clap::ArgMatches;

use crate::cli::Flags;
use crate::context::Context;
use crate::front::{FrontEnd, plain};
use crate::menu;
use crate::output::{Failure, aside, say, show, usage};
use crate::players::{GUEST, check_options, parse_name, stand_ins};
use crate::source::{Folder, Source};

pub fn play(context: &Context, matches: &ArgMatches) -> Result<()> {
    let (cabinet, matches) = game(context, matches)?;
    let given = Flags(matches).all::<String>("name");
    let given = given.iter().map(|name| parse_name(name));
    let given: Vec<Name> = given.collect::<Result<_>>()?;
    let seed = Flags(matches).get("seed");
    let request = request(cabinet, matches);
    let people = if request.daily {
        if request != MatchRequest::daily(&request.game) || given.len() > 1 || seed.is_some() {
            return Err(usage(MatchRequest::DAILY_HAS_NO_OPTIONS));
        }
        1
    } else if request.tournament.is_some() {
        given.len().max(1)
    } else {
        seats_for_people(cabinet, &request, given.len())?
    };
    let Some(names) = spelled_names(context, cabinet, given, people)? else {
        return Ok(());
    };
    let mut folder = Folder::new(context, names);
    folder.seed = seed;
    folder.asks_everything = true;
    let exit = folder.enter(&Destination::Play(request))?;
    menu::run_after(exit, context, folder.people.first())
}

pub fn check(context: &Context, matches: &ArgMatches) -> Result<()> {
    let (cabinet, matches) = game(context, matches)?;
    let players = stand_ins(&cabinet, &request(cabinet, matches), 1)?;
    match check_options(&cabinet, &cabinet.flags_in(matches), players) {
        Ok(()) => Ok(say("These options are playable.")?),
        Err(refusal) if refusal.is_undecided() => Err(Failure::Undecided(refusal).into()),
        Err(refusal) => Err(refusal.into()),
    }
}

/// The game that a command names, and its flags.
pub fn game<'m>(context: &Context, matches: &'m ArgMatches) -> Result<(Cabinet, &'m ArgMatches)> {
    let (id, matches) = matches.subcommand().context("Name a game.")?;
    Ok((Cabinet::find(context.cabinets, id)?, matches))
}

pub fn request(cabinet: Cabinet, matches: &ArgMatches) -> MatchRequest {
    let flags = Flags(matches);
    let mut request = MatchRequest::default();
    request.game = cabinet.info().id.to_owned();
    request.flags = cabinet.flags_in(matches);
    request.swiss_rounds = flags.get("swiss-rounds");
    request.title = flags.get("title");
    request.second = flags.is_on("second");
    request.daily = flags.is_on("daily");
    request.no_play = flags.is_on("no-play");
    request.practice = flags.is_on("practice");
    request.vs = flags.get("vs");
    request.seats = flags.get("seats");
    request.invite = flags.all("invite");
    request.clock = flags.get("clock");
    request.tournament = flags.get("tournament");
    request.bots = flags.get("bots").unwrap_or(0);
    request
}

/// `None` if the player leaves instead.
pub fn ask_name(context: &Context, taken: &[Name]) -> Result<Option<Name>> {
    if context.front_end == FrontEnd::Json {
        return Err(usage(
            "--json never asks for a name. Give --name for each player.",
        ));
    }
    loop {
        show(&match taken {
            [] => "Enter your name: ".to_owned(),
            _ => format!(
                "Enter the {} player's name: ",
                ["second", "next"][usize::from(taken.len() > 1)]
            ),
        })?;
        let Some(line) = plain::read_line() else {
            return Ok(None);
        };
        if line.trim().eq_ignore_ascii_case("!exit") {
            say("Bye!")?;
            return Ok(None);
        }
        match line.parse() {
            Ok(name) if taken.contains(&name) => aside("The players need different names."),
            Ok(name) => return Ok(Some(name)),
            Err(refusal) => aside(&refusal.to_string()),
        }
    }
}

/// How many people a match has, of whom so many are `named`.
fn seats_for_people(cabinet: Cabinet, request: &MatchRequest, named: usize) -> Result<usize> {
    let players = stand_ins(&cabinet, request, named).map_err(usage)?;
    let people = players.iter().filter(|player| !player.is_bot()).count();
    // Bad options should be refused before anyone has typed a name.
    if named < people && cabinet.info().rated {
        check_options(&cabinet, &request.flags, players)?;
    }
    Ok(people)
}

/// The names of the `people`, as `rating.txt` spells them. `None` if the input ends first.
fn spelled_names(
    context: &Context,
    cabinet: Cabinet,
    given: Vec<Name>,
    people: usize,
) -> Result<Option<Vec<Name>>> {
    let is_rated = cabinet.info().rated;
    let points = match is_rated {
        true => context.points(),
        false => Default::default(),
    };
    let mut names: Vec<Name> = given.iter().map(|name| points.spelling(name)).collect();
    if (1..names.len()).any(|later| names[..later].contains(&names[later])) {
        return Err(usage("The players need different names."));
    }
    while names.len() < people {
        if !is_rated {
            let guest = if names.is_empty() {
                GUEST.to_owned()
            } else {
                format!("{GUEST} {}", names.len() + 1)
            };
            names.push(guest.parse()?);
            continue;
        }
        let Some(name) = ask_name(context, &names)? else {
            return Ok(None);
        };
        let name = points.spelling(&name);
        say(&format!("Hello, {name}"))?;
        names.push(name);
    }
    Ok(Some(names))
}
