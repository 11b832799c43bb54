//! Who may open a room for a friend, and what its link says to whoever follows it.

use arcade_game::engine::Cabinet;
use arcade_game::text::{listed, quoted};
use arcade_store::{Error, Name, Store, TextTable};

use crate::hub::StoredRoom;
use crate::limits::Limits;
use crate::refusals::NO_SUCH_ROOM;
use crate::tournaments;
use crate::wire::MatchRequest;

/// Also spells the invited players' names as the server does.
pub fn check(
    store: &Store,
    limits: &Limits,
    host: &Name,
    request: &mut MatchRequest,
) -> Result<(), Error> {
    if request.vs.as_deref() != Some(MatchRequest::FRIEND) {
        return Ok(());
    }
    let most = limits.max_unfinished as usize;
    if store.server().rooms_of(host)? >= most {
        let limit =
            format!("A player may have {most} matches and invitations open on this server.");
        return Err(format!("{limit} Finish or withdraw one first.").into());
    }
    let mut earlier = Vec::new();
    for invited in &mut request.invite {
        let name: Name = invited.parse()?;
        let known = store.points().read()?;
        if name == *host {
            return Err("You can't invite yourself.".into());
        } else if earlier.contains(&name) {
            return Err(format!("{name} is invited twice.").into());
        } else if known.score(&name).is_none() {
            let advice = "Invite a newcomer by a link.";
            return Err(format!("Nobody here is called {}. {advice}", quoted(invited)).into());
        }
        *invited = known.spelling(&name).into();
        earlier.push(name);
    }
    Ok(())
}

/// What the link with this id leads to, for someone who has yet to give their name.
pub fn about(store: &Store, cabinets: &[Cabinet], id: &str) -> Result<String, Error> {
    let Some(text) = store.server().row(TextTable::Rooms, id)? else {
        let tournament = tournaments::find(id, store, cabinets)?.ok_or(NO_SUCH_ROOM)?;
        let facts = tournament.facts();
        let (title, game) = (facts.title(), tournament.info().title);
        return Ok(match tournament.has_ended() {
            true => format!("{title}, at {game}, has ended."),
            false => format!("{} invites you to {title}, at {game}.", facts.organiser),
        });
    };
    let room = StoredRoom::parse(&text)?;
    let request = room.purpose.request().ok_or(NO_SUCH_ROOM)?;
    let game = Cabinet::find(cabinets, &request.order.game)?.info().title;
    let names: Vec<&String> = room
        .members
        .iter()
        .map(|member| &member.player.name)
        .collect();
    let invited = room.invited();
    let has_open_seat = names.len() + invited.len() < room.purpose.seats();
    Ok(match room.is_waiting() {
        false => format!("{} are playing {game}.", listed(names, "and")),
        true if has_open_seat => format!("{} invites you to {game}.", names[0]),
        true => format!(
            "{} invites {} to {game}.",
            names[0],
            listed(invited.iter().map(Name::as_str), "and")
        ),
    })
}
