//! The plain files of a data folder.

pub mod access;
pub mod disk;
pub mod encoding;
pub mod folder;
