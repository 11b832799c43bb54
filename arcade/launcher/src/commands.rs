//! What each command does.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use arcade_game::engine::{Cabinet, Terms};
use arcade_game::{Player, Table, Venue};
use arcade_store::{Name, Ratings, Session, Settings, Store, fresh_terms, read_text};
use clap::ArgMatches;

use crate::cli::{self, Flags, HUMAN};
use crate::link::{Link, Local};
use crate::output::{self, Failure, aside, say, show, usage};
use crate::tui::Exit;
use crate::{menu, new_game, plain, reports, tui};

/// Plays a game that pays no points, when no name is given.
pub const GUEST: &str = "Guest";

#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    FullScreen,
    Plain,
    Json,
}

/// What every command works with.
pub struct Context<'a> {
    pub cabinets: &'a [Cabinet],
    pub store: Store,
    pub front_end: FrontEnd,
    /// Whoever played the latest match, for the menu that follows it.
    pub player: RefCell<Option<Name>>,
}

pub fn run(cabinets: &[Cabinet], matches: &ArgMatches) -> Result<()> {
    let flags = Flags(matches);
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let front_end = if flags.is_on("json") {
        FrontEnd::Json
    } else if flags.is_on("plain") || is_dumb || !plain::is_interactive() {
        FrontEnd::Plain
    } else {
        FrontEnd::FullScreen
    };
    let store = flags
        .get::<PathBuf>("data-dir")
        .map_or_else(Store::locate, |it| Ok(Store::new(it)))?;
    let context = Context {
        cabinets,
        store,
        front_end,
        player: RefCell::default(),
    };

    match matches.subcommand() {
        None if front_end == FrontEnd::Json => Err(usage("--json needs a command, such as play.")),
        None => menu::run(&context),
        Some(("play", matches)) => context.play(matches),
        Some(("check", matches)) => context.check(matches),
        Some(("load", matches)) => {
            context.ratings();
            let session = context.load(&context.save_path(matches)?)?;
            context.attend_here(session)
        }
        Some(("replay", matches)) => context.replay(&context.save_path(matches)?).map(drop),
        Some(("join", matches)) => context.join(matches),
        Some(("serve", matches)) => context.serve(matches),
        Some(("invite", matches)) => context.invite(matches),
        Some(("new-game", matches)) => new_game::run(
            cabinets,
            matches
                .get_one::<String>("name")
                .context("Name the game.")?,
        ),
        Some(("saves", _)) => context.print_saves(),
        Some(("ratings", _)) => context.print_ratings(),
        Some(("completions", matches)) => print_completions(cabinets, matches),
        Some(_) => Ok(show(&reports::games(cabinets))?),
    }
}

