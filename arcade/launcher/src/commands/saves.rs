//! `load`, `replay` and `saves`.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Result;
use arcade_game::engine::Record;

use crate::context::Context;
use crate::front::FrontEnd;
use crate::menu;
use crate::output::{json_lines, say};
use crate::source::{Folder, unfinished_tournaments};
use crate::tables::reports;

/// A save that comes with the program.
#[derive(Clone)]
pub struct Example {
    pub name: &'static str,
    pub save: &'static str,
}

pub fn load(context: &Context, examples: &[Example], save: &Path) -> Result<()> {
    context.points();
    unpack(context, examples, save)?;
    let mut folder = Folder::new(context, None);
    let exit = folder.load(save)?;
    menu::run_after(exit, context, folder.people.first())
}

pub fn replay(
    context: &Context,
    examples: &[Example],
    save: &Path,
    is_reviewed: bool,
) -> Result<()> {
    unpack(context, examples, save)?;
    let mut folder = Folder::new(context, None);
    folder.reviews = is_reviewed;
    folder.replay(save).map(drop)
}

/// Puts the example of this name among the saves, if it isn't there.
fn unpack(context: &Context, examples: &[Example], name: &Path) -> Result<()> {
    let saves = context.store.saves();
    let is_meant = |example: &&Example| name.as_os_str().eq_ignore_ascii_case(example.name);
    if let Some(example) = examples.iter().find(is_meant)
        && saves.find(name).is_err()
    {
        saves.save(example.name, &Record::parse(example.save)?)?;
    }
    Ok(())
}

/// A program gets every row, unless it asks for a page.
pub fn list(context: &Context, page: Option<u32>) -> Result<()> {
    context.check_folder()?;
    let is_json = context.front_end == FrontEnd::Json;
    let is_read = !is_json && io::stdout().is_terminal();
    let page = page.map(|page| page as usize).or(is_read.then_some(1));
    let all = context.store.saves().all();
    let pages = all.len().div_ceil(reports::PAGE).max(1);
    let skipped = (page.unwrap_or(1) - 1).saturating_mul(reports::PAGE);
    let most = page.map_or(usize::MAX, |_| reports::PAGE);
    let saves: Vec<_> = all.skip(skipped).take(most).collect();
    let tournaments = match skipped {
        0 => unfinished_tournaments(&context.store),
        _ => Vec::new(),
    };
    if is_json {
        let rows = saves.iter().map(reports::save_json);
        let rows = rows.chain(tournaments.iter().map(reports::tournament_json));
        return Ok(json_lines(rows)?);
    }
    let folder = context.store.saves().folder();
    let folder = folder.display();
    let paging = match page {
        Some(page) if page > pages => {
            return Ok(say(&format!("The list ends with page {pages}."))?);
        }
        _ if saves.is_empty() && tournaments.is_empty() => {
            return Ok(say(&format!("There are no saves in {folder}."))?);
        }
        Some(page) if page < pages => {
            format!(
                "This is page {page} of {pages}. --page {} goes on.\n",
                page + 1
            )
        }
        _ => String::new(),
    };
    let table = reports::text(reports::saves(&saves, &tournaments));
    Ok(say(&format!(
        "{table}\n\n{paging}Their files are in {folder}."
    ))?)
}
