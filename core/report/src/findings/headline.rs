//! The kind and the title that a mismatch gives its finding.

use crate::Severity;
use crate::compare::{Change, Facts, Kind, Mismatch, Output};
use crate::evidence::Evidence;
use crate::graph::Event;
use crate::rules::{Grade, Tie};
use crate::state::words::{brief, count, has_digit, look_alike, quote};
use crate::state::{Incident, Pair, Prop, Role, Side, Status, Window};
use crate::verdict::{Cause, NOT_STARTED};

const PARTS_OF_A_WHOLE: usize = 3;
pub(super) const REDESIGN: &str = "redesign";

/// For a cause that is one bar or one screen, of whose parts none speaks for the rest.
pub(super) fn of_a_whole(cause: &Cause<'_>, scene: Option<(&Window, usize)>) -> Option<(&'static str, String)> {
    let (window, index) = scene.filter(|_| cause.members.len() >= PARTS_OF_A_WHOLE)?;
    let is_tied_by = |rule: Tie| cause.mergers.iter().any(|merger| merger.rule == rule);
    let mismatches = || cause.members.iter().flat_map(|member| &member.best().stretch.mismatches);
    let number = |kind: Kind| mismatches().filter(|mismatch| mismatch.kind == kind).count();
    if is_tied_by(Tie::Redesign) {
        let (lost, new) = (count(number(Kind::Missing), "part"), number(Kind::Added));
        return Some((REDESIGN, format!("{} shows another screen: {lost} gone and {new} new", window.name(0))));
    }
    let bar =
        || format!("the indicators in a bar of {} are shown otherwise, such as {}", window.name(0), window.name(index));
    (is_tied_by(Tie::SameBar) && window.widgets[index].node.caption().chars().count() == 1).then(|| (REDESIGN, bar()))
}

pub(super) fn headline(
    mismatch: &Mismatch,
    scene: Option<(&Window, usize)>,
    last_step: Option<&String>,
    is_restart: bool,
) -> (&'static str, String) {
    let values = mismatch.values.as_ref();
    let when = last_step.map_or_else(|| "at the start".to_owned(), |step| format!("when you {step}"));
    let Some((window, index)) = scene else { return of_application(mismatch, &when, is_restart) };
    let (node, widget) = (&window.widgets[index].node, window.name(index));
    let container = window.container(index);
    let home = window.name(container);
    match mismatch.kind {
        _ if mismatch.is_of_version() => {
            let (old, new) = excerpts(values);
            ("version", format!("the version or build date shows as {new} instead of {old}"))
        }
        Kind::Differs(Prop::Pixels) => ("picture", of_picture(mismatch.change, &widget, node.role, &home)),
        Kind::Differs(Prop::Screen) => {
            ("screen", of_screen(mismatch.change, &widget, index == 0 || node.role.is_layout(), &when))
        }
        Kind::Differs(Prop::Focused) => ("focus", format!("the focus is no longer in {widget} {when}")),
        Kind::Differs(Prop::TabStop) if values.after.is_empty() => {
            ("focus", format!("the Tab key no longer reaches {widget}"))
        }
        Kind::Differs(Prop::TabStop) => ("focus", format!("the Tab key reaches {widget} out of its old turn")),
        Kind::Differs(Prop::Name) if mismatch.grade == Grade::Unseen => {
            ("renamed", format!("{widget} looks the same, and is {} to a screen reader", quote(values.after)))
        }
        Kind::Differs(Prop::Name) if values.before.is_empty() && node.role.is_layout() => {
            ("renamed", format!("{widget} in {home} is now named {}", quote(values.after)))
        }
        Kind::Differs(Prop::Rest) => {
            let (old, new) = excerpts(values);
            ("text", format!("further down, {widget} shows {new} instead of {old}"))
        }
        Kind::Differs(prop) if mismatch.is_of_layout() => ("layout", of_layout(prop, &widget, values)),
        Kind::Missing if node.role == Role::Alert => {
            ("fixed", format!("the error {} no longer shows {when}", quote(window.message())))
        }
        Kind::Missing if index == 0 => ("window-missing", format!("{widget} is not there {when}")),
        Kind::Added if mismatch.grade == Grade::NewErrorMessage => {
            ("error-message", format!("a new error {} shows {when}", quote(node.caption())))
        }
        Kind::Added if mismatch.is_new_error_dialog() && node.role != Role::Alert => {
            ("error-dialog", format!("a new {} says {} {when}", window.describe_bare(0), quote(window.message())))
        }
        Kind::Added if node.role == Role::Alert => {
            ("error-dialog", format!("a new error {} shows {when}", quote(window.message())))
        }
        Kind::Added if index == 0 => {
            ("window-added", format!("an extra {} is open {when}", window.describe_bare(index)))
        }
        Kind::Missing if mismatch.severity == Severity::Info => {
            ("moved", format!("{widget} is gone, but not all that it held"))
        }
        Kind::Missing if matches!(mismatch.grade, Grade::Placeholder | Grade::StateOrData) => {
            ("text", format!("{} stands in the place of {widget}", mismatch.stand_in.as_deref().unwrap_or_default()))
        }
        Kind::Missing => ("missing", format!("{widget} is missing from {home}")),
        Kind::Added => ("added", format!("{widget} is new in {home}")),
        Kind::Differs(Prop::Text) if node.role.is_content() && !look_alike(values.before, values.after) => {
            let (old, new) = excerpts(values);
            let named = if node.get(Prop::Tooltip).is_empty() {
                format!("a {} in {home}", node.role.words())
            } else {
                format!("{} {}", node.role.words(), quote(node.get(Prop::Tooltip)))
            };
            ("text", format!("{named} shows {new} instead of {old}"))
        }
        Kind::Differs(prop) if node.caption().is_empty() && index > 0 => {
            of_property(prop, &format!("{widget} in {home}"), node.role, values, mismatch.severity)
        }
        Kind::Differs(prop) => of_property(prop, &widget, node.role, values, mismatch.severity),
        _ => match mismatch.facts.as_deref() {
            Some(Facts::Move { roles, .. }) if roles.after == Role::ToggleButton && roles.before == Role::Button => {
                ("moved", format!("{widget} now stays pressed"))
            }
            Some(Facts::Move { roles, trails }) if trails.before == trails.after && roles.before == roles.after => {
                ("moved", format!("{widget} has moved within {home}"))
            }
            Some(Facts::Move { roles, trails }) if trails.before == trails.after => (
                "moved",
                format!("{widget} is now a {} instead of a {}", roles.after.exact_words(), roles.before.exact_words()),
            ),
            _ => ("moved", format!("{widget} is now the {}", values.after)),
        },
    }
}

