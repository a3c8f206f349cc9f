//! The marks that several kinds of figure share: arrows, brackets, bars and shades.

use super::{Canvas, Point, Rect, Side};

const HEAD_LENGTH: f64 = 10.0;
const HEAD_HALF_WIDTH: f64 = 3.6;
const BRACKET_DEPTH: f64 = 5.0;
const SHADES: f64 = 8.0;

/// The class that shades a cell, in SVG or HTML: `shade-0` (paper) for a share of 0, up to `shade-8` for 1.
pub fn shade(share: f64) -> String {
    format!("shade-{}", (share.clamp(0.0, 1.0) * SHADES).ceil() as u8)
}

impl Canvas {
    /// A `<g>` of a line and a head, whose tip is at `to`.
    pub fn arrow(&mut self, class: &str, from: Point, to: Point) {
        let (sine, cosine) = (to.y - from.y).atan2(to.x - from.x).sin_cos();
        let behind = |back: f64, aside: f64| {
            to + Point::new(-back * cosine - aside * sine, aside * cosine - back * sine)
        };
        let notch = behind(0.75 * HEAD_LENGTH, 0.0);
        let head = [to, behind(HEAD_LENGTH, HEAD_HALF_WIDTH), notch, behind(HEAD_LENGTH, -HEAD_HALF_WIDTH)];
        self.group(class, |canvas| {
            canvas.line("", from, behind(0.7 * HEAD_LENGTH, 0.0));
            canvas.polygon("arrowhead", &head);
            canvas.reserve(Rect::between(notch, notch).grown(HEAD_HALF_WIDTH).union(Rect::between(to, to)));
        });
    }

    /// A square bracket whose hooks point to `toward`. An end with no hook goes on elsewhere.
    pub fn bracket(&mut self, class: &str, ends: [Point; 2], toward: Side, hooks: [bool; 2]) {
        let hook = |end: usize| hooks[end].then(|| ends[end].moved(toward, BRACKET_DEPTH));
        let points: Vec<Point> = hook(0).into_iter().chain(ends).chain(hook(1)).collect();
        self.polyline(&format!("bracket {class}"), &points);
    }

    /// A `<rect class="bar">` that runs across from `start` to `end_x`, and is centred on `start.y`.
    pub fn bar(&mut self, class: &str, start: Point, end_x: f64, thickness: f64) {
        let area = Rect::between(
            start.moved(Side::Above, thickness / 2.0),
            Point::new(end_x, start.y + thickness / 2.0),
        );
        self.rect(format!("bar {class}").trim_end(), area);
        self.reserve(area);
    }
}
