//! Turns a file's bytes into text, whichever editor or system saved them.

use std::borrow::Cow;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Fault, Source, Span};
use crate::paths::composed;

const MAX_BYTES: usize = 5 * 1024 * 1024;
const SAVE_AS_UTF8: &str = "save the file with the encoding UTF-8";

/// Why decoding stopped, and the text up to that place.
struct Undecodable {
    before: String,
    cause: String,
}

/// Reads UTF-8, or UTF-16 or UTF-32 with a byte-order mark. Every line end becomes `\n`, and accents are composed.
pub fn decode(path: &str, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let refuse = |before: &str, message: String, hint: &str| {
        let text = unify_line_ends(before);
        let place = Span::new(text.len(), text.len());
        Fault::error(place, message).hint(hint).in_source(&Source::new(path, text))
    };
    check_size(path, bytes.len() as u64)?;
    let text = characters(bytes).map_err(|Undecodable { before, cause }| {
        refuse(&before, format!("{path} is not UTF-8 text: {cause}"), SAVE_AS_UTF8)
    })?;
    // A file saved twice over may have two marks.
    let text = unify_line_ends(&composed(text.trim_start_matches('\u{feff}')));
    if text.len() > MAX_BYTES {
        return Err(too_large(path, bytes.len() as u64));
    }
    Ok(Source::new(path, super::pasted::with_plain_spacing(text)))
}

/// Refuses a file that is too large in any encoding, so that it need not be read.
pub fn check_size(path: &str, stored_bytes: u64) -> Result<(), Diagnostic> {
    if stored_bytes > 4 * (MAX_BYTES as u64 + 1) { Err(too_large(path, stored_bytes)) } else { Ok(()) }
}

fn too_large(path: &str, stored_bytes: u64) -> Diagnostic {
    let message = format!("{path} holds {stored_bytes} bytes, and the limit for one file is 5 MB");
    Fault::error(Span::default(), message)
        .hint("nothing raises this limit: split the file, and keep pictures and data in files of their own")
        .in_source(&Source::new(path, ""))
}

fn characters(bytes: &[u8]) -> Result<Cow<'_, str>, Undecodable> {
    match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes).map(Cow::Owned),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes).map(Cow::Owned),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        _ => utf8(bytes).map(Cow::Borrowed),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str, Undecodable> {
    let stop = |at: usize, cause: String| {
        Err(Undecodable { before: String::from_utf8_lossy(&bytes[..at]).into_owned(), cause })
    };
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"{\\rtf") {
        return stop(0, "it is a word processor's document".to_owned());
    }
    if let Some(at) = memchr::memchr(0, bytes) {
        return stop(
            at,
            "it holds a zero byte, so it is UTF-16 with no byte-order mark, or not text".to_owned(),
        );
    }
    str::from_utf8(bytes).or_else(|error| {
        let at = error.valid_up_to();
        let likely = match error.error_len() {
            Some(_) => "suggests an older encoding, such as Windows-1252 or Latin-1",
            None => "ends the file in mid-character, or is in an older encoding",
        };
        stop(at, format!("the byte 0x{:02X} {likely}", bytes[at]))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (units, left_over) = bytes.as_chunks();
    gather(char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok), left_over, "UTF-16")
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String, Undecodable> {
    let (units, left_over) = bytes.as_chunks();
    gather(units.iter().copied().map(unit).map(char::from_u32), left_over, "UTF-32")
}

fn gather(
    characters: impl Iterator<Item = Option<char>>,
    left_over: &[u8],
    encoding: &str,
) -> Result<String, Undecodable> {
    let mut text = String::new();
    for character in characters.chain(left_over.first().map(|_| None)) {
        let Some(character) = character.filter(|&character| character != '\0') else {
            let cause = format!("it is marked as {encoding}, but is damaged here");
            return Err(Undecodable { before: text, cause });
        };
        text.push(character);
    }
    Ok(text)
}

fn unify_line_ends(text: &str) -> String {
    // Some old editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if !text.contains('\r') {
        return text.to_owned();
    }
    // A CRLF file that is converted once more has CR CR LF.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}
