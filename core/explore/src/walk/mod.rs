//! Carries out the plan of one tour, a move at a time. `lockstep` makes each move and reports what it sees.

mod agenda;
mod camera;
mod errand;
mod goal_progress;
mod mirror;
mod route;
mod screening;
mod user_test;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::compare::{Comparer, Comparison, DetourFilter, Kind, Mismatch};
use crate::evidence::{Evidence, Screens, Showing};
use crate::gallery::{Motif, Photo, Screenshot};
use crate::graph::{Event, Graph};
use crate::notes::Mentions;
use crate::patch::Reach;
use crate::plan::{Briefing, Guidance, Plan, Playback};
use crate::settings::{Mode, Tier};
use crate::state::{
    Action, EventKey, MismatchKey, Offer, Pair, Prop, Role, Side, Snapshot, View, WidgetKey, digest_outputs,
    trim_excess,
};
use crate::trace::{Act, At, Purpose, RESTART, RESTART_WORDS, Step, Trace};
use crate::verdict::points_at_the_patch;
use agenda::Agenda;
use camera::Camera;
pub use camera::Wanted;
use goal_progress::GoalProgress;
use mirror::Resync;
use user_test::UserTest;

const STEPS_AFTER_A_BAD_START: usize = 12;
const STEPS_AFTER_NEWS: usize = 20;

/// What to do next on each side.
#[derive(Debug)]
pub struct Move {
    pub orders: Pair<Option<Order>>,
    aim: Option<EventKey>,
    is_detour: bool,
}

impl Move {
    fn restart() -> Self {
        let act = || Act::new(RESTART, RESTART_WORDS.to_owned());
        let order = |_| Some(Order { path: Vec::new(), action: Action::Reload, text: String::new(), act: act() });
        Self { orders: Pair::from_fn(order), aim: Some(RESTART), is_detour: false }
    }

    /// Whether both sides are to be launched again, rather than given their orders.
    pub fn is_restart(&self) -> bool {
        self.aim == Some(RESTART)
    }
}

#[derive(Debug)]
pub struct Order {
    pub path: Vec<usize>,
    pub action: Action,
    /// What is typed, which is the same on both sides.
    pub text: String,
    pub act: Act,
}

/// Both sides' states, compared.
pub struct Sight {
    pub states: Pair<Snapshot>,
    /// They differ in a way that may only mean that one side is slower. A second, patient look is due.
    pub is_surprising: bool,
    /// Among that is whether a button is pressed or enabled.
    pub may_lag: bool,
    comparison: Comparison,
    is_screened: bool,
}

/// What a walker knows at one moment.
pub(crate) struct Scene<'a> {
    evidence: &'a Evidence,
    mentions: &'a Mentions,
    /// The leading side's graph, with all that this tour has added to it.
    graph: Graph,
    now: Comparison,
    alone: Option<Side>,
    /// How often each event has been performed since the sides parted for a control that has moved.
    detour: FxHashMap<EventKey, usize>,
    /// The event and the text that a key in a script may stand for.
    typings: FxHashMap<EventKey, (EventKey, String)>,
    /// The pages that going back leads to, the latest last.
    pages: Vec<WidgetKey>,
}

pub struct Walker<'a> {
    scene: Scene<'a>,
    agenda: Agenda,
    user_test: UserTest,
    progress: Option<GoalProgress>,
    resync: Resync,
    camera: Camera,
    /// What this tour adds to the evidence's.
    screens: Screens,
    detour_filter: DetourFilter,
    comparer: Comparer,
    trace: Trace,
    /// Mismatches that have outlasted a patient look.
    familiar: BTreeSet<MismatchKey>,
    /// Those that earlier tours have seen.
    suspected: BTreeSet<MismatchKey>,
    /// No finding fails the run yet, and the user is waiting for one.
    is_in_a_hurry: bool,
    /// None that would is confirmed, though some may be suspected.
    lacks_a_verdict: bool,
    marks_tests: bool,
    is_over: bool,
    playback: Option<Playback>,
    /// What the latest move was for, be it made or refused.
    latest_aim: Option<EventKey>,
}

