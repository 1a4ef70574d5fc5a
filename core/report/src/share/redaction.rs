//! Replaces texts all through a run, and takes out the pictures that may show them.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{parts, rebuilt};
use crate::bundle::{Recipe, RunInfo};
use crate::evidence::Evidence;
use crate::findings::{Remark, Review};
use crate::remaining::RipTargets;
use crate::state::{Action, Interner, Key, Node, Pair, Replace, Retexter, Role, Side, Snapshot, Views, Window};
use crate::summary::judge;
use crate::trace::{RESTART, Trace};
use crate::{Finding, Summary, Verdict};

/// The run is judged afresh, since its summary quotes the beginnings of texts, which a pattern for the whole would miss.
pub fn redact(evidence: &Evidence, original: &Summary, replace: Replace<'_>) -> (Evidence, Summary) {
    let mut about = RunInfo {
        accepted: Vec::new(),
        review: Review::default(),
        old_notes: Vec::new(),
        is_redacted: true,
        ..original.about.clone()
    };
    // These are only the beginnings of texts, which a pattern for the whole would miss.
    about.settings.changes.files.iter_mut().for_each(|file| file.texts.clear());
    texts_of(&mut about).into_iter().for_each(|text| *text = replace(text).into_owned());
    let evidence = record(evidence, &about, replace);
    for new in judge(&evidence, &about).all_findings() {
        let Some(old) = original.all_findings().find(|old| is_same(old, new)) else { continue };
        let Remark { mark, comment } = original.about.review.of(&old.id);
        about.review.amend(&new.id, |remark| *remark = Remark { mark, comment: replace(&comment).into_owned() });
        about.accepted.extend(old.accepted.then(|| new.acceptance(replace(&old.reason).into_owned())));
    }
    // Taking evidence away must not make a run look clean.
    if original.verdict != Verdict::Clean && judge(&evidence, &about).verdict == Verdict::Clean {
        about.incomplete_reason = Some(format!("it was {} before some of its text was redacted", original.verdict));
    }
    let summary = judge(&evidence, &about);
    (evidence, summary)
}

/// Redacting a caption changes a finding's id, but not where it is.
pub fn is_same(one: &Finding, other: &Finding) -> bool {
    let is_in_place = (one.basis.at, one.basis.places) == (other.basis.at, other.basis.places);
    (one.id == other.id && one.confirmed == other.confirmed)
        || (is_in_place && one.property == other.property && one.kind == other.kind)
}

fn record(evidence: &Evidence, about: &RunInfo, replace: Replace<'_>) -> Evidence {
    let mut redaction = Redaction::default();
    let mut traces: Vec<_> = evidence.tours.iter().map(|tour| tour.trace.clone()).collect();
    for step in traces.iter_mut().flat_map(|trace| &mut trace.steps) {
        step.states = step.states.as_ref().map(|state| redaction.state(state, replace));
    }
    let mut redacted = Evidence::new(about.settings.clone(), evidence.oracle);
    for mut trace in traces {
        redaction.rename_events(&mut trace, replace);
        redacted.absorb(trace);
    }
    redacted.gallery = evidence.gallery.clone();
    redacted.gallery.0.retain(|screenshot| {
        let step = evidence.tours.get(screenshot.at.tour).and_then(|tour| tour.trace.steps.get(screenshot.at.step));
        let mut windows = step.into_iter().flat_map(|step| Side::BOTH.map(|side| &step.states[side].windows)).flatten();
        !windows.any(|window| redaction.showing_a_match.contains(&window.hash))
    });
    redacted
}

#[derive(Default)]
struct Redaction {
    retexter: Retexter,
    interner: Interner,
    /// What has become of the windows that had a match.
    windows: FxHashMap<Key, Arc<Node>>,
    /// Those of them in which it was not in a closed menu.
    showing_a_match: FxHashSet<Key>,
    /// Events, and the goals of performing them, are named after captions.
    new_keys: FxHashMap<Key, Key>,
}

impl Redaction {
    fn state(&mut self, old: &Snapshot, replace: Replace<'_>) -> Snapshot {
        let mut new = self.retexter.snapshot(old.clone(), replace, &mut self.interner);
        for (old, new) in old.windows.iter().zip(&mut new.windows).filter(|(old, new)| old.hash != new.hash) {
            if !self.windows.contains_key(&old.hash) {
                let window = self.window(Pair::new(old, new).map(Window::new));
                self.windows.insert(old.hash, window);
            }
            *new = self.windows[&old.hash].clone();
        }
        new
    }

