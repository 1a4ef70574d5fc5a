//! The applications of this folder, for the tests of the probes and for their benchmark.

use std::fs;
use std::path::Path;
use std::process::Command;

use walkdir::WalkDir;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests");
const CC: &str = "cc -O2 -s -Wall -Wextra -Werror";
const JAVAC: &str = "javac -J-XX:TieredStopAtLevel=1 -g -Xlint:all,-options -Werror -d classes";
const JAR: &str = "jar -J-XX:TieredStopAtLevel=1";

/// Makes `before` and `after` in a folder. Each changed function has a text that ends in ", new", or else in ", old".
pub fn lay_out(app: &str, folder: &Path) {
    let source = Path::new(TESTS).join("reach").join(app);
    for (side, ending) in [("before", ", old"), ("after", ", new")] {
        let side = folder.join(side);
        for entry in WalkDir::new(&source).into_iter().map(Result::unwrap) {
            let copy = side.join(entry.path().strip_prefix(&source).unwrap());
            match entry.file_type().is_dir() {
                true => fs::create_dir_all(copy),
                false => fs::write(copy, fs::read_to_string(entry.path()).unwrap().replace(", new", ending)),
            }
            .unwrap();
        }
        fs::copy(format!("{TESTS}/native/shared/gtk3.py"), side.join("gtk3.py")).unwrap();
        let library = fs::read_to_string(format!("{TESTS}/reach/plug.c")).unwrap();
        fs::write(side.join("plug.c"), library.replace(", new", ending)).unwrap();
        let script = format!("{}\nrm -rf classes *.c *.java", build(app));
        assert!(Command::new("sh").args(["-ec", &script]).current_dir(side).status().unwrap().success());
    }
}

fn build(app: &str) -> String {
    let library = format!("{CC} -shared -fPIC -o libplug.so plug.c");
    match app {
        "server" => format!(
            "{library}; {CC} -rdynamic -pthread -o signals signals.c -ldl; {JAVAC} *.java; {JAR} cf tool.jar -C classes ."
        ),
        "swing" => format!("{JAVAC} --release 8 *.java; {JAR} cfe app.jar Main help.txt -C classes .; rm help.txt"),
        "gtk" => library,
        "opaque" => format!("{CC} -o wary wary.c"),
        _ => String::new(),
    }
}

/// The options that start it.
pub fn options(app: &str) -> &'static [&'static str] {
    match app {
        "server" => &["--run", "node server.mjs", "--url", "http://localhost:8000/"],
        "swing" => &["--run", "java -jar app.jar"],
        "gtk" => &["--run", "PYTHONPATH=$PYTHONPATH:site /usr/bin/python3 main.py"],
        "opaque" => &["--run", "/usr/bin/python3 -E main.py"],
        _ => &[],
    }
}