/// For a missing widget whose job `destination` does in AFTER.
pub(super) fn of_relocation(mismatch: &Mismatch, destination: &Event, evidence: &Evidence) -> String {
    let (old, window) = (&mismatch.values.before, quote(&destination.wording.window_title));
    let own = evidence.graphs.before.all_events().find(|event| event.widget == mismatch.widget);
    match own {
        Some(own) if own.matching.leads_to_relocated => {
            format!("{old} is gone, and what it led to is now in window {window}")
        }
        _ if destination.window == mismatch.window => {
            format!("{old} has moved to {}", quote(&destination.wording.trail))
        }
        Some(own)
            if own.matching.relocated == Some(destination.key)
                && own.wording.caption != destination.wording.caption =>
        {
            format!("{old} has moved to window {window}, as {}", quote(&destination.wording.caption))
        }
        _ => format!("{old} has moved to window {window}"),
    }
}

/// The other members of a cause: by name if they are few and share the root's fate.
pub(super) fn others(cause: &Cause<'_>, number: usize) -> String {
    let root = cause.root().mismatch();
    let mut all = cause.members.iter().flat_map(|member| &member.best().stretch.mismatches);
    let side = if root.kind == Kind::Added { Side::After } else { Side::Before };
    if !all.clone().all(|member| member.kind == root.kind) {
        format!("and {}", count(number, "related difference"))
    } else if let Some(other) =
        all.find(|other| other.widget != root.widget).filter(|_| number == 1 && root.is_of_presence())
    {
        format!("and {}", other.values[side])
    } else {
        format!("and {number} more like it")
    }
}

fn of_application(mismatch: &Mismatch, when: &str, is_restart: bool) -> (&'static str, String) {
    let short = |class: &str| class.rsplit('.').next().unwrap_or_default().to_owned();
    match (mismatch.kind, mismatch.facts.as_deref().expect("only a widget's property has no facts")) {
        (Kind::Fixed, Facts::Exception { class }) => ("fixed", format!("{} is no longer thrown {when}", short(class))),
        (Kind::Logged, _) => ("logged", format!("the error {} is logged {when}", quote(&mismatch.values.after))),
        (_, Facts::LostHeaders { request, names }) => {
            ("sent-data", format!("{} is sent without its header {} {when}", brief(request), names.join(" and ")))
        }
        (_, Facts::Unasked { request }) => ("sent-data", format!("{} is no longer sent {when}", brief(request))),
        (_, Facts::Exception { class }) => ("exception", format!("uncaught {} {when}", short(class))),
        (_, Facts::FailedRequest { name, cause }) => {
            ("failed-request", format!("the request {} fails ({cause}) {when}", brief(name)))
        }
        (Kind::Sent, Facts::Outputs(sent)) => {
            ("sent-data", format!("{} {when}", of_sending(sent, mismatch.values.as_ref())))
        }
        (Kind::Launch, Facts::Outputs(launched)) => {
            ("effect", format!("{} {when}", of_launch(first_and_rest(launched))))
        }
        (kind, Facts::Outputs(outputs)) => {
            (kind.property(), format!("{} {when}", of_output(kind, first_and_rest(outputs))))
        }
        (_, Facts::Status(statuses)) => of_status(statuses, mismatch.grade, when, is_restart),
        (_, Facts::Presence { .. } | Facts::Move { .. }) => unreachable!("these are about a widget"),
    }
}

