//! Puts a cause into words that an outsider understands.

use std::collections::BTreeSet;

use super::{Cause, Finding, Lifetime, Severity, Sighting, Standing};
use crate::evidence::Evidence;
use crate::oracle::{Comparer, Comparison, Ending, Kind, Mismatch, Veil};
use crate::state::words::{brief, capitalise, count, quote};
use crate::state::{Pair, Prop, Role, Side, Window};
use crate::trace::{At, Step};

/// How many of the controls inside a missing or added one are named.
const CONTENTS_NAMED: usize = 40;

pub struct Describer<'a> {
    evidence: &'a Evidence,
    comparer: Comparer,
}

impl<'a> Describer<'a> {
    pub fn new(evidence: &'a Evidence) -> Self {
        Self { evidence, comparer: evidence.comparer() }
    }

    pub fn describe(&mut self, cause: &Cause<'_>) -> Finding {
        let (root, sighting) = (cause.root(), cause.root().best());
        let (mismatch, comparison) = (sighting.mismatch(), self.compare(sighting.at));
        let scene = locate(mismatch, &comparison);
        let steps: Vec<_> =
            self.evidence.trace(sighting.at.tour).steps[..=sighting.at.step].iter().filter_map(words_of).collect();
        let (kind, mut title) = match (cause.is_renaming, cause.is_inert, &mismatch.stand_in) {
            (true, _, Some(new)) => ("renamed", format!("{} is now {new}", mismatch.values.before)),
            (_, true, _) => ("no-effect", format!("{} does nothing", self.trigger(sighting).unwrap_or_default())),
            _ => headline(mismatch, scene, steps.last()),
        };
        let widgets: BTreeSet<_> = cause
            .members
            .iter()
            .flat_map(|member| &member.best().stretch.mismatches)
            .map(|member| member.widget)
            .collect();
        if widgets.len() > 1 && !cause.is_inert {
            title = format!("{title} (and {})", count(widgets.len() - 1, "related difference"));
        }
        let has_healed = root.ended(Ending::Healed);
        let ends_with_window = !has_healed && root.ended(Ending::WindowClosed);
        Finding {
            id: cause.id.short(),
            severity: cause.severity,
            kind: kind.to_owned(),
            title: capitalise(&title),
            window: self.window_title(sighting, scene),
            widget: self.members(cause).join("; "),
            property: property(mismatch.kind).to_owned(),
            before: values(sighting, Side::Before),
            after: mismatch
                .stand_in
                .clone()
                .filter(|_| cause.is_renaming)
                .unwrap_or_else(|| values(sighting, Side::After)),
            lifetime: if has_healed || ends_with_window { Lifetime::Transient } else { Lifetime::Persistent },
            ends_with_window,
            steps,
            confirmed: root.standing == Standing::Confirmed,
            accepted: false,
            recurrence: root.recurrence,
            detail: detail(cause),
            at: sighting.at,
            places: mismatch.places,
            keys: cause.members.iter().map(|member| member.key).collect(),
        }
    }

    fn compare(&mut self, at: At) -> Comparison {
        self.comparer.compare_step(&self.evidence.step(at).states, self.evidence.trace(at.tour).errand.alone)
    }

    fn trigger(&self, sighting: &Sighting<'_>) -> Option<String> {
        let event = self.evidence.graphs[sighting.lead()].event(sighting.trigger?)?;
        Some(event.words.strip_prefix("click ").map_or_else(|| format!("trying to {}", event.words), str::to_owned))
    }

    fn window_title(&self, sighting: &Sighting<'_>, scene: Option<(&Window, usize)>) -> String {
        let event = sighting.trigger.and_then(|trigger| self.evidence.graphs[sighting.lead()].event(trigger));
        scene
            .map(|(window, _)| window.root().node.get(Prop::Name))
            .or(event.map(|event| &*event.window_title))
            .unwrap_or_default()
            .to_owned()
    }

    /// Names every widget of the cause, and the control that was used if the fault lies with it.
    fn members(&mut self, cause: &Cause<'_>) -> Vec<String> {
        let root = cause.root().best();
        let event = root.trigger.and_then(|trigger| self.evidence.graphs[root.lead()].event(trigger));
        let blames_trigger = cause.is_inert || root.mismatch().role.is_none() || root.mismatch().is_of_window();
        let mut names: Vec<_> = event.filter(|_| blames_trigger).map(|event| event.trail.clone()).into_iter().collect();
        for member in &cause.members {
            let comparison = self.compare(member.best().at);
            for mismatch in &member.best().stretch.mismatches {
                let Some((window, index)) = locate(mismatch, &comparison) else { continue };
                let is_whole = mismatch.is_of_presence() && !mismatch.is_of_window();
                let inside = &window.widgets[index + 1..if is_whole { window.widgets[index].end } else { index + 1 }];
                let contents: Vec<_> = inside
                    .iter()
                    .map(|widget| brief(widget.node.caption()))
                    .filter(|caption| !caption.is_empty())
                    .take(CONTENTS_NAMED)
                    .collect();
                let trail = window.trail(index);
                names.push(if contents.is_empty() { trail } else { format!("{trail} ({})", contents.join(", ")) });
            }
        }
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names
    }
}