    /// `versions` are one window before and after its texts were replaced.
    fn window(&mut self, versions: Pair<Window>) -> Arc<Node> {
        let mut matched = FxHashSet::default();
        for (index, (old, new)) in versions.before.widgets.iter().zip(&versions.after.widgets).enumerate() {
            matched.extend((!old.node.props().eq(new.node.props())).then_some(index));
            for action in Action::ALL.iter().filter(|_| old.key != new.key) {
                let events = Pair::new(action.on(old.key), action.on(new.key));
                let goals = [None, Some(Side::Before), Some(Side::After)]
                    .map(|alone| events.map(|event| RipTargets::all(alone).goal(event).id.0));
                self.new_keys
                    .extend(goals.into_iter().chain([events.map(Key::from)]).map(|keys| (keys.before, keys.after)));
            }
        }
        let is_showing = matched.iter().any(|index| versions.before.widgets[*index].showing);
        self.showing_a_match.extend(is_showing.then(|| versions.before.root().node.hash));
        rebuilt(&versions.after, 0, &|index| {
            let (role, mut props, actions) = parts(&versions.after.widgets[index].node);
            // A drawing may repeat any text of its window, as a map does the names in a list beside it.
            if (role == Role::Canvas && is_showing) || matched.contains(&index) {
                let pictures = props.iter_mut().filter(|(prop, _)| prop.is_picture());
                pictures.for_each(|(_, picture)| Node::UNKNOWN_PICTURE.clone_into(picture));
            }
            (role, props, actions)
        })
    }

    /// An event's words hold a shortened caption, in which a match may be cut in two, so they are made afresh.
    fn rename_events(&self, trace: &mut Trace, replace: Replace<'_>) {
        let rename = |key: &mut Key| *key = self.new_keys.get(key).copied().unwrap_or(*key);
        let Trace { request, result, .. } = trace;
        request.script.iter_mut().for_each(|event| rename(&mut event.0));
        result.reached.iter_mut().chain(&mut result.missed).for_each(|goal| rename(&mut goal.0));
        // It quotes captions, perhaps cut short.
        result.complaint.iter_mut().for_each(|complaint| "a step failed".clone_into(complaint));
        let mut views = Views::default();
        for index in 1..trace.steps.len() {
            trace.steps[index].aim.iter_mut().for_each(|event| rename(&mut event.0));
            // The first side's text is typed on both.
            let mut typed = None;
            for side in Side::BOTH {
                let view = views.of(&trace.steps[index - 1].states[side]);
                let Some(act) = trace.steps[index].acts[side].as_mut().filter(|act| act.event != RESTART) else {
                    continue;
                };
                rename(&mut act.event.0);
                act.text.iter_mut().for_each(|text| *text = replace(text).into_owned());
                let words = view.offer(act.event).map(|offer| {
                    let usual = typed.get_or_insert_with(|| view.input(offer).to_owned());
                    view.describe_with(offer, Some(act.text.as_ref().unwrap_or(usual)))
                });
                act.words = replace(words.as_deref().unwrap_or("use a control")).into_owned();
            }
        }
    }
}

/// Every field is named, so that a new one cannot be forgotten here.
fn texts_of(about: &mut RunInfo) -> Vec<&mut String> {
    let RunInfo {
        subjects,
        full_versions,
        settings,
        notes,
        recipe,
        patched,
        remarks,
        version: _,
        seconds: _,
        accepted: _,
        review: _,
        incomplete_reason: _,
        is_redacted: _,
        excerpt: _,
        clock: _,
        guide: _,
        shard: _,
        old_notes: _,
        is_short: _,
        fingerprints: _,
        began: _,
    } = about;
    let Recipe {
        subjects: names,
        demo: _,
        patch,
        run,
        url,
        api,
        api_url,
        har,
        ignore_request,
        open,
        home,
        hooks,
        probes,
        migrate,
        locale,
        variables,
        checksums,
        environment,
        avoid,
        ignore,
        mask,
        values,
        contents: _,
    } = recipe;
    let pairs = [subjects, full_versions, &mut settings.versions].into_iter().chain(&mut settings.pins);
    let mut texts: Vec<_> = pairs.flat_map(|pair| [&mut pair.before, &mut pair.after]).collect();
    texts.extend([patch, run, url, api, api_url, har, home, migrate, locale].into_iter().flatten());
    texts.extend(
        [names, ignore_request, &mut checksums.before, &mut checksums.after, environment].into_iter().flatten(),
    );
    texts.extend(
        [
            open,
            hooks,
            probes,
            variables,
            patched,
            remarks,
            avoid,
            ignore,
            mask,
            values,
            &mut settings.written,
            &mut settings.masks,
        ]
        .into_iter()
        .flatten(),
    );
    for file in &mut settings.changes.files {
        texts.extend([&mut file.path].into_iter().chain(&mut file.package));
    }
    for function in &mut settings.changes.functions {
        texts.extend([&mut function.name].into_iter().chain(function.leads.iter_mut().map(|lead| &mut lead.text)));
    }
    texts.extend(notes.iter_mut().flat_map(|note| [&mut note.source, &mut note.text]));
    texts
}
