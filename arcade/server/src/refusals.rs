//! The refusals that several parts of the server give.

pub const NO_NAME: &str = "Sign in with a name first.";
pub const PLACE_GONE: &str = "The place has gone.";
pub const NO_SUCH_ROOM: &str = "There is no such room. A room closes once its match is over, or its invitation is turned down.";
