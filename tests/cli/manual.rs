//! The README and the docs show what the program prints.

use std::process::Command;

use crate::common::{Run, Scratch, program, read};

#[test]
fn every_example_prints_what_the_page_shows() {
    for page in [
        "README.md",
        "docs/counting.md",
        "docs/polyforms.md",
        "docs/cover.md",
        "docs/cluster.md",
        "docs/sequences.md",
        "docs/long-counts.md",
        "docs/modelling.md",
    ]
    .map(read)
    {
        check_examples(&page, |command| program(&Vec::from_iter(command.split(' ').skip(1))));
    }
}

#[test]
#[cfg(unix)]
fn every_recipe_prints_what_the_page_shows() {
    check_examples(&read("docs/recipes.md"), |command| {
        let mut shell = Command::new("bash");
        let script = format!("set -o pipefail; dlx-calendar() {{ \"$0\" \"$@\"; }}; {command}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_dlx-calendar")]);
        shell
    });
}

fn check_examples(page: &str, prepared: impl Fn(&str) -> Command) {
    let (scratch, mut examples) = (Scratch::new(), 0);
    let blocks = page.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
    for example in blocks.flat_map(|block| block.split("$ ").skip(1)) {
        let (command, shown) = example.split_once('\n').unwrap();
        match command.strip_prefix("cat ") {
            Some(name) => drop(scratch.file(name, shown)),
            None => assert_eq!(
                Run::of(prepared(command).current_dir(scratch.path(""))).success(),
                shown,
                "{command}"
            ),
        }
        examples += 1;
    }
    assert_eq!(examples, page.matches("\n$ ").count());
}

#[test]
#[cfg(unix)]
fn the_readmes_tables_and_data_are_current() {
    let mut script = Command::new("bash");
    script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/reproduce.sh"));
    script.args(["--check", "readme"]).env("DLX_CALENDAR", env!("CARGO_BIN_EXE_dlx-calendar"));
    let run = Run::of(&mut script);
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn the_manifest_and_the_readme_agree_on_the_compiler_and_the_licences() {
    let readme = read("README.md");
    assert!(readme.contains(&format!("You need Rust {} or later", env!("CARGO_PKG_RUST_VERSION"))));
    for (licence, file) in [
        ("MIT", "LICENSE-MIT"),
        ("Apache-2.0", "LICENSE-APACHE"),
        ("OFL-1.1", "crates/output/fonts/LICENSE-OFL"),
    ] {
        assert!(env!("CARGO_PKG_LICENSE").contains(licence), "{licence}");
        assert!(readme.contains(&format!("]({file})")) && !read(file).is_empty(), "{file}");
    }
}
