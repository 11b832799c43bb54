//! The links that people pass on.

/// The id in the path of a link, however a chat has mangled that: `/r/ID/`, `/R/ID).` and so on.
pub fn room_in(path: &str) -> Option<String> {
    id_in(path, "r/")
}

/// The same for the link of a finished match, `/m/ID`.
pub fn match_in(path: &str) -> Option<String> {
    id_in(path, "m/")
}

/// A tournament at a keyboard has hyphens in its id, and so have its matches.
fn id_in(path: &str, start: &str) -> Option<String> {
    let path = path.to_ascii_lowercase();
    let rest = path.trim_start_matches('/').strip_prefix(start)?;
    let id = rest
        .trim_start_matches('/')
        .split(|c: char| !(c.is_ascii_alphanumeric() || c == '-'))
        .next()?
        .trim_end_matches('-');
    (!id.is_empty()).then(|| id.to_owned())
}

/// The link that signs in as `name`. The key is in the fragment, which no browser sends and so no
/// proxy logs. It comes last, where a full stop that a chat adds can't be taken for part of it.
pub fn invitation(url: &str, name: &str, key: &str) -> String {
    let mut fields = form_urlencoded::Serializer::new(String::new());
    format!(
        "{url}/#{}",
        fields.extend_pairs([("name", name), ("key", key)]).finish()
    )
}
