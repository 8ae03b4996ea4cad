//! The commands in the manual print what it says.

use crate::{mastermind, project_file, stdout};

/// Whether `actual` is `expected`, in which a line of `...` stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skip| matches(rest, &actual[skip..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

/// What the player typed, if this line of a game starts with a prompt such as `2> `.
fn typed(line: &str) -> Option<&str> {
    line.split_once("> ").filter(|(turn, _)| turn.parse::<u8>().is_ok()).map(|(_, text)| text)
}

#[test]
fn every_example_prints_what_the_page_shows() {
    let page = project_file("docs/mastermind.md");
    let folder = tempfile::tempdir().unwrap();
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("$ mastermind ").skip(1)).collect();
    assert_eq!(examples.len(), page.matches("\n$ ").count());
    for example in examples {
        let (args, shown) = example.split_once('\n').unwrap();
        let input: Vec<_> = shown.lines().filter_map(typed).collect();
        let expected: Vec<_> = shown.lines().filter(|line| typed(line).is_none()).collect();
        let actual = stdout(mastermind(args).current_dir(&folder).write_stdin(input.join("\n")));
        let actual_lines: Vec<_> = actual.lines().collect();
        assert!(matches(&expected, &actual_lines), "mastermind {args} printed:\n{actual}");
    }
}
