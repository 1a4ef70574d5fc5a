//! A graph that another tool has ripped. Its events are those of one snapshot, which has all the windows.

use super::Graph;
use crate::settings::Outlined;
use crate::state::EventClass;
use crate::trace::At;

impl Graph {
    pub(crate) fn adopt(&mut self, outline: &[Outlined]) {
        for outlined in outline {
            let Some(&from) = self.indices.get(&outlined.event) else { continue };
            let event = &mut self.events[from];
            (event.class, event.reach.is_initial) = (EventClass::ALL.get(outlined.class).copied(), outlined.is_initial);
            (event.reach.is_there_at_start, event.reach.revealers) =
                (outlined.opener.is_none(), Vec::from_iter(outlined.opener));
            (event.reach.is_feasible, event.reach.witness) = (true, Some(At::default()));
            for to in outlined.followers.iter().filter_map(|to| self.indices.get(to)) {
                self.may_follow.get_or_add(from, *to).see_at(At::default());
            }
        }
    }
}
