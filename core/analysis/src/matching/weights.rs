//! How much each property counts in a signature, measured by entropy.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::state::{Prop, Snapshot, WidgetKey, Window};

/// What a property would count for if it never varied and told all widgets apart. One run cannot show how a
/// property fares in a redesign, so geometry starts low however stable it looks.
const CEILINGS: [(Prop, f64); 14] = [
    (Prop::Name, 3.0),
    (Prop::Id, 3.0),
    (Prop::Label, 2.0),
    (Prop::Text, 2.0),
    (Prop::Tooltip, 1.5),
    (Prop::Icon, 1.5),
    (Prop::Shortcut, 1.5),
    (Prop::Class, 0.8),
    (Prop::Index, 0.2),
    (Prop::X, 0.15),
    (Prop::Y, 0.15),
    (Prop::Width, 0.15),
    (Prop::Height, 0.15),
    (Prop::Font, 0.1),
];

#[derive(Clone, Debug)]
pub struct Weights(pub Vec<(Prop, f64)>);

impl Default for Weights {
    fn default() -> Self {
        Self(CEILINGS.to_vec())
    }
}

type Tally<'a> = BTreeMap<&'a str, usize>;

impl Weights {
    /// A property counts for less the more one widget's value varies over `snapshots`, which should span states and
    /// launches, and for more the more it differs from widget to widget.
    pub fn measure<'a>(snapshots: impl Iterator<Item = &'a Snapshot>) -> Self {
        let mut seen = FxHashSet::default();
        let roots = snapshots.flat_map(|snapshot| &snapshot.windows).filter(|root| seen.insert(root.hash));
        let windows: Vec<_> = roots.map(Window::new).collect();
        Self(CEILINGS.iter().map(|(prop, ceiling)| (*prop, round(ceiling * merit(*prop, &windows)))).collect())
    }
}

fn merit(prop: Prop, windows: &[Window]) -> f64 {
    let mut by_widget: BTreeMap<WidgetKey, Tally<'_>> = BTreeMap::new();
    for widget in windows.iter().flat_map(|window| &window.widgets) {
        let value = widget.node.get(prop);
        if !value.is_empty() {
            *by_widget.entry(widget.key).or_default().entry(value).or_default() += 1;
        }
    }
    if by_widget.len() < 2 {
        return 1.0;
    }
    let widgets = by_widget.len() as f64;
    let variation = by_widget.values().map(|values| entropy(values).min(1.0)).sum::<f64>() / widgets;
    let mut across = Tally::new();
    for value in by_widget.values().filter_map(|values| values.keys().next()) {
        *across.entry(value).or_default() += 1;
    }
    let distinctness = entropy(&across) / widgets.log2();
    (1.0 - 0.9 * variation) * (0.25 + 0.75 * distinctness)
}

/// In bits.
fn entropy(tally: &Tally<'_>) -> f64 {
    let total = tally.values().sum::<usize>() as f64;
    tally.values().map(|count| *count as f64 / total).map(|share| -share * share.log2()).sum()
}

/// Logarithms differ in their last digit between platforms, and the viewer must match as the runner did.
fn round(weight: f64) -> f64 {
    (weight * 1000.0).round() / 1000.0
}
