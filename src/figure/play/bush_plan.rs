//! Lays out a Hackenbush graph: where its nodes stand, and how its edges run between them.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use crate::drawing::Point;
use crate::engine::rulesets::{Edge, GROUND};

/// How near, in units, an edge may pass to a node that is not its own.
const CLEARANCE: f64 = 0.3;
const MOST_DETOURS: usize = 8;

/// Points along a curve, by de Casteljau's construction.
pub fn samples(route: &[Point]) -> impl Iterator<Item = Point> {
    let length = route.windows(2).map(|ends| distance(ends[0], ends[1])).sum::<f64>();
    let count = (4.0 * length).clamp(8.0, 64.0) as u32;
    (0..=count).map(move |step| {
        let (share, mut points) = (f64::from(step) / f64::from(count), route.to_vec());
        while points.len() > 1 {
            points = points.windows(2).map(|ends| between(ends[0], ends[1], share)).collect();
        }
        points[0]
    })
}

fn between(from: Point, to: Point, share: f64) -> Point {
    Point::new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share)
}

fn distance(one: Point, other: Point) -> f64 {
    (one.x - other.x).hypot(one.y - other.y)
}

/// Where the nodes stand, in units: each as high as its distance from the ground.
pub struct Plan {
    pub places: Vec<Point>,
    /// The edge by which each node is first reached.
    stems: Vec<Option<usize>>,
    neighbours: Vec<Vec<(usize, usize)>>,
    /// The next free column, for a loop on the ground.
    free_column: f64,
    /// The curves so far between nodes that a stem does not join.
    routes: Vec<Vec<Point>>,
}

impl Plan {
    pub fn new(edges: &[Edge]) -> Self {
        let count = edges.iter().flat_map(|edge| edge.ends).max().map_or(1, |node| usize::from(node) + 1);
        let mut neighbours = vec![Vec::new(); count];
        for (index, edge) in edges.iter().enumerate() {
            let [one, other] = edge.ends.map(usize::from);
            neighbours[one].push((other, index));
            neighbours[other].push((one, index));
        }
        let (places, stems) = (vec![Point::default(); count], vec![None; count]);
        let mut plan = Self { places, stems, neighbours, free_column: 0.0, routes: Vec::new() };
        let order = plan.climb();
        plan.spread(&order);
        order[1..].iter().for_each(|&node| plan.centre_over_supports(node));
        plan
    }

    /// Gives each node its height and stem, breadth first.
    fn climb(&mut self) -> Vec<usize> {
        let (mut order, mut next) = (vec![usize::from(GROUND)], 0);
        while let Some(&node) = order.get(next) {
            for &(other, edge) in &self.neighbours[node] {
                if other != usize::from(GROUND) && self.stems[other].is_none() {
                    (self.stems[other], self.places[other].y) = (Some(edge), self.places[node].y - 1.0);
                    order.push(other);
                }
            }
            next += 1;
        }
        order
    }

    fn shoots(&self, node: usize) -> Vec<usize> {
        let is_shoot = |&&(other, edge): &&(usize, usize)| self.stems[other] == Some(edge);
        self.neighbours[node].iter().filter(is_shoot).map(|&(other, _)| other).collect()
    }

    /// Gives each tip a column, and puts each node in the middle of those that it holds.
    fn spread(&mut self, order: &[usize]) {
        let mut widths = vec![1.0; order.len().max(self.places.len())];
        for &node in order.iter().rev() {
            let loops = self.neighbours[node].iter().filter(|&&(other, _)| other == node).count();
            let least = if loops > 2 || (loops > 0 && !self.shoots(node).is_empty()) { 2.0 } else { 1.0 };
            widths[node] = self.shoots(node).iter().map(|&shoot| widths[shoot]).sum::<f64>().max(least);
        }
        for &node in order {
            let shoots = self.shoots(node);
            let mut left = self.places[node].x - shoots.iter().map(|&shoot| widths[shoot]).sum::<f64>() / 2.0;
            for shoot in shoots {
                self.places[shoot].x = left + widths[shoot] / 2.0;
                left += widths[shoot];
            }
            self.free_column = self.free_column.max(left + 0.5);
        }
    }

