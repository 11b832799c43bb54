//! `arcade arena`: who enters, and what is reported.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result};
use arcade_game::engine::Cabinet;
use arcade_game::text::{counted, quoted};
use arcade_store::fresh_terms;
use clap::ArgMatches;
use signal_hook::consts::TERM_SIGNALS;

use crate::arena::tally::{Tally, table};
use crate::arena::{Arena, Bout, Entrant, Kind};
use crate::cli::Flags;
use crate::output::{aside, ask_aside, json_lines, say, usage};
use crate::players::local_table;
use crate::tables::reports::text;

/// Any more would only bury the results.
const MOST_FORFEITS_SHOWN: u64 = 5;

pub fn run(cabinets: &[Cabinet], within: &ArgMatches, is_json: bool) -> Result<()> {
    let (game, given) = within.subcommand().ok_or_else(|| usage("Name a game."))?;
    let (cabinet, flags) = (Cabinet::find(cabinets, game)?, Flags(given));
    let arena = Arena {
        cabinet,
        entrants: entrants(&cabinet, flags)?,
        flags: cabinet.flags_in(given),
        seed: flags
            .get("seed")
            .unwrap_or_else(|| fresh_terms(Vec::new()).seed),
        is_stopped: Arc::default(),
    };
    check(&arena)?;
    // The programs have to be ended first.
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&arena.is_stopped))?;
    }

    let matches = flags.get::<u32>("matches").unwrap_or(100) as usize;
    let folder = flags.get::<PathBuf>("keep");
    let has_files =
        |folder: &&PathBuf| fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some());
    if let Some(folder) = folder.as_ref().filter(has_files) {
        return Err(usage(format!(
            "{} already has files. Give --keep a new or empty folder.",
            folder.display()
        )));
    }
    let mut tallies: Vec<_> = arena
        .entrants
        .iter()
        .map(|entrant| Tally::of(&entrant.name))
        .collect();
    let mut played = 0;
    crate::arena::run(&arena, matches, |bout| {
        played += 1;
        count(&bout, &mut tallies);
        show_progress(played, matches);
        folder
            .as_deref()
            .map_or(Ok(()), |folder| keep(&bout, folder))
    })?;
    if played < matches {
        aside(&format!("\nStopped after {played} of {matches}."));
    }
    if is_json {
        return Ok(json_lines(&tallies)?);
    }
    let summary = format!(
        "{} of {}, with seed {}.",
        counted(played, "match"),
        cabinet.info().title,
        arena.seed
    );
    Ok(say(&format!("{}\n\n{summary}", text(table(&tallies))))?)
}

/// In the order given. The game's usual bot takes any seat that is left.
fn entrants(cabinet: &Cabinet, flags: Flags) -> Result<Vec<Entrant>> {
    let mut given = Vec::new();
    for (place, name) in flags.placed("program") {
        let words = shell_words::split(&name)
            .map_err(|error| usage(format!("--program {}: {error}.", quoted(&name))))?;
        given.push((
            place,
            Entrant {
                name,
                kind: Kind::Program(words),
            },
        ));
    }
    let bot = |name| Entrant {
        name,
        kind: Kind::Bot,
    };
    given.extend(flags.placed("bot").map(|(place, name)| (place, bot(name))));
    given.sort_by_key(|&(place, _)| place);
    let mut entrants: Vec<_> = given.into_iter().map(|(_, entrant)| entrant).collect();

    let info = cabinet.info();
    let seats = flags
        .get("seats")
        .unwrap_or(entrants.len().clamp(info.fewest_seats, info.most_seats));
    info.check_seats(seats).map_err(usage)?;
    if entrants.is_empty() {
        return Err(usage("Add an entrant with --program or --bot."));
    } else if entrants.len() > seats {
        return Err(usage(format!(
            "There are {} entrants for {}.",
            entrants.len(),
            counted(seats, "seat")
        )));
    }
    let usual = cabinet.computer(None)?.and_then(|player| player.bot);
    while entrants.len() < seats {
        entrants.push(bot(usual.clone().ok_or_else(|| {
            usage(format!("{} needs {seats} entrants.", info.title))
        })?));
    }
    Ok(entrants)
}

fn check(arena: &Arena) -> Result<()> {
    let players = arena
        .entrants
        .iter()
        .enumerate()
        .map(|(index, entrant)| entrant.player(index));
    let checked = arena
        .cabinet
        .check(&arena.flags, &local_table(players.collect()))
        .map_err(usage)?;
    if checked.is_endless {
        let title = arena.cabinet.info().title;
        return Err(usage(format!(
            "With these options, {title} has no end and so no result."
        )));
    }
    Ok(())
}

fn count(bout: &Bout, tallies: &mut [Tally]) {
    let outcome = bout.game.status().outcome();
    for (seat, seated) in bout.game.seats().zip(&bout.seats) {
        let tally = &mut tallies[seated.entrant];
        let score = bout.game.score(seat).filter(|_| bout.seats.len() == 1);
        tally.add(outcome.and_then(|outcome| outcome.result(seat)), score);
        if let Some(fault) = &seated.fault {
            tally.forfeits += 1;
            if tally.forfeits <= MOST_FORFEITS_SHOWN {
                aside(&format!(
                    "{} forfeits match {}: {fault}",
                    quoted(&tally.name),
                    bout.number + 1
                ));
            }
        }
    }
}

/// A terminal gets one line that is written over, and a log a line for each tenth of a long run.
fn show_progress(played: usize, matches: usize) {
    let line = format!("Played {played} of {matches}.");
    if io::stderr().is_terminal() {
        ask_aside(&if played < matches {
            line
        } else {
            " ".repeat(line.len())
        });
        io::stderr().write_all(b"\r").ok();
    } else if matches >= 100 && played.is_multiple_of(matches / 10) {
        aside(&line);
    }
}

fn keep(bout: &Bout, folder: &Path) -> Result<()> {
    let path = folder.join(format!(
        "{}-{}.json",
        bout.game.cabinet().info().id,
        bout.number + 1
    ));
    let save = bout.game.record().to_json()?;
    let written = fs::create_dir_all(folder)
        .and_then(|()| File::create_new(&path)?.write_all(save.as_bytes()));
    written.with_context(|| format!("Can't write {}", path.display()))
}
