//! What one step teaches about the graph.

use super::form::value_for;
use super::tour::Tour;
use super::{Doubt, Event, Failure, Graph, Outcome, page_of};
use crate::compare::Comparison;
use crate::settings::Tier;
use crate::state::{
    Action, EventClass, EventKey, IncidentKind, Offer, Pair, Prop, Role, Sample, Side, Snapshot, Status, View, Widget,
    WidgetKey, Window,
};
use crate::trace::{At, RESTART, Step, typing};

/// How many ways of bringing up one event are remembered.
const WAYS_KEPT: usize = 4;
/// A button that turns a page is pressed this many more times for each new page, since "Back" may come between.
const ENCORES: usize = 2;
const OUTCOMES_KEPT: usize = 3;
const MAX_PRESSES: usize = 12;
/// A window is scrolled down by at most this many screens.
const MAX_SCREENS: usize = 16;
/// A control of a record that appears later is not tested once this many records have had it.
const LATE_RECORDS: usize = 2;

impl Graph {
    /// Learns from a step. `earlier` is the comparison of the step before it.
    pub fn observe(&mut self, at: At, step: &Step, alone: Option<Side>, earlier: &Comparison, now: &Comparison) {
        if at.step == 0 || step.aim == Some(RESTART) {
            self.tour = Tour::default();
        }
        let (before, view) = (&earlier.views[self.side], &now.views[self.side]);
        let performed = step.acts[self.side].as_ref().and_then(|act| before.offer(act.event));
        let (known, index) = (self.events.len(), performed.and_then(|offer| self.indices.get(&offer.event)).copied());
        let is_compared = self.is_sole || step.acts.is_full();
        let is_a_new_command = |event: &Event| !event.history.was_performed && self.tier(event) < Tier::Events;
        let is_of_a_command = index.is_some_and(|index| is_a_new_command(&self.events[index]));
        let is_leaving = self.follow(index, step, Pair::new(before, view), at.step == 0 && alone.is_none());
        for offer in if self.tour.has_left { &[] } else { view.offers() } {
            self.observe_offer(at, offer, alone, now, known);
            let is_brought_up = || is_of_a_command && before.offer(offer.event).is_none_or(|it| !it.enabled);
            if offer.enabled
                && (!step.is_extra || is_brought_up())
                && let Some(index) = self.indices.get(&offer.event)
            {
                self.events[*index].reach.is_within_commands = true;
            }
            if let Some(performed) = performed {
                self.observe_effect(at, performed.event, before.offer(offer.event), offer);
            }
        }
        if index.is_some() || at.step == 0 {
            self.note_reach(index, known, &step.reach);
        }
        let Some(performed) = performed else { return };
        // Such as the menus for editing a chart. On a page, only links lead to another level.
        if let Some(opener) = index.map(|index| &self.events[index]).filter(|it| !it.is_menu() && !view.is_of_a_page())
        {
            let (window, level) = (opener.window, self.map.level(opener));
            self.events[known..].iter_mut().filter(|new| new.window == window).for_each(|new| new.reach.behind = level);
        }

        if let Some((latest, true)) = self.tour.latest
            && is_compared
            && self.edge(latest, performed.event).is_some()
        {
            self.may_follow.get_or_add(self.indices[&latest], self.indices[&performed.event]).covered = true;
        }
        self.tour.latest = Some((performed.event, is_compared));

        let Some(index) = index else { return };
        let (window, collection) = (self.events[index].window, self.events[index].kin.collection);
        let brought_up_news =
            self.events[known..].iter().any(|new| new.window == window && new.kin.collection != collection);
        if let Some(collection) = collection.filter(|_| brought_up_news && !view.has_open_menu()) {
            self.navigators.entry(collection).or_default().insert(performed.event);
        }
        let running = step.states.as_ref().map(Snapshot::is_running);
        let event = &mut self.events[index];
        if event.action.types() {
            self.tour.typed.insert(event.widget, event.key);
        } else if event.reach.inputs.is_empty() {
            let is_used_up =
                |typing: &EventKey| before.is_blank(*typing) == Some(false) && view.is_blank(*typing) == Some(true);
            event.reach.inputs.extend(self.tour.typed.values().copied().filter(is_used_up));
        }
        event.class = event.class.max(Some(classify(performed, before, view, &step.states[self.side])));
        event.history.failure = failure(before, view, &step.states[self.side])
            .filter(|_| !event.history.was_performed || event.history.failure.is_some());
        if event.history.presses < OUTCOMES_KEPT && !event.is_menu() && !event.action.types() {
            event.history.outcomes.extend(Outcome::of(before, view, &step.states[self.side]));
        }
        event.history.presses += 1;
        let has_stored = step.states[self.side].incidents.iter().any(|one| one.kind == IncidentKind::Stored);
        let is_worth_a_reload = has_stored && event.history.presses == 1 && event.action != Action::Reload;
        event.history.encores = match event.role {
            _ if event.action == Action::PageDown => {
                usize::from(event.history.presses < MAX_SCREENS && view.offer(event.key).is_some())
            }
            _ if event.history.presses >= MAX_PRESSES => 0,
            Role::Button if brought_up_news || event.wording.sounds_like_advancing => ENCORES,
            _ => event.history.encores.saturating_sub(1),
        };
        self.followed.extend(event.kin.target);
        if let Some(pattern) = event.kin.pattern.filter(|_| !event.history.was_performed) {
            *self.patterns.entry(pattern).or_default() += 1;
        }
        event.history.was_performed = true;
        event.history.was_compared |= is_compared;
        event.history.ends_tour |= is_leaving || !(running.before && running.after);
        event.history.parts_the_sides |= running.before != running.after && alone.is_none();
        let reload = view.offers().iter().find(|offer| is_worth_a_reload && offer.action == Action::Reload);
        if let Some(index) = reload.and_then(|reload| self.indices.get(&reload.event)) {
            self.events[*index].history.encores = 1;
        }
        self.choose_among_twins(index);
    }

