//! Whether the tours got into the application, and stayed in.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::Gap;
use crate::evidence::Evidence;
use crate::graph::Event;
use crate::rules::thresholds::access::{CONTROLS_OF_A_SIGN_IN, FIELDS_OF_A_LOGIN, TRIES_AT_A_LOGIN};
use crate::state::{Incident, IncidentKind, Meaning, Node, Prop, Role, Snapshot, View, Views};
use crate::trace::{Act, Step, Trace};

/// Why BEFORE was not tested as a user who is signed in, if there is a sign of that.
pub(super) fn gap<'a>(evidence: &'a Evidence, start: &View) -> Option<Gap<'a>> {
    lost_session(evidence)
        .or_else(|| locked_door(evidence, start))
        .or_else(|| refusals(evidence))
        .or_else(|| sign_in_elsewhere(evidence, start))
}

/// The steps of BEFORE for as long as the tour itself has done nothing to end its session.
fn in_session<'a>(evidence: &'a Evidence, trace: &'a Trace) -> impl Iterator<Item = &'a Step> {
    let may_end_it = |act: &Act| {
        let event = evidence.graphs.before.event(act.event);
        let is_exit = |event: &Event| event.role.family() == Role::Button && is_a_way_out(&event.wording.trail);
        // Starting again is no event, and leaves cookies behind.
        event.is_none_or(is_exit)
    };
    trace.steps.iter().take_while(move |step| !step.acts.before.as_ref().is_some_and(may_end_it))
}

/// A page asks for a sign-in, though the user has given a session.
fn lost_session(evidence: &Evidence) -> Option<Gap<'_>> {
    let mut seen = FxHashSet::default();
    let mut steps =
        evidence.tours.traces().filter(|_| evidence.settings.has_session).flat_map(|trace| in_session(evidence, trace));
    steps.find_map(|step| {
        let state = &step.states.before;
        let is_start = step.acts.first().is_none();
        let is_new = state.windows.iter().any(|one| seen.insert((one.hash, is_start)));
        let is_page = state.windows.iter().any(|window| window.is_a_page());
        let is_asking = is_new && is_page && (is_start || has_password_field(state));
        let control = is_asking.then(|| sign_in_control(&Views::default().of(state)))??;
        Some(Gap::LostSession { control, after: step.acts.before.as_ref() })
    })
}

/// Requests that were turned down for want of a session: at the start, or at any time if the user has given one.
fn refusals(evidence: &Evidence) -> Option<Gap<'_>> {
    let (mut refused, mut got_past) = (BTreeMap::new(), BTreeSet::new());
    for trace in evidence.tours.traces() {
        let mut asked_for_a_password = false;
        for (index, step) in in_session(evidence, trace).enumerate() {
            let state = &step.states.before;
            // Not every user may do everything, and a password that a test has made up is wrong.
            let is_telling = |refusal: &&Incident| match index {
                0 => evidence.settings.has_session || !has_password_field(state),
                _ => evidence.settings.has_session && !asked_for_a_password && refusal.status() != Some(403),
            };
            let refusals = state.incidents.iter().filter(|one| one.is_refusal());
            refused
                .extend(refusals.clone().filter(is_telling).filter_map(|one| Some((one.name.as_str(), one.status()?))));
            let is_answered = |sent: &&Incident| refusals.clone().all(|refusal| refusal.name != sent.name);
            let answered = state.incidents.iter().filter(|one| one.kind == IncidentKind::Query).filter(is_answered);
            got_past.extend(answered.filter(|_| !evidence.settings.has_session).map(|one| one.name.as_str()));
            asked_for_a_password = evidence.settings.has_session && has_password_field(state);
        }
    }
    refused.retain(|name, _| !got_past.contains(name));
    (!refused.is_empty()).then_some(Gap::Refused(refused))
}

/// The start page offers little but a way to another site, on which no test can sign in.
fn sign_in_elsewhere<'a>(evidence: &'a Evidence, start: &View) -> Option<Gap<'a>> {
    let ways_out = evidence.tours.steps().filter_map(|step| {
        let mut incidents = step.states.before.incidents.iter();
        let launch = incidents.find(|one| one.kind == IncidentKind::Launch && one.name == "browser")?;
        Some((evidence.graphs.before.event(step.acts.before.as_ref()?.event)?, launch.message.as_str()))
    });
    let ways_out: Vec<_> = ways_out.collect();
    let leaves = |event: &&Event| ways_out.iter().any(|(own, _)| own.widget == event.widget);
    let staying = evidence.graphs.before.events().filter(|event| !event.role.is_window() && !leaves(event));
    let controls: BTreeSet<_> = staying.map(|event| event.setting().unwrap_or(event.widget.0)).collect();
    let is_sign_in = |(event, address): &&(&Event, &str)| {
        let sounds_so = Meaning::SigningIn.is_in(&event.wording.caption) || Meaning::SigningIn.is_in(address);
        start.has_widget(event.widget) && (controls.is_empty() || sounds_so)
    };
    let (event, _) = ways_out.iter().find(is_sign_in).filter(|_| controls.len() <= CONTROLS_OF_A_SIGN_IN)?;
    Some(Gap::SignInElsewhere(event))
}

/// The application opens with a login form, and no event of that window ever made the form go away by logging in.
fn locked_door<'a>(evidence: &'a Evidence, start: &View) -> Option<Gap<'a>> {
    let window = &start.windows[start.active()?];
    let mut fields = window.widgets.iter().filter(|widget| widget.node.role.family() == Role::TextField);
    let password = fields.clone().find(|field| field.node.is(Prop::Secret))?;
    let mut views = Views::default();
    let is_command = |act: &Act| {
        evidence
            .graphs
            .before
            .event(act.event)
            .is_some_and(|it| it.window == window.root().key && it.role != Role::Link)
    };
    let mut tries =
        evidence.tours.steps().filter(|step| step.acts.before.as_ref().is_some_and(is_command)).take(TRIES_AT_A_LOGIN);
    let got_past = tries.any(|step| {
        let view = views.of(&step.states.before);
        let asks_again =
            view.visible().flat_map(|(_, window)| &window.widgets).any(|field| field.node.is(Prop::Secret));
        !asks_again
            && !view.has_widget(password.key)
            && view.visible().all(|(_, window)| window.root().node.role != Role::Alert)
    });
    let is_only_a_door = fields.nth(FIELDS_OF_A_LOGIN).is_none() && start.offers().len() <= 10 * FIELDS_OF_A_LOGIN;
    (is_only_a_door && !got_past).then(|| Gap::LoginWall { window: window.describe(0) })
}

fn is_a_way_out(words: &str) -> bool {
    Meaning::SigningOut.is_in(words) || Meaning::Removing.is_in(words)
}

fn has_password_field(state: &Snapshot) -> bool {
    fn has_one(node: &Node) -> bool {
        node.is(Prop::Secret) || node.children.iter().any(|child| has_one(child))
    }
    state.visible_windows().any(|window| has_one(window))
}

/// The control for signing in, unless there is one for signing out too.
fn sign_in_control(view: &View) -> Option<String> {
    let commands = view.available().filter(|offer| view.widget(offer.place).node.role.family() == Role::Button);
    let captions: Vec<_> = commands.map(|offer| view.widget(offer.place).node.caption()).collect();
    let caption = captions.iter().find(|caption| Meaning::SigningIn.is_all_of(caption))?;
    (!captions.iter().any(|caption| Meaning::SigningOut.is_in(caption))).then(|| (*caption).to_owned())
}