fn of_status(statuses: &Pair<Status>, grade: Grade, when: &str, is_restart: bool) -> (&'static str, String) {
    let words = statuses.as_ref().map(Status::words);
    match statuses.after {
        _ if grade == Grade::Fixed => ("fixed", format!("the application no longer {} {when}", words.before)),
        Status::Hung { .. } => ("hang", format!("the application {} {when}", words.after)),
        Status::Exited { .. } | Status::Running => ("exit", format!("the application {} {when}", words.after)),
        Status::NotStarted { .. } => {
            let how = if is_restart { " on the old version's settings" } else { "" };
            (NOT_STARTED, format!("the new version does not start{how}: it {}", words.after))
        }
    }
}

fn of_sending(sent: &Pair<Vec<Output>>, values: Pair<&String>) -> String {
    let name = sent.before.iter().chain(&sent.after).next().map_or("", |request| &request.name);
    let times = sent.as_ref().map(|requests| requests.iter().filter(|request| request.name == name).count());
    let lines = sent.as_ref().map(|requests| {
        Vec::from_iter(
            requests.iter().flat_map(|request| [request.name.as_str()].into_iter().chain(request.content.lines())),
        )
    });
    let only = Pair::from_fn(|side| {
        Vec::from_iter(lines[side].iter().copied().filter(|field| !lines[side.other()].contains(field))).join(", ")
    });
    // With the same fields, it is their order that differs.
    let (request, (old, new)) = (brief(name), excerpts(if only.before == only.after { values } else { only.as_ref() }));
    match (times.before, times.after) {
        (0, _) => format!("a new request {request} is sent"),
        (_, 0) => format!("{request} is no longer sent"),
        (was, is) if was != is => format!("{request} is sent {} instead of {was}", count(is, "time")),
        _ => format!("{request} sends {new} instead of {old}"),
    }
}

/// Each side's first output, with any others after its content.
pub(super) fn first_and_rest(outputs: &Pair<Vec<Output>>) -> Pair<Output> {
    outputs.as_ref().map(|outputs| {
        let mut first = outputs.first().cloned().unwrap_or_default();
        outputs.iter().skip(1).for_each(|other| first.content.extend(["\n", &other.name, "\n", &other.content]));
        first
    })
}

fn of_output(kind: Kind, Pair { before: old, after: new }: Pair<Output>) -> String {
    let (was, is) = excerpts(Pair::new(&old.content, &new.content));
    let (old_name, new_name) = (quote(&old.name), quote(&new.name));
    match kind {
        Kind::Copied => format!("the clipboard gets {is} instead of {was}"),
        Kind::Probed => format!("{old_name} prints {is} instead of {was}"),
        _ if new.content == Incident::REMOVED => format!("the file {new_name} is deleted"),
        _ if old.content == Incident::REMOVED => format!("the file {old_name} is no longer deleted"),
        _ if new.name.is_empty() => format!("the file {old_name} is no longer written"),
        _ if old.name.is_empty() => format!("a new file {new_name} is written"),
        _ if old.content == new.content => format!("the file {old_name} is named {new_name}"),
        _ => format!("the file {old_name} has {is} instead of {was}"),
    }
}

fn of_launch(Pair { before: old, after: new }: Pair<Output>) -> String {
    if old.name != new.name {
        return format!("{} is opened instead of {}", or_nothing(&new.name), or_nothing(&old.name));
    }
    let (was, is) = excerpts(Pair::new(&old.content, &new.content));
    let what = if new.name.is_empty() { "what is printed or sent".to_owned() } else { quote(&new.name) };
    format!("{what} comes with {is} instead of {was}")
}

