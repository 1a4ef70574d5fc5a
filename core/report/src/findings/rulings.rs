//! Says which rules made a finding what it is.

use crate::evidence::Evidence;
use crate::rules::{Grade, Proof, Tie};
use crate::state::words::{brief, count};
use crate::verdict::{Cause, Recurrence, Suspect, causes, suspects};

use super::Finding;

/// In lines. There are none for a finding that this evidence does not give, as in an excerpt.
pub fn explain(finding: &Finding, evidence: &Evidence) -> Option<Vec<String>> {
    let causes = causes(suspects(evidence), evidence);
    let cause = causes.iter().find(|cause| Some(&cause.root().key) == finding.basis.keys.first())?;
    let mut lines = vec![format!("It is {}: {}", cause.grade.severity(), grade(cause.grade))];
    for (index, member) in cause.members.iter().enumerate() {
        lines.push(String::new());
        lines.extend(of_a_member(index, member, cause, evidence));
    }
    Some(lines)
}

fn of_a_member(index: usize, member: &Suspect<'_>, cause: &Cause<'_>, evidence: &Evidence) -> Vec<String> {
    let (mismatch, Recurrence { seen, tries, .. }) = (member.mismatch(), member.recurrence);
    let values =
        mismatch.values.as_ref().map(|value| if value.is_empty() { "nothing".to_owned() } else { brief(value) });
    let noise = match evidence.noise.has_mask(mismatch) {
        _ if !evidence.oracle.removes_noise() => "this oracle leaves noise in",
        true => "the old version varies there, but not in this way",
        false => "the old version was never seen to vary there",
    };
    let mut lines = vec![
        format!("{}. {}: {} → {}", index + 1, mismatch.kind.property(), values.before, values.after),
        format!("   graded {}: {}", mismatch.severity, grade(mismatch.grade)),
        format!("   kept: {noise} [noise]"),
        format!("   seen in {seen} of {}: {}", count(tries, "start"), proof(member.proof)),
    ];
    let number = |key| cause.members.iter().position(|other| other.key == key).map(|index| index + 1);
    for merger in cause.mergers.iter().filter(|merger| merger.member == member.key) {
        lines.extend(number(merger.other).map(|other| format!("   merged with {other}: {}", tie(merger.rule))));
    }
    lines
}

/// With the rule's name in the code.
fn named(words: &str, rule: impl std::fmt::Debug) -> String {
    format!("{words} [{rule:?}]")
}

fn grade(rule: Grade) -> String {
    let words = match rule {
        Grade::NewException => "the new version threw an exception that the old version did not",
        Grade::NewErrorDialog => "only the new version shows a dialog that its toolkit or its text marks as an error",
        Grade::NewErrorMessage => "only the new version shows a text that reports an error",
        Grade::Blank => "what was drawn there is gone, or has the colour of its background",
        Grade::Unreadable => "a text is cut off, lies over another, or runs out of its box",
        Grade::OutOfReach => "a widget is clipped away, or cannot be scrolled out from under another",
        Grade::Placeholder => "a text has become what a program shows for want of a value or a translation",
        Grade::StateOrData => "the caption is a record's own, or one that both versions have had, and so no mere name",
        Grade::OtherPicture => "a picture, or a part of the screen, has other content",
        Grade::OtherFocus => "the keyboard goes elsewhere",
        Grade::LoggedError => "only the new version logs an error",
        Grade::OwnFile => "it is the size or the date of one of the program's own files",
        Grade::Sooner => "the old version was still at work, and then showed the same",
        Grade::StopsRunning => "the new version exits, hangs or does not start where the old version runs",
        Grade::LostControl => "a control or a window of the old version is missing",
        Grade::Disabled => "a control can no longer be used",
        Grade::NewRequestFailure => "a request fails that did not",
        Grade::LostOutput => "a file, a clipboard or a probe gets nothing",
        Grade::NoEffect => "the event changes the old version, and nothing in the new version",
        Grade::OtherContent => "a text, a value or a state differs, and no rule lowers that",
        Grade::LostContent => "a text or an item of the old version is missing",
        Grade::NewWindow => "only the new version has this window open, and nothing marks it as an error",
        Grade::NewItem => "a list, a tree or a table has another item",
        Grade::NewWarning => "only the new version shows a text that is announced as a warning",
        Grade::Faceless => "a button has neither a caption nor an icon any more",
        Grade::OtherEffect => "the sides send, write, copy or open different things",
        Grade::OtherExit => "the sides quit at different steps, or with different statuses",
        Grade::NewBehaviour => "the event brings up a widget in the new version alone",
        Grade::SecondStep => "the event does its job only after another step",
        Grade::AlteredStart => "a control has moved, and begins with another value",
        Grade::Looks => "only pictures, colours, fonts or layout differ",
        Grade::Fixed => "a fault of the old version is gone",
        Grade::Added => "a widget is new",
        Grade::Moved => "a control is elsewhere, or of another kind, and still there",
        Grade::Renamed => "a control has had another caption from the first",
        Grade::WhiteSpace => "the texts differ in nothing that can be seen",
        Grade::Unseen => "only a tooltip, a new shortcut, or a name for programs and screen readers differs",
        Grade::Version => "only the two versions' own numbers, build ids or build dates differ",
    };
    named(words, rule)
}

fn proof(rule: Proof) -> String {
    let words = match rule {
        Proof::Steady => "it has followed its event every time",
        Proof::Recurring => "it has recurred after the same steps",
        Proof::SecondStep => "the new version's own way has worked",
        Proof::OwnVersions => "its values are the versions of the two subjects",
        Proof::TooFewTries => "that is too few to rule out chance",
        Proof::DidNotRecur => "it has stopped recurring",
        Proof::BeyondTheBaseline => "only the old version itself could settle it",
    };
    named(words, rule)
}

fn tie(rule: Tie) -> String {
    let words = match rule {
        Tie::SameChange => "both are the same change",
        Tie::SameWidget => "both are about one widget",
        Tie::Neighbours => "they are neighbours, or parts of one list or column",
        Tie::SameException => "both are one exception",
        Tie::SameCommand => "both are one command",
        Tie::SameEvent => "one event brought both about",
        Tie::Upheaval => "their event crashed, did nothing, or changed which windows are open",
        Tie::GrewOutOf => "one grew out of the other",
        Tie::AfterAFailure => "one only ever comes with the other's failure",
        Tie::SameState => "both show only in one state",
        Tie::TypedText => "both come of the same typed text",
        Tie::MovedTogether => "they moved to the same window",
        Tie::SecondStep => "both need the same second step",
        Tie::SameBar => "they are indicators of one bar",
        Tie::SameCollection => "they are members of one list, table or calendar",
        Tie::Redesign => "they are parts of one redesigned screen",
        Tie::SameScreen => "both were drawn otherwise on one screen",
        Tie::Theme => "both are part of a new theme",
        Tie::Version => "both are version numbers",
    };
    named(words, rule)
}