fn locate<'a>(mismatch: &Mismatch, comparison: &'a Comparison) -> Option<(&'a Window, usize)> {
    let (side, place) = mismatch.places.first()?;
    Some((&comparison.views[side].windows[place.window], place.widget))
}

fn words_of(step: &Step) -> Option<String> {
    let (side, act) = step.acts.first()?;
    Some(match (side, step.acts.is_full()) {
        (_, true) => act.words.clone(),
        (Side::Before, false) => format!("{} (old version only)", act.words),
        (Side::After, false) => format!("{} (new version only)", act.words),
    })
}

fn values(sighting: &Sighting<'_>, side: Side) -> String {
    let values: Vec<_> = sighting.stretch.mismatches.iter().map(|mismatch| mismatch.values[side].as_str()).collect();
    values.join("\n")
}

fn property(kind: Kind) -> &'static str {
    match kind {
        Kind::Status => "status",
        Kind::Exception | Kind::Fixed => "exception",
        Kind::Launch => "launched",
        Kind::FailedRequest => "request",
        Kind::Sent => "sent",
        Kind::Missing | Kind::Added => "present",
        Kind::Moved => "place",
        Kind::Differs(prop) => prop.code(),
    }
}

fn detail(cause: &Cause<'_>) -> String {
    let mismatch = cause.root().mismatch();
    match &mismatch.stand_in {
        Some(_) if cause.is_renaming => {
            "This match was doubtful: the two only stand in the same spot. They were tried, and had the same effect."
                .to_owned()
        }
        Some(other) if mismatch.kind == Kind::Missing => {
            format!("In its spot is {other}, which was not seen to have the same effect.")
        }
        _ if mismatch.veil == Veil::HiddenWindow => "The window was hidden whenever this was seen.".to_owned(),
        _ => mismatch.detail.clone(),
    }
}

/// A finding's kind and title.
fn headline(
    mismatch: &Mismatch,
    scene: Option<(&Window, usize)>,
    last_step: Option<&String>,
) -> (&'static str, String) {
    let values = mismatch.values.as_ref();
    let when = last_step.map_or_else(|| "at the start".to_owned(), |step| format!("when you {step}"));
    let Some((window, index)) = scene else { return of_application(mismatch, &when) };
    let (node, widget) = (&window.widgets[index].node, window.describe(index));
    let container = window.container(index);
    let home = if container == 0 { window.describe(0) } else { window.describe(container) };
    match mismatch.kind {
        Kind::Missing if node.role == Role::Alert => {
            ("fixed", format!("the error {} no longer shows {when}", quote(window.message())))
        }
        Kind::Missing if index == 0 => ("window-missing", format!("{widget} is not there {when}")),
        Kind::Added if node.role == Role::Alert => {
            ("error-dialog", format!("a new error {} shows {when}", quote(window.message())))
        }
        Kind::Added if index == 0 => {
            ("window-added", format!("an extra {} is open {when}", widget.trim_start_matches("the ")))
        }
        Kind::Missing if mismatch.severity == Severity::Info => {
            ("moved", format!("{widget} is gone, but not all that it held"))
        }
        Kind::Missing => ("missing", format!("{widget} is missing from {home}")),
        Kind::Added => ("added", format!("{widget} is new in {home}")),
        Kind::Differs(prop) => of_property(prop, &widget, node.role, values, mismatch.severity),
        _ => ("moved", format!("{widget} is now the {}", values.after)),
    }
}