fn of_picture(change: Option<Change>, widget: &str, role: Role, home: &str) -> String {
    match (matches!(role, Role::Image | Role::Canvas | Role::Label | Role::Group), change) {
        (true, Some(Change::Blank)) => format!("{widget} in {home} is blank"),
        (true, Some(Change::Recoloured)) => format!("{widget} in {home} has other colours"),
        (true, _) => format!("{widget} in {home} shows something else"),
        (false, Some(Change::Blank)) => format!("{widget} has lost its icon"),
        (false, Some(Change::Recoloured)) => format!("the icon of {widget} has other colours"),
        (false, _) => format!("{widget} has another icon"),
    }
}

fn of_screen(change: Option<Change>, widget: &str, is_a_container: bool, when: &str) -> String {
    let part = if is_a_container { format!("a part of {widget}") } else { widget.to_owned() };
    match change {
        Some(Change::Blank) if is_a_container => format!("{part} is blank {when}"),
        Some(Change::Blank) => format!("{widget} is blank or unreadable on the screen, wholly or in part, {when}"),
        Some(Change::Recoloured) => format!("{part} is drawn in other colours"),
        Some(Change::Reframed) => format!("{part} is drawn with other lines, borders or icons"),
        _ => format!("{part} shows something else on the screen {when}"),
    }
}

fn of_layout(prop: Prop, widget: &str, values: Pair<&String>) -> String {
    let Pair { before, after } = values;
    let shift = after.parse().unwrap_or(0_i64).saturating_sub(before.parse().unwrap_or(0));
    let shifted = |back: &str, forth: &str| {
        format!("{widget} is {} pixels further {}", shift.unsigned_abs(), if shift < 0 { back } else { forth })
    };
    match prop {
        Prop::X => shifted("left", "right"),
        Prop::Y => shifted("up", "down"),
        Prop::Width => format!("{widget} is {after} pixels wide instead of {before}"),
        Prop::Height => format!("{widget} is {after} pixels high instead of {before}"),
        Prop::Lines => format!(
            "the text of {widget} breaks onto {after} lines instead of {}",
            if before.is_empty() { "one" } else { before }
        ),
        Prop::Clipped => format!("the text of {widget} is cut off"),
        Prop::CutAway => format!("{widget} is clipped away, and cannot be seen"),
        Prop::Covered => format!("{widget} is stuck under {}", quote(after)),
        Prop::Spills => format!("the text of {widget} runs out of its box"),
        Prop::Overlaps => format!("{widget} overlaps {}", quote(after)),
        _ => format!("{widget} can no longer be resized"),
    }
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
        _ if look_alike(values.before, values.after) => {
            ("text", format!("the {} of {widget} differs in white space only", prop.words()))
        }
        Prop::Enabled if values.after == "false" => ("disabled", format!("{widget} is disabled")),
        Prop::Enabled => ("state", format!("{widget} is enabled, where it used to be disabled")),
        Prop::Editable => ("state", state("now editable", "read-only")),
        Prop::Checked => ("state", state("checked, where it used not to be", "not checked, where it used to be")),
        Prop::Selected => ("state", state("selected, where it used not to be", "not selected, where it used to be")),
        Prop::Expanded => ("state", state("expanded", "collapsed")),
        Prop::Locked => ("state", state("stuck: it no longer scrolls", "free to scroll again")),
        Prop::Modal => ("state", state("now modal", "no longer modal")),
        Prop::Address => ("address", format!("the address of {widget} is {new} instead of {old}")),
        Prop::Name if role.is_window() => ("text", format!("a window is titled {new} instead of {old}")),
        Prop::Name if severity > Severity::Info => ("text", format!("{widget} says {new} instead")),
        Prop::Name => ("renamed", format!("{widget} now says {new}")),
        Prop::Generated => ("text", format!("{widget} comes with {new} instead of {old}")),
        Prop::Format => {
            let [old, new] = [values.before, values.after]
                .map(|format| if format.is_empty() { "plain".to_owned() } else { brief(format) });
            ("format", format!("the formatting of {widget} is {new} instead of {old}"))
        }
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
    let common = |is_alike: fn(&str, &str) -> bool| {
        words.before.iter().zip(&words.after).take_while(|(old, new)| is_alike(old, new)).count()
    };
    // Other words say more than other numbers, such as a version at the top of a document.
    let but_for_numbers = common(|old, new| old == new || (has_digit(old) && has_digit(new)));
    let has_other_words = but_for_numbers < words.before.len().max(words.after.len());
    let skipped = if has_other_words { but_for_numbers } else { common(|old, new| old == new) }.saturating_sub(LEAD_IN);
    let excerpt = words
        .map(|words| or_nothing(&format!("{}{}", if skipped > 0 { "… " } else { "" }, words[skipped..].join(" "))));
    (excerpt.before, excerpt.after)
}
