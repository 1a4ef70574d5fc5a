//! Searches for the packages to hold, so that the rest of an upgrade leaves a fault out.

use anyhow::Result;

use crate::subject::upgrade::Names;

pub(super) trait Trial {
    /// The updates that apt leaves out with this package held, its own included.
    fn kept_back_by(&mut self, package: &str) -> Result<Names>;
    fn is_gone(&mut self, held: &Names) -> Result<bool>;
}

/// The fault must show with nothing held. Gives nothing if it was not seen to go.
pub(super) fn search(trial: &mut impl Trial, suspects: &[String]) -> Result<Option<Names>> {
    let (mut held, mut rest) = (Names::new(), suspects);
    while !rest.is_empty() {
        let needed = first_needed(trial, &held, rest)?;
        let context = with(&held, &rest[..needed]);
        held.extend(narrow(trial, &context, &rest[needed], suspects)?);
        if trial.is_gone(&held)? {
            return Ok(Some(held));
        }
        rest = &rest[..needed];
    }
    Ok(None)
}

/// The place of the suspect up to which all must be held. It is the last, unless fewer will do.
fn first_needed(trial: &mut impl Trial, held: &Names, suspects: &[String]) -> Result<usize> {
    let (mut low, mut high) = (0, suspects.len() - 1);
    while low < high {
        let middle = low.midpoint(high);
        if trial.is_gone(&with(held, &suspects[..=middle]))? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(low)
}

/// Holding a package may help only because it keeps another back. Gives the one at fault, with those that cannot be
/// upgraded apart from it.
fn narrow(trial: &mut impl Trial, context: &Names, package: &str, suspects: &[String]) -> Result<Names> {
    let (mut group, mut others) = (Names::from([package.to_owned()]), Vec::new());
    for other in trial.kept_back_by(package)?.into_iter().filter(|other| other != package) {
        if trial.kept_back_by(&other)?.contains(package) {
            group.insert(other);
        } else if suspects.contains(&other) {
            others.push(other);
        }
    }
    if others.is_empty() || !trial.is_gone(&with(context, &others))? {
        return Ok(group);
    }
    let needed = first_needed(trial, context, &others)?;
    narrow(trial, &with(context, &others[..needed]), &others[needed], &others)
}

fn with(held: &Names, more: &[String]) -> Names {
    held.iter().chain(more).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Packages are letters. `ab` among the needs says that `a` cannot be upgraded without `b`.
    struct World {
        needs: &'static str,
        /// Each word is a set of updates that together bring the fault.
        faults: &'static str,
        replays: usize,
    }

    impl World {
        fn kept_back(&self, held: &Names) -> Names {
            let waiting = self.needs.split_whitespace().filter(|pair| held.contains(&pair[1..]));
            let more = with(held, &Vec::from_iter(waiting.map(|pair| pair[..1].to_owned())));
            if more == *held { more } else { self.kept_back(&more) }
        }
    }

    impl Trial for World {
        fn kept_back_by(&mut self, package: &str) -> Result<Names> {
            Ok(self.kept_back(&Names::from([package.to_owned()])))
        }

        fn is_gone(&mut self, held: &Names) -> Result<bool> {
            self.replays += 1;
            let kept = self.kept_back(held);
            Ok(self.faults.split(' ').all(|fault| fault.chars().any(|name| kept.contains(&name.to_string()))))
        }
    }

    /// What is held, and after how many replays.
    fn hold(needs: &'static str, faults: &'static str) -> (Option<String>, usize) {
        let mut world = World { needs, faults, replays: 0 };
        let held = search(&mut world, &Vec::from_iter(('a'..='p').map(String::from))).unwrap();
        (held.map(String::from_iter), world.replays)
    }

    #[test]
    fn one_of_sixteen_is_found_and_checked_in_five_replays() {
        for fault in ["a", "h", "p"] {
            assert_eq!(hold("", fault), (Some(fault.to_owned()), 5));
        }
    }

    #[test]
    fn two_faults_need_two_holds_and_a_fault_of_two_packages_one() {
        assert_eq!(hold("", "c m").0.as_deref(), Some("cm"));
        assert_eq!(hold("", "cm").0.as_deref(), Some("c"));
    }

    #[test]
    fn packages_that_go_together_are_held_together() {
        assert_eq!(hold("ck kc ak", "k").0.as_deref(), Some("ck"));
    }

    #[test]
    fn neither_what_the_culprit_needs_nor_what_needs_it_is_held() {
        assert_eq!(hold("kf fb ak nk", "k").0.as_deref(), Some("k"));
    }

    #[test]
    fn a_fault_that_stays_gets_no_hold() {
        assert_eq!(hold("", "z").0, None);
    }
}
