//! How the applications were named on the command line, and how much of that a bundle keeps for `replay`.

use anyhow::{Result, bail};
use clap::ValueEnum;
use patchwalk_core::bundle::Recipe;
use patchwalk_core::state::Pair;

use super::{grants, machine};
use crate::cli::{Launch, Patching, Revisions, Toolkit};
use crate::demo::{self};
use crate::failure::Failure;
use crate::login::Login;
use crate::output::say;
use crate::privacy::{options, scrub_command};
use crate::subject::{self, Patch, Subject};

pub(super) enum Given {
    Names(Vec<String>),
    Patched(String, Patch),
    Revisions(String, Revisions),
    Demo(Toolkit),
}

impl Given {
    pub fn new(before: Option<String>, after: Option<String>, patching: Patching, mut revisions: Revisions) -> Self {
        let patch = patching.patch.map(Patch::Given).or(patching.upgrade.map(Patch::Upgrade));
        match (revisions.git.take(), before, patch) {
            (Some(range), ..) => Self::Revisions(range, revisions),
            (None, Some(app), Some(patch)) => Self::Patched(app, patch),
            (None, before, _) => Self::Names(before.into_iter().chain(after).collect()),
        }
    }

    pub fn demo(toolkit: Option<Toolkit>) -> Self {
        Self::Demo(toolkit.unwrap_or_else(Toolkit::installed))
    }

    pub fn prepare(&self, launch: &Launch) -> Result<Vec<Subject>> {
        match self {
            Self::Names(names) => subject::prepare(&Vec::from_iter(names.iter().map(String::as_str)), launch),
            Self::Patched(app, patch) => subject::prepare_patched(app, patch, launch),
            Self::Revisions(range, revisions) => subject::prepare_revisions(range, revisions, launch),
            Self::Demo(toolkit) => {
                let versions = demo::Versions::unpack(*toolkit)?;
                let mut subjects = subject::prepare(&[&versions.before, &versions.after], launch)?;
                subjects[0].keep(versions.folder);
                Ok(subjects)
            }
        }
    }
}

/// The masks as a bundle keeps them for judging. What follows `token=` is a secret only if it is no pattern itself.
pub(super) fn masks(launch: &Launch, login: &Login) -> Vec<String> {
    let mut masks = Vec::from_iter(launch.mask.iter().map(|mask| login.conceal(mask)));
    for mask in &mut masks {
        let is_a_pattern = mask.contains(['\\', '[', '*']);
        *mask = if is_a_pattern { scrub_command::conceal_home(mask) } else { scrub_command::conceal(mask) };
    }
    masks
}

pub(super) fn of(given: &Given, launch: &Launch, login: &Login, subjects: &[Subject]) -> Recipe {
    let discreet = |text: &str| scrub_command::conceal(&login.conceal(text));
    let kept = |text: &Option<String>| text.as_deref().map(discreet);
    let all = |texts: &[String]| texts.iter().map(|text| discreet(text)).collect();
    let mut recipe = Recipe {
        run: kept(&launch.run),
        url: kept(&launch.url),
        api: kept(&launch.api),
        api_url: kept(&launch.api_url),
        har: launch.har.as_ref().map(|path| discreet(&path.to_string_lossy())),
        ignore_request: all(&launch.ignore_request),
        open: launch.open.iter().map(|path| discreet(&path.to_string_lossy())).collect(),
        home: launch.home.as_ref().map(|path| discreet(&path.to_string_lossy())),
        hooks: all(&launch.hook),
        probes: all(&launch.probe),
        migrate: kept(&launch.migrate),
        locale: launch.locale.clone(),
        variables: launch.env.iter().map(|variable| discreet(&options::kept_variable(variable))).collect(),
        avoid: all(&launch.avoid),
        ignore: all(&launch.ignore),
        mask: all(&launch.mask),
        values: all(&launch.value),
        checksums: Pair::from_fn(|side| {
            subjects
                .get(side as usize)
                .iter()
                .flat_map(|subject| &subject.checksums)
                .map(|line| login.conceal(line))
                .collect()
        }),
        environment: machine::describe(subjects, launch.locale.as_deref()),
        ..Recipe::default()
    };
    match given {
        Given::Names(names) if !names.iter().any(|name| subject::is_remote(name)) => {
            recipe.subjects = names.iter().map(|name| discreet(name)).collect();
        }
        Given::Patched(app, Patch::Given(patch)) => {
            (recipe.subjects, recipe.patch) = (vec![discreet(app)], Some(discreet(patch)));
        }
        Given::Demo(toolkit) => recipe.demo = toolkit.to_possible_value().map(|value| value.get_name().to_owned()),
        _ => {}
    }
    Recipe { contents: grants::contents(&recipe, launch), ..recipe }
}