impl<'a> Walker<'a> {
    pub fn new(plan: &Plan, briefing: &Briefing, evidence: &'a Evidence, guidance: &'a Guidance) -> Self {
        let (graph, alone) = (evidence.graphs[plan.request.lead()].clone(), plan.request.alone);
        let acts = evidence.tours.steps().filter_map(|step| Some(step.acts.first()?.1));
        let typings = acts.filter_map(|act| Some((act.key(), (act.event, act.text.clone()?)))).collect();
        let is_a_search = plan.rip.is_some_and(|it| it.tier.is_some()) || plan.request.purpose == Purpose::Patch;
        Self {
            scene: Scene {
                evidence,
                mentions: &guidance.mentions,
                graph,
                now: Comparison::default(),
                alone,
                detour: FxHashMap::default(),
                typings,
                pages: Vec::new(),
            },
            user_test: plan.request.written.map(|number| UserTest::of(&guidance.written[number])).unwrap_or_default(),
            agenda: Agenda::new(plan),
            progress: None,
            resync: Resync::default(),
            camera: Camera::default(),
            screens: Screens::default(),
            detour_filter: DetourFilter::default(),
            comparer: evidence.comparer(),
            trace: Trace::new(plan.request.clone(), Vec::new()),
            familiar: briefing.confirmed.clone(),
            suspected: briefing.suspected.clone(),
            is_in_a_hurry: briefing.is_waiting && is_a_search,
            lacks_a_verdict: briefing.worst < Some(evidence.settings.fail_on) && is_a_search && !guidance.only_explores,
            marks_tests: plan.marks_tests,
            is_over: false,
            playback: plan.playback.clone(),
            latest_aim: None,
        }
    }

    pub fn look(&mut self, states: Pair<Snapshot>) -> Sight {
        let comparison = self.comparer.compare_step(&self.scene.evidence.masks.states(&states), self.scene.alone);
        let is_unfamiliar = |mismatch: &&Mismatch| !self.familiar.contains(&mismatch.key) && !mismatch.is_of_version();
        let is_unexplained = |it: &&Mismatch| !self.scene.evidence.noise.explains(it, None) || it.role.is_none();
        let mut surprises = comparison.mismatches.iter().filter(is_unfamiliar).filter(is_unexplained).peekable();
        let is_surprising = surprises.peek().is_some();
        let may_lag = surprises.any(|mismatch| {
            matches!(mismatch.kind, Kind::Differs(Prop::Checked | Prop::Enabled))
                && matches!(mismatch.role, Some(Role::Button | Role::ToggleButton))
        });
        Sight { states, is_surprising, may_lag, comparison, is_screened: false }
    }

    /// The states after the latest step, for a side that does not move in the next.
    pub fn resting(&self, side: Side) -> Snapshot {
        self.trace
            .steps
            .last()
            .map_or_else(Snapshot::default, |step| Snapshot { incidents: Vec::new(), ..step.states[side].clone() })
    }

