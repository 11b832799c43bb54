//! `rename`, `forget` and `revoke`.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use arcade_server::orders::Order;

use crate::context::Context;
use crate::front::plain;
use crate::output::say;
use crate::players::parse_name;

pub fn rename(context: &Context, old: &str, new: &str, may_merge: bool) -> Result<()> {
    let (name, to) = (parse_name(old)?, parse_name(new)?);
    let order = |merge| Order::Rename {
        name: name.clone(),
        to: to.clone(),
        merge,
    };
    let question = order(may_merge).check(&context.store)?;
    if question
        .as_deref()
        .is_some_and(|question| !plain::confirm(question))
    {
        bail!("Nothing was changed. To merge the two, answer y, or add --yes.");
    }
    give(context, &order(may_merge || question.is_some()))
}

/// Piped input is never asked.
pub fn forget(context: &Context, name: &str, is_sure: bool) -> Result<()> {
    let name = parse_name(name)?;
    let question = format!(
        "Delete {name}'s points, record, saves and keys, and end their open matches? This can't be undone."
    );
    let order = Order::Forget { name };
    order.check(&context.store)?;
    if !is_sure && io::stdin().is_terminal() && !plain::confirm(&question) {
        return Ok(say("Nothing was deleted.")?);
    }
    give(context, &order)
}

pub fn revoke(context: &Context, name: &str) -> Result<()> {
    let name = parse_name(name)?;
    give(context, &Order::Revoke { name })
}

fn give(context: &Context, order: &Order) -> Result<()> {
    Ok(say(&order.give(&context.store)?)?)
}
