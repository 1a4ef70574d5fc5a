//! On other processors than x86-64 nothing can be traced, so native code is reported as unprobed.

use std::io::{self, ErrorKind};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use patchwalk_changes::Target;
use patchwalk_core::patch::Reach;

#[derive(Default)]
pub struct Functions;

impl Functions {
    pub fn new(_: &[Target]) -> Self {
        Self
    }
}

pub struct Breakpoints;

impl Breakpoints {
    pub fn new(_: Arc<Functions>) -> Self {
        Self
    }

    pub fn take(&mut self) -> Reach {
        Reach::default()
    }
}

pub enum Tracer {}

impl Tracer {
    pub fn seize(_: i32, _: &Mutex<Breakpoints>, _: &AtomicBool) -> io::Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn run(self) {
        match self {}
    }
}

pub fn stop_at_calls_of_interest() -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
