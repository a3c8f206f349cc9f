//! An essay's old addresses, each of which gets a page that sends the reader on.

use super::address;
use super::entry::Card;
use super::setup::Setup;
use crate::diagnostic::Fault;
use crate::essay::Located;
use crate::paths;
use crate::typeset::escape;

/// The file for an alias, which is a path from the site's root.
pub fn file_of(alias: &Located<String>) -> Result<String, Fault> {
    let path = paths::decode(alias.value.trim());
    let refuse = |why: &str| {
        let fault = Fault::error(alias.span, format!("the alias `{}` {why}", alias.value));
        Err(fault.hint("an alias is an old address within this site, such as `/old-name/`"))
    };
    if address::is_external(&path) || path.split('/').any(|name| name == "..") {
        return refuse("leads outside the site");
    }
    if path.contains(|letter: char| letter.is_control() || "\\:?#*\"<>|".contains(letter)) {
        return refuse("holds a character that a file's name cannot");
    }
    let path = paths::follow("", &path).unwrap_or_default();
    if path.split('/').any(|name| name.starts_with('.')) {
        return refuse("names a hidden file");
    }
    Ok(match paths::essay_stem(&path) {
        Some(stem) => address::file_of(&address::of_essay(stem)),
        None if path.ends_with(".html") || path.ends_with(".htm") => path,
        None if path.is_empty() => address::file_of(""),
        None => address::file_of(&format!("{path}/")),
    })
}

/// The script keeps the `#figure` of an old link; without scripts the refresh does the rest.
pub fn redirect(file: &str, card: &Card, setup: &Setup) -> String {
    let href = setup.href(file, &card.address);
    let (language, title, url) = (&setup.config.language, escape(&card.title.text), setup.url(&card.address));
    format!(
        "<!DOCTYPE html>\n<html lang=\"{language}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{title}</title>\n\
         <link rel=\"canonical\" href=\"{}\">\n<script>location.replace(\"{href}\" + location.hash)</script>\n\
         <meta http-equiv=\"refresh\" content=\"0; url={href}\">\n</head>\n<body>\n\
         <main><h1>This essay has moved</h1><p><a href=\"{href}\">{title}</a></p></main>\n</body>\n</html>\n",
        escape(&url),
    )
}
