//! Plain words for the report.

use crate::bundle::RunInfo;
use crate::findings::Member;
use crate::oracle::Scope;
use crate::state::words::{count, one_line};
use crate::state::{EventClass, Prop};
pub use crate::summary::wording::{many, number, side, step};
use crate::{Finding, Lifetime, Oracle, Recurrence, Severity, Summary};

pub fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        seconds @ ..90 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds % 3600 / 60),
    }
}

/// Cuts a text to at most `length` characters, on one line.
pub fn clip(text: &str, length: usize) -> String {
    let line = one_line(text);
    if line.chars().count() <= length { line } else { line.chars().take(length - 1).chain(['…']).collect() }
}

pub fn severity(severity: Severity) -> &'static str {
    match severity {
        Severity::Crash => "The application exits, hangs, throws an exception or shows a new error.",
        Severity::Broken => "A control is missing, disabled or does nothing, or a window does not open.",
        Severity::Changed => "Content, state or effect differs.",
        Severity::Visual => "Only the looks differ.",
        _ => "Something was moved, renamed, added or fixed, and works.",
    }
}

pub fn member(member: &Member) -> &str {
    if member.widget.is_empty() { "The application" } else { &member.widget }
}

pub fn lifetime_in_brief(finding: &Finding) -> &'static str {
    match finding.lifetime {
        Lifetime::Persistent => "stays",
        Lifetime::Transient if finding.ends_with_window => "until its window or page closes",
        Lifetime::Transient => "goes away again",
    }
}

pub fn lifetime(finding: &Finding) -> &'static str {
    match finding.lifetime {
        Lifetime::Persistent => "Persistent: it was never seen to go away.",
        Lifetime::Transient if finding.ends_with_window => {
            "Transient, but it ends only when its window or page is closed."
        }
        Lifetime::Transient => "Transient: later steps made it go away, so a check at the end could miss it.",
    }
}

/// What an oracle compares, where and when.
pub fn oracle(oracle: Oracle) -> String {
    let what = match (oracle.removes_noise(), oracle.compares(Prop::X), oracle.compares(Prop::Class)) {
        (false, ..) => "all properties, noise included,",
        (_, true, _) => "all properties",
        (.., true) => "all properties but geometry",
        _ => "what people see and use",
    };
    let scope = match oracle.scope() {
        Scope::Widget => "of the widget just used",
        Scope::ActiveWindow => "in the active window",
        Scope::VisibleWindows => "in visible windows",
        Scope::AllWindows => "in all windows",
    };
    let moment = match (oracle.checks_each_step(), oracle.checks(false, Some(EventClass::Termination))) {
        (true, _) => "after each step",
        (_, true) => "when a dialog opens or closes and at the end of each test",
        _ => "at the end of each test",
    };
    format!("{what} {scope}, {moment}")
}

/// What was done of the main tasks, in one sentence.
pub fn deeds(summary: &Summary) -> Option<String> {
    (!summary.done.is_empty())
        .then(|| format!("Done in both versions: {}.", summary.done.join(", ")))
        .filter(|_| !summary.about.settings.mode.has_one_side())
}

pub fn subjects(about: &RunInfo) -> String {
    let names = &about.subjects;
    if about.settings.mode.has_one_side() {
        names.before.clone()
    } else {
        format!("{} → {}", names.before, names.after)
    }
}

/// How much was tested, in one line.
pub fn extent(summary: &Summary) -> String {
    let (events, edges) = (summary.coverage.events, summary.coverage.edges);
    format!(
        "{} of {} feasible events ({} infeasible), {} of {} feasible edges; {}, {} in {:.0} s.",
        events.covered,
        events.total - events.infeasible,
        events.infeasible,
        edges.covered,
        edges.total - edges.infeasible,
        count(summary.tests, "test"),
        count(summary.steps, "step"),
        summary.seconds,
    )
}

/// How sure a finding is.
pub fn recurrence(finding: &Finding, summary: &Summary) -> String {
    let status = match (finding.confirmed, summary.flaky.iter().any(|flaky| flaky.id == finding.id)) {
        (true, _) => "Confirmed",
        (false, true) => "Flaky",
        (false, false) => "Not confirmed",
    };
    match finding.recurrence {
        Recurrence { tries: 0 | 1, .. } => format!("{status}: it was tried only once."),
        Recurrence { seen, tries, .. } => {
            format!("{status}: seen in {seen} of the {tries} launches that tried for it.")
        }
    }
}

/// Such as `1.2 MB`.
pub fn size(bytes: u64) -> String {
    large(bytes, ["B", "kB", "MB", "GB"])
}

/// Such as `1.2 million`.
pub fn amount(value: u64) -> String {
    if value < 1_000_000 { number(value as usize) } else { large(value, ["", "", "million", "billion"]) }
}

fn large(value: u64, units: [&str; 4]) -> String {
    match (value.max(1).ilog10() / 3).min(3) {
        0 => format!("{value} {}", units[0]),
        power => format!("{:.1} {}", value as f64 / 1000_f64.powi(power as i32), units[power as usize]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_times() {
        assert_eq!([number(999), number(1_002_030)], ["999", "1,002,030"]);
        assert_eq!([duration(84.2), duration(600.0), duration(3720.0)], ["84 s", "10 min 0 s", "1 h 2 min"]);
    }

    #[test]
    fn an_oracle_explains_itself() {
        assert_eq!(oracle("O_last".parse().unwrap()), "all properties in visible windows, at the end of each test");
    }
}
