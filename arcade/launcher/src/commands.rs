//! What each command does.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use arcade_game::Player;
use arcade_game::engine::{Cabinet, Terms};
use arcade_server::local_tournament;
use arcade_server::wire::{Destination, Format, MatchRequest};
use arcade_store::{Name, Session, Settings, Store, fresh_terms};
use clap::ArgMatches;

use crate::cli::{self, Flags, HUMAN};
use crate::context::{Context, FrontEnd};
use crate::link::Local;
use crate::online::{Address, Remote, signed_in};
use crate::output::{self, Failure, json_lines, say, show, usage};
use crate::players::{GUEST, check_options, stand_ins};
use crate::tui::Exit;
use crate::{backup, history, menu, new_game, plain, reports, serve, terminal};

pub fn run(cabinets: &[Cabinet], matches: &ArgMatches) -> Result<()> {
    let flags = Flags(matches);
    let store = flags
        .get::<PathBuf>("data-dir")
        .map_or_else(Store::locate, |folder| Ok(Store::new(folder)))?;
    let is_spoken = flags.is_on("screen-reader")
        || plain::is_interactive() && store.device().has_screen_reader();
    let front_end = match flags.is_on("json") {
        true => FrontEnd::Json,
        false => FrontEnd::for_text(is_spoken, flags.is_on("plain")),
    };
    let context = Context {
        cabinets,
        store,
        front_end,
    };
    terminal::close_at_exit(&context.store);
    let done = dispatch(&context, matches);
    context.store.close();
    for remark in context.store.take_remarks() {
        terminal::remark(&remark);
    }
    done
}

fn dispatch(context: &Context, matches: &ArgMatches) -> Result<()> {
    let Context {
        cabinets,
        front_end,
        ..
    } = *context;
    match matches.subcommand() {
        None if front_end == FrontEnd::Json => Err(usage("--json needs a command, such as play.")),
        None => menu::run(context, None),
        Some(("play", matches)) => play(context, matches),
        Some(("check", matches)) => check(context, matches),
        Some(("load", matches)) => {
            context.ratings();
            let name = matches
                .get_one::<PathBuf>("save")
                .and_then(|name| name.to_str());
            if let Some(exit) = context.continue_tournament(name.unwrap_or_default())? {
                return go_on(context, exit, None);
            }
            let session = context.load(&save_path(context, matches)?)?;
            attend_here(context, session)
        }
        Some(("replay", matches)) => replay(context, matches),
        Some(("history", matches)) => history::list(context, Flags(matches)),
        Some(("export", matches)) => history::export(context, matches),
        Some(("player", matches)) => history::player(context, matches),
        Some(("daily", matches)) => history::dailies(context, Flags(matches)),
        Some(("join", matches)) => join(context, matches),
        Some(("serve", matches)) => serve::serve(context, matches),
        Some(("invite", matches)) => serve::invite(context, matches),
        Some(("new-game", matches)) => new_game::run(
            cabinets,
            matches
                .get_one::<String>("name")
                .context("Name the game.")?,
        ),
        Some(("owner-link", _)) => serve::make_owner_link(context),
        Some(("backup", matches)) => backup::backup(&context.store, matches),
        Some(("restore", matches)) => backup::restore(&context.store, matches),
        Some(("saves", matches)) => print_saves(context, Flags(matches).get("page")),
        Some(("ratings", matches)) => match Flags(matches).get::<String>("game") {
            Some(game) => history::ranking(context, &game),
            None => context.print_ratings(),
        },
        Some(("completions", matches)) => print_completions(cabinets, matches),
        Some(_) if front_end == FrontEnd::Json => {
            Ok(json_lines(cabinets.iter().map(reports::game_json))?)
        }
        Some(_) => Ok(show(&reports::games(cabinets))?),
    }
}

/// The game that a command names, and its flags.
fn game<'m>(context: &Context, matches: &'m ArgMatches) -> Result<(Cabinet, &'m ArgMatches)> {
    let (id, matches) = matches.subcommand().context("Name a game.")?;
    Ok((Cabinet::find(context.cabinets, id)?, matches))
}

