//! The commands that look back: `history`, `export`, `player`, `daily` and `ratings --game`.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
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
use crate::{past, plain, reports};

pub fn list(context: &Context, flags: Flags) -> Result<()> {
    let (history, player) = (context.store.history(), name(flags.get("name"))?);
    if let Some(player) = player.as_ref().filter(|_| flags.is_on("delete-replays")) {
        return delete_replays(history, player);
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

/// Piped input is never asked.
fn delete_replays(history: History, player: &Name) -> Result<()> {
    let kept = history.count_replays(player)?;
    if kept > 0 && io::stdin().is_terminal() {
        let replays = counted(kept, "replay");
        let question =
            format!("Delete {player}'s {replays}? The results stay. This can't be undone.");
        if !plain::confirm(&question) {
            return Ok(say("Nothing was deleted.")?);
        }
    }
    let deleted = counted(history.delete_replays(player, None)?, "replay");
    Ok(say(&format!(
        "Deleted {deleted} of {player}'s. The results stay."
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
    let saved = context.store.saves().save(&name, &record)?;
    let folder = context.store.saves().folder();
    Ok(format!(
        "{} Its file is in {}.",
        saved.notice().text,
        folder.display()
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
    let player = name(flags.get("name"))?.or_else(|| context.store.device().player());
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
    let parts: Vec<String> = described
        .chain(dailies.first().map(past::next_daily))
        .collect();
    Ok(say(&parts.join("\n\n"))?)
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
    let rows = history.ranking(info.id, usize::MAX)?;
    if context.front_end == FrontEnd::Json {
        return Ok(json_lines(rows)?);
    }
    Ok(say(&past::ranking(&info, &rows, None))?)
}

fn name(given: Option<String>) -> Result<Option<Name>> {
    given.map(|name| name.parse()).transpose().map_err(usage)
}
