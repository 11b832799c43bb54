//! Signing in, with the questions that a refusal may raise.

use anyhow::Result;
use arcade_game::Refusal;
use arcade_store::{Name, secret};

use super::address::Address;
use super::trouble::Trouble;

/// Says what is wrong, asks a question, and gives the line. `None` where nobody can be asked.
pub type Ask<'a> = dyn Fn(&str, &str) -> Result<Option<String>> + 'a;

/// Tries until the server has taken a name, which may then be another.
pub fn signed_in<T>(
    address: &mut Address,
    name: &mut Option<Name>,
    ask: &Ask,
    mut attempt: impl FnMut(&Address, Option<&Name>) -> Result<T, Trouble>,
) -> Result<T> {
    loop {
        let trouble = match attempt(address, name.as_ref()) {
            Ok(done) => return Ok(done),
            Err(trouble) => trouble,
        };
        match &trouble {
            Trouble::Network(cause) => {
                return Err(Refusal::from(format!("Can't reach {}: {cause}", address.host)).into());
            }
            Trouble::NameRefused(cause) => {
                if let Some(other) = another_name(cause.clone(), ask)? {
                    (*name, address.key) = (Some(other), None);
                    continue;
                }
            }
            Trouble::KeyFromElsewhere { address: old, key } => {
                let claim = format!(
                    "This server says that it is the one that was at {old}. Any server can say so."
                );
                if let Some(answer) = ask(&claim, "Send it your key from there? (y/N)")? {
                    let agrees = matches!(&*answer.trim().to_lowercase(), "y" | "yes");
                    address.key = Some(if agrees { key.clone() } else { secret() });
                    continue;
                }
            }
            Trouble::Refused(_) => {}
        }
        return Err(Refusal::from(trouble.to_string()).into());
    }
}

fn another_name(mut cause: String, ask: &Ask) -> Result<Option<Name>> {
    while let Some(line) = ask(&cause, "Another name, or an empty line")? {
        match line.parse() {
            _ if line.trim().is_empty() => break,
            Ok(name) => return Ok(Some(name)),
            Err(refusal) => cause = Refusal::to_string(&refusal),
        }
    }
    Ok(None)
}