/// Fills in what the user has not said. A bundle may come from anyone, so it cannot ask for the network or for a build.
pub(super) fn complete(launch: &mut Launch, recipe: &Recipe) -> Result<()> {
    let own = grants::named_by(launch);
    fill_one("--run", &mut launch.run, &recipe.run)?;
    fill_one("--url", &mut launch.url, &recipe.url)?;
    fill_one("--api", &mut launch.api, &recipe.api)?;
    fill_one("--api-url", &mut launch.api_url, &recipe.api_url)?;
    fill_one("--har", &mut launch.har, &recipe.har)?;
    fill_one("--home", &mut launch.home, &recipe.home)?;
    launch.ignore_request.extend(recipe.ignore_request.iter().filter_map(|text| scrub_command::restore(text)));
    fill("--open", &mut launch.open, &recipe.open)?;
    fill("--hook", &mut launch.hook, &recipe.hooks)?;
    fill("--probe", &mut launch.probe, &recipe.probes)?;
    fill_one("--migrate", &mut launch.migrate, &recipe.migrate)?;
    fill_one("--locale", &mut launch.locale, &recipe.locale)?;
    fill_variables(&mut launch.env, &recipe.variables)?;
    fill("--avoid", &mut launch.avoid, &recipe.avoid)?;
    fill("--ignore", &mut launch.ignore, &recipe.ignore)?;
    fill("--mask", &mut launch.mask, &recipe.mask)?;
    // A text that held a secret is still one of a pair.
    if launch.value.is_empty() {
        launch.value.extend(recipe.values.iter().map(|text| scrub_command::restore(text).unwrap_or(text.clone())));
    }
    let asked = grants::named_by(launch).into_iter().filter(|path| !own.contains(path));
    grants::require(asked.collect(), recipe, &launch.grant)
}

/// Shows what will be run and copied, some of which a bundle may have chosen.
pub(super) fn announce(launch: &Launch) {
    let files = launch.open.iter().chain(&launch.home).chain(&launch.har);
    files.for_each(|path| say(&format!("It gets a copy of {}", path.display())));
    let commands = launch.run.iter().chain(&launch.api).chain(&launch.hook).chain(&launch.probe);
    let commands = commands.chain(&launch.migrate);
    commands.for_each(|command| say(&format!("It runs: {command}")));
    for variable in &launch.env {
        say(&format!("It sets: {}", scrub_command::conceal(&options::kept_variable(variable))));
    }
}