    /// Records the outcome of a move. With no move it is the start.
    pub fn record(&mut self, made: Option<Move>, mut sight: Sight, reach: Reach) {
        let (aim, made_a_move) = (made.as_ref().and_then(|made| made.aim), made.is_some());
        let is_detour = made.as_ref().is_some_and(|made| made.is_detour);
        let acts = made.map_or_else(Pair::default, |made| made.orders.map(|order| order.map(|order| order.act)));
        let mut step = Step {
            acts,
            aim,
            states: sight.states,
            ends_test: false,
            is_detour,
            is_screened: sight.is_screened,
            is_extra: made_a_move && self.is_beyond_the_commands(),
            reach,
        };
        if step.is_screened {
            self.screens.add(Showing { event: aim, earlier: &self.scene.now, now: &sight.comparison });
        }
        let news = self.news(&sight.comparison);
        self.familiar.extend(sight.comparison.mismatches.iter().map(|mismatch| mismatch.key));
        self.detour_filter.apply(&step, &self.scene.now, &mut sight.comparison);
        match step.acts.first() {
            Some((_, act)) if is_detour => *self.scene.detour.entry(act.event).or_default() += 1,
            _ if step.acts.is_full() => self.scene.detour.clear(),
            _ => {}
        }
        let led = aim.filter(|_| step.acts[self.scene.lead()].is_some());
        let is_new = led.and_then(|event| self.scene.graph.event(event)).is_some_and(|event| !event.is_covered());

        let at = At { tour: self.scene.evidence.tours.len(), step: self.trace.steps.len() };
        self.scene.graph.observe(at, &step, self.scene.alone, &self.scene.now, &sight.comparison);
        self.is_over |= made_a_move && has_gone_elsewhere(&self.scene.now, &sight.comparison);
        let earlier = std::mem::replace(&mut self.scene.now, sight.comparison);
        let earlier = &earlier.views[self.scene.lead()];
        self.scene.note_page(earlier, led);
        self.agenda.note(&step, earlier, &self.scene);

        if let (Some(event), Some(progress)) = (led, &mut self.progress) {
            progress.note(event, &self.scene);
            step.ends_test = self.marks_tests
                && (progress.is_reached() || (is_new && (self.agenda.rips() || self.playback.is_some())));
            let is_covered = self.scene.graph.event(event).is_none_or(Event::is_covered);
            if progress.is_reached() && is_covered && !progress.has_taken_the_like {
                self.trace.result.reached.push(progress.goal.id);
                self.progress = None;
            } else if progress.is_reached() {
                // A menu that opened on one side only has not been compared.
                self.abandon_goal();
            }
        }
        // Two controls that may not be the same may have left the sides in different states, unseen.
        let was_doubtful = led.is_some_and(|event| self.scene.is_in_doubt(event));
        self.is_over |= was_doubtful || !(step.states.before.is_running() && step.states.after.is_running());
        let is_conclusive = news.iter().any(|mismatch| points_at_the_patch(mismatch, &step.reach, &self.scene.graph));
        self.trace.steps.push(step);
        // Nothing is confirmed until the tour is over, and a large application would keep the user waiting.
        let is_a_bad_start = self.scene.evidence.tours.is_empty() && !made_a_move;
        let steps_left = match self.playback {
            None if is_conclusive && self.lacks_a_verdict => 0,
            None if !news.is_empty() && is_a_bad_start => STEPS_AFTER_A_BAD_START,
            None if !news.is_empty() && self.is_in_a_hurry => STEPS_AFTER_NEWS,
            _ => return,
        };
        self.agenda.shorten(at.step + steps_left);
    }

    fn is_beyond_the_commands(&self) -> bool {
        let is_about_commands =
            matches!(self.trace.request.purpose, Purpose::Rip | Purpose::Written | Purpose::OldSettings);
        self.scene.evidence.settings.is_tiered() && (!is_about_commands || self.agenda.tier() == Some(Tier::Events))
    }

    /// The differences that could fail the run, and show for the first time.
    fn news(&self, now: &Comparison) -> Vec<Mismatch> {
        let evidence = self.scene.evidence;
        let is_news = |mismatch: &&Mismatch| {
            mismatch.severity >= evidence.settings.fail_on
                && !self.familiar.contains(&mismatch.key)
                && !self.suspected.contains(&mismatch.key)
                && !evidence.noise.explains(mismatch, None)
                && !mismatch.is_of_a_measure()
        };
        now.mismatches.iter().filter(is_news).cloned().collect()
    }

    /// The differences of the latest step that a screenshot should show.
    pub fn wanted_in_pictures(&mut self) -> Vec<Wanted> {
        self.camera.wanted(&self.scene, &self.trace)
    }

    pub fn record_screenshot(&mut self, photos: Pair<Option<Photo>>, motifs: Vec<Motif>) {
        let at = At { tour: self.scene.evidence.tours.len(), step: self.trace.steps.len() - 1 };
        // A side that runs and has no picture, because it shows a secret or a question, would seem to have ended.
        let is_shown = |side: Side| photos[side].is_some() || self.scene.now.views[side].visible().next().is_none();
        if photos.first().is_some() && Side::BOTH.into_iter().all(is_shown) {
            self.camera.taken.push(Screenshot { at, photos, motifs });
        }
    }

