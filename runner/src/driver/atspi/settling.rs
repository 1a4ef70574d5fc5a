//! Waits until the application has done what a step set off, and reads it.

use std::collections::HashSet;
use std::thread::sleep;
use std::time::{Duration, Instant};

use patchwalk_core::state::Prop;

use super::accessible::Forest;
use super::bus::{Hung, Object};
use super::scene::Scene;
use super::session::Flavour;
use super::{Agent, processes};

const TICK: Duration = Duration::from_millis(1);
/// A timer that is due within this is waited for. Carets and tooltips take longer.
const HORIZON: Duration = Duration::from_millis(310);
/// Within this even an old timer is, since it hides those behind it.
const NEAR_HORIZON: Duration = Duration::from_millis(120);
/// It is waited out instead of the timers, where those cannot be seen.
const BLIND_QUIET: Duration = Duration::from_millis(60);
const SAME_MOMENT: Duration = Duration::from_millis(8);
/// After this long, timers and work are taken for endless.
const TIMER_LIMIT: Duration = Duration::from_millis(1500);
const WORK_LIMIT: Duration = Duration::from_secs(8);
const WORK_LIMIT_IF_ENDLESS: Duration = Duration::from_millis(200);
/// Between two looks at an application that never rests.
const BEAT: Duration = Duration::from_millis(70);

#[derive(Default)]
pub struct Habits {
    /// When Qt's first timer was due before the step. Mostly it is the caret's, which cannot be stopped there.
    old_timer: Option<Instant>,
    /// The step only opens or closes a menu, whose own timers do nothing that lasts.
    is_in_menus: bool,
    has_endless_timers: bool,
    /// The period of a timer that has once been endless.
    endless_period: Option<Duration>,
    has_endless_work: bool,
    /// The widgets that those keep changing.
    restless: HashSet<Object>,
}

impl Agent {
    pub fn begin_step(&mut self, is_in_menus: bool) -> Result<(), Hung> {
        self.wait_for_work()?;
        self.habits.is_in_menus = is_in_menus;
        let is_of_qt = self.session.clients.iter().any(|client| client.flavour == Flavour::Qt);
        self.habits.old_timer =
            self.next_timer().filter(|_| is_of_qt).and_then(|time| Instant::now().checked_add(time));
        Ok(())
    }

    pub fn settle(&mut self, quiet: Duration) -> Result<(), Hung> {
        self.wait_for_rest(quiet)?;
        if self.scene.windows.iter().any(|window| window.is(Prop::ScreenOnly)) {
            self.wait_for_the_screen()?;
        }
        // As a window manager would, which may set off more.
        for _ in 0..3 {
            self.read()?;
            if !self.tend_windows() {
                break;
            }
            self.wait_for_rest(Duration::ZERO)?;
        }
        if self.habits.has_endless_timers && !self.habits.is_in_menus {
            self.wait_for_the_widgets()?;
        }
        Ok(())
    }

    pub fn read(&mut self) -> Result<(), Hung> {
        if self.is_screen_only && self.session.clients.is_empty() {
            self.scene = Scene::of_frames(self.display.top_levels(), &self.scene);
            return Ok(());
        }
        let (bus, clients) = self.session.reading_line();
        let forest = self.reader.read(bus, clients, self.display.top_levels().iter().any(|window| window.is_popup))?;
        self.scene = Scene::new(forest, self.display.top_levels(), std::mem::take(&mut self.scene));
        Ok(())
    }

    /// Gives the keyboard to the front window, and keeps that on the screen. Says whether there was anything to do.
    fn tend_windows(&mut self) -> bool {
        let Some(front) = self.scene.front.map(|index| &self.scene.frames[index]) else { return false };
        let is_new = self.scene.popups.is_empty() && self.focused.replace(front.id) != Some(front.id);
        if is_new {
            let within = front.area.kept_within(self.display.screen);
            if within != front.area && within.x.min(within.y) >= 0.0 {
                self.display.place(front.id, within);
            }
            self.display.activate(front.id);
        }
        is_new
    }

    pub fn wait_for_rest(&mut self, quiet: Duration) -> Result<(), Hung> {
        self.wait_for_timers()?;
        if !quiet.is_zero() {
            sleep(quiet);
            self.wait_for_timers()?;
        }
        Ok(())
    }

