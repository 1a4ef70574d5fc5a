//! RPMs, AppImages, OCI images and Flatpaks, each made by its own tools.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Host, ONCE, Outcome, PATCHED, PYTHON, Stage, UNPATCHED, User};

const FORMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/forms");
/// Copies programs into the folder `$1`, with their libraries.
const COPY_PROGRAMS: &str = r#"copy_programs() {
    root=$1; shift
    for file in "$@" $(ldd "$@" | grep -o '/[^ ]*[^: ] ' | sort -u); do install -D "$file" "$root$file"; done
}"#;
const SHOP: [&str; 2] = ["--url", "http://localhost/"];

fn cut_short(stage: &Stage, whole: &str, name: &str) {
    let bytes = fs::read(stage.path(whole)).unwrap();
    stage.write(name, &bytes[..bytes.len() * 9 / 10]);
}

#[test]
fn rpm() {
    let stage = Stage::new();
    for (version, patch) in [("1.0", UNPATCHED), ("1.1", PATCHED)] {
        stage.native("files/opt/counter", "counter", patch);
        stage.script("files/usr/bin/counter", &format!("cd /opt/counter && exec {PYTHON}"));
        let head =
            format!("Name: counter\nVersion: {version}\nRelease: 1\nSummary: s\nLicense: MIT\nBuildArch: noarch");
        let body =
            "%description\n%install\ncp -R %{_topdir}/files/. %{buildroot}\n%post\nfalse\n%files\n/opt\n/usr/bin/*";
        stage.write("counter.spec", format!("{head}\n{body}\n"));
        stage.shell(r#"rpmbuild -bb --define "_topdir $PWD" --define '__os_install_post %nil' counter.spec"#);
    }
    stage.shell("mv RPMS/noarch/counter-1.0* 'old one.RPM'");
    let run = stage.run(&[&["check", "old one.RPM", "RPMS/noarch"], ONCE].concat());
    run.expect_miscount();
    assert!(run.stdout.contains("counter 1.1-1") && run.sentences("remarks").contains("counter (%post)"));

    cut_short(&stage, "old one.RPM", "cut.rpm");
    stage.run(&["rip", "cut.rpm", "--out", "none"]).expect_refusal("cannot unpack cut.rpm", "whole RPM");
}

#[test]
fn appimage() {
    let stage = Stage::new();
    for (name, patch) in [("Counter 1.AppImage", UNPATCHED), ("counter", PATCHED)] {
        stage.native("files", "counter", patch);
        stage.script("files/AppRun", &format!("cd \"$APPDIR\" && exec {PYTHON}"));
        // Any program will do for the runtime, since it is not run.
        stage.shell(&format!(
            r"mksquashfs files squashed -noappend && cat /bin/false squashed >'{name}'
            printf 'AI\002' | dd of='{name}' bs=1 seek=8 conv=notrunc"
        ));
    }
    stage.run(&[&["check", "Counter 1.AppImage", "counter"], ONCE].concat()).expect_miscount();

    stage.shell("head -c 300 squashed | cat /bin/false - >cut.appimage; echo text >text.appimage");
    for name in ["cut.appimage", "text.appimage"] {
        stage.run(&["rip", name, "--out", "none"]).expect_refusal(&format!("cannot unpack {name}"), "whole AppImage");
    }
    stage.run(&["rip", "my own.AppImage", "--out", "none"]).expect_refusal("my own.AppImage does not exist", "path");
    let stage = stage.with_only(&["bwrap"]);
    stage.run(&["rip", "counter", "--out", "none"]).expect_refusal("unsquashfs is not on PATH", "squashfs-tools");
}

/// The layout `shop` has the tags `v1` and `v2`. They have nothing of this system's, but for BusyBox.
fn with_images() -> Stage {
    let stage = Stage::new();
    stage.shell(&format!(
        r#"{COPY_PROGRAMS}
        mkdir -p files/bin files/var/lib/shop files/www/cgi-bin
        copy_programs files "$(command -v busybox)"
        for name in sh cat cut mv httpd; do ln -s "$(command -v busybox)" files/bin/$name; done
        cp {FORMS}/shop/start files/bin; cp {FORMS}/shop/customers files/www/cgi-bin; cp {FORMS}/shop/index.html files/www
        tar -C files -cf layer .
        umoci init --layout shop; umoci new --image shop:v1; umoci raw add-layer --image shop:v1 layer
        umoci config --image shop:v1 --config.entrypoint start --config.cmd httpd --config.cmd=-f \
            --config.workingdir /www --config.exposedports 80/tcp --config.env GREETING=Customers: --config.env VERSION=1
        umoci config --image shop:v1 --tag v2 --config.env VERSION=2
        rm -r files layer; chmod -R a+rX shop"#
    ));
    stage
}

#[track_caller]
fn expect_the_lost_column(run: &Outcome) -> Vec<String> {
    let loss = run.differences().into_iter().find(|it| it.values() == ("Customers: Ada,555-0100", "Customers: Ada"));
    loss.expect("the loss is not seen").steps
}

#[test]
fn server_in_an_image_loses_a_column_in_its_migration() {
    let stage = with_images().run_by(User::Ordinary);
    stage.shell(
        "skopeo --insecure-policy copy oci:shop:v1 'docker-archive:shop 1.tar' && gzip 'shop 1.tar'
        skopeo --insecure-policy copy --dest-compress-format zstd oci:shop:v2 oci-archive:shop-2.tar; chmod a+r *.tar*",
    );
    let run = stage.run(&[&["check", "shop 1.tar.gz", "shop-2.tar"], &SHOP[..], ONCE].concat());
    let steps = expect_the_lost_column(&run);
    assert!(steps[0].contains("Add Ada") && steps.iter().any(|step| step.starts_with("quit, and start again")));

    stage.run(&["rip", "shop-2.tar", "--out", "none"]).expect_refusal("is a server", "--url http://localhost:80/");
    cut_short(&stage, "shop 1.tar.gz", "cut.tar.gz");
    stage.run(&["rip", "cut.tar.gz", "--out", "none"]).expect_refusal("cannot unpack cut.tar.gz", "whole image");
    stage.write("stack.yml", "services:\n  web:\n    image: shop\n");
    stage.run(&["rip", "stack.yml", "--out", "none"]).expect_refusal("is a compose file", "give the image");
}

#[test]
fn image_by_name_runs_the_users_commands_in_its_own_system() {
    let (stage, cache) = (with_images().run_by(User::Ordinary), tempfile::tempdir().unwrap());
    fs::set_permissions(cache.path(), fs::Permissions::from_mode(0o777)).unwrap();
    let registry = Host::start(&stage, "registry.py", &["shop"]);
    let settings = format!("[[registry]]\nlocation = '{}'\ninsecure = true\n", registry.address);
    stage.write(stage.home().join(".config/containers/registries.conf"), settings);
    let stage = stage.env("XDG_DATA_HOME", cache.path()).env("XDG_RUNTIME_DIR", cache.path());
    let stage = stage.comparing(&["shop:v1", &format!("{}/team/shop:v1", registry.address), SHOP[0], SHOP[1]]);
    let fill = "cd /var/lib/shop; echo Ada,555-0100 >customers.csv; echo $VERSION >version";
    let migrate = "cd /var/lib/shop; cut -d , -f 1 customers.csv >new; mv new customers.csv";
    let run = stage.check(&[ONCE, &["--hook", fill, "--migrate", migrate]].concat());
    assert_eq!(expect_the_lost_column(&run), [""; 0]);
}

#[test]
fn files_of_an_image_never_leave_the_clone() {
    let stage = with_images();
    let outside = stage.write("outside/kept", "mine");
    stage.shell(
        r#"mkdir -p first/etc; ln -s "$PWD/outside" first/door; ln -s "$PWD/outside/kept" first/etc/passwd
        tar -C first -cf links .; rm -r first; echo theirs >file
        for name in door/kept "../../../../../..$PWD/outside/new"; do tar -rPf files --transform "s,.*,$name," file; done
        umoci raw add-layer --image shop:v2 links; umoci raw add-layer --image shop:v2 files"#,
    );
    let run =
        stage.run(&[&["rip", "oci:shop:v2", "--hook", "cat /door/kept; echo more >>/door/kept"], &SHOP[..]].concat());
    assert!(run.labels().contains(&"Customers: Ada,555-0100".to_owned()));
    assert_eq!(fs::read_to_string(outside).unwrap(), "mine");
    assert!(!stage.path("outside/new").exists());
}

#[test]
fn flatpak_that_is_installed_against_a_bundle() {
    let installation = tempfile::tempdir().unwrap();
    let stage = Stage::new().env("FLATPAK_USER_DIR", installation.path());
    stage.shell(&format!(
        r#"{COPY_PROGRAMS}
        arch=$(flatpak --default-arch) runtime=org.example.Platform id=org.example.Counter
        mkdir -p app/files/bin app/export runtime/files/etc/fonts
        cc -o app/files/bin/counter {FORMS}/counter.c -l:libgtk-3.so.0 -l:libgobject-2.0.so.0
        copy_programs runtime/files "$PWD/app/files/bin/counter"
        echo '<fontconfig><dir>/run/host/fonts</dir></fontconfig>' >runtime/files/etc/fonts/fonts.conf
        printf '[Runtime]\nname=%s\n' $runtime >runtime/metadata
        ostree init --repo=repo --mode=bare-user-only
        commit() {{ ostree commit --repo=repo --fsync=no --branch="$2" --add-metadata-string="xa.metadata=$(cat "$1/metadata")
" "$1"; }}
        commit runtime runtime/$runtime/$arch/1
        for answer in Two Three; do
            printf '[Application]\nname=%s\nruntime=%s\ncommand=counter\n[Environment]\nANSWER=%s words\n' \
                $id $runtime/$arch/1 $answer >app/metadata
            commit app app/$id/$arch/master
            flatpak build-bundle repo $answer.flatpak $id
        done
        flatpak build-update-repo repo
        flatpak --user remote-add --no-gpg-verify local "$PWD/repo"
        flatpak --user install --noninteractive local $runtime
        flatpak --user install --noninteractive --bundle Two.flatpak
        rm -r repo runtime"#
    ));
    stage.run(&[&["check", "org.example.Counter", "Three.flatpak"], ONCE].concat()).expect_miscount();

    cut_short(&stage, "Three.flatpak", "cut.flatpak");
    stage.run(&["rip", "cut.flatpak", "--out", "none"]).expect_refusal("cannot unpack cut.flatpak", "whole Flatpak");
    let patched = stage.run(&["check", "Two.flatpak", "--patch", "true", "--out", "none"]);
    patched.expect_refusal("takes no patch", "both versions");
}
