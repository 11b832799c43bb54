//! What each command does.

mod arena;
mod backup;
mod history;
mod join;
mod matches;
mod names;
mod new_game;
mod play;
mod saves;
mod serve;
mod tournaments;

use std::path::PathBuf;

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_store::Store;
use clap::{ArgMatches, FromArgMatches};

use crate::cli::{self, Command, Flags};
use crate::context::Context;
use crate::front::{FrontEnd, plain};
use crate::output::{self, json_lines, show, usage};
use crate::tables::{ratings, reports};
use crate::{menu, terminal};

pub use saves::Example;

pub fn run(cabinets: &[Cabinet], examples: &[Example], matches: &ArgMatches) -> Result<()> {
    let flags = Flags(matches);
    // It needs no data folder, and handles Ctrl-C in its own way.
    if let Some(within) = matches.subcommand_matches("arena") {
        return arena::run(cabinets, within, flags.is_on("json"));
    }
    let store = match flags.get::<PathBuf>("data-dir") {
        Some(folder) => Store::new(folder),
        None => Store::locate()?,
    };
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
    let done = dispatch(&context, examples, matches);
    context.store.close();
    for remark in context.store.take_remarks() {
        terminal::remark(&remark);
    }
    done
}

fn dispatch(context: &Context, examples: &[Example], matches: &ArgMatches) -> Result<()> {
    let is_json = context.front_end == FrontEnd::Json;
    let Some((_, within)) = matches.subcommand() else {
        return match is_json {
            true => Err(usage("--json needs a command, such as play.")),
            false => menu::run(context, None),
        };
    };
    match Command::from_arg_matches(matches)? {
        Command::Play => play::play(context, within),
        Command::Arena => Ok(()),
        Command::Check => play::check(context, within),
        Command::Load { save } => saves::load(context, examples, &save),
        Command::Replay { save, review } => saves::replay(context, examples, &save, review),
        Command::Saves { page } => saves::list(context, page),
        Command::History(asked) => history::list(context, asked),
        Command::Export { id, file } => history::export(context, &id, file.as_deref()),
        Command::Player { name } => history::player(context, &name),
        Command::Daily { name } => history::dailies(context, name.as_deref()),
        Command::Ratings { game: Some(game) } => history::ranking(context, &game),
        Command::Ratings { game: None } => ratings::print(context),
        Command::Tournaments => tournaments::list(context),
        Command::Join(asked) => join::join(context, asked, within),
        Command::Matches(asked) => matches::list(context, asked),
        Command::Serve(asked) => serve::serve(context, *asked),
        Command::Invite { name } => serve::invite(context, &name),
        Command::Rename { old, new, yes } => names::rename(context, &old, &new, yes),
        Command::Forget { name, yes } => names::forget(context, &name, yes),
        Command::Revoke { name } => names::revoke(context, &name),
        Command::OwnerLink => serve::make_owner_link(context),
        Command::Backup { file } => backup::backup(&context.store, &file),
        Command::Restore { file } => backup::restore(&context.store, &file),
        Command::Scores { game } => history::scores(context, &game),
        Command::NewGame { name, solo } => new_game::run(context.cabinets, &name, solo),
        Command::List if is_json => {
            Ok(json_lines(context.cabinets.iter().map(reports::game_json))?)
        }
        Command::List => Ok(show(&reports::games(context.cabinets))?),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            let mut command = cli::command(context.cabinets, |_| true);
            clap_complete::generate(shell, &mut command, "arcade", &mut script);
            Ok(output::write(&script)?)
        }
    }
}
