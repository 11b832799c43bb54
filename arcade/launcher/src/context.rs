//! What the commands and the menu both work with.

use std::sync::Arc;

use anyhow::Result;
use arcade_game::engine::Cabinet;
use arcade_store::{Ratings, Store};

use crate::front::FrontEnd;
use crate::terminal;

pub struct Context<'a> {
    pub cabinets: &'a [Cabinet],
    pub store: Store,
    pub front_end: FrontEnd,
}

impl Context<'_> {
    /// Refuses a folder from a newer release, and warns of a database that can't be opened.
    pub fn check_folder(&self) -> Result<()> {
        if let Some(warning) = self.store.check()? {
            terminal::remark(&warning.to_string());
        }
        Ok(())
    }

    /// Reads `rating.txt`, and warns of the lines that aren't counted. The session reports a file
    /// that can't be read at all.
    pub fn points(&self) -> Arc<Ratings> {
        let points = self.store.points().read().unwrap_or_default();
        for warning in points.warnings() {
            terminal::remark(warning);
        }
        points
    }
}
