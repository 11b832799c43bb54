//! The commands that look back: `history`, `export`, `player`, `daily` and `ratings --game`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use arcade_game::Refusal;
use arcade_game::engine::Cabinet;
use arcade_game::text::{counted, quoted};
use arcade_store::{History, Name};
use clap::ArgMatches;

use crate::cli::Flags;
use crate::context::{Context, FrontEnd};
use crate::output::{json_lines, say, usage};
use crate::{past, reports};

pub fn list(context: &Context, flags: Flags) -> Result<()> {
    let (history, player) = (context.store.history(), name(flags.get("name"))?);
    if let Some(player) = player.as_ref().filter(|_| flags.is_on("delete-replays")) {
        let deleted = counted(history.delete_replays(player, None)?, "replay");
        return Ok(say(&format!(
            "Deleted {deleted} of {player}'s. The results stay."
        ))?);
    }
    let game = flags.get::<String>("game").map(|game| game.to_lowercase());
    let page = flags.get::<u32>("page").unwrap_or(1) as usize;
    let rows = history.page(player.as_ref(), game.as_deref(), page)?;
    // The folder may have matches of a game that this arcade lacks.
    if let Some(game) = game.filter(|_| rows.is_empty() && page == 1) {
        Cabinet::find(context.cabinets, &game).map_err(usage)?;
    }
    if context.front_end == FrontEnd::Json {
        return Ok(json_lines(rows)?);
    } else if rows.is_empty() {
        return Ok(say(if page == 1 {
            "There are no finished matches."
        } else {
            "There are no more."
        })?);
    }
    let mut advice = "`arcade replay ID` plays one back.".to_owned();
    if rows.len() == History::PAGE {
        advice += &format!(" --page {} goes on.", page + 1);
    }
    Ok(say(&format!(
        "{}\n\n{advice}",
        reports::text(past::matches(&rows))
    ))?)
}

pub fn export(context: &Context, matches: &ArgMatches) -> Result<()> {
    let (history, id) = (
        context.store.history(),
        matches.get_one::<String>("id").context("Give an id.")?,
    );
    let unknown = || {
        format!(
            "No finished match has the id {}. `arcade history` lists them.",
            quoted(id)
        )
    };
    let id = history.find(id)?.with_context(unknown)?.id;
    let Some(path) = matches.get_one::<PathBuf>("file") else {
        return Ok(say(&as_a_save(context, &id)?)?);
    };
    let text = history.record(&id)?.to_json()?;
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| format!("Can't write {}", path.display()))?;
    Ok(say(&format!("Saved as {}.", path.display()))?)
}

/// Puts a finished match among the saves, and says where.
pub fn as_a_save(context: &Context, id: &str) -> Result<String, Refusal> {
    let record = context.store.history().record(id)?;
    let start: String = id
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(12)
        .collect();
    let name = format!("{}-{start}", record.game());
    let game = Cabinet::find(context.cabinets, record.game())?.load(record)?;
    let name = context.store.save(&name, &game, None)?;
    Ok(format!(
        "Saved as {name}, in {}.",
        context.store.saves_folder().display()
    ))
}

pub fn player(context: &Context, matches: &ArgMatches) -> Result<()> {
    let player = name(matches.get_one("name").cloned())?.context("Give a name.")?;
    let profile = context.store.history().profile(&player, 1)?;
    if context.front_end == FrontEnd::Json {
        return Ok(json_lines([profile])?);
    }
    let mut text = past::profile(&profile, context.front_end != FrontEnd::Spoken);
    if !profile.matches.is_empty() {
        text += &format!("\n\n{}", reports::text(past::matches(&profile.matches)));
    }
    Ok(say(&text)?)
}

pub fn dailies(context: &Context, flags: Flags) -> Result<()> {
    let player = name(flags.get("name"))?.or_else(|| context.store.remembered_player());
    let dailies = context
        .store
        .history()
        .dailies(context.cabinets, player.as_ref(), false)?;
    if context.front_end == FrontEnd::Json {
        return Ok(json_lines(dailies)?);
    }
    let described = dailies.iter().map(|daily| {
        let invitation = || {
            format!(
                "arcade play {} --daily: {}",
                daily.game,
                past::attempt(daily)
            )
        };
        format!(
            "{}\n{}",
            daily.summary.clone().unwrap_or_else(invitation),
            past::table_of_the_day(daily)
        )
    });
    Ok(say(&described.collect::<Vec<_>>().join("\n\n"))?)
}

pub fn ranking(context: &Context, game: &str) -> Result<()> {
    let cabinet = Cabinet::find(context.cabinets, &game.to_lowercase()).map_err(usage)?;
    let (info, history) = (cabinet.info(), context.store.history());
    if info.seats < 2 {
        return Err(usage(format!(
            "{} is a game for one, so it has no skill.",
            info.title
        )));
    }
    let rows = history.ranking(info.id)?;
    if context.front_end == FrontEnd::Json {
        return Ok(json_lines(rows)?);
    } else if rows.is_empty() {
        return Ok(say(&format!(
            "Nobody has finished a rated match of {} yet.",
            info.title
        ))?);
    }
    let table = reports::text(past::ranking(
        info.id,
        &rows,
        &history.bots(&cabinet)?,
        None,
    ));
    Ok(say(&format!("{table}\n\n{PROVISIONAL}"))?)
}

pub const PROVISIONAL: &str = "A skill with a ? is provisional.";

fn name(given: Option<String>) -> Result<Option<Name>> {
    given.map(|name| name.parse()).transpose().map_err(usage)
}
