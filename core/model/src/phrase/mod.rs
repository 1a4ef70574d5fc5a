//! Steps that people write, in the words that findings use: `type "ada" into text field "Username"`.

mod naming;
mod parse;
mod resolve;

use crate::state::Action;
use naming::Naming;
pub use parse::{Unreadable, lines};
pub use resolve::{Target, Unresolved};

/// One step, not yet tied to any state of an application.
#[derive(Clone, Debug)]
pub struct Phrase {
    action: Action,
    /// What is typed, or the name of the file that is chosen.
    pub text: String,
    /// Captions may hold quotes and the word "in", so only an application can tell which of these was meant.
    readings: Vec<Reading>,
}

#[derive(Clone, Debug)]
struct Reading {
    widget: Naming,
    within: Option<Naming>,
}

impl Phrase {
    /// The captions that its control may be meant to have.
    pub fn captions(&self) -> impl Iterator<Item = &str> {
        self.readings.iter().filter_map(|reading| reading.widget.caption())
    }

    /// Everything that stood between quotes.
    pub fn quotations(&mut self) -> impl Iterator<Item = &mut String> {
        let namings =
            self.readings.iter_mut().flat_map(|reading| reading.within.iter_mut().chain([&mut reading.widget]));
        namings.filter_map(Naming::caption_mut).chain([&mut self.text])
    }
}
