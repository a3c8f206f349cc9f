//! The macros that every site has, and those of one site.

use std::collections::BTreeMap;

use super::layout;

/// TeX spaces the arrows as relations and the star as an operator, but as games they are ordinary symbols.
const SHIPPED: &[(&str, &str)] = &[
    (r"\up", r"{\uparrow}"),
    (r"\down", r"{\downarrow}"),
    (r"\Up", r"{\Uparrow}"),
    (r"\Down", r"{\Downarrow}"),
    (r"\nim", r"{\ast}"),
    (r"\tinyg", r"{\boldsymbol{+}}_{#1}"),
    (r"\minyg", r"{\boldsymbol{-}}_{#1}"),
    (r"\game", r"\{#1\mid #2\}"),
    (r"\fuzzy", r"\parallel"),
    (r"\nimsum", r"\oplus"),
    (r"\mex", r"\operatorname{mex}"),
    (r"\mean", r"\operatorname{mean}"),
    (r"\temp", r"\operatorname{temp}"),
    (r"\aw", r"\operatorname{aw}"),
    (r"\grundy", r"\mathcal{G}"),
];

pub struct Macros {
    bodies: BTreeMap<String, String>,
}

impl Macros {
    pub fn shipped() -> Self {
        Self { bodies: SHIPPED.iter().map(|&(name, body)| (name.to_owned(), body.to_owned())).collect() }
    }

    /// The shipped macros and the site's, which take precedence.
    pub fn with_site(site: &[(String, String)]) -> Result<Self, (usize, String)> {
        let mut macros = Self::shipped();
        let mut names = Vec::new();
        for (index, (name, body)) in site.iter().enumerate() {
            let letters = name.strip_prefix('\\').unwrap_or(name);
            if letters.is_empty() || !letters.bytes().all(|byte| byte.is_ascii_alphabetic()) {
                return Err((
                    index,
                    format!("`{name}` cannot name a macro: TeX allows only the letters A to Z"),
                ));
            }
            let name = format!("\\{letters}");
            if names.contains(&name) {
                return Err((index, format!("the macro `{name}` is defined twice")));
            }
            macros.bodies.insert(name.clone(), body.clone());
            names.push(name);
        }
        for (index, name) in names.iter().enumerate() {
            layout::try_macro(name, &macros)
                .map_err(|why| (index, format!("in the macro `{name}`: {why}")))?;
        }
        Ok(macros)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.bodies.keys().map(String::as_str)
    }

    /// The names and bodies of the macros that a formula can reach. Both parsers copy each macro that they
    /// are given, so giving them all would cost more than most formulas do.
    pub fn used_by(&self, tex: &str) -> Vec<(&str, &str)> {
        let mut used: Vec<(&str, &str)> = Vec::new();
        let mut text = tex;
        for next in 0.. {
            for (name, body) in commands(text).filter_map(|(_, name)| self.bodies.get_key_value(name)) {
                if used.iter().all(|(known, _)| known != name) {
                    used.push((name, body));
                }
            }
            let Some((_, body)) = used.get(next) else { break };
            text = body;
        }
        used
    }
}

/// The offset and text of each token: a command with its backslash, or one character.
pub fn tokens(tex: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        let first = tex[start..].chars().next()?;
        end += first.len_utf8();
        if first == '\\' {
            end += match tex[end..].bytes().take_while(u8::is_ascii_alphabetic).count() {
                0 => tex[end..].chars().next().map_or(0, char::len_utf8),
                letters => letters,
            };
        }
        Some((start, &tex[start..end]))
    })
}

pub fn commands(tex: &str) -> impl Iterator<Item = (usize, &str)> {
    tokens(tex).filter(|(_, token)| token.starts_with('\\'))
}
