//! Addresses: where a source is published, and how that is written in a link.
//!
//! An address is a path from the site's root, in composed Unicode and not percent-encoded. That of
//! a folder, such as an essay's, ends in `/` or is empty.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::paths::{decode, folder_of, follow};

const FOLDER_PAGE: &str = "index.html";
const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// The address of the essay with this stem: `a/b` is at `a/b/`, and `a/index` at `a/`.
pub fn of_essay(stem: &str) -> String {
    let folder = folder_of(stem);
    if stem[folder.len()..].eq_ignore_ascii_case("index") { folder.to_owned() } else { format!("{stem}/") }
}

/// The file that a server sends for an address.
pub fn file_of(address: &str) -> String {
    if address.is_empty() || address.ends_with('/') {
        format!("{address}{FOLDER_PAGE}")
    } else {
        address.to_owned()
    }
}

/// The address at which a server sends a file.
pub fn of_file(file: &str) -> &str {
    let folder = folder_of(file);
    if &file[folder.len()..] == FOLDER_PAGE { folder } else { file }
}

pub fn encode(address: &str) -> Cow<'_, str> {
    utf8_percent_encode(address, RESERVED).into()
}

/// Whether a link names a scheme or a host, and so is not ours to check.
pub fn is_external(href: &str) -> bool {
    let is_scheme = |name: &str| {
        // A single letter is a Windows drive, which no reader can open.
        name.len() > 1
            && name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "+-.".contains(letter))
    };
    href.starts_with("//") || href.split_once(':').is_some_and(|(name, _)| is_scheme(name))
}

/// Where the site is published.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BaseUrl {
    /// The scheme and host, or nothing if only a path was given.
    pub origin: String,
    /// Percent-encoded. It begins and ends with `/`.
    pub path: String,
}

impl BaseUrl {
    /// The error says what is wrong.
    pub fn parse(url: &str) -> Result<Self, &'static str> {
        let url = url.trim();
        if url.contains(['?', '#', '\\']) || url.contains(char::is_control) {
            return Err("a site's address cannot hold `?`, `#` or `\\`");
        }
        let (origin, path) = match url.split_once("://") {
            Some((scheme, rest)) if ["http", "https"].contains(&scheme.to_lowercase().as_str()) => {
                let host = rest.split('/').next().unwrap_or(rest);
                if host.is_empty() || host.contains([' ', '"', '<', '>']) {
                    return Err("a host's name must follow `://`");
                }
                url.split_at(url.len() - rest.len() + host.len())
            }
            None if url.starts_with('/') && !url.starts_with("//") => ("", url),
            _ => return Err("a site's address begins with `https://` or `http://`"),
        };
        let path = follow("", &decode(path)).ok_or("a site's address cannot climb with `..`")?;
        let path = if path.is_empty() { "/".to_owned() } else { format!("/{}/", encode(&path)) };
        Ok(Self { origin: origin.to_owned(), path })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_url_is_read_with_or_without_its_last_slash() {
        for url in ["https://example.org/my site", "https://example.org/my%20site/"] {
            let base = BaseUrl::parse(url).unwrap();
            assert_eq!((base.origin.as_str(), base.path.as_str()), ("https://example.org", "/my%20site/"));
        }
        assert!(BaseUrl::parse("example.org").is_err());
        assert!(BaseUrl::parse("https://example.org/../x").is_err());
    }
}
