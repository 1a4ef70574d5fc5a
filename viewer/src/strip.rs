//! Plays a finding's steps on both screens.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use patchwalk_core::Finding;
use patchwalk_core::present::Report;
use patchwalk_core::present::strip::still;
use patchwalk_core::state::words::capitalise;

use crate::sketch::both_sides;

const PACE: Duration = Duration::from_millis(1500);

#[component]
pub fn Strip(report: Arc<Report>, finding: StoredValue<Finding>) -> impl IntoView {
    let last = finding.read_value().basis.at.step;
    let (shown, is_playing) = (RwSignal::new(0), RwSignal::new(false));
    Effect::new(move |_| {
        let next = shown.get() + 1;
        if is_playing.get() && next > last {
            is_playing.set(false);
        } else if is_playing.get() {
            let timer = set_timeout_with_handle(move || shown.set(next), PACE).ok();
            on_cleanup(move || timer.iter().for_each(TimeoutHandle::clear));
        }
    });
    let play = move |_| {
        if shown.get() == last {
            shown.set(0);
        }
        is_playing.set(!is_playing.get());
    };
    let button = |number: usize| {
        view! {
            <button aria-current=move || (shown.get() == number).then_some("step") on:click=move |_| shown.set(number)>
                {if number == last { "Result".to_owned() } else { (number + 1).to_string() }}
            </button>
        }
    };
    let screens = move || {
        let still = still(&report, &finding.read_value(), shown.get());
        let caption = still.words.map_or("The result".to_owned(), |words| capitalise(&words));
        view! { <p class="caption"><b>{caption}</b></p> {both_sides(&report, still.at, &still.sketches)} }
    };
    view! {
        <div class="strip">
            <div class="tally">
                <button class="primary play" on:click=play>{move || if is_playing.get() { "Pause" } else { "Play" }}</button>
                {(0..=last).map(button).collect_view()}
            </div>
            {screens}
        </div>
    }
}
