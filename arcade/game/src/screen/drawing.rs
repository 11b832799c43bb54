use serde::{Deserialize, Serialize};

const LONGEST: usize = 2000;

/// A small line drawing, for front ends that have more than characters.
///
/// It is the data of an SVG path on a grid of 48 by 48. Each stroke starts with `M`, and one that
/// ends in `z` is tinted. A text that holds anything else, or more than 2,000 bytes, draws nothing,
/// so a drawing is safe to embed.
///
/// ```
/// # use arcade_game::screen::Drawing;
/// let cross = Drawing::from("M10 10 38 38M38 10 10 38");
/// assert!(!cross.is_empty());
/// assert!(Drawing::from(r#"M0 0"/><script>"#).is_empty());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Drawing(String);

impl Drawing {
    /// The path's data.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it draws nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<String> for Drawing {
    fn from(path: String) -> Self {
        let is_path_data = |byte: u8| {
            matches!(byte, b'0'..=b'9' | b' ' | b'.' | b',' | b'-')
                || b"mlhvcsqtaz".contains(&byte.to_ascii_lowercase())
        };
        if path.len() <= LONGEST && path.bytes().all(is_path_data) {
            Self(path)
        } else {
            Self::default()
        }
    }
}

impl From<&str> for Drawing {
    fn from(path: &str) -> Self {
        path.to_owned().into()
    }
}
