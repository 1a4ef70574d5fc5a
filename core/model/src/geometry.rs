//! Rectangles, and the arrows between them.

use serde::{Deserialize, Serialize};

const ARROW_LENGTH: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub fn around(centre: Point, width: f64, height: f64) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> Point {
        Point { x: self.x + self.width / 2.0, y: self.y + self.height / 2.0 }
    }

    pub fn moved(self, x: f64, y: f64) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    pub fn padded(self, margin: f64) -> Self {
        Self::around(self.centre(), self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    /// Scaled so that `fixed` stays where it is.
    pub fn scaled(self, factor: f64, fixed: Point) -> Self {
        let (x, y) = (fixed.x + (self.x - fixed.x) * factor, fixed.y + (self.y - fixed.y) * factor);
        Self::new(x, y, self.width * factor, self.height * factor)
    }

    /// Moved as little as needed to lie within `bounds`, or centred on them where it is the larger.
    pub fn kept_within(self, bounds: Self) -> Self {
        let keep = |at: f64, least: f64, slack: f64| {
            if slack > 0.0 { at.clamp(least, least + slack) } else { least + slack / 2.0 }
        };
        Self {
            x: keep(self.x, bounds.x, bounds.width - self.width),
            y: keep(self.y, bounds.y, bounds.height - self.height),
            ..self
        }
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let overlap = Self::new(x, y, self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        (overlap.width > 0.0 && overlap.height > 0.0).then_some(overlap)
    }

    /// Where the line from the centre to a point outside crosses the border.
    fn border_towards(self, point: Point) -> Point {
        let centre = self.centre();
        let (x, y) = (point.x - centre.x, point.y - centre.y);
        let share = (self.width / 2.0 / x.abs()).min(self.height / 2.0 / y.abs()).min(1.0);
        Point { x: centre.x + x * share, y: centre.y + y * share }
    }
}

/// A cubic curve with a head at its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow([Point; 4]);

impl Arrow {
    /// Bends a little to one side, so that the arrow back does not hide it.
    pub fn direct(from: Rect, to: Rect) -> Self {
        if from == to {
            let (x, y) = (from.right(), from.y);
            return Self::through([(x - 34.0, y), (x - 44.0, y - 32.0), (x - 2.0, y - 32.0), (x - 14.0, y)]);
        }
        let (a, b) = (from.centre(), to.centre());
        let bend = Point { x: (a.x + b.x) / 2.0 + (b.y - a.y) * 0.08, y: (a.y + b.y) / 2.0 - (b.x - a.x) * 0.08 };
        Self([from.border_towards(bend), bend, bend, to.padded(2.0).border_towards(bend)])
    }

    /// Leaves and arrives level, at the sides of boxes that stand in columns.
    pub fn sideways(from: Rect, to: Rect) -> Self {
        let (y0, y1) = (from.centre().y, to.centre().y);
        let (x0, x1) = match () {
            () if to.x > from.right() => (from.right(), to.x),
            () if to.right() < from.x => (from.x, to.right()),
            () => {
                let (x0, x1, spread) = (from.right(), to.right(), if from == to { 7.0 } else { 0.0 });
                let bulge = x0.max(x1) + 26.0 + (y1 - y0).abs().min(300.0) * 0.1;
                return Self::through([
                    (x0, y0 - spread),
                    (bulge, y0 - spread),
                    (bulge, y1 + spread),
                    (x1, y1 + spread),
                ]);
            }
        };
        let middle = (x0 + x1) / 2.0;
        Self::through([(x0, y0), (middle, y0), (middle, y1), (x1, y1)])
    }

    fn through(points: [(f64, f64); 4]) -> Self {
        Self(points.map(|(x, y)| Point { x, y }))
    }

    /// As SVG path data. The head is part of the path, so that thousands of arrows can share one element.
    pub fn path(self) -> String {
        let [start, first, second, end] = self.0;
        let length = (end.x - second.x).hypot(end.y - second.y).max(f64::EPSILON);
        let (x, y) = ((end.x - second.x) / length * ARROW_LENGTH, (end.y - second.y) / length * ARROW_LENGTH);
        let barb = |side: f64| Point { x: end.x - x + y * side, y: end.y - y - x * side };
        let [start, first, second, end, left, right] =
            [start, first, second, end, barb(0.45), barb(-0.45)].map(|it| format!("{} {}", it.x as i32, it.y as i32));
        format!("M{start}C{first} {second} {end}M{left}L{end} {right}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let zoomed = Rect::new(0.0, 0.0, 100.0, 100.0).scaled(0.5, Point { x: 100.0, y: 0.0 });
        assert_eq!(zoomed, Rect::new(50.0, 0.0, 50.0, 50.0));
    }

    #[test]
    fn an_arrow_joins_the_facing_sides() {
        let from = Rect::new(0.0, 0.0, 10.0, 10.0);
        assert!(Arrow::sideways(from, from.moved(50.0, 20.0)).path().starts_with("M10 5C30 5 30 25 50 25M"));
    }
}
