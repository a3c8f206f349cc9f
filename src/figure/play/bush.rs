//! Draws a Hackenbush position: Left's edges solid, Right's hollow, and the shared ones dotted.

use super::bush_plan::{Plan, samples};
use super::{Scale, side_class};
use crate::drawing::{Canvas, Point, Rect};
use crate::engine::rulesets::{Bush, Colour};

/// In units, beyond which the edges of a tall plant are shortened.
const COMFORTABLE_HEIGHT: f64 = 10.0;

/// The edges that stood in `before` and are gone are drawn faintly.
pub fn draw(bush: &Bush, before: &Bush, scale: Scale) -> Canvas {
    let edges = bush.planted();
    let mut plan = Plan::new(edges);
    let unit = 1.15 * scale.unit();
    let height = plan.places.iter().map(|place| -place.y).fold(0.0, f64::max);
    let rise = unit * (COMFORTABLE_HEIGHT / height).clamp(0.5, 1.0);
    let on_page = |point: Point| Point::new(point.x * unit, point.y * rise);
    let (mut canvas, mut joints) = (Canvas::default(), Vec::new());
    let mut strokes = Canvas::default();
    for (index, &edge) in edges.iter().enumerate() {
        let route: Vec<Point> = plan.route(index, edge).into_iter().map(on_page).collect();
        if before.stands(index) {
            canvas.include(extent(&route).grown(4.0));
        }
        if bush.stands(index) {
            stroke(&mut strokes, edge.colour, &route);
            joints.extend([route[0], route[route.len() - 1]]);
        } else if before.stands(index) {
            curve(&mut strokes, "gone", &route);
        }
    }
    let span = canvas.bounds().grown(0.3 * unit);
    canvas.line("ground", Point::new(span.left, 0.0), Point::new(span.right, 0.0));
    // A curve's control points lie outside it, and must not widen the frame.
    let frame = canvas.bounds();
    canvas.insert(if scale == Scale::Full { "edges" } else { "edges small" }, strokes, Point::default());
    joints.sort_by(|one, other| one.x.total_cmp(&other.x).then(one.y.total_cmp(&other.y)));
    joints.dedup();
    joints.into_iter().for_each(|joint| canvas.circle("joint", joint, 0.8 + 0.07 * unit));
    canvas.crop(frame);
    canvas
}

fn stroke(canvas: &mut Canvas, colour: Colour, route: &[Point]) {
    let owner = if let Colour::Of(player) = colour { side_class(player) } else { "either" };
    canvas.group(&format!("edge {owner}"), |canvas| {
        curve(canvas, "bark", route);
        if owner == "right" {
            curve(canvas, "pith", route);
        }
    });
}

/// A line, or a Bézier curve with one or two control points.
fn curve(canvas: &mut Canvas, class: &str, route: &[Point]) {
    canvas.path(class, &[("M", &route[..1]), (["L", "Q", "C"][route.len() - 2], &route[1..])]);
}

fn extent(route: &[Point]) -> Rect {
    samples(route).map(|point| Rect::between(point, point)).reduce(Rect::union).unwrap_or_default()
}