    /// Of one control in several windows, the one that was tested stands for all, or else the easiest to test.
    fn choose_among_twins(&mut self, index: usize) {
        let Some(twin) = self.events[index].kin.twin else { return };
        let standing = self.twins.entry(twin).or_insert(index);
        let rank = |event: &Event| {
            let level = if event.history.was_compared { 0 } else { self.map.level(event) };
            (!event.history.was_compared, !event.matching.is_shared, !event.reach.is_feasible, level)
        };
        if rank(&self.events[index]) < rank(&self.events[*standing]) {
            *standing = index;
        }
    }

    fn add_event(&mut self, mut event: Event, widget: &Widget) -> usize {
        event.ties = self.steering.ties(&event, widget);
        event.kin.page.inspect(|_| self.map.routes.add(&event.wording.target));
        self.typings.extend(event.entries.iter().map(|entry| (typing(entry.0, Some(&entry.1)), entry.clone())));
        self.indices.insert(event.key, self.events.len());
        self.events.push(event);
        self.events.len() - 1
    }

    /// `known` is how many events there were before this step.
    fn observe_offer(&mut self, at: At, offer: &Offer, alone: Option<Side>, now: &Comparison, known: usize) {
        let view = &now.views[self.side];
        let (window, widget) = (&view.windows[offer.place.window], view.widget(offer.place));
        let is_latecomer = || {
            let first_alike = self.indices.get(&offer.action.on(widget.first_alike));
            first_alike.is_some_and(|index| *index < known) && !self.indices.contains_key(&offer.event)
        };
        // The tests themselves add records, and each would take more steps to bring about again.
        let is_in_a_late_record = || {
            let pattern = widget.pattern.map(|pattern| pattern.with(offer.action.code()));
            let precedents = self.events[..known].iter().filter(|event| event.kin.pattern == pattern);
            pattern.is_some()
                && !self.indices.contains_key(&offer.event)
                && window.lineage(offer.place.widget).any(|above| window.widgets[above].node.role.is_record())
                && precedents.count() >= LATE_RECORDS
        };
        let is_too_late = (widget.sample == Sample::IfAtOnce && is_latecomer()) || is_in_a_late_record();
        let sample = match self.samples {
            false => Sample::Always,
            true if is_too_late => Sample::Never,
            true => widget.sample,
        };
        // However many links there are, one to each page is followed.
        let is_known = self.indices.contains_key(&offer.event);
        let is_the_only_way = !is_known && page_of(view, offer).is_some_and(|page| !self.map.routes.has(page));
        let is_new = (sample != Sample::Never && !is_known) || is_the_only_way;
        if is_new && offer.skipped {
            self.skipped
                .entry(offer.event)
                .or_insert_with(|| format!("{} ({})", view.describe(offer), window.describe(0)));
            return;
        }
        let full_series =
            (is_new && self.samples).then(|| self.series.admit(window, offer.place.widget).err()).flatten();
        let sample = if full_series.is_some() { Sample::Never } else { sample };
        let is_a_way = is_the_only_way || self.event(offer.event).is_some_and(|event| event.kin.page.is_some());
        if sample > Sample::IfAtOnce && !is_a_way {
            let sampled_member = window.lineage(offer.place.widget).find_map(|above| window.widgets[above].collection);
            let repeated = full_series.or(sampled_member).unwrap_or(window.container(offer.place.widget));
            let name = || format!("{} in {}", window.trail(repeated), window.describe(0));
            let sampled = self.sampled.entry(window.widgets[repeated].key).or_insert_with(|| (name(), sample));
            sampled.1 = sampled.1.max(sample);
            if sample == Sample::Never {
                return;
            }
        }
        let index = self.indices.get(&offer.event).copied();
        // A baseline's steps may fill a field that was not empty when this graph first saw its form.
        if index.is_none() && offer.action == Action::TypeText {
            let text = value_for(widget);
            self.typings.insert(typing(offer.event, Some(&text)), (offer.event, text));
        }
        let index = index.unwrap_or_else(|| {
            self.add_event(Event::new(view, offer, sample, at.step == 0, &self.map.templates), widget)
        });
        if let Some(page) = self.events[index].kin.page {
            self.map.place(page, self.map.level(&self.events[index]));
        }
        let event = &mut self.events[index];
        let is_in_step = alone.is_none() && !now.parted[self.side].contains(&offer.place.window);
        let counterpart = if is_in_step { now.counterpart(self.side, offer) } else { None };
        if let Some(counterpart) = counterpart {
            let other = &now.views[self.side.other()].widget(counterpart.place).node;
            event.kin.note_targets(widget.node.get(Prop::Target), other.get(Prop::Target));
        }
        let is_doubtful = self.side == Side::Before && is_in_step && now.pairing.is_doubtful(offer.place);
        let known = if is_doubtful { &mut event.matching.stand_in } else { &mut event.matching.counterpart };
        *known = known.or(counterpart.map(|counterpart| counterpart.event));
        let is_shared = offer.enabled && (self.is_sole || counterpart.is_some_and(|counterpart| counterpart.enabled));
        event.matching.is_shared |= is_shared;
        event.matching.was_alone |=
            is_in_step && counterpart.is_none() && !now.views[self.side.other()].windows.is_empty();
        if event.matching.doubt == Doubt::None && is_doubtful {
            event.matching.doubt = Doubt::Open;
        }
        event.reach.was_blocked |= offer.showing && offer.enabled && offer.blocked;
        event.reach.needs_enabling |= offer.showing && !offer.enabled;
        event.reach.is_feasible |= offer.is_available();
        if offer.is_available() {
            event.reach.has_recurred |= *event.reach.first_tour.get_or_insert(at.tour) != at.tour;
        }
        event.reach.is_initial |= at.step == 0 && offer.is_available();
        let rank = (!is_shared, !offer.is_available(), at.step);
        if offer.enabled && rank < event.reach.witness_rank {
            (event.reach.witness, event.reach.witness_rank) = (Some(at), rank);
        }
        self.choose_among_twins(index);
    }

