//! The outline of a subcube's corners on the page.

use crate::base::ordering::OrderBy;

type Point = (f64, f64);

/// Gives the convex hull by Andrew's monotone chain. Points that all lie on one line give fewer than three corners.
pub fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.order_by(|&point| point);
    let lower = chain(points.iter());
    let upper = chain(points.iter().rev());
    [lower, upper].concat()
}

/// Its last point is left out, since the other chain begins there.
fn chain<'a>(points: impl Iterator<Item = &'a Point>) -> Vec<Point> {
    let mut chain: Vec<Point> = Vec::new();
    for &next in points {
        while let [.., before, last] = chain[..]
            && (last.0 - before.0) * (next.1 - before.1) <= (last.1 - before.1) * (next.0 - before.0)
        {
            chain.pop();
        }
        chain.push(next);
    }
    chain.pop();
    chain
}

/// Says whether a point lies within a hull.
pub fn covers(hull: &[Point], (x, y): Point) -> bool {
    let mut sides = hull.iter().zip(hull.iter().cycle().skip(1));
    hull.len() > 2 && sides.all(|(from, to)| (to.0 - from.0) * (y - from.1) >= (to.1 - from.1) * (x - from.0))
}