    fn wait_for_timers(&mut self) -> Result<(), Hung> {
        let (mut waited, mut periods) = (Duration::ZERO, Vec::new());
        loop {
            self.wait_for_work()?;
            let Some(time) = self.next_timer() else {
                sleep(BLIND_QUIET);
                return self.wait_for_work();
            };
            let is_old = |old: Instant| {
                Instant::now().checked_add(time).is_some_and(|due| due.max(old) - due.min(old) < SAME_MOMENT)
            };
            if time > HORIZON {
                self.habits.has_endless_timers = false;
                return Ok(());
            }
            periods.push(time);
            if waited > TIMER_LIMIT {
                self.habits.endless_period = periods[periods.len() / 2..].iter().copied().max();
            }
            let is_endless = self.habits.endless_period.is_some_and(|period| period.abs_diff(time) < SAME_MOMENT);
            // The first timer of a step may have that period by chance.
            self.habits.has_endless_timers |= waited > TIMER_LIMIT || (is_endless && !waited.is_zero());
            let is_idle = self.habits.is_in_menus || self.habits.old_timer.is_some_and(is_old);
            if self.habits.has_endless_timers || (time > NEAR_HORIZON && is_idle) {
                return Ok(());
            }
            // The timer may be called off, or an earlier one set, when a reply comes in.
            let nap = (time + TICK).min(BEAT);
            sleep(nap);
            waited += nap.max(5 * TICK);
        }
    }

    pub fn wait_for_work(&mut self) -> Result<(), Hung> {
        self.display.sync();
        self.session.ping_clients()?;
        let limit = if self.habits.has_endless_work { WORK_LIMIT_IF_ENDLESS } else { WORK_LIMIT };
        let (began, mut calm_looks) = (Instant::now(), 0);
        // Work passes from one process to another, and one look may miss it on its way.
        while calm_looks < 2 && began.elapsed() < limit {
            calm_looks = if processes::any_is_busy() { 0 } else { calm_looks + 1 };
            if calm_looks == 0 {
                // On a busy machine, looking all the time would take the processor from the work that is awaited.
                sleep((began.elapsed() / 4).clamp(TICK, 15 * TICK));
            }
        }
        self.habits.has_endless_work = calm_looks < 2;
        Ok(())
    }

    fn next_timer(&self) -> Option<Duration> {
        let timers = self.session.clients.iter().map(|client| processes::next_timer(client.pid));
        timers.collect::<Option<Vec<_>>>().map(|timers| timers.into_iter().min().unwrap_or(Duration::MAX))
    }

    /// Nothing but the screen tells when such an application has finished.
    fn wait_for_the_screen(&mut self) -> Result<(), Hung> {
        let (deadline, mut earlier) = (Instant::now() + TIMER_LIMIT, None);
        loop {
            let now = self.display.pixels(self.display.screen).map(|pixels| pixels.bytes);
            if now == earlier || Instant::now() >= deadline {
                return Ok(());
            }
            earlier = now;
            sleep(BEAT);
            self.wait_for_work()?;
        }
    }

    /// An endless timer hides any other, so only the widgets can tell when a step is over.
    fn wait_for_the_widgets(&mut self) -> Result<(), Hung> {
        let deadline = Instant::now() + TIMER_LIMIT;
        loop {
            let earlier = std::mem::take(&mut self.scene.forest);
            sleep(BEAT);
            self.wait_for_work()?;
            self.read()?;
            let changed = changed(&earlier, &self.scene.forest);
            if changed.is_subset(&self.habits.restless) || Instant::now() >= deadline {
                self.habits.restless.extend(changed);
                return Ok(());
            }
        }
    }
}

fn changed(earlier: &Forest, now: &Forest) -> HashSet<Object> {
    let aspects = |forest: &Forest| -> HashSet<_> {
        let aspect =
            |own: &super::accessible::Accessible| format!("{:?}", (&own.facts, own.area, &own.text, own.values));
        forest.all.iter().map(|own| (own.object.clone(), aspect(own))).collect()
    };
    aspects(earlier).symmetric_difference(&aspects(now)).map(|(object, _)| object.clone()).collect()
}