/// Like `complete`, and gives the two versions.
pub(super) fn follow(recipe: &Recipe, given: Given, launch: &mut Launch) -> Result<Given> {
    complete(launch, recipe)?;
    match &given {
        Given::Names(names) if names.is_empty() => {}
        Given::Names(names) if names.len() == 1 => bail!(Failure::new("only one version is named", NAME_THEM)),
        _ => return Ok(given),
    }
    if let Some(toolkit) = recipe.demo.as_deref().and_then(|name| Toolkit::from_str(name, true).ok()) {
        return Ok(Given::Demo(toolkit));
    }
    let usable = recipe.subjects.iter().filter_map(|name| scrub_command::restore(name));
    let names: Vec<_> = usable.filter(|name| !subject::is_remote(name)).collect();
    let patch = recipe.patch.as_deref().and_then(scrub_command::restore);
    let paths = names.iter().chain(&patch).flat_map(|name| grants::named_in(name));
    grants::require(paths.collect(), recipe, &launch.grant)?;
    match (&names[..], patch) {
        ([app], Some(patch)) => Ok(Given::Patched(app.clone(), Patch::Given(patch))),
        ([_, _], _) => Ok(Given::Names(names)),
        _ => bail!(Failure::new("the run does not say where its two versions are", NAME_THEM)),
    }
}

fn fill_one<T: From<String>>(name: &str, option: &mut Option<T>, stored: &Option<String>) -> Result<(), Failure> {
    if let (None, Some(stored)) = (&option, stored) {
        *option = Some(restored(name, stored)?.into());
    }
    Ok(())
}

fn fill<T: From<String>>(name: &str, option: &mut Vec<T>, stored: &[String]) -> Result<(), Failure> {
    if option.is_empty() {
        *option = stored.iter().map(|text| restored(name, text).map(T::from)).collect::<Result<_, _>>()?;
    }
    Ok(())
}

/// Only those that had a secret must be given again. A name alone would be read from this user's environment.
fn fill_variables(variables: &mut Vec<String>, stored: &[String]) -> Result<(), Failure> {
    let is_given = |name: &str| variables.iter().any(|own| options::name_of(own) == name);
    let others = stored.iter().filter(|variable| variable.contains('=') && !is_given(options::name_of(variable)));
    let others = others.map(|variable| restored(&format!("--env {}", options::name_of(variable)), variable));
    variables.splice(..0, others.collect::<Result<Vec<_>, _>>()?);
    Ok(())
}

fn restored(name: &str, stored: &str) -> Result<String, Failure> {
    scrub_command::restore(stored).ok_or_else(|| {
        Failure::new(format!("the run's {name} had a secret, which was not kept"), format!("give {name} again"))
    })
}

pub(super) const NAME_THEM: &str =
    "name them as for check: patchwalk replay BUNDLE FINDING BEFORE AFTER, or with --patch, --upgrade or --git";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bundle_cannot_ask_for_a_live_site() {
        let recipe = Recipe { subjects: vec!["old".into(), " HTTP://app.example/".into()], ..Recipe::default() };
        let error = follow(&recipe, Given::Names(Vec::new()), &mut Launch::default()).err().unwrap();
        assert!(error.to_string().contains("does not say where"));
    }

    #[test]
    fn a_bundle_cannot_ask_for_an_image_by_name_or_for_a_variable_of_the_users() {
        for name in ["docker://app.example/notes:1", "containers-storage:notes", "team/notes:2"] {
            let recipe = Recipe { subjects: vec!["old".into(), name.into()], ..Recipe::default() };
            assert!(follow(&recipe, Given::Names(Vec::new()), &mut Launch::default()).is_err());
        }
        let (recipe, mut launch) =
            (Recipe { variables: vec!["PATH".into(), "A=1".into()], ..Recipe::default() }, Launch::default());
        complete(&mut launch, &recipe).unwrap();
        assert_eq!(launch.env, ["A=1"]);
    }

    #[test]
    fn a_probe_that_lost_its_secret_must_be_given_again() {
        let probe = "PGPASSWORD=x psql".to_owned();
        let recipe = Recipe { probes: vec![scrub_command::conceal(&probe)], ..Recipe::default() };
        assert!(complete(&mut Launch::default(), &recipe).unwrap_err().to_string().contains("give --probe again"));
        complete(&mut Launch { probe: vec![probe], ..Launch::default() }, &recipe).unwrap();
    }
}
