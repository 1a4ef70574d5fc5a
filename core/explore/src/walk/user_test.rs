//! Turns the steps of a user's test into goals, one at a time, as the application shows what they mean.

use std::collections::VecDeque;

use super::Scene;
use crate::phrase::{Phrase, Unresolved};
use crate::plan::WrittenTest;
use crate::remaining::{Goal, Link};
use crate::state::{Action, GoalKey, Offer};
use crate::trace::typing;

#[derive(Default)]
pub struct UserTest {
    steps: VecDeque<(String, Phrase)>,
    /// The step that is under way: where it stands, and its goal.
    current: Option<(String, GoalKey)>,
    complaint: Option<String>,
}

impl UserTest {
    pub fn of(test: &WrittenTest) -> Self {
        Self { steps: test.iter().cloned().collect(), ..Self::default() }
    }

    /// The goal of the next step, unless the test is over or the latest step was not `reached`.
    pub fn next(&mut self, scene: &mut Scene<'_>, reached: &[GoalKey]) -> Option<Goal> {
        self.require_the_latest(reached);
        let (place, phrase) = self.steps.pop_front().filter(|_| self.complaint.is_none())?;
        let offer = meaning(&phrase, scene).map_err(|why| self.complaint = Some(format!("at {place}, {why}"))).ok()?;
        let takes_a_text = matches!(offer.action, Action::TypeText | Action::TypeNumber | Action::ChooseFile);
        let own = scene.view().input(&offer);
        let text = Some(phrase.text).filter(|text| takes_a_text && text != own);
        let key = typing(offer.event, text.as_deref());
        scene.typings.extend(text.map(|text| (key, (offer.event, text))));
        let goal = Goal { id: GoalKey(key.with(&place)), events: vec![key], link: Link::Adjacent };
        self.current = Some((place, goal.id));
        Some(goal)
    }

    pub fn is_under_way(&self, reached: &[GoalKey]) -> bool {
        let is_in_a_step = self.current.as_ref().is_some_and(|(_, goal)| !reached.contains(goal));
        self.complaint.is_none() && (is_in_a_step || !self.steps.is_empty())
    }

    /// Why the test did not come to its end, if it did not.
    pub fn finish(mut self, reached: &[GoalKey]) -> Option<String> {
        self.require_the_latest(reached);
        self.complaint
            .or(self.steps.front().map(|(place, _)| format!("a version had ended or gone elsewhere before {place}")))
    }

    fn require_the_latest(&mut self, reached: &[GoalKey]) {
        if let Some((place, _)) = self.current.take().filter(|(_, goal)| !reached.contains(goal)) {
            self.complaint = Some(format!("at {place}, the new version could not take the step"));
        }
    }
}

fn meaning(phrase: &Phrase, scene: &Scene<'_>) -> Result<Offer, String> {
    let view = scene.view();
    let target = match phrase.resolve(view) {
        // The walker opens menus by itself.
        Err(Unresolved::Unavailable(target))
            if view.widget(target.place).enabled && view.widget(target.place).in_menu =>
        {
            target
        }
        resolved => resolved.map_err(|why| why.words(view))?,
    };
    let offer = view.offer(target.action.on(view.widget(target.place).key));
    match offer.ok_or("that control does not listen for that action")? {
        offer if offer.skipped => Err("that event is one to avoid".to_owned()),
        offer => Ok(*offer),
    }
}