fn play(context: &Context, matches: &ArgMatches) -> Result<()> {
    let (cabinet, matches) = game(context, matches)?;
    let flags = Flags(matches);
    let given: Vec<String> = flags.all("name");
    let given: Vec<Name> = given
        .iter()
        .map(|name| name.parse())
        .collect::<Result<_, _>>()
        .map_err(usage)?;
    if flags.is_on("daily") {
        let is_plain = order(cabinet, matches) == MatchRequest::daily(cabinet.info().id);
        if !is_plain || given.len() > 1 || flags.get::<u64>("seed").is_some() {
            return Err(usage(MatchRequest::DAILY_HAS_NO_OPTIONS));
        }
        let names = spelled_names(context, &cabinet, given, 1)?;
        let Some([player]) = names.as_deref() else {
            return Ok(());
        };
        return attend_here(
            context,
            Session::daily(&context.store, Settings::default(), cabinet, player)?,
        );
    }
    if flags.get::<Format>("tournament").is_some() {
        let people = given.len().max(1);
        let Some(names) = spelled_names(context, &cabinet, given, people)? else {
            return Ok(());
        };
        let (player, order) = (names.first().cloned(), order(cabinet, matches));
        let exit =
            context.start_tournament(cabinet, order, names, terms(Vec::new(), flags).seed)?;
        return go_on(context, exit, player);
    }
    let versus = flags
        .get::<String>("vs")
        .or((given.len() > 1).then(|| HUMAN.to_owned()));
    let mut players = stand_ins(&cabinet, versus.as_deref())?;
    let people = players.iter().filter(|player| !player.is_bot()).count();
    if given.len() > people {
        return Err(usage(format!(
            "This match has seats for {people}, and --name is given {} times.",
            given.len()
        )));
    }
    if flags.is_on("second") {
        cabinet.seat_second(&mut players).map_err(usage)?;
    }
    let terms = terms(cabinet.flags_in(matches), flags);
    if given.len() < people && cabinet.info().rated {
        // Bad options should be refused before anyone has typed a name.
        check_options(&cabinet, &terms.flags, players.clone())?;
    }
    let Some(names) = spelled_names(context, &cabinet, given, people)? else {
        return Ok(());
    };
    let seats = players.iter_mut().filter(|player| !player.is_bot());
    for (player, name) in seats.zip(names) {
        *player = Player::person(name);
    }
    let session = Session::start(&context.store, Settings::default(), cabinet, players, terms)?;
    attend_here(context, session)
}

fn attend_here(context: &Context, session: Session) -> Result<()> {
    let player = session.player();
    let exit = context.attend(&mut Local::new(session))?;
    go_on(context, exit, player)
}

/// Opens the menu, for whoever has just played, if that is where they have left the match for.
fn go_on(context: &Context, exit: Exit, player: Option<Name>) -> Result<()> {
    match exit {
        Exit::Menu => menu::run(context, player),
        Exit::Quit => Ok(()),
    }
}

/// The names of the `people`, as `rating.txt` spells them. `None` if the input ends first.
fn spelled_names(
    context: &Context,
    cabinet: &Cabinet,
    given: Vec<Name>,
    people: usize,
) -> Result<Option<Vec<Name>>> {
    let ratings = if cabinet.info().rated {
        context.ratings()
    } else {
        Default::default()
    };
    let mut names: Vec<Name> = given.iter().map(|name| ratings.spelling(name)).collect();
    if (1..names.len()).any(|later| names[..later].contains(&names[later])) {
        return Err(usage("The players need different names."));
    }
    while names.len() < people {
        if !cabinet.info().rated {
            names.push(format!("{GUEST}{}", ["", " 2"][names.len()]).parse()?);
        } else {
            let Some(name) = context.ask_name(&names)? else {
                return Ok(None);
            };
            let name = ratings.spelling(&name);
            say(&format!("Hello, {name}"))?;
            names.push(name);
        }
    }
    Ok(Some(names))
}

fn check(context: &Context, matches: &ArgMatches) -> Result<()> {
    let (cabinet, matches) = game(context, matches)?;
    let players = stand_ins(&cabinet, Flags(matches).get::<String>("vs").as_deref())?;
    match check_options(&cabinet, &cabinet.flags_in(matches), players) {
        Ok(()) => Ok(say("These options are playable.")?),
        Err(refusal) if refusal.is_undecided() => {
            Err(Failure::Undecided(refusal.to_string()).into())
        }
        Err(refusal) => Err(refusal.into()),
    }
}

/// A save's name comes before a match's id.
fn replay(context: &Context, matches: &ArgMatches) -> Result<()> {
    let session = match save_path(context, matches) {
        Ok(path) => context.replay_of_save(&path)?,
        Err(no_save) => {
            let id = matches
                .get_one::<PathBuf>("save")
                .and_then(|id| id.to_str());
            let found = context.store.history().find(id.unwrap_or_default())?;
            context.replay_of_finished(&found.ok_or(no_save)?.id)?
        }
    };
    context.replay(session, Flags(matches).is_on("review"))
}

fn save_path(context: &Context, matches: &ArgMatches) -> Result<PathBuf> {
    let found = context
        .store
        .saves()
        .find(matches.get_one::<PathBuf>("save").context("Name a save.")?);
    // The match may be one that only the database has.
    if found.is_err() {
        context.check_folder()?;
    }
    Ok(found?)
}

