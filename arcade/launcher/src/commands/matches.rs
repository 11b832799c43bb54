//! `matches`.

use anyhow::{Result, bail};
use arcade_game::screen::List;
use arcade_game::text::printable;
use arcade_server::wire::{Answer, Query};
use serde_json::json;

use super::join::ask_player;
use crate::cli::Matches;
use crate::context::Context;
use crate::front::FrontEnd;
use crate::output::{json_lines, say, usage};
use crate::players::parse_name;
use crate::source::{Address, Server, Source};
use crate::tables::reports;

pub fn list(context: &Context, asked: Matches) -> Result<()> {
    let mut address: Address = asked.url.parse().map_err(usage)?;
    address.key = asked.key.or(address.key);
    let base = address.base_url();
    let name = parse_name(&asked.name)?;
    // Signing in would claim a mistyped name.
    Server::new(context, address.clone(), None, Box::new(ask_player)).check_known(&name)?;
    let mut server = Server::new(context, address, Some(name), Box::new(ask_player));
    let Answer::Rooms { rooms } = server.ask(Query::Rooms)? else {
        bail!("The server has answered another question.");
    };
    let link = |id: &str| format!("{base}/r/{id}");
    if context.front_end == FrontEnd::Json {
        return Ok(json_lines(rooms.iter().map(|room| {
            json!({
                "link": link(&room.id),
                "game": room.game,
                "players": room.players,
                "your_turn": room.your_turn,
                "waits": room.waits,
                "deadline": room.deadline,
            })
        }))?);
    }
    if rooms.is_empty() {
        return Ok(say("You have no matches against people there.")?);
    }
    let mut table = List::new(["GAME", "AGAINST", "STATE", "LINK"]);
    for room in &rooms {
        let cells = [
            &*room.game,
            &room.vs,
            &reports::waiting(room),
            &link(&room.id),
        ];
        table.push(cells.map(printable));
    }
    Ok(say(&reports::text(table))?)
}
