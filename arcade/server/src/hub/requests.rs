//! What each message from a client does.

use arcade_game::Refusal;
use arcade_store::Name;
use serde::de::DeserializeOwned;

use super::floor::Floor;
use super::ids::ConnectionId;
use super::jobs::job::{Job, Lane, Payer, Task};
use super::usher::Usher;
use crate::refusals::{NO_NAME, PLACE_GONE};
use crate::wire::{Answer, Query, Request, Response};

pub fn receive(floor: &mut Floor, id: ConnectionId, text: &str) -> Result<(), Refusal> {
    let connection = floor.connections.get(id)?;
    let places = [connection.entering, connection.visitor];
    match parse(text)? {
        Request::Hello {
            name,
            key,
            returning,
        } => {
            let mut claim = floor.connections.claim(id, &name, key)?;
            claim.is_returning |= returning;
            floor.writer.claim(id, claim);
        }
        Request::Enter { ticket, seen, wish } => Usher(floor).enter(id, ticket, seen, wish)?,
        Request::Line { line, number, seen } => {
            let place = places.into_iter().flatten().next();
            let place = place.ok_or("Enter a match first.")?;
            let visitor = floor.visitors.get(place).ok_or(PLACE_GONE)?;
            let most = floor.limits.max_burst as usize;
            if visitor.mailbox.lines_waiting() >= most {
                let cause = format!("At most {most} lines may await their answers.");
                floor.connections.refuse(id, &cause.into());
                floor.connections.hang_up(id);
                floor.disconnect(id);
            } else {
                visitor.mailbox.take_line(line, number, seen);
                floor.ready.push_back(place);
            }
        }
        Request::Leave => {
            for place in places.into_iter().flatten() {
                floor.remove(place, None);
            }
        }
        Request::Sheets => connection.wants_sheets = true,
        Request::Abandon { ticket } => {
            if let Some(place) = floor.visitors.with_ticket(&ticket) {
                let visitor = floor.visitors.get(place).ok_or(PLACE_GONE)?;
                visitor.check_holder(connection.name())?;
                floor.remove(place, None);
            }
        }
        Request::Alike { name, mut among } => {
            let name: Name = name.parse()?;
            among.retain(|other| other.parse().as_ref() == Ok(&name));
            floor
                .connections
                .send(id, &Response::Alike { names: among });
        }
        Request::Query => ask(floor, id, parse(text)?)?,
    }
    Ok(())
}

/// The hub knows what is open. For all else a job reads the data folder.
fn ask(floor: &mut Floor, id: ConnectionId, query: Query) -> Result<(), Refusal> {
    let connection = floor.connections.get(id)?;
    let name = connection.name().cloned();
    match query {
        Query::Lobby => floor.connections.send(id, floor.directory.lobby()),
        Query::Tournaments => {
            let own = floor.directory.tournaments_with(&name.ok_or(NO_NAME)?);
            let answer = Answer::Tournaments { own };
            floor.connections.send(id, &Response::Answer(answer));
        }
        query => {
            connection.await_answer()?;
            let payer = Payer::of(name.as_ref(), connection.address);
            let task = Task::Ask(
                id,
                connection.company().cloned(),
                query,
                floor.directory.uptime(),
            );
            floor.queue(Job::new(Lane::Quick, payer, task));
        }
    }
    Ok(())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|error| {
        let cause: String = error.to_string().chars().take(200).collect();
        format!("That is not a message of this protocol: {cause}.").into()
    })
}
