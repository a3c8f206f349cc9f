//! Measured text: RaTeX's display list, or plain words, as compact SVG.

use std::fmt::{self, Write};

use ratex_font::{FontId, get_char_metrics, katex_ttf_glyph_char};
use ratex_types::color::Color;
use ratex_types::display_item::{DisplayItem, DisplayList};
use ratex_types::path_command::PathCommand;

use super::{escape, fonts};

/// Coordinates are whole hundredths of an em: finer than a pixel, and short to write.
pub const UNITS_PER_EM: f64 = 100.0;

/// SVG elements whose origin is the left end of their baseline, and their size in ems.
#[derive(Clone, Debug, Default)]
pub struct Glyphs {
    pub markup: String,
    pub width: f64,
    pub height: f64,
    pub depth: f64,
}

impl Glyphs {
    /// Upright text. A character that the font lacks is left to the browser, and given generous room.
    pub fn words(text: &str) -> Self {
        // SVG drops the spaces at the ends of a text, and merges runs of them.
        let kept =
            if text.trim() == text && !text.contains("  ") { text } else { &text.replace(' ', "\u{a0}") };
        let markup = format!("<text x=\"0\">{}</text>", escape(kept));
        let mut glyphs = Self { markup, ..Self::default() };
        for character in text.chars() {
            let guess = if character < '\u{2000}' { 0.8 } else { 1.1 };
            let (width, height, depth) = get_char_metrics(FontId::MainRegular, character.into())
                .map_or((guess, 0.9, 0.2), |metrics| (metrics.width, metrics.height, metrics.depth));
            glyphs.width += width;
            glyphs.height = glyphs.height.max(height);
            glyphs.depth = glyphs.depth.max(depth);
        }
        glyphs
    }

    /// Fails with the first character that the fonts lack.
    pub(super) fn from_display_list(list: &DisplayList) -> Result<Self, char> {
        let mut writer =
            Writer { markup: String::with_capacity(256), baseline: list.height, ..Writer::default() };
        for item in &list.items {
            writer.item(item)?;
        }
        writer.end_run();
        Ok(Self { markup: writer.markup, width: list.width, height: list.height, depth: list.depth })
    }
}

pub fn units(ems: f64) -> i64 {
    (ems * UNITS_PER_EM).round() as i64
}

/// A coordinate in tenths of a unit. It prints several times faster than a float.
struct Tenths(i64);

impl fmt::Display for Tenths {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0.unsigned_abs();
        if self.0 < 0 {
            out.write_char('-')?;
        }
        (size / 10).fmt(out)?;
        match size % 10 {
            0 => Ok(()),
            tenths => write!(out, ".{tenths}"),
        }
    }
}

/// What the glyphs of one `<text>` have in common.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    class: &'static str,
    y: i64,
    size: i64,
    color: Color,
}

#[derive(Default)]
struct Writer {
    markup: String,
    baseline: f64,
    run: Option<Run>,
    text: String,
}

impl Writer {
    fn item(&mut self, item: &DisplayItem) -> Result<(), char> {
        match *item {
            DisplayItem::GlyphPath { x, y, scale, ref font, char_code, color } => {
                let wanted = char::from_u32(char_code).unwrap_or(char::REPLACEMENT_CHARACTER);
                if wanted.is_whitespace() {
                    return Ok(());
                }
                let font = FontId::parse(font).ok_or(wanted)?;
                let character = katex_ttf_glyph_char(font, char_code);
                get_char_metrics(font, character.into()).ok_or(wanted)?;
                let class = fonts::class(font).ok_or(wanted)?;
                self.glyph(
                    Run { class, y: units(y - self.baseline), size: units(scale), color },
                    x,
                    character,
                );
            }
            DisplayItem::Line { x, y, width, thickness, color, dashed: true } => {
                let line = [PathCommand::MoveTo { x: 0.0, y: 0.0 }, PathCommand::LineTo { x: width, y: 0.0 }];
                self.path(x, y, &line, color);
                self.stroke(thickness, " stroke-dasharray=\"16\"");
            }
            DisplayItem::Line { x, y, width, thickness, color, .. } => {
                self.rectangle([x, y - thickness / 2.0, width, thickness], color);
            }
            DisplayItem::Rect { x, y, width, height, color } => self.rectangle([x, y, width, height], color),
            DisplayItem::Path { x, y, ref commands, fill, color } => {
                self.path(x, y, commands, color);
                if fill { self.markup.push_str("/>") } else { self.stroke(0.04, "") }
            }
        }
        Ok(())
    }

