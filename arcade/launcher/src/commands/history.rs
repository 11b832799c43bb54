//! The commands that look back: `history`, `export`, `player`, `daily` and `ratings --game`.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context as _, Result};
use arcade_game::engine::Cabinet;
use arcade_game::text::{counted, listed, quoted};
use arcade_server::tournaments;
use arcade_store::{History, Name};
use serde_json::json;

use crate::cli;
use crate::context::Context;
use crate::front::FrontEnd;
use crate::front::plain;
use crate::output::{json_lines, say, usage};
use crate::players::parse_name;
use crate::source::Folder;
use crate::tables::past;
use crate::tables::reports;

pub fn list(context: &Context, asked: cli::History) -> Result<()> {
    let history = context.store.history();
    let player = asked.name.as_deref().map(parse_name).transpose()?;
    if asked.delete_replays
        && let Some(player) = &player
    {
        return delete_replays(history, player);
    }
    let game = asked.game.map(|game| game.to_lowercase());
    let page = asked.page as usize;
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

pub fn export(context: &Context, id: &str, file: Option<&Path>) -> Result<()> {
    let history = context.store.history();
    let unknown = || {
        format!(
            "No finished match has the id {}. `arcade history` lists them.",
            quoted(id)
        )
    };
    let id = history.find(id)?.with_context(unknown)?.id;
    let Some(path) = file else {
        return Ok(say(&Folder::new(context, None).export(&id)?)?);
    };
    let text = history.record(&id)?.to_json()?;
    if path == Path::new("-") {
        return Ok(crate::output::write(text.as_bytes())?);
    }
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| format!("Can't write {}", path.display()))?;
    Ok(say(&format!("Saved as {}.", path.display()))?)
}

pub fn player(context: &Context, name: &str) -> Result<()> {
    let player = parse_name(name)?;
    let profile = context.store.history().profile(&player, 1)?;
    if context.front_end == FrontEnd::Json {
        return Ok(json_lines([profile])?);
    }
    let mut text = past::profile(&profile, context.front_end != FrontEnd::Spoken);
    let entered = tournaments::finished(&context.store, context.cabinets, Some(&player))?;
    if !entered.is_empty() {
        text += &format!("\n\n{}", past::tournaments(&entered));
    }
    if !profile.matches.is_empty() {
        text += &format!("\n\n{}", reports::text(past::matches(&profile.matches)));
    }
    Ok(say(&text)?)
}

pub fn dailies(context: &Context, name: Option<&str>) -> Result<()> {
    let player = name.map(parse_name).transpose()?;
    let player = player.or_else(|| context.store.device().player());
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
    if info.most_seats < 2 {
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

pub fn scores(context: &Context, game: &str) -> Result<()> {
    let cabinet = Cabinet::find(context.cabinets, &game.to_lowercase()).map_err(usage)?;
    if cabinet.info().better.is_none() {
        let scored = context
            .cabinets
            .iter()
            .map(Cabinet::info)
            .filter(|info| info.better.is_some());
        let scored = listed(scored.map(|info| info.id), "and");
        return Err(usage(format!(
            "{} has no scores. These games have: {scored}.",
            cabinet.info().title
        )));
    }
    let tables = context.store.history().scores(&cabinet, usize::MAX)?;
    if context.front_end != FrontEnd::Json {
        return Ok(say(&past::high_scores(&tables))?);
    }
    let rows = tables.iter().flat_map(|table| {
        let rows = table.rows.iter();
        rows.map(|row| json!({"place": row.place, "name": row.name, "score": row.score, "id": row.id, "rules": table.rules}))
    });
    Ok(json_lines(rows)?)
}
