//! Takes values of the expected types from TOML, noting a fault for each that is not.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::strings;
use crate::diagnostic::{Excerpt, Fault, Span, did_you_mean};
use crate::essay::swallowed_tex;

/// A value with the key that it stands under.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub key: &'a str,
    pub key_span: Span,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl Item<'_> {
    pub fn span(&self) -> Span {
        self.value.span().into()
    }
}

pub struct Reader<'a> {
    pub text: &'a str,
    pub faults: Vec<Fault>,
}

impl Reader<'_> {
    pub fn refuse<T>(&mut self, fault: Fault) -> Option<T> {
        self.faults.push(fault);
        None
    }

    fn mistyped<T>(&mut self, item: &Item, wanted: &str) -> Option<T> {
        self.refuse(Fault::error(item.span(), format!("`{}` must be {wanted}", item.key)))
    }

    pub fn string(&mut self, item: &Item) -> Option<String> {
        let Some(text) = item.value.get_ref().as_str() else { return self.mistyped(item, "text in quotes") };
        self.keeps_its_tex(item.span(), true).then(|| text.to_owned())
    }

    /// Between double quotes `\tfrac` would be a tab and "frac", which is a fault.
    fn keeps_its_tex(&mut self, span: Span, has_math: bool) -> bool {
        let quoted = Some(&self.text[span.range()]).filter(|typed| typed.starts_with('"'));
        let fault = quoted.and_then(|quoted| swallowed_tex(quoted, span.start, has_math));
        fault.map(|fault| self.faults.push(fault)).is_none()
    }

    /// Text of several lines that knows where each part stands in the file.
    pub fn excerpt(&mut self, item: &Item) -> Option<Excerpt> {
        let Some(text) = item.value.get_ref().as_str() else {
            return self.mistyped(item, "text between `\"\"\"` and `\"\"\"`");
        };
        self.keeps_its_tex(item.span(), false).then(|| strings::excerpt(self.text, item.span(), text))
    }

    pub fn truth(&mut self, item: &Item) -> Option<bool> {
        item.value.get_ref().as_bool().or_else(|| self.mistyped(item, "`true` or `false`, without quotes"))
    }

    pub fn whole_number(&mut self, item: &Item, largest: u32) -> Option<u32> {
        let integer = item.value.get_ref().as_integer();
        let number = integer.and_then(|integer| u32::from_str_radix(integer.as_str(), integer.radix()).ok());
        let wanted = format!("a whole number from 0 to {largest}, without quotes");
        number.filter(|&number| number <= largest).or_else(|| self.mistyped(item, &wanted))
    }

    pub fn choice(&mut self, item: &Item, choices: &[&'static str]) -> Option<&'static str> {
        let word = self.string(item)?;
        let chosen = choices.iter().copied().find(|&choice| choice == word);
        chosen.or_else(|| self.mistyped(item, &format!("\"{}\"", choices.join("\" or \""))))
    }

    pub fn table<'a>(&mut self, item: &Item<'a>) -> Option<&'a DeTable<'a>> {
        let wanted = "a table of `name = value` lines under a heading in square brackets";
        item.value.get_ref().as_table().or_else(|| self.mistyped(item, wanted))
    }

    /// The members of a table whose keys the author chooses, in file order.
    pub fn members<'a>(&mut self, item: &Item<'a>) -> Vec<Item<'a>> {
        let mut members: Vec<_> = self.table(item).into_iter().flat_map(items).collect();
        members.retain(|member| self.keeps_its_tex(member.key_span, true));
        members.sort_by_key(|member| member.key_span);
        members
    }

    /// The members of a list, each under the list's key.
    pub fn list<'a>(&mut self, item: &Item<'a>) -> Vec<Item<'a>> {
        let list =
            item.value.get_ref().as_array().or_else(|| self.mistyped(item, "a list in square brackets"));
        list.into_iter().flat_map(|list| list.iter()).map(|value| Item { value, ..*item }).collect()
    }

    /// The members of a table that may have only these keys. `advice` is for a key that resembles none.
    pub fn known_keys<'a>(
        &mut self,
        table: &'a DeTable<'a>,
        keys: &[&str],
        advice: &str,
    ) -> BTreeMap<&'a str, Item<'a>> {
        let (known, unknown): (Vec<_>, Vec<_>) = items(table).partition(|item| keys.contains(&item.key));
        for item in unknown {
            let fault = Fault::error(item.key_span, format!("unknown key `{}`", item.key));
            self.faults.push(match did_you_mean(item.key, keys.iter().copied()) {
                Some(hint) => fault.hint(hint),
                None if super::KEYS.contains(&item.key) => fault.hint(MISPLACED),
                None => fault.note(format!("the keys here are `{}`", keys.join("`, `"))).hint(advice),
            });
        }
        known.into_iter().map(|item| (item.key, item)).collect()
    }

    /// Refuses a setting that has slipped into a table of the author's own names, where it would be lost.
    pub fn refuse_strays(&mut self, heading: &Item) {
        const TELLING: &[&str] = &["base_url", "search", "define", "number_temperature", "coverage_floor"];
        let members = heading.value.get_ref().as_table().into_iter().flat_map(items);
        for stray in members.filter(|member| TELLING.contains(&member.key)) {
            let message = format!("`{}` has no effect under `[{}]`", stray.key, heading.key);
            self.faults.push(Fault::error(stray.key_span, message).hint(MISPLACED));
        }
    }

    /// A table of anything, for the templates.
    pub fn free_table(&mut self, item: &Item) -> serde_json::Map<String, Json> {
        let members = self.members(item);
        members.iter().map(|member| (member.key.to_owned(), self.anything(member))).collect()
    }

    fn anything(&mut self, item: &Item) -> Json {
        match item.value.get_ref() {
            DeValue::String(_) => self.string(item).into(),
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
                .map_or_else(|_| integer.to_string().into(), Json::from),
            DeValue::Float(float) => float.as_str().parse::<f64>().ok().into(),
            DeValue::Boolean(truth) => (*truth).into(),
            DeValue::Datetime(moment) => moment.to_string().into(),
            DeValue::Array(_) => self.list(item).iter().map(|member| self.anything(member)).collect(),
            DeValue::Table(_) => self.free_table(item).into(),
        }
    }
}

/// In TOML a heading claims every line below it.
const MISPLACED: &str = "a setting of the whole site must stand above the first heading in square brackets";

fn items<'a>(table: &'a DeTable<'a>) -> impl Iterator<Item = Item<'a>> {
    table.iter().map(|(key, value)| Item { key: key.get_ref(), key_span: key.span().into(), value })
}