    /// Learns what `performed` did to another event, which was `earlier` and is now `offer`.
    fn observe_effect(&mut self, at: At, performed: EventKey, earlier: Option<&Offer>, offer: &Offer) {
        let Some(&index) = self.indices.get(&offer.event) else { return };
        let event = &mut self.events[index];
        let ways = match earlier {
            None => Some(&mut event.reach.revealers),
            Some(earlier) if !earlier.enabled && offer.enabled => Some(&mut event.reach.enablers),
            Some(_) => None,
        };
        if let Some(ways) =
            ways.filter(|ways| ways.len() < WAYS_KEPT && !ways.contains(&performed) && performed != offer.event)
        {
            ways.push(performed);
        }
        let is_an_edge = |from: &&usize| !self.events[**from].action.only_looks() && !offer.action.only_looks();
        if let Some(from) = self.indices.get(&performed).filter(is_an_edge).filter(|_| offer.showing && !offer.blocked)
        {
            let edge = self.may_follow.get_or_add(*from, index);
            if offer.enabled {
                edge.see_at(at);
            }
        }
    }
}

/// The windows that show in `view` more often than in `other`.
pub(super) fn extra_windows<'a>(view: &'a View, other: &'a View) -> impl Iterator<Item = &'a Window> {
    let copies = |view: &View, key: WidgetKey| view.visible().filter(|(_, window)| window.root().key == key).count();
    view.visible()
        .map(|(_, window)| window)
        .filter(move |window| copies(view, window.root().key) > copies(other, window.root().key))
}

