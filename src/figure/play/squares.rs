//! Draws a board of any ruleset that is played on a grid.
//!
//! Left's pieces are solid and Right's hollow, so that colour is never the only cue.

use super::{ROW_WIDTH, Scale, side_class};
use crate::drawing::{Canvas, Label, Point, Rect, Side};
use crate::engine::Player;
use crate::engine::rulesets::{Board, Cell, Look};

const SMALLEST_SQUARE: f64 = 12.0;
/// The outline of a queen's crown, in a square of side 1 round the origin.
const CROWN: [(f64, f64); 9] = [
    (-0.24, 0.27),
    (-0.35, -0.2),
    (-0.15, 0.0),
    (-0.12, -0.31),
    (0.0, -0.03),
    (0.12, -0.31),
    (0.15, 0.0),
    (0.35, -0.2),
    (0.24, 0.27),
];

/// `last_move` is who has just moved, and from which board. What they changed is marked.
pub fn draw(board: &Board, last_move: Option<(Player, &Board)>, scale: Scale) -> Canvas {
    let mut canvas = Canvas::default();
    let side =
        (ROW_WIDTH / board.width().max(board.height()) as f64).floor().clamp(SMALLEST_SQUARE, scale.unit());
    let (width, height) =
        if board.rules.look == Look::Uprights { (side.min(23.0), 1.7 * side) } else { (side, side) };
    let mut laid: Option<Rect> = None;
    let before = last_move.map_or(board, |(_, before)| before);
    for ((row, column, cell), (.., was)) in board.cells().zip(before.cells()) {
        let area = Rect::new(column as f64 * width, row as f64 * height, width, height);
        match board.rules.look {
            Look::Region { .. } if was == Cell::Blocked => {}
            Look::Region { .. } => {
                canvas.rect("square", area);
                laid = (cell != was).then(|| laid.map_or(area, |half| half.union(area))).or(laid);
            }
            Look::Uprights => upright(&mut canvas, board, [cell, was], area),
            _ => square(&mut canvas, board, [cell, was], area),
        }
    }
    if let (Some(area), Some((player, _))) = (laid, last_move) {
        let is_impartial = board.rules.look == Look::Region { is_impartial: true };
        let owner = if is_impartial { "either" } else { side_class(player) };
        canvas.rect(&format!("domino {owner}"), area.grown(-0.16 * side));
    }
    if canvas.bounds().width() == 0.0 {
        canvas.label(&Label::tex(r"\varnothing").class("muted"), Point::default(), Side::Centre);
    }
    canvas
}

fn owner(cell: Cell) -> Option<&'static str> {
    match cell {
        Cell::Left => Some("left"),
        Cell::Right => Some("right"),
        Cell::Either => Some("either"),
        Cell::Empty | Cell::Blocked => None,
    }
}

fn letter(board: &Board, cell: Cell, size: f64) -> Label {
    Label::text(&board.rules.character(cell).to_ascii_uppercase().to_string()).sized(size)
}

fn square(canvas: &mut Canvas, board: &Board, [cell, was]: [Cell; 2], area: Rect) {
    let class = match (cell == Cell::Blocked, cell == was) {
        (true, _) => "square blocked",
        (false, true) => "square",
        (false, false) => "square changed",
    };
    canvas.rect(class, area);
    let Some(owner) = owner(cell) else { return };
    let (centre, side, class) = (area.point(Side::Centre), area.width(), format!("piece {owner}"));
    match board.rules.look {
        Look::Stones => canvas.circle(&class, centre, 0.34 * side),
        Look::Queens => canvas.polygon(&class, &CROWN.map(|(x, y)| centre + Point::new(x * side, y * side))),
        _ => {
            let centre = centre.moved(Side::Below, 0.05 * side);
            canvas.label(
                &letter(board, cell, 0.72 * side).class(&format!("creature {owner}")),
                centre,
                Side::Centre,
            );
        }
    }
}

/// A domino that has just fallen leaves a faint outline.
fn upright(canvas: &mut Canvas, board: &Board, [cell, was]: [Cell; 2], area: Rect) {
    let floor = area.bottom - 0.12 * area.height();
    let margin = 0.14 * area.width();
    let body = Rect { left: area.left + margin, right: area.right - margin, top: area.top, bottom: floor };
    canvas.line("floor", Point::new(area.left, floor), Point::new(area.right, floor));
    canvas.include(Rect { bottom: floor, ..area });
    match owner(cell) {
        Some(owner) => {
            canvas.rect(&format!("piece {owner}"), body);
            let label = letter(board, cell, 0.85 * body.width()).class(&format!("initial {owner}"));
            canvas.label(&label, body.point(Side::Centre), Side::Centre);
        }
        None if was != cell => canvas.rect("gone", body),
        None => {}
    }
}
