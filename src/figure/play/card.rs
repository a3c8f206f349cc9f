//! Sets boards side by side as a sum, with their values beside or beneath them.

use super::{ROW_WIDTH, Scene, Summand, Worth, bush, squares};
use crate::drawing::{Canvas, Label, Phrase, Point, Side};
use crate::engine::Player;
use crate::engine::rulesets::{Heap, Position};

const ORIGIN: Point = Point::new(0.0, 0.0);
/// A larger heap is shown as its number.
const MOST_COUNTERS: u64 = 40;
const COUNTERS_IN_A_ROW: u64 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Full,
    Small,
}

impl Scale {
    /// The side of a square.
    pub(super) fn unit(self) -> f64 {
        if self == Self::Full { 30.0 } else { 19.0 }
    }

    fn label(self, phrase: &Phrase) -> Label {
        phrase.label().sized(if self == Self::Full { 20.0 } else { Label::SIZE })
    }
}

pub fn side_class(player: Player) -> &'static str {
    match player {
        Player::Left => "left",
        Player::Right => "right",
    }
}

/// `board + board = value`, with each board's own value beneath it if there are several.
pub fn equation(scene: &Scene) -> Canvas {
    let mut items = terms(scene, Scale::Full, scene.summands.len() > 1);
    let mut value = Canvas::default();
    let sign = value.label(&sign("=", Scale::Full), ORIGIN, Side::Right);
    let label = Scale::Full.label(&scene.worth.phrase()).class("value");
    value.label(&label, Point::new(sign.right + 12.0, 0.0), Side::Right);
    items.push(("total", value));
    flow(items, 14.0)
}

/// The boards with the value beneath, or the value alone. Its top is at y = 0 and its middle at x = 0.
pub fn card(scene: &Scene, scale: Scale) -> Canvas {
    let mut parts = Vec::new();
    if !scene.summands.is_empty() {
        parts.push(("boards", flow(terms(scene, scale, false), 6.0)));
    }
    parts.push(("total", value_alone(&scene.worth, Scale::Small)));
    stacked(parts, 5.0)
}

/// Each canvas as a group, centred beneath the one before.
pub fn stacked(parts: Vec<(&str, Canvas)>, gap: f64) -> Canvas {
    let (mut stack, mut top) = (Canvas::default(), 0.0);
    for (class, part) in parts {
        let corner = part.bounds().point(Side::Above);
        top = stack.insert(class, part, Point::new(-corner.x, top - corner.y)).bottom + gap;
    }
    stack
}

fn sign(tex: &str, scale: Scale) -> Label {
    scale.label(&Phrase::default().math(tex, tex)).class("sign")
}

fn value_alone(worth: &Worth, scale: Scale) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.label(&scale.label(&worth.phrase()).class("value"), ORIGIN, Side::Centre);
    canvas
}

/// Boards are centred on y = 0, unless some stand on the ground, which is then shared.
fn terms(scene: &Scene, scale: Scale, shows_values: bool) -> Vec<(&'static str, Canvas)> {
    let pictures: Vec<_> = scene.summands.iter().map(|summand| picture(summand, scale)).collect();
    let has_ground = scene.positions().any(|position| matches!(position, Position::Bush(_)));
    let heights = pictures.iter().flatten().map(|picture| picture.bounds().height());
    let tallest = heights.fold(0.0, f64::max);
    let floor = if has_ground { (tallest / 2.0).min(1.5 * scale.unit()) } else { tallest / 2.0 };
    let mut items = Vec::new();
    for (summand, picture) in scene.summands.iter().zip(pictures) {
        if !items.is_empty() {
            let mut plus = Canvas::default();
            plus.label(&sign("+", scale), ORIGIN, Side::Centre);
            items.push(("plus", plus));
        }
        let Some(picture) = picture else {
            items.push(("summand", value_alone(&summand.worth, scale)));
            continue;
        };
        let (mut term, area) = (Canvas::default(), picture.bounds());
        let middle = area.point(Side::Centre);
        let y = if has_ground { floor - area.bottom } else { -middle.y };
        term.insert("board", picture, Point::new(-middle.x, y));
        if shows_values {
            let label = summand.worth.phrase().label().class("value muted");
            term.label(&label, Point::new(0.0, floor + 20.0), Side::Centre);
        }
        items.push(("summand", term));
    }
    items
}

fn picture(summand: &Summand, scale: Scale) -> Option<Canvas> {
    Some(match (summand.position.as_ref()?, &summand.last_move) {
        (Position::Board(board), Some((player, Position::Board(before)))) => {
            squares::draw(board, Some((*player, before)), scale)
        }
        (Position::Board(board), _) => squares::draw(board, None, scale),
        (Position::Bush(bush), Some((_, Position::Bush(before)))) => bush::draw(bush, before, scale),
        (Position::Bush(bush), _) => bush::draw(bush, bush, scale),
        (Position::Heap(heap), _) => counters(heap, scale),
    })
}

fn counters(heap: &Heap, scale: Scale) -> Canvas {
    let (mut canvas, pitch) = (Canvas::default(), 0.55 * scale.unit());
    if !(1..=MOST_COUNTERS).contains(&heap.counters) {
        let label = Label::text(&format!("{} counters", heap.counters)).sized(Label::SMALL).class("counters");
        canvas.label(&label, ORIGIN, Side::Centre);
        return canvas;
    }
    for index in 0..heap.counters {
        let (row, column) = (index / COUNTERS_IN_A_ROW, index % COUNTERS_IN_A_ROW);
        canvas.circle("counter", Point::new(column as f64 * pitch, -(row as f64) * pitch), 0.42 * pitch);
    }
    canvas
}

/// Sets items along y = 0, and wraps them. A plus sign stays with what follows it.
fn flow(items: Vec<(&str, Canvas)>, gap: f64) -> Canvas {
    let widths: Vec<f64> = items.iter().map(|(_, item)| item.bounds().width()).collect();
    let (mut rows, mut x, mut follows_plus) = (vec![("row", Canvas::default())], 0.0, false);
    for (index, (class, item)) in items.into_iter().enumerate() {
        let needed = widths[index] + if class == "plus" { gap + widths[index + 1] } else { 0.0 };
        if x > 0.0 && x + needed > ROW_WIDTH && !follows_plus {
            rows.push(("row", Canvas::default()));
            x = 0.0;
        }
        let (origin, last) = (Point::new(x - item.bounds().left, 0.0), rows.len() - 1);
        x = rows[last].1.insert(class, item, origin).right + gap;
        follows_plus = class == "plus";
    }
    match <[_; 1]>::try_from(rows) {
        Ok([(_, only)]) => only,
        Err(rows) => stacked(rows, gap),
    }
}