    pub fn take_screenshots(&mut self) -> Vec<Screenshot> {
        std::mem::take(&mut self.camera.taken)
    }

    /// A side refused a move, because it had changed since it was read. That late change is the last step's doing.
    pub fn record_refusal(&mut self, sight: Sight) {
        self.stumble();
        self.abandon_goal();
        self.scene.now = sight.comparison;
        let Some(last) = self.trace.steps.last_mut() else { return };
        last.is_screened = false;
        let earlier = std::mem::replace(&mut last.states, sight.states);
        for side in Side::BOTH {
            last.states[side].incidents.splice(..0, earlier[side].incidents.iter().cloned());
            self.is_over |= !last.states[side].is_running();
        }
    }

    /// The next move, or none if the tour is over.
    pub fn next_move(&mut self) -> Option<Move> {
        if self.is_over {
            return None;
        }
        loop {
            if self.progress.is_none() {
                self.scene.detour.clear();
            }
            if self.scene.detour.is_empty() {
                if let Some((side, offer)) = self.resync.next(&self.scene, self.playback.is_some()).ok()? {
                    return Some(self.orders(Pair::only(side, offer), None));
                }
                if (self.scene.is_parted() || self.scene.graph.has_left()) && !self.follows_given_steps() {
                    return None;
                }
            }
            if self.progress.is_none() {
                let dictated = self.user_test.next(&mut self.scene, &self.trace.result.reached);
                let dictated = dictated.map(|goal| GoalProgress::new(goal, 0));
                self.progress = Some(dictated.or_else(|| self.agenda.next(&self.scene, self.trace.steps.len()))?);
            }
            let progress = self.progress.as_mut()?;
            let offer = progress.next(&self.scene);
            if progress.awaits_restart() {
                return Some(Move::restart());
            }
            let mirrored = |offer: &Offer| match &self.playback {
                // A record cannot wait for an AFTER that is unable to follow.
                Some(playback) => {
                    let is_hopeless = progress.is_weary() || playback.shunned.contains(&offer.event);
                    self.scene.mirror(offer).filter(|_| !is_hopeless).or(Some(Pair::only(Side::Before, *offer)))
                }
                None => self.scene.mirror(offer),
            };
            match offer.and_then(|offer| Some((mirrored(&offer)?, offer.event))) {
                Some((offers, aim)) => {
                    self.latest_aim = Some(aim);
                    return Some(self.orders(offers, Some(aim)));
                }
                None => self.abandon_goal(),
            }
        }
    }

    /// Such steps go on even if the sides have parted: a fresh start would only come to the same place.
    fn follows_given_steps(&self) -> bool {
        let is_replaying = self.trace.request.purpose == Purpose::Replay && self.progress.is_some();
        self.playback.is_some() || is_replaying || self.user_test.is_under_way(&self.trace.result.reached)
    }

    /// Notes the event at which the tour leaves its route, if it is still on one.
    fn stumble(&mut self) {
        let result = &mut self.trace.result;
        if self.trace.request.route.is_some()
            && self.progress.is_some()
            && result.reached.is_empty()
            && result.missed.is_empty()
        {
            result.stumble = self.latest_aim;
        }
    }

    fn orders(&self, offers: Pair<Option<Offer>>, aim: Option<EventKey>) -> Move {
        let input = |(side, offer): (Side, &Offer)| self.scene.now.views[side].input(offer);
        let awaited = self.progress.as_ref().and_then(|progress| self.scene.typing(progress.awaited()?));
        let is_performed = |event: EventKey| offers[self.scene.lead()].is_some_and(|offer| offer.event == event);
        let dictated = awaited.filter(|(event, _)| is_performed(*event)).map(|(_, text)| text.as_str());
        let text = dictated.or(offers.first().map(input)).unwrap_or_default();
        let order = |side: Side| {
            let (offer, view) = (offers[side]?, &self.scene.now.views[side]);
            Some(Order {
                path: view.path(offer.place),
                action: offer.action,
                text: text.to_owned(),
                act: Act {
                    text: dictated.map(str::to_owned),
                    ..Act::new(offer.event, view.describe_with(&offer, Some(text)))
                },
            })
        };
        let leaves_menus = |(side, offer): (Side, &Offer)| {
            offer.action != Action::Dismiss && self.scene.now.views[side].widget(offer.place).node.role != Role::Menu
        };
        let is_one_sided = self.scene.alone.is_none() && aim.is_some() && !offers.is_full();
        Move { orders: Pair::from_fn(order), aim, is_detour: is_one_sided && offers.first().is_some_and(leaves_menus) }
    }