    /// Moves a node that rests on several others, with all that it holds, if there is room.
    fn centre_over_supports(&mut self, node: usize) {
        let place = self.places[node];
        let supports = self.neighbours[node].iter().map(|&(other, _)| self.places[other]);
        let columns: Vec<f64> = supports.filter(|it| it.y > place.y && it.y < 0.0).map(|it| it.x).collect();
        if columns.iter().all(|&column| column == columns[0]) {
            return;
        }
        let shift = Point::new(columns.iter().sum::<f64>() / columns.len() as f64 - place.x, 0.0);
        let (mut moved, mut waiting) = (self.places.clone(), vec![node]);
        while let Some(held) = waiting.pop() {
            moved[held] = moved[held] + shift;
            waiting.extend(self.shoots(held));
        }
        let mut sorted = moved.clone();
        sorted.sort_by(|one, other| one.y.total_cmp(&other.y).then(one.x.total_cmp(&other.x)));
        if sorted.windows(2).all(|pair| distance(pair[0], pair[1]) > 0.9) {
            self.places = moved;
        }
    }

    /// The ends and control points of an edge.
    pub fn route(&mut self, index: usize, edge: Edge) -> Vec<Point> {
        let [one, other] = edge.ends.map(usize::from);
        let foot = |node: usize, other: usize| match self.places[node] {
            place if node == usize::from(GROUND) => Point::new(self.places[other].x, place.y),
            place => place,
        };
        let ends = [foot(one, other), foot(other, one)];
        let stem = [one, other].into_iter().find(|&node| self.stems[node] == Some(index));
        if stem.is_some() {
            return ends.to_vec();
        }
        let route = if one == other { self.petal(one) } else { self.detour([one, other], ends) };
        self.routes.push(route.clone());
        route
    }

    /// The straightest curve that is not yet taken and keeps clear of other nodes.
    fn detour(&self, [one, other]: [usize; 2], [from, to]: [Point; 2]) -> Vec<Point> {
        let [from, to] = if (from.x, from.y) <= (to.x, to.y) { [from, to] } else { [to, from] };
        let (middle, length) = (between(from, to, 0.5), distance(from, to));
        let bent = |turn: usize| {
            let bulge = 0.6 * turn.div_ceil(2) as f64 * if turn % 2 == 1 { 1.0 } else { -1.0 } / length;
            let control = middle + Point::new((to.y - from.y) * bulge, (from.x - to.x) * bulge);
            if turn == 0 { vec![from, to] } else { vec![from, control, to] }
        };
        let has_stem = self.shoots(one).contains(&other) || self.shoots(other).contains(&one);
        let mut free = (usize::from(has_stem)..).map(bent).filter(|route| !self.routes.contains(route));
        let is_clear = |route: &Vec<Point>| {
            let others = self.places[1..].iter().filter(|&&place| place != from && place != to);
            samples(route)
                .all(|point| point.y <= 0.0 && others.clone().all(|&it| distance(it, point) > CLEARANCE))
        };
        let candidates: Vec<_> = free.by_ref().take(MOST_DETOURS).collect();
        candidates.iter().find(|route| is_clear(route)).unwrap_or(&candidates[0]).clone()
    }

    /// A loop, in the direction that is furthest from the node's other edges.
    fn petal(&mut self, node: usize) -> Vec<Point> {
        let mut place = self.places[node];
        if node == usize::from(GROUND) {
            place.x = self.free_column;
            self.free_column += 1.0;
        }
        let bearing = |to: Point| (to.y - place.y).atan2(to.x - place.x);
        let neighbours = self.neighbours[node].iter().filter(|&&(other, _)| other != node && place.y < 0.0);
        let edges =
            neighbours.map(|&(other, _)| if other == 0 { FRAC_PI_2 } else { bearing(self.places[other]) });
        let petals = self.routes.iter().filter(|route| route.len() == 4 && route[0] == place);
        let taken: Vec<f64> =
            edges.chain(petals.map(|route| bearing(between(route[1], route[2], 0.5)))).collect();
        let room = |angle: f64| {
            let gaps = taken.iter().map(|other| ((angle - other + PI).rem_euclid(TAU) - PI).abs());
            (gaps.fold(PI, f64::min) * 1000.0) as u32
        };
        let angles = (0..48).rev().map(|step| f64::from(step) * TAU / 48.0 - FRAC_PI_2);
        let angle = angles.max_by_key(|&angle| room(angle)).unwrap_or_default();
        let control = |angle: f64| place + Point::new(1.15 * angle.cos(), 1.15 * angle.sin());
        vec![place, control(angle - 0.6), control(angle + 0.6), place]
    }
}
