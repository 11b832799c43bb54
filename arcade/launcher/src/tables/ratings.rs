//! The leaderboard of points.

use anyhow::Result;
use arcade_store::Standing;

use super::reports;
use crate::context::Context;
use crate::front::FrontEnd;
use crate::output::{json_lines, say};
use crate::terminal;

/// Without the database there are no wins and losses, but the points are still there.
pub fn leaderboard(context: &Context) -> Result<Vec<Standing>> {
    let store = &context.store;
    store.check()?;
    store.points().recover().ok();
    let points = store.points().read()?;
    let rows = store.history().leaderboard(usize::MAX);
    Ok(rows.unwrap_or_else(|cause| {
        terminal::remark(&cause.to_string());
        Standing::by_points(&points)
    }))
}

pub fn print(context: &Context) -> Result<()> {
    context.points();
    match leaderboard(context)?.as_slice() {
        rows if context.front_end == FrontEnd::Json => Ok(json_lines(rows)?),
        [] => Ok(say("Nobody has any points yet.")?),
        rows => Ok(say(&reports::text(reports::leaderboard(rows, None)))?),
    }
}