fn classify(performed: &Offer, before: &View, after: &View, state: &Snapshot) -> EventClass {
    let widget = before.widget(performed.place);
    let revealed_events = || after.available().any(|offer| before.offer(offer.event).is_none());
    let is_navigation = matches!(performed.action, Action::Select | Action::Expand) && widget.node.role != Role::Choice;
    let layers =
        |view: &View| view.offers().iter().filter(|offer| view.widget(offer.place).node.role == Role::Layer).count();
    let is_structural = layers(after) > layers(before)
        || (performed.action == Action::Hover && revealed_events())
        || matches!(performed.action, Action::Dismiss | Action::Collapse)
        || matches!(widget.node.role, Role::Menu | Role::Tab);
    if matches!(state.status, Status::Hung { .. }) {
        EventClass::SystemInteraction
    } else if extra_windows(after, before).any(|window| window.root().node.is(Prop::Modal)) {
        EventClass::RestrictedFocus
    } else if extra_windows(after, before).next().is_some() {
        EventClass::UnrestrictedFocus
    } else if extra_windows(before, after).next().is_some() {
        EventClass::Termination
    } else if is_structural || after.has_open_menu() || (is_navigation && revealed_events()) {
        EventClass::MenuOpen
    } else {
        EventClass::SystemInteraction
    }
}

fn failure(before: &View, after: &View, state: &Snapshot) -> Option<Failure> {
    let incident = |kind| state.incidents.iter().find(|incident| incident.kind == kind);
    let alert = extra_windows(after, before).find(|window| window.root().node.role == Role::Alert);
    match (&state.status, incident(IncidentKind::Exception), alert) {
        (Status::Hung { .. }, ..) => Some(Failure::Hang),
        (Status::Exited { code: Some(code @ 1..), .. }, ..) => Some(Failure::Exit(*code)),
        // A page may complain of a request that Patchwalk has not let through.
        _ if state.incidents.iter().any(|incident| incident.kind.is_withheld()) => None,
        (_, Some(exception), _) => {
            Some(Failure::Exception { class: exception.name.clone(), message: exception.message.clone() })
        }
        (.., Some(alert)) => Some(Failure::ErrorDialog(alert.message().to_owned())),
        _ => incident(IncidentKind::Unanswered).map(|request| Failure::Unanswered(request.name.clone())),
    }
}
