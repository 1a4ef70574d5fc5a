//! Gets the agent into an application's JVMs, without getting in the way of its launcher.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::sandbox::{CHANNEL, Program, View};

/// The first two start a JVM sooner, and clash with no choice of the application's, as a collector would. GTK's file
/// dialogs would be out of the agent's sight.
const OPTIONS: &str = "-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dsun.awt.disableGtkFileDialogs=true";
/// What `bin/java` is called beside the wrapper that takes its place.
const REAL: &str = "java-itself";
const WRAPPER: &str = include_str!("java.sh");
const SYSTEM_RUNTIMES: &str = "/usr/lib/jvm";
const DEEPEST_LIBRARY: usize = 7;

/// The Java runtimes that an application may start, by their paths in the sandbox.
#[derive(Default)]
pub(crate) struct Runtimes {
    /// Each `bin` with a `java`, and whether that can load an agent.
    launchers: Vec<(PathBuf, bool)>,
    /// The application has a runtime of its own that cannot, as those of `jlink` and `jpackage` often are.
    has_a_bare_one: bool,
}

impl Runtimes {
    pub fn of(program: &Program) -> Self {
        let (view, mut runtimes) = (&program.view, Self::default());
        let shown = view.shown().map(|(_, target)| target.to_owned());
        let chosen = view.search_path.iter().filter_map(|folder| Some(folder.parent()?.to_owned()));
        let system = chosen.filter(|home| home.join("bin/java").is_file()).chain([SYSTEM_RUNTIMES.into()]);
        let layers = view.layers.iter().map(|layer| (layer.clone(), PathBuf::from("/")));
        let places = shown.chain(crate::subject::installations(program)).chain(system);
        let sources = places.flat_map(|place| view.sources_of(&place).into_iter().map(move |it| (it, place.clone())));
        for (source, place) in sources.chain(layers) {
            let entries = WalkDir::new(&source).max_depth(DEEPEST_LIBRARY).into_iter().flatten();
            for library in entries.filter(|entry| entry.file_name() == "libjava.so") {
                let has_agents = library.path().with_file_name("libinstrument.so").exists();
                runtimes.has_a_bare_one |= !has_agents;
                // Java 8 has one in its `jre` too.
                let homes = library.path().ancestors().skip(2).take(3).flat_map(|home| home.strip_prefix(&source));
                let homes = homes
                    .filter(|home| source.join(home).join("bin/java").symlink_metadata().is_ok_and(|it| it.is_file()));
                runtimes.launchers.extend(homes.map(|home| (place.join(home).join("bin"), has_agents)));
            }
        }
        runtimes.launchers.sort();
        runtimes.launchers.dedup_by(|one, other| one.0 == other.0);
        runtimes
    }

    /// The environment reaches every JVM, but one that takes options from there says so in its first line, which is
    /// where a launcher looks for the version. So each `java` gets a wrapper that passes them as arguments instead.
    /// A JVM that is not driven gets only the view's own agent.
    pub fn equip(&self, view: &mut View, channel: &Path, is_driven: bool) -> io::Result<()> {
        let other_agent = view.java_agent.clone();
        let options = |has_agents| {
            let all = [other_agent.clone().filter(|_| has_agents), is_driven.then(|| options(has_agents))];
            Vec::from_iter(all.into_iter().flatten()).join(" ")
        };
        let for_any = options(!self.has_a_bare_one);
        // A wrapper would have the sandbox's paths, which a root does not.
        let launchers = if view.root.is_some() { &[][..] } else { &self.launchers };
        for (number, (bin, has_agents)) in launchers.iter().enumerate() {
            let Some(real) = view.sources_of(&bin.join("java")).pop().filter(|real| real.is_file()) else { continue };
            let folder = channel.join(format!("java-{number}"));
            fs::create_dir(&folder)?;
            fs::copy(real, folder.join(REAL))?;
            let words = [for_any.clone(), options(*has_agents), bin.join(REAL).to_string_lossy().into_owned()];
            let words = shlex::try_join(words.iter().map(String::as_str)).map_err(io::Error::other)?;
            fs::write(folder.join("java"), format!("#!/bin/sh\nset -- {words} \"$@\"\n{WRAPPER}"))?;
            fs::set_permissions(folder.join("java"), fs::Permissions::from_mode(0o755))?;
            view.additions.push((bin.clone(), folder));
        }
        view.environment.extend((!for_any.is_empty()).then(|| ("JAVA_TOOL_OPTIONS", for_any.into())));
        Ok(())
    }
}

/// Without the module `java.instrument`, AWT loads the agent as it would a screen reader. That is later than `main`.
fn options(has_agents: bool) -> String {
    let jar = format!("{CHANNEL}/agent.jar");
    match has_agents {
        true => format!("-javaagent:{jar}={CHANNEL} {OPTIONS}"),
        false => format!(
            "-Xbootclasspath/a:{jar} -Dpatchwalk.channel={CHANNEL} \
             -Djavax.accessibility.assistive_technologies=patchwalk.agent.Assistant \
             -XX:+IgnoreUnrecognizedVMOptions --add-exports=java.base/jdk.internal.module=ALL-UNNAMED {OPTIONS}"
        ),
    }
}
