//! Who is there. A *connection* comes and goes. A *visitor* is one client's place, which outlives
//! its connections.

pub mod connections;
pub mod mailbox;
pub mod visitors;