    fn glyph(&mut self, run: Run, x: f64, character: char) {
        if self.run == Some(run) {
            self.markup.push(' ');
        } else {
            self.end_run();
            self.run = Some(run);
            self.open("text", run.class, run.color);
            self.markup.push_str(" x=\"");
        }
        let _ = write!(self.markup, "{}", units(x));
        self.text.push(character);
    }

    fn end_run(&mut self) {
        let Some(run) = self.run.take() else { return };
        if run.y != 0 {
            let _ = write!(self.markup, "\" y=\"{}", run.y);
        }
        if run.size != units(1.0) {
            let _ = write!(self.markup, "\" font-size=\"{}", run.size);
        }
        self.markup.extend(["\">", &escape(&self.text), "</text>"]);
        self.text.clear();
    }

    /// Blue and red are the players' colours, which follow the theme.
    fn open(&mut self, element: &str, class: &str, color: Color) {
        let channels = [color.r, color.g, color.b, color.a].map(|channel| (channel * 255.0).round() as u8);
        let (player, is_literal) = match channels {
            [0, 0, 0, 255] => ("", false),
            [0, 0, 255, 255] => ("blue", false),
            [255, 0, 0, 255] => ("red", false),
            _ => ("", true),
        };
        self.markup.extend(["<", element]);
        if !(class.is_empty() && player.is_empty()) {
            let gap = if class.is_empty() || player.is_empty() { "" } else { " " };
            self.markup.extend([" class=\"", class, gap, player, "\""]);
        }
        if is_literal {
            let _ =
                write!(self.markup, " color=\"#{0:08x}\" fill=\"#{0:08x}\"", u32::from_be_bytes(channels));
        }
    }

    fn rectangle(&mut self, [x, y, width, height]: [f64; 4], color: Color) {
        if width <= 0.0 || height <= 0.0 {
            return;
        }
        self.end_run();
        self.open("rect", "", color);
        let [x, y, width, height] = [x, y - self.baseline, width, height].map(units);
        let _ = write!(self.markup, " x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>");
    }

    /// Leaves the element open. Paths are thin outlines, so they get a further digit.
    fn path(&mut self, left: f64, top: f64, commands: &[PathCommand], color: Color) {
        self.end_run();
        self.open("path", "", color);
        self.markup.push_str(" d=\"");
        for command in commands {
            let (letter, points): (char, &[(f64, f64)]) = match *command {
                PathCommand::MoveTo { x, y } => ('M', &[(x, y)]),
                PathCommand::LineTo { x, y } => ('L', &[(x, y)]),
                PathCommand::QuadTo { x1, y1, x, y } => ('Q', &[(x1, y1), (x, y)]),
                PathCommand::CubicTo { x1, y1, x2, y2, x, y } => ('C', &[(x1, y1), (x2, y2), (x, y)]),
                PathCommand::Close => ('Z', &[]),
            };
            self.markup.push(letter);
            for (index, (x, y)) in points.iter().enumerate() {
                let [x, y] = [left + x, top + y - self.baseline].map(|ems| Tenths(units(ems * 10.0)));
                let _ = write!(self.markup, "{}{x} {y}", if index == 0 { "" } else { " " });
            }
        }
        self.markup.push('"');
    }

    fn stroke(&mut self, thickness: f64, dashes: &str) {
        let width = units(thickness);
        let _ = write!(
            self.markup,
            " fill-opacity=\"0\" stroke=\"currentColor\" stroke-width=\"{width}\"{dashes}/>"
        );
    }
}

#[cfg(test)]
mod tests {
    use super::Tenths;

    #[test]
    fn tenths_print_as_floats_do() {
        for tenths in -1234..=1234 {
            assert_eq!(Tenths(tenths).to_string(), (tenths as f64 / 10.0).to_string());
        }
    }
}
