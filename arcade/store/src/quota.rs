//! How much one player may keep.

/// What a server lets one player keep. `None` is no limit, which is all that a keyboard has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quota {
    /// Named saves. Another is refused.
    pub saves: Option<usize>,
    /// Unfinished matches that can end. Starting another is refused.
    pub unfinished: Option<usize>,
    /// Replays of matches that were played wholly on the server. The oldest are deleted.
    pub replays: Option<usize>,
}