fn of_application(mismatch: &Mismatch, when: &str) -> (&'static str, String) {
    let values = mismatch.values.as_ref();
    let exception =
        |value: &str| value.split(':').next().and_then(|class| class.rsplit('.').next()).unwrap_or_default().to_owned();
    match mismatch.kind {
        Kind::Exception => ("exception", format!("uncaught {} {when}", exception(values.after))),
        Kind::Fixed => ("fixed", format!("{} is no longer thrown {when}", exception(values.before))),
        Kind::FailedRequest => {
            let (request, cause) = values.after.rsplit_once(": ").unwrap_or_default();
            ("failed-request", format!("the request {} fails ({cause}) {when}", brief(request)))
        }
        Kind::Sent => {
            let request = brief(values.before.lines().chain(values.after.lines()).next().unwrap_or_default());
            let only = Pair::from_fn(|side| {
                let own =
                    values[side].lines().filter(|field| !values[side.other()].lines().any(|other| other == *field));
                own.collect::<Vec<_>>().join(", ")
            });
            // With the same fields, it is their number or their order that differs.
            let (old, new) = excerpts(if only.before == only.after { values } else { only.as_ref() });
            (
                "sent-data",
                match (values.before.is_empty(), values.after.is_empty()) {
                    (true, _) => format!("a new request {request} is sent {when}"),
                    (_, true) => format!("{request} is no longer sent {when}"),
                    _ => format!("{request} sends {new} instead of {old} {when}"),
                },
            )
        }
        Kind::Launch => ("effect", format!("{} {when}", of_launch(values))),
        _ if mismatch.severity == Severity::Info => {
            ("fixed", format!("the application no longer {} {when}", values.before))
        }
        _ if values.after.starts_with("stops") => ("hang", format!("the application {} {when}", values.after)),
        _ if values.after.starts_with("exits") || values.after.starts_with("keeps") => {
            ("exit", format!("the application {} {when}", values.after))
        }
        _ => ("not-started", format!("the new version does not start: it {}", values.after)),
    }
}

/// What is opened may be a file, whose content follows its name.
fn of_launch(values: Pair<&String>) -> String {
    let Pair { before: (old, old_content), after: (new, new_content) } =
        values.map(|value| value.split_once('\n').unwrap_or((value, "")));
    if old != new {
        return format!("{} is opened instead of {}", or_nothing(new), or_nothing(old));
    }
    let (was, is) = excerpts(Pair::new(&old_content.to_owned(), &new_content.to_owned()));
    format!("{} comes with {is} instead of {was}", quote(new))
}

fn of_property(
    prop: Prop,
    widget: &str,
    role: Role,
    values: Pair<&String>,
    severity: Severity,
) -> (&'static str, String) {
    let state = |on: &str, off: &str| format!("{widget} is {}", if values.after == "true" { on } else { off });
    let (old, new) = excerpts(values);
    match prop {
        _ if values.before.split_whitespace().eq(values.after.split_whitespace()) => {
            ("text", format!("the {} of {widget} differs in white space only", prop.words()))
        }
        Prop::Enabled if values.after == "false" => ("disabled", format!("{widget} is disabled")),
        Prop::Enabled => ("state", format!("{widget} is enabled, where it used to be disabled")),
        Prop::Editable => ("state", state("now editable", "read-only")),
        Prop::Checked => ("state", state("checked, where it used not to be", "not checked, where it used to be")),
        Prop::Selected => ("state", state("selected, where it used not to be", "not selected, where it used to be")),
        Prop::Expanded => ("state", state("expanded", "collapsed")),
        Prop::Modal => ("state", state("now modal", "no longer modal")),
        Prop::Address => ("address", format!("the address of {widget} is {new} instead of {old}")),
        Prop::Name if role.is_window() => ("text", format!("a window is titled {new} instead of {old}")),
        Prop::Name if severity > Severity::Info => ("text", format!("{widget} says {new} instead")),
        Prop::Name => ("renamed", format!("{widget} now says {new}")),
        Prop::Text if role.is_content() => ("text", format!("a {} shows {new} instead of {old}", role.words())),
        Prop::Text => ("text", format!("{widget} shows {new} instead of {old}")),
        _ => (
            if prop.is_looks() { "looks" } else { "property" },
            format!("the {} of {widget} is {new} instead of {old}", prop.words()),
        ),
    }
}

fn or_nothing(value: &str) -> String {
    if value.trim().is_empty() { "nothing".to_owned() } else { quote(value) }
}

/// Both values, from a few words before where they first differ.
fn excerpts(values: Pair<&String>) -> (String, String) {
    const LEAD_IN: usize = 4;
    let words = values.map(|value| value.split_whitespace().collect::<Vec<_>>());
    let skipped =
        words.before.iter().zip(&words.after).take_while(|(old, new)| old == new).count().saturating_sub(LEAD_IN);
    let excerpt = words
        .map(|words| or_nothing(&format!("{}{}", if skipped > 0 { "… " } else { "" }, words[skipped..].join(" "))));
    (excerpt.before, excerpt.after)
}
