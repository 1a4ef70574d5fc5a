//! Each step records what AFTER did with the patch.

use patchwalk_core::patch::{FileId, FunctionId, Reach};
use patchwalk_core::state::Pair;
use patchwalk_core::{Bundle, bundle};

use crate::application::{Application, Control};
use crate::{about, event_coverage, gather};

#[test]
fn reach_of_each_step_is_in_the_bundle() {
    let before = Application::of(["Bold", "Crop"].map(Control::saying));
    let mut after = Application::of([Control::saying("Bold"), Control::saying("Crop").running(&[3])]);
    after.reach_at_start.read.insert(FileId(1));
    let settings = event_coverage();
    let written = bundle::write(&gather(Pair::new(&before, &after), &settings), &about(&settings)).unwrap();
    let bundle = Bundle::open(&written).unwrap();
    let in_lockstep = bundle.traces().iter().filter(|trace| trace.request.alone.is_none());
    let mut crops = 0;
    for step in in_lockstep.flat_map(|trace| &trace.steps) {
        match &step.acts.after {
            None => assert_eq!(step.reach, after.reach_at_start),
            Some(act) if act.words.contains("Crop") => {
                assert_eq!(step.reach, Reach { ran: [FunctionId(3)].into(), ..Reach::default() });
                crops += 1;
            }
            Some(_) => assert!(step.reach.is_empty()),
        }
    }
    assert!(crops > 0);
}
