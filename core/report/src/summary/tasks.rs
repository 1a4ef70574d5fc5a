//! The main tasks in their users' words.

use serde::{Deserialize, Serialize};

use crate::evidence::Evidence;
use crate::graph::{Event, Usage};
use crate::remaining::tasks::{self, tasks};
use crate::state::words::{brief, count, quote};
use crate::state::{EventClass, Role};

/// One of the main tasks. The fields are those of `summary.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Task {
    /// Such as "Save the document".
    pub title: String,
    /// Whether it was done on both sides.
    pub done: bool,
}

/// What a task has come to. One that has led to no file, print job or stored data has only been tried.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Deed {
    RanATest,
    Wrote,
    Saved,
    /// With the file's extension.
    Exported(String),
    Printed,
    SavedAForm,
    SubmittedAForm,
    VisitedAPage,
    OpenedAWindow,
    OpenedAMember,
    Tried,
}

/// The tasks, and what was done in a few words.
pub(super) fn of(evidence: &Evidence) -> (Vec<Task>, Vec<String>) {
    let (mut all, mut deeds) = (Vec::new(), Vec::new());
    for (task, done) in tasks(evidence) {
        let (title, deed) = match task {
            tasks::Task::UserTest(name) => (format!("Run the test {}", quote(name)), Some(Deed::RanATest)),
            tasks::Task::Start => ("Start the application".to_owned(), None),
            tasks::Task::Event(event) => (title(event, &deed(event)), Some(deed(event))),
        };
        deeds.extend(deed.filter(|_| done));
        all.push(Task { title, done });
    }
    deeds.sort();
    (all, deeds.chunk_by(PartialEq::eq).map(|deeds| words(&deeds[0], deeds.len())).collect())
}

fn deed(event: &Event) -> Deed {
    let (products, is_open) = (&event.history.products, !event.history.was_compared);
    let extension = products.file.as_deref().map(|name| name.rsplit_once('.').unwrap_or_default().1.to_uppercase());
    match (event.usage, extension) {
        (Usage::Write | Usage::Rewrite, _) => Deed::Wrote,
        (Usage::Print, _) if products.has_printed || is_open => Deed::Printed,
        (Usage::Save, file) if file.is_some() || products.has_stored || is_open => Deed::Saved,
        (Usage::Export | Usage::Print, file) if file.is_some() || is_open => Deed::Exported(file.unwrap_or_default()),
        (Usage::Form, file) if file.is_some() || products.has_stored => Deed::SavedAForm,
        (Usage::Form, _) => Deed::SubmittedAForm,
        _ if event.page().is_some() || event.role == Role::Tab => Deed::VisitedAPage,
        _ if event.opens_a_window() => Deed::OpenedAWindow,
        (Usage::Member, _) => Deed::OpenedAMember,
        _ => Deed::Tried,
    }
}

fn title(event: &Event, deed: &Deed) -> String {
    let wording = &event.wording;
    let command = match event.reach.opener {
        Some(_) => wording.trail.clone(),
        None => wording.control.clone(),
    };
    let place = match wording.window_title.as_str() {
        "" => String::new(),
        title => format!(" in {}", quote(title)),
    };
    match deed {
        Deed::Wrote => "Change the document".to_owned(),
        Deed::Saved => format!("Save the document with {command}"),
        Deed::Exported(format) if format.is_empty() => format!("Export with {command}"),
        Deed::Exported(format) => format!("Export to {} with {command}", brief(format)),
        Deed::Printed => format!("Print with {command}"),
        Deed::SavedAForm | Deed::SubmittedAForm => {
            format!("Fill in the form{place}, and press {}", quote(&wording.caption))
        }
        Deed::VisitedAPage if event.page().is_some() => {
            format!("Visit {} ({})", quote(&wording.caption), brief(&wording.target))
        }
        Deed::VisitedAPage | Deed::OpenedAWindow | Deed::OpenedAMember => format!("Open {command}"),
        _ if event.class == Some(EventClass::MenuOpen) => format!("Open {command}"),
        Deed::RanATest | Deed::Tried => format!("Try {command}"),
    }
}

fn words(deed: &Deed, times: usize) -> String {
    match deed {
        Deed::RanATest => format!("ran {} of yours", count(times, "test")),
        Deed::Wrote => "changed the document".to_owned(),
        Deed::Saved => "saved".to_owned(),
        Deed::Exported(format) if format.is_empty() => "exported".to_owned(),
        Deed::Exported(format) => format!("exported to {}", brief(format)),
        Deed::Printed => "printed".to_owned(),
        Deed::SavedAForm => format!("sent {}", count(times, "form")),
        Deed::SubmittedAForm => format!("filled in {} that sent no data", count(times, "form")),
        Deed::VisitedAPage => format!("visited {}", count(times, "page")),
        Deed::OpenedAWindow => format!("opened {}", count(times, "window")),
        Deed::OpenedAMember => format!("opened a member of {}", count(times, "list")),
        Deed::Tried => format!("tried {}", count(times, "main command")),
    }
}