impl Context<'_> {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.autosave_every_move = std::io::IsTerminal::is_terminal(&std::io::stdin());
        settings
    }

    pub fn load(&self, path: &Path) -> Result<Session> {
        Ok(Session::load(
            &self.store,
            self.settings(),
            self.cabinets,
            path,
        )?)
    }

    pub fn replay(&self, path: &Path) -> Result<Exit> {
        let session = Session::replay(&self.store, self.settings(), self.cabinets, path)?;
        match self.front_end {
            FrontEnd::FullScreen => tui::play(&mut Local::new(session)),
            _ => plain::replay(session, self.front_end == FrontEnd::Json).map(|()| Exit::Quit),
        }
    }

    /// Runs the front end until the player leaves.
    pub fn attend(&self, link: &mut dyn Link) -> Result<Exit> {
        match self.front_end {
            FrontEnd::FullScreen => tui::play(link),
            _ => plain::play(link, self.front_end == FrontEnd::Json).map(|()| Exit::Quit),
        }
    }

    pub fn attend_then_menu(&self, link: &mut dyn Link) -> Result<()> {
        match self.attend(link)? {
            Exit::Menu => menu::run(self),
            Exit::Quit => Ok(()),
        }
    }

    pub fn print_ratings(&self) -> Result<()> {
        self.ratings();
        match self.store.leaderboard()?.as_slice() {
            [] => Ok(say("Nobody has a rating yet.")?),
            rows => Ok(say(&reports::text(reports::leaderboard(rows, None)))?),
        }
    }

    /// Reads `rating.txt`, and warns of the lines that aren't counted. The session reports a file
    /// that can't be read at all.
    pub fn ratings(&self) -> Ratings {
        let ratings = self.store.ratings().unwrap_or_default();
        for warning in ratings.warnings() {
            crate::terminal::remark(warning);
        }
        ratings
    }

    /// The game that a command names, and its flags.
    pub fn game<'m>(&self, matches: &'m ArgMatches) -> Result<(Cabinet, &'m ArgMatches)> {
        let (id, matches) = matches.subcommand().context("Name a game.")?;
        Ok((Cabinet::find(self.cabinets, id)?, matches))
    }

    fn play(&self, matches: &ArgMatches) -> Result<()> {
        let (cabinet, matches) = self.game(matches)?;
        let flags = Flags(matches);
        let given: Vec<String> = flags.all("name");
        let given: Vec<Name> = given
            .iter()
            .map(|it| it.parse())
            .collect::<Result<_, _>>()
            .map_err(usage)?;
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
        let terms = terms(cabinet.flags_in(matches), flags);
        if given.len() < people && cabinet.info().rated {
            // Bad options should be refused before anyone has typed a name.
            check_options(&cabinet, &terms.flags, players.clone())?;
        }
        let Some(names) = self.names(&cabinet, given, people)? else {
            return Ok(());
        };
        for (player, name) in players.iter_mut().zip(names) {
            *player = Player::person(name);
        }
        let session = Session::start(&self.store, self.settings(), cabinet, players, terms)?;
        self.attend_here(session)
    }

    fn attend_here(&self, session: Session) -> Result<()> {
        self.player.replace(session.player());
        self.attend_then_menu(&mut Local::new(session))
    }

    /// The names of the `people`, as `rating.txt` spells them. `None` if the input ends first.
    fn names(
        &self,
        cabinet: &Cabinet,
        given: Vec<Name>,
        people: usize,
    ) -> Result<Option<Vec<Name>>> {
        let ratings = if cabinet.info().rated {
            self.ratings()
        } else {
            Ratings::default()
        };
        let mut names: Vec<Name> = given.iter().map(|name| ratings.spelling(name)).collect();
        if matches!(&names[..], [first, second] if first == second) {
            return Err(usage("The two players need different names."));
        }
        while names.len() < people {
            if !cabinet.info().rated {
                names.push(format!("{GUEST}{}", ["", " 2"][names.len()]).parse()?);
            } else {
                let Some(name) = self.ask_name(&names)? else {
                    return Ok(None);
                };
                let name = ratings.spelling(&name);
                say(&format!("Hello, {name}"))?;
                names.push(name);
            }
        }
        Ok(Some(names))
    }

    pub fn ask_name(&self, taken: &[Name]) -> Result<Option<Name>> {
        if self.front_end == FrontEnd::Json {
            return Err(usage(
                "--json never asks for a name. Give --name for each player.",
            ));
        }
        loop {
            show(if taken.is_empty() {
                "Enter your name: "
            } else {
                "Enter the second player's name: "
            })?;
            let Some(line) = plain::read_line() else {
                return Ok(None);
            };
            if line.trim().eq_ignore_ascii_case("!exit") {
                say("Bye!")?;
                return Ok(None);
            }
            match line.parse() {
                Ok(name) if taken.contains(&name) => aside("The two players need different names."),
                Ok(name) => return Ok(Some(name)),
                Err(refusal) => aside(&refusal.to_string()),
            }
        }
    }

    fn check(&self, matches: &ArgMatches) -> Result<()> {
        let (cabinet, matches) = self.game(matches)?;
        let players = stand_ins(&cabinet, Flags(matches).get::<String>("vs").as_deref())?;
        match check_options(&cabinet, &cabinet.flags_in(matches), players) {
            Ok(()) => Ok(say("These options are playable.")?),
            Err(refusal) if refusal.is_undecided() => {
                Err(Failure::Undecided(refusal.to_string()).into())
            }
            Err(refusal) => Err(refusal.into()),
        }
    }

    fn save_path(&self, matches: &ArgMatches) -> Result<PathBuf> {
        Ok(self
            .store
            .find_save(matches.get_one::<PathBuf>("save").context("Name a save.")?)?)
    }

    fn print_saves(&self) -> Result<()> {
        let (saves, folder) = (self.store.saves(), self.store.saves_folder());
        Ok(say(&match saves.is_empty() {
            true => format!("There are no saves in {}.", folder.display()),
            false => format!(
                "{}\n\nThey are in {}.",
                reports::text(reports::saves(&saves)),
                folder.display()
            ),
        })?)
    }
}

/// The players of a match against `versus`, with stand-in names for the people.
pub fn stand_ins(cabinet: &Cabinet, versus: Option<&str>) -> Result<Vec<Player>> {
    let opponent = match versus {
        Some(HUMAN) => Some(Player::person(GUEST)),
        bot => cabinet.computer(bot)?.or(Some(Player::person(GUEST))),
    };
    Ok([Player::person(GUEST)]
        .into_iter()
        .chain(opponent)
        .take(cabinet.info().seats)
        .collect())
}

/// A question that the game would ask first is no fault.
pub fn check_options(
    cabinet: &Cabinet,
    flags: &[String],
    players: Vec<Player>,
) -> Result<(), arcade_game::Refusal> {
    match cabinet.check(
        flags,
        &Table::new(players, Venue::Local).reading_with(read_text),
    ) {
        Err(refusal) if refusal.question().is_none() => Err(refusal),
        _ => Ok(()),
    }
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
    clap_complete::generate(shell, &mut cli::command(cabinets), "arcade", &mut script);
    Ok(output::write(&script)?)
}
