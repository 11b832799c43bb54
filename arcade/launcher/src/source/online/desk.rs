//! The connection on which the menu asks a server its queries.

use arcade_server::wire::{Answer, Query, Response};
use arcade_store::{Name, Store};
use tokio::runtime::Runtime;

use super::address::Address;
use super::connection::{Connection, runtime};
use super::trouble::Trouble;

#[derive(Default)]
pub struct Desk {
    open: Option<(Connection, Runtime)>,
    /// What the server has said by itself.
    pub messages: Vec<String>,
}

impl Desk {
    /// The connection is kept. A server ends one that has been idle, and then it is made again.
    pub fn ask(
        &mut self,
        store: &Store,
        address: &Address,
        name: Option<&Name>,
        query: &Query,
    ) -> Result<Answer, Trouble> {
        let told = self.messages.len();
        match self.ask_again(query) {
            // Its last words on that are of no use to the player.
            None | Some(Err(Trouble::Network(_))) => self.messages.truncate(told),
            Some(answer) => return answer,
        }
        let runtime = runtime()?;
        let (mut connection, _) =
            runtime.block_on(Connection::open(store, &mut address.clone(), name, false))?;
        let answer = runtime.block_on(converse(&mut connection, query, &mut self.messages));
        self.open = Some((connection, runtime));
        answer
    }

    pub fn hang_up(&mut self) {
        self.open = None;
    }

    fn ask_again(&mut self, query: &Query) -> Option<Result<Answer, Trouble>> {
        let (connection, runtime) = self.open.as_mut()?;
        Some(runtime.block_on(converse(connection, query, &mut self.messages)))
    }
}

async fn converse(
    connection: &mut Connection,
    query: &Query,
    messages: &mut Vec<String>,
) -> Result<Answer, Trouble> {
    connection.send(query).await?;
    loop {
        match connection.receive().await? {
            Response::Answer(answer) => return Ok(answer),
            Response::Warning { text } => messages.push(text),
            _ => {}
        }
    }
}
