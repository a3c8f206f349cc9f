//! A growing sheet of SVG marks, and the one place where coordinates are rounded.

use svg::Node;
use svg::node::Blob;
use svg::node::element::Element;

use super::{Label, Point, Rect};
use crate::typeset::{UNITS_PER_EM, escape};

const MARGIN: f64 = 6.0;
/// A drawing up to this wide is still legible when shrunk to fit a phone. A wider one scrolls.
const WIDEST_TO_SHRINK: f64 = 500.0;

/// Marks may go anywhere, also at negative coordinates: the frame is fitted round them at the end.
/// The first argument of a mark is its CSS classes.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    nodes: Vec<Box<dyn Node>>,
    bounds: Option<Rect>,
    /// What a placed label keeps clear of.
    pub(super) boxes: Vec<Rect>,
    pub(super) segments: Vec<(Point, Point)>,
}

/// To a hundredth of a pixel. Adding zero clears the sign of −0.
fn rounded(coordinate: f64) -> f64 {
    debug_assert!(coordinate.is_finite());
    (coordinate * 100.0).round() / 100.0 + 0.0
}

fn element(name: &str, class: &str, coordinates: &[(&str, f64)]) -> Element {
    let mut element = Element::new(name);
    if !class.is_empty() {
        element.assign("class", class);
    }
    for &(attribute, coordinate) in coordinates {
        element.assign(attribute, rounded(coordinate));
    }
    element
}

fn pair(point: Point) -> String {
    format!("{},{}", rounded(point.x), rounded(point.y))
}

impl Canvas {
    /// The least rectangle round everything drawn so far.
    pub fn bounds(&self) -> Rect {
        self.bounds.unwrap_or_default()
    }

    /// Makes the frame include this area.
    pub fn include(&mut self, area: Rect) {
        self.bounds = Some(self.bounds.map_or(area, |bounds| bounds.union(area)));
    }

    /// Makes the frame exactly this area, as for curves that stay well within their control points.
    pub fn crop(&mut self, area: Rect) {
        self.bounds = Some(area);
    }

    fn push(&mut self, element: Element, points: &[Point]) {
        points.iter().for_each(|&point| self.include(Rect::between(point, point)));
        self.nodes.push(Box::new(element));
    }

    fn push_outline(&mut self, name: &str, class: &str, points: &[Point]) {
        let mut outline = element(name, class, &[]);
        outline.assign("points", points.iter().copied().map(pair).collect::<Vec<_>>().join(" "));
        self.push(outline, points);
    }

    /// A line, which placed labels avoid.
    pub fn line(&mut self, class: &str, from: Point, to: Point) {
        self.segments.push((from, to));
        self.push_line(class, from, to);
    }

    /// A hairline to a label, which labels need not avoid.
    pub(super) fn leader(&mut self, from: Point, to: Point) {
        self.push_line("leader", from, to);
    }

    fn push_line(&mut self, class: &str, from: Point, to: Point) {
        self.push(
            element("line", class, &[("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y)]),
            &[from, to],
        );
    }

    /// A broken line, which placed labels avoid.
    pub fn polyline(&mut self, class: &str, points: &[Point]) {
        self.segments.extend(points.windows(2).map(|ends| (ends[0], ends[1])));
        self.push_outline("polyline", class, points);
    }

    pub fn polygon(&mut self, class: &str, points: &[Point]) {
        self.push_outline("polygon", class, points);
    }

    pub fn rect(&mut self, class: &str, area: Rect) {
        let sizes = [("x", area.left), ("y", area.top), ("width", area.width()), ("height", area.height())];
        self.include(area);
        self.push(element("rect", class, &sizes), &[]);
    }

    /// A circle, which placed labels avoid.
    pub fn circle(&mut self, class: &str, centre: Point, radius: f64) {
        self.reserve(Rect::between(centre, centre).grown(radius));
        self.push(element("circle", class, &[("cx", centre.x), ("cy", centre.y), ("r", radius)]), &[]);
    }

    /// A path of absolute commands, each a letter with its points: `[("M", &[a]), ("Q", &[b, c]), ("h0", &[])]`.
    pub fn path(&mut self, class: &str, commands: &[(&str, &[Point])]) {
        let mut data = String::new();
        for &(command, points) in commands {
            data.push_str(command);
            data.push_str(&points.iter().copied().map(pair).collect::<Vec<_>>().join(" "));
            points.iter().for_each(|&point| self.include(Rect::between(point, point)));
        }
        let mut path = element("path", class, &[]);
        path.assign("d", data);
        self.push(path, &[]);
    }

    /// Keeps placed labels out of this area, and the area in the frame.
    pub fn reserve(&mut self, area: Rect) {
        self.boxes.push(area);
        self.include(area);
    }

    /// Writes a label whose box is `area`.
    pub(super) fn write(&mut self, label: &Label, area: Rect) {
        self.reserve(area);
        let origin = pair(Point::new(area.left, area.top + label.ascent()));
        let scale = rounded(label.size) / UNITS_PER_EM;
        // A blob, because the line breaks that the crate puts between elements would double a label's nodes.
        self.nodes.push(Box::new(Blob::new(format!(
            "<g class=\"{}\" transform=\"translate({origin}) scale({scale})\">{}</g>",
            escape(&label.class),
            label.glyphs.markup
        ))));
    }

    /// Gathers what `draw` draws in a `<g>`, unless that is nothing.
    pub fn group<T>(&mut self, class: &str, draw: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.nodes.len();
        let result = draw(self);
        if self.nodes.len() > start {
            let mut group = element("g", class, &[]);
            group.get_children_mut().extend(self.nodes.drain(start..));
            self.push(group, &[]);
        }
        result
    }

    /// Adds another canvas as a `<g>`, with its origin at `origin`, and gives the area that it covers.
    pub fn insert(&mut self, class: &str, other: Self, origin: Point) -> Rect {
        let area = other.bounds().shifted(origin);
        self.reserve(area);
        let mut group = element("g", class, &[]);
        group.assign("transform", format!("translate({})", pair(origin)));
        *group.get_children_mut() = other.nodes;
        self.push(group, &[]);
        area
    }

    /// The finished picture, which a screen reader announces by its description.
    pub fn svg(self, description: &str) -> String {
        let frame = self.bounds().grown(MARGIN);
        let mut root = self.root(frame);
        root.assign("class", if frame.width() <= WIDEST_TO_SHRINK { "drawing fits" } else { "drawing wide" });
        root.assign("role", "img");
        root.assign("aria-label", printable(description));
        root.to_string()
    }

    /// A small picture, such as a bar in a table, that only repeats the text beside it.
    pub fn decoration(self) -> String {
        let frame = self.bounds().grown(1.0);
        let mut root = self.root(frame);
        root.assign("class", "drawing");
        root.assign("aria-hidden", "true");
        root.to_string()
    }

    fn root(self, frame: Rect) -> Element {
        let (width, height) = (frame.width().ceil(), frame.height().ceil());
        let mut root = element("svg", "", &[("width", width), ("height", height)]);
        root.assign("viewBox", format!("{} {} {width} {height}", rounded(frame.left), rounded(frame.top)));
        *root.get_children_mut() = self.nodes;
        root
    }
}

/// The crate escapes attributes, but lets through characters that XML forbids.
fn printable(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
