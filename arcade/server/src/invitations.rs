//! Who may open a room for a friend, and for whom.

use arcade_game::text::quoted;
use arcade_store::{Error, Name, Store};

use crate::limits::Limits;
use crate::wire::MatchRequest;

/// Also spells the invited player's name as the server does.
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
    for invited in &mut request.invite {
        let name: Name = invited.parse()?;
        let known = store.points().read()?;
        if name == *host {
            return Err("You can't invite yourself.".into());
        } else if known.score(&name).is_none() {
            let advice = "Invite a newcomer by a link.";
            return Err(format!("Nobody here is called {}. {advice}", quoted(invited)).into());
        }
        *invited = known.spelling(&name).into();
    }
    Ok(())
}