/// A program gets every row, unless it asks for a page.
fn print_saves(context: &Context, page: Option<u32>) -> Result<()> {
    context.check_folder()?;
    let is_read = context.front_end != FrontEnd::Json && io::stdout().is_terminal();
    let page = page.map(|page| page as usize).or(is_read.then_some(1));
    let (all, folder) = (context.store.saves().all(), context.store.saves().folder());
    let pages = all.len().div_ceil(reports::PAGE).max(1);
    let saves: Vec<_> = match page {
        Some(page) => all
            .skip((page - 1).saturating_mul(reports::PAGE))
            .take(reports::PAGE)
            .collect(),
        None => all.collect(),
    };
    let tournaments = match page {
        None | Some(1) => local_tournament::unfinished(&context.store),
        Some(_) => Vec::new(),
    };
    if context.front_end == FrontEnd::Json {
        let rows = saves.iter().map(reports::save_json);
        return Ok(json_lines(
            rows.chain(tournaments.iter().map(reports::tournament_json)),
        )?);
    }
    let folder = folder.display();
    let paging = match page {
        Some(page) if page > pages => {
            return Ok(say(&format!("The list ends with page {pages}."))?);
        }
        _ if saves.is_empty() && tournaments.is_empty() => {
            return Ok(say(&format!("There are no saves in {folder}."))?);
        }
        Some(page) if page < pages => format!(
            "This is page {page} of {pages}. --page {} goes on.\n",
            page + 1
        ),
        _ => String::new(),
    };
    let table = reports::text(reports::saves(&saves, &tournaments));
    Ok(say(&format!(
        "{table}\n\n{paging}Their files are in {folder}."
    ))?)
}

fn join(context: &Context, matches: &ArgMatches) -> Result<()> {
    let url = matches.get_one::<String>("url").context("Give a URL.")?;
    let mut address: Address = url.parse().map_err(usage)?;
    let flags = Flags(matches);
    address.watch |= flags.is_on("watch");
    let (wish, needs_name) = match (address.wish(), matches.subcommand()) {
        (Some(wish), None) => (wish, address.room.is_some() && !address.watch),
        (None, Some(_)) if !flags.is_on("watch") => {
            let (cabinet, matches) = game(context, matches)?;
            if Flags(matches).get::<u64>("seed").is_some() {
                return Err(usage(
                    "--seed can't be used on a server: it would give hidden moves away.",
                ));
            }
            (
                Destination::Play(order(cabinet, matches)),
                cabinet.info().rated,
            )
        }
        (Some(_), Some(_)) => {
            return Err(usage(
                "A room's link says what is played there. Leave the game out.",
            ));
        }
        (None, _) => {
            return Err(usage(
                "Name a game to play, or give a room's link to join or watch.",
            ));
        }
    };
    if flags.all::<String>("name").len() > 1 {
        return Err(usage(
            "On a server each player joins alone. Give --name once.",
        ));
    }
    address.key = flags.get("key").or(address.key);
    let given = flags.get::<String>("name").or(address.name.clone());
    let mut name = match given
        .map(|name| name.parse::<Name>())
        .transpose()
        .map_err(usage)?
    {
        None if needs_name => {
            let Some(name) = context.ask_name(&[])? else {
                return Ok(());
            };
            say(&format!("Hello, {}", name.capitalized()))?;
            Some(name)
        }
        name => name,
    };
    let ask = |cause: &str, question: &str| {
        if !plain::is_interactive() {
            return Ok(None);
        }
        show(&format!("{cause}\n{question}: "))?;
        Ok(plain::read_line())
    };
    let mut remote = signed_in(&mut address, &mut name, &ask, |address, name| {
        Remote::connect(&context.store, address, name, &wish)
    })?;
    let exit = context.attend(&mut remote)?;
    go_on(context, exit, None)
}

fn order(cabinet: Cabinet, matches: &ArgMatches) -> MatchRequest {
    let (mut order, flags) = (MatchRequest::default(), Flags(matches));
    order.game = cabinet.info().id.to_owned();
    order.flags = cabinet.flags_in(matches);
    order.swiss_rounds = flags.get("swiss-rounds");
    order.title = flags.get("title");
    order.second = flags.is_on("second");
    order.daily = flags.is_on("daily");
    order.no_play = flags.is_on("no-play");
    order.practice = flags.is_on("practice");
    order.vs = flags.get("vs");
    order.clock = flags.get("clock");
    order.tournament = flags.get("tournament");
    order.bots = flags.get("bots").unwrap_or(0);
    order
}

fn terms(game_flags: Vec<String>, flags: Flags) -> Terms {
    let mut terms = fresh_terms(game_flags);
    terms.seed = flags.get("seed").unwrap_or(terms.seed);
    terms.practice = flags.is_on("practice");
    terms
}

fn print_completions(cabinets: &[Cabinet], matches: &ArgMatches) -> Result<()> {
    let shell: clap_complete::Shell = *matches.get_one("shell").context("Name a shell.")?;
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut cli::command(cabinets, |_| true),
        "arcade",
        &mut script,
    );
    Ok(output::write(&script)?)
}
