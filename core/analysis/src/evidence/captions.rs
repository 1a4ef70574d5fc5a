//! A caption that both sides have had is state or data, and has not been renamed.

use crate::compare::{Comparison, Kind};
use crate::graph::Graph;
use crate::rules::Grade;
use crate::state::{Pair, Prop, Side};

pub(super) fn raise_states(now: &mut Comparison, graphs: &Pair<Graph>) {
    for mismatch in &mut now.mismatches {
        let is_renamed = mismatch.kind == Kind::Differs(Prop::Name) && mismatch.grade == Grade::Renamed;
        let may_be_renamed = mismatch.kind == Kind::Missing && mismatch.stand_in.is_some();
        let Some(old) = mismatch.places.before.filter(|_| is_renamed || may_be_renamed) else { continue };
        let Some(new) = now.pairing.partner(Side::Before, old) else { continue };
        let was_on_the_other_side = |side: Side| {
            let widget = now.views[side].widget(Pair::new(old, new)[side]);
            let mut events =
                widget.node.actions.iter().filter_map(|action| graphs[side.other()].event(action.on(widget.key)));
            events.any(|event| event.wording.caption == widget.node.caption())
                && !now.views[side.other()].has_widget(widget.key)
        };
        if Side::BOTH.into_iter().any(was_on_the_other_side) {
            mismatch.regrade(Grade::StateOrData);
        }
    }
}