    fn abandon_goal(&mut self) {
        let result = &mut self.trace.result;
        if let Some(progress) = self.progress.take()
            && self.agenda.give_up(&progress, &self.scene, !result.reached.is_empty())
        {
            result.missed.push(progress.goal.id);
        }
    }

    /// Ends the tour. There is no trace if it never got as far as a start.
    pub fn finish(mut self, interrupted: bool) -> Option<Trace> {
        let has_started = self.trace.steps.first()?.states[self.scene.lead()].is_running();
        self.trace.result.interrupted = interrupted;
        self.trace.result.complaint = std::mem::take(&mut self.user_test).finish(&self.trace.result.reached);
        if !interrupted && has_started {
            self.stumble();
            self.abandon_goal();
            // What cannot be approached even from a fresh start must count as missed, or it would be planned forever.
            let result = &mut self.trace.result;
            if result.reached.is_empty() {
                result.missed.extend(self.agenda.left_over(&self.scene, !result.missed.is_empty()));
            }
            let unapproachable = self.agenda.unapproachable.iter().filter(|goal| !result.missed.contains(goal));
            result.missed.extend(Vec::from_iter(unapproachable.copied()));
        }
        // A baseline is there to be compared later.
        if self.scene.evidence.settings.mode != Mode::Record {
            let is_alone = self.trace.request.alone.is_some();
            self.trace.steps.iter_mut().for_each(|step| digest_outputs(&mut step.states, is_alone));
            trim_excess(self.trace.steps.iter_mut().map(|step| &mut step.states));
        }
        Some(self.trace)
    }
}

/// Whether the sides have just come to different screens, on which nothing that follows could be compared.
fn has_gone_elsewhere(earlier: &Comparison, now: &Comparison) -> bool {
    let is_astray = |comparison: &Comparison| {
        let mut addresses =
            comparison.mismatches.iter().filter(|mismatch| mismatch.kind == Kind::Differs(Prop::Address));
        let is_unlike = |address: &Mismatch| {
            let screens =
                Pair::from_fn(|side| address.places[side].map(|place| comparison.views[side].widget(place).key));
            screens.before != screens.after
                && comparison
                    .mismatches
                    .iter()
                    .any(|other| other.window == address.window && other.kind == Kind::Missing)
        };
        addresses.any(is_unlike)
    };
    is_astray(now) && !is_astray(earlier)
}

impl Scene<'_> {
    fn lead(&self) -> Side {
        self.alone.unwrap_or(Side::Before)
    }

    fn view(&self) -> &View {
        &self.now.views[self.lead()]
    }

    fn typing(&self, key: EventKey) -> Option<&(EventKey, String)> {
        self.typings.get(&key).or(self.graph.typing(key))
    }

    fn event_of(&self, key: EventKey) -> EventKey {
        self.typing(key).map_or(key, |(event, _)| *event)
    }

    fn note_page(&mut self, earlier: &View, performed: Option<EventKey>) {
        let address = |view: &View| Some(view.windows.first()?.root().node.get(Prop::Address).to_owned());
        match performed.and_then(|event| earlier.offer(event)) {
            Some(offer) if offer.action == Action::Back => drop(self.pages.pop()),
            Some(_) if address(earlier) != address(self.view()) => self.pages.push(earlier.windows[0].root().key),
            _ => {}
        }
    }

    fn is_in_doubt(&self, event: EventKey) -> bool {
        self.alone.is_none()
            && self.graph.event(event).is_some_and(|event| event.is_in_doubt() && !event.matching.leads_to_relocated)
    }
}
