//! Has a headless shell draw each frame on demand, so that no step waits for the beat of a display.

use std::time::{Duration, Instant};

use base64::prelude::*;
use serde_json::{Value, json};

use super::Visit;
use crate::driver::web::connection::Message;
use crate::driver::web::protocol::Screenshot;

/// What the page's script calls when it waits for a frame.
pub(super) const BINDING: &str = "__patchwalkDraw";
const BEGIN_FRAME: &str = "HeadlessExperimental.beginFrame";
/// A page that asks for no frame still gets them at this pace, since parts of its loading wait for one.
const IDLE_PACE: Duration = Duration::from_millis(100);

/// The frame of a tab that has closed may never be answered.
const LAST_FRAME: Duration = Duration::from_millis(300);

/// The frames of one tab.
#[derive(Default)]
pub(in crate::driver::web) struct Drawing {
    is_wanted: bool,
    /// Frames follow each other without a pause, or else none is begun.
    pace: Pace,
    latest: Option<Instant>,
}

/// The frame that is under way. Chromium's compositor crashes on a second one, even if that is another tab's.
pub(super) struct Pending {
    command: u64,
    session: String,
    began: Instant,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Pace {
    #[default]
    OnDemand,
    Nonstop,
    Held,
}

impl Drawing {
    pub fn want(&mut self) {
        self.is_wanted = true;
    }

    fn is_due(&self) -> bool {
        match self.pace {
            Pace::OnDemand => self.is_wanted || self.latest.is_none_or(|latest| latest.elapsed() >= IDLE_PACE),
            Pace::Nonstop => true,
            Pace::Held => false,
        }
    }
}

impl Visit<'_> {
    /// Such a frame lays the page out and tells its observers, but paints nothing. The tabs take turns.
    pub(super) fn begin_due_frame(&mut self) {
        let is_gone = |frame: &mut Pending| {
            frame.began.elapsed() > LAST_FRAME && self.tabs.iter().all(|tab| tab.session != frame.session)
        };
        self.frame.take_if(is_gone);
        let is_held = self.tabs.iter().any(|tab| tab.drawing.pace == Pace::Held);
        if !self.browser.draws_on_demand || self.frame.is_some() || is_held {
            return;
        }
        if let Some(tab) = self.tabs.iter_mut().filter(|tab| tab.drawing.is_due()).min_by_key(|tab| tab.drawing.latest)
        {
            let command = self.browser.connection.send(&tab.session, BEGIN_FRAME, json!({"noDisplayUpdates": true}));
            self.frame = Some(Pending { command, session: tab.session.clone(), began: Instant::now() });
            tab.drawing.is_wanted = false;
        }
    }

    pub(super) fn note_drawn_frame(&mut self, answer: &Message) {
        if let Some(frame) = self.frame.take_if(|frame| Some(frame.command) == answer.id) {
            self.tab(&frame.session).into_iter().for_each(|tab| tab.drawing.latest = Some(Instant::now()));
        }
    }

    /// Calls a method whose answer comes only with a frame, as that of a pointer's move does.
    pub fn call_while_drawing(&mut self, session: &str, method: &str, params: Value) -> anyhow::Result<Value> {
        self.at_pace(session, Pace::Nonstop, |visit| visit.call(session, method, params))
    }

    /// A PNG file of a tab. One that `is_kept` is packed more tightly.
    pub fn screenshot(&mut self, session: &str, is_kept: bool) -> Option<Vec<u8>> {
        let format = json!({"optimizeForSpeed": !is_kept});
        let picture: anyhow::Result<Screenshot> = match self.browser.draws_on_demand {
            false => self.query(session, "Page.captureScreenshot", format),
            true => self.at_pace(session, Pace::Held, |visit| {
                let deadline = Instant::now() + visit.hang_limit;
                visit.wait_while(|visit| visit.frame.is_some() && Instant::now() < deadline)?;
                anyhow::ensure!(visit.frame.is_none(), "a tab does not finish its frame");
                visit.query(session, BEGIN_FRAME, json!({"screenshot": format}))
            }),
        };
        BASE64_STANDARD.decode(picture.ok()?.data).ok().filter(|file| !file.is_empty())
    }

    fn at_pace<T>(&mut self, session: &str, pace: Pace, work: impl FnOnce(&mut Self) -> T) -> T {
        let set = |visit: &mut Self, pace| visit.tab(session).into_iter().for_each(|tab| tab.drawing.pace = pace);
        set(self, pace);
        let outcome = work(self);
        set(self, Pace::OnDemand);
        outcome
    }
}
