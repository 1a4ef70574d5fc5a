//! Says why a run is not finished.

use super::RunInfo;
use super::wording::many;
use crate::findings::Finding;
use crate::graph::Failure;
use crate::remaining::{Duty, Remainder};
use crate::settings::{Criterion, Tier};
use crate::state::Prop;
use crate::state::words::{brief, count, list, quote};
use crate::verdict::Gap;

const LOGINS: &str = "see --login and --storage-state";

/// `findings` has one for each cause.
pub(super) fn words(gap: &Gap<'_>, findings: &[Finding], unconfirmed: usize, about: &RunInfo) -> String {
    match gap {
        Gap::Remaining(rest) => remainder(rest, about.settings.coverage.unwrap_or(Criterion::Event)),
        Gap::NeverStarted => "the run ended before the application had started".to_owned(),
        Gap::NothingCompared => "no event was performed on both sides".to_owned(),
        Gap::OnlyAnError { message } => format!("the old version shows nothing but the error {}", quote(message)),
        Gap::MostlyFails { failed, tried } => {
            let example = failed[0].history.failure.as_ref().map(failure).unwrap_or_default();
            let (number, tried, step) = (failed.len(), count(*tried, "event"), &failed[0].wording.words);
            format!("the old version itself fails on {number} of the {tried} tried (when you {step}, it {example})")
        }
        Gap::PartlyRead { window } => format!("the window {} could not be read whole", quote(window.caption())),
        Gap::ScreenOnly { window } => format!(
            "the window {} has no widgets to read, so it was checked by its screen only, and only where a click seemed to fit",
            quote(window.caption())
        ),
        Gap::Unanswered(names) => format!(
            "nothing answered {} of the old version ({}); see --api, --har, --allow-host and --ignore-request",
            count(names.len(), "request"),
            list(names)
        ),
        Gap::LostSession { control, after } => {
            let when = after.map_or("at the start".to_owned(), |act| format!("when you {}", act.words));
            format!("the session seems to have expired: the old version shows {} {when}; {LOGINS}", quote(control))
        }
        Gap::Refused(requests) => {
            let named = list(requests.iter().map(|(name, status)| format!("{name}: status {status}")));
            let cause = if about.settings.has_session { "its session may have expired" } else { "it is not signed in" };
            let requests = count(requests.len(), "request");
            format!("the old version had {requests} turned down ({named}), so {cause}; {LOGINS}, or --ignore-request")
        }
        Gap::SignInElsewhere(link) => format!(
            "the start page offers little but {}, which leads to another site; to sign in there, see --storage-state",
            quote(&link.wording.caption)
        ),
        Gap::LoginWall { window } => format!("no tour got past the login form of {window}; {LOGINS}"),
        Gap::Awaited(names) => format!(
            "the application may need the answer to {} that a real host was spared ({}); give a back end with --api or \
             --har, or see --ignore-request and --allow-destructive",
            count(names.len(), "request"),
            list(names)
        ),
        Gap::OwnScriptFailed(failures) => format!("Patchwalk's own script failed in a page ({})", list(failures)),
        Gap::Skipped(events) => format!(
            "{} had to be skipped ({}); name the way there with --avoid if that is as it should be",
            count(events.len(), "event"),
            list(events)
        ),
        Gap::UnreadItems { list, read } => {
            let (noun, name, items) = (list.role.words(), quote(list.caption()), list.get(Prop::Count));
            format!("only {read} of the {items} items of {noun} {name} could be read, and so tried")
        }
        Gap::StrayFailure { cause } => {
            format!("only the new version failed, though too seldom to blame the update: {}", findings[*cause].title)
        }
        Gap::TooLittleOfThePatch(percent) => {
            format!("less than the required {percent}% of the patch's changed functions were seen to run")
        }
        Gap::CutShort => about.incomplete_reason.clone().unwrap_or_default(),
        Gap::Unconfirmed(causes) => {
            let how = if about.settings.baseline.is_some() { "without the old version" } else { "in time" };
            let some =
                if *causes < unconfirmed { format!(", of which {causes} could affect users") } else { String::new() };
            format!("{} could not be confirmed or ruled out {how}{some}", count(unconfirmed, "difference"))
        }
    }
}

fn remainder(remainder: &Remainder<'_>, criterion: Criterion) -> String {
    match remainder {
        Remainder::Events(events, tier) => format!("{} had yet to be tried", many(*events, noun(*tier))),
        Remainder::EventsOfAfterAlone(events, tier) => {
            format!("{} that only the new version has went untested", many(*events, noun(*tier)))
        }
        Remainder::BehindADialog(event) => {
            format!("no tour got past the dialog in front of the window {}", quote(&event.wording.window_title))
        }
        Remainder::InAClosedMenu(menu) => {
            format!("no menu was seen to open, though {} was clicked", quote(&menu.wording.caption))
        }
        Remainder::UserTest { name, complaint } => {
            format!("the test {} did not run to its end: {}", quote(name), complaint.unwrap_or("the time ran out"))
        }
        Remainder::Of(Duty::Answers) => "not every answer to every question was tried".to_owned(),
        Remainder::Of(Duty::Survey) => "the controls that were disabled have not had a second look".to_owned(),
        Remainder::Of(Duty::Defaults) => "some dialogs were not saved with their values unchanged".to_owned(),
        Remainder::Of(Duty::OldSettings) => "the new version was not started on the old version's settings".to_owned(),
        Remainder::Of(Duty::Events | Duty::UserTests | Duty::Coverage) => {
            format!("not all the tests for {criterion} coverage were run")
        }
    }
}

fn noun(tier: Tier) -> &'static str {
    match tier {
        Tier::Tasks => "main task",
        Tier::Commands => "command",
        Tier::Events => "action",
    }
}

/// Continues "it …".
pub fn failure(failure: &Failure) -> String {
    match failure {
        Failure::Hang => "stops responding".to_owned(),
        Failure::Exit(code) => format!("exits with status {code}"),
        Failure::Exception { class, message } => format!("throws {class} {}", brief(message)).trim_end().to_owned(),
        Failure::ErrorDialog(message) => format!("shows the error {}", quote(message)),
        Failure::Unanswered(request) => format!("gets no answer to {request}"),
    }
}
