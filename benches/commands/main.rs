//! What everyday commands cost: `cargo bench --bench commands [-- damage growth late start]`.
//!
//! It reads its children's CPU time, so it needs Unix. `ARCADE_BEFORE` may name an earlier build to
//! compare with.

#[cfg(unix)]
#[path = "../history/mod.rs"]
mod history;
#[cfg(unix)]
mod parts;

fn main() {
    #[cfg(unix)]
    parts::run_wanted();
    #[cfg(not(unix))]
    println!("This benchmark needs Unix.");
}
