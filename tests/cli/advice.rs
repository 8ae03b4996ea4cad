//! The advice of an error leads to a result, not to another refusal.

use crate::common::{Run, Scratch, assert_refused, read, run, stdout};
use crate::cover::cover_file;

/// The rest of the line of a refusal from `option` on.
#[track_caller]
fn advised(refusal: Run, option: &str) -> Vec<String> {
    refusal.fails_with(2, &[option]);
    let line = refusal.stderr[refusal.stderr.rfind(option).unwrap()..].lines().next().unwrap();
    line.split(' ').map(str::to_owned).collect()
}

fn with<'a>(args: &[&'a str], more: &'a [String]) -> Vec<&'a str> {
    args.iter().copied().chain(more.iter().map(String::as_str)).collect()
}

#[test]
fn cells_are_offered_only_where_they_can_be_named() {
    for (puzzle, when) in [("dragonfjord", "3 4"), ("dragonfjord", "soon"), ("weekday", "soon")] {
        let cells = advised(run(&["matrix", "--puzzle", puzzle, when]), "--cells");
        stdout(&with(&["matrix", "--puzzle", puzzle], &cells));
    }
    for args in
        [&["count", "3 4", "--puzzle=weekday"][..], &["tour", "--to=soon"], &["count", "--to=3/4"]]
    {
        let run = run(args);
        assert!(run.status == Some(2) && !run.stderr.contains("--cells"), "{run:?}");
    }
}

#[test]
fn every_choice_is_offered_only_where_there_is_one() {
    let scratch = Scratch::new();
    for (board, has_choice) in [("a b c", true), ("_ _", true), ("a _ _ _", false)] {
        let file = scratch.file("p.toml", format!("board = '{board}'\npieces.D = '##'"));
        let stderr = run(&["count", "--dates", "--puzzle", &file]).stderr;
        assert_eq!(stderr.contains("`count --all`"), has_choice, "{stderr}");
        assert_eq!(run(&["count", "--all", "--puzzle", &file]).status == Some(0), has_choice);
    }
    assert_refused(&["count", "--puzzle", &scratch.path("p.toml")], &["look for a missing piece"]);
}

#[test]
fn a_flip_can_be_allowed_on_top_of_the_rule_that_forbade_it() {
    let (p, l) = ("--with=P=1,2,3,8,9", "--with=L=Jan,Feb,Mar,Apr,Oct");
    for rule in ["--no-flip", "--flip=V"] {
        let mut args: Vec<String> = ["count", "Dec 25", rule, p, l].map(str::to_owned).into();
        for _ in [p, l] {
            args.extend(advised(run(&with(&[], &args)), "--flip"));
        }
        stdout(&with(&[], &args));
    }
    let none = ["solve", "Feb 21", "--no-flip"];
    run(&none).fails_with(1, &["--flip all"]);
    stdout(&[&none[..], &["--flip", "all"]].concat());
}

#[test]
fn an_option_that_is_given_again_replaces_itself() {
    let refused = ["count", "Oct 6", "--bom", "--format", "json"];
    assert_refused(&refused, &["--format csv"]);
    assert_eq!(stdout(&[&refused[..], &["--format", "csv"]].concat()), "7\n");
}

#[test]
fn an_option_is_refused_where_it_would_have_no_effect() {
    for (command, needed) in [
        ("solve --fullest --dates", "--all"),
        ("solve --fullest --distinct", "--all"),
        ("solve --hint=1 --limit=3", "--all"),
        ("solve --all --seed=1", "--random"),
        (
            "view --solutions=tests/fixtures/solutions.json --from=2028-01-01 --to=2028-01-03",
            "--tour",
        ),
        ("count --verify --fingerprint", "--shard"),
        ("count --stats --checkpoint-every=1s", "--checkpoint <FILE>"),
        ("cover tests/cases/hub.dlx --usage --fingerprint", "--shard"),
        ("cover tests/cases/hub.dlx --limit=1 --probes=5", "--estimate"),
        ("solve --all --dates --without=sweep", "--without"),
        ("view --tour --to=today --without=sweep", "--without"),
        ("challenge --without=sweep", "--without"),
    ] {
        assert_refused(&Vec::from_iter(command.split(' ')), &[needed]);
    }
    let twice = stdout(&["count", "Jan 4", "--shard=1/2", "--shard=2/2"]);
    assert!(twice.contains("\nshard 2/2\n"));
}

#[test]
fn a_heat_map_is_sent_to_a_table_that_the_puzzle_has() {
    let scratch = Scratch::new();
    let (map, pairs) =
        (scratch.path("m.svg"), scratch.file("p.toml", "board = 'a b c d'\npieces.D = '##'"));
    for (puzzle, when, table) in
        [("dragonfjord", "Oct 6", "--dates"), (&pairs, "a b", "--all-pairs")]
    {
        assert_refused(&["count", when, "--puzzle", puzzle, "--heat-map", &map], &[table]);
        stdout(&["count", table, "--puzzle", puzzle, "--heat-map", &map]);
    }
    assert_refused(&["count", "--puzzle=pentomino-6x10", "--heat-map", &map], &["leave it out"]);
}

#[test]
fn a_guess_at_a_matrix_is_questioned_only_if_the_other_reading_works() {
    for (text, given, option) in [
        ("a,1\n1,0\n0,1\n", &[][..], "--header"),
        ("a,b\n1,0\n0,1\n", &["--no-header"], "--header"),
        (",0,1\np,1,0\nq,0,1\n", &[], "--header"),
        (",0,1\np,1,0\nq,0,1\n", &[], "--no-header"),
        ("id,a\n1,1\n7,1\n0,1\n", &[], "--row-names"),
        ("id,a\np,1\nq,1\n", &["--no-row-names"], "--row-names"),
    ] {
        cover_file("m.csv", text, given).fails_with(2, &[option]);
        cover_file("m.csv", text, &[given, &[option]].concat()).success();
    }
    assert!(!cover_file("m.csv", "1,O\n0,1\n1,2\n", &[]).stderr.contains("--"));
    cover_file("m.csv.gz", b"\x1f\x8b", &[]).fails_with(2, &["`cover - --input-format csv`"]);
}

#[test]
fn a_puzzle_given_to_cover_is_called_a_puzzle() {
    for name in ["dragonfjord", "soma", "weekday"] {
        let file = stdout(&["puzzle", name, "--toml"]);
        cover_file("mine.toml", file, &[]).fails_with(2, &["`count --all --puzzle FILE`"]);
    }
    let short = "box = [2, 1]\n[pieces]\nD = '##'\n";
    cover_file("mine.toml", short, &[]).fails_with(2, &["this is a puzzle"]);
}

#[test]
fn a_misplaced_key_is_sent_where_it_takes_no_others_along() {
    let (scratch, plain) = (Scratch::new(), read("data/puzzles/dragonfjord.toml"));
    let days =
        format!("days = {:?}\n", (1..=31).map(|day| format!("{day:02}")).collect::<Vec<_>>());
    let check = |text: String| run(&["count", "Oct 6", "--puzzle", &scratch.file("p.toml", text)]);
    for misplaced in [format!("{days}{plain}"), format!("{plain}{days}")] {
        check(misplaced).fails_with(2, &["move `days` under [labels]", "at the end of the file"]);
    }
    assert_eq!(check(format!("{plain}[labels]\n{days}")).success(), "7\n");
    let bare = format!("{plain}[labels]\ndays = {:?}", (1..=31).collect::<Vec<_>>());
    check(bare).fails_with(2, &[r#"days = ["...", "..."]"#]);
    check(format!("boards = 2\n{plain}")).fails_with(2, &["rename or remove it"]);
}

#[test]
fn a_hint_is_not_blamed_on_the_puzzle() {
    let scratch = Scratch::new();
    let hint = scratch.file("h.json", stdout(&["solve", "Oct 6", "--hint=2", "--format=json"]));
    assert_refused(&["view", "--solutions", &hint], &["save whole solutions"]);
}

#[test]
fn a_puzzle_is_not_taken_for_a_faulty_problem() {
    assert_refused(&["cover", "data/puzzles/dragonfjord.toml"], &["`matrix --all --puzzle FILE`"]);
    let problem = stdout(&["matrix", "--all", "--puzzle", "data/puzzles/dragonfjord.toml"]);
    assert_eq!(cover_file("p", problem, &[]).success(), "59787\n");
}

#[test]
fn the_library_names_no_option_of_the_program() {
    use dlx_cover::Solver;
    use dlx_cover::format::{Hints, read_matrix};
    use dlx_puzzle::Puzzle;

    let (solver, calendar) = (Solver::new(), Puzzle::load("dragonfjord").unwrap());
    let letters = Puzzle::from_toml("board = 'a b c'\npieces.D = '##'").unwrap();
    let cells: String = (0..60).map(|cell| format!("c{cell} ")).collect();
    let roomy = Puzzle::from_toml(&format!("board = '{cells}'\npieces.I = '{}'", "#".repeat(30)));
    for message in [
        calendar.count("3 4", &solver).unwrap_err().to_string(),
        calendar.count("soon", &solver).unwrap_err().to_string(),
        letters.count("", &solver).unwrap_err().to_string(),
        roomy.unwrap().count_all(&solver).unwrap_err().to_string(),
        Puzzle::from_toml(&read("tests/puzzles/pool-mixed.toml")).unwrap_err().to_string(),
        read_matrix(",0,1\np,1,0\nq,0,1\n", Hints::default()).unwrap_err().to_string(),
    ] {
        assert!(!message.replace("-->", "").contains("--"), "{message}");
    }
}

#[test]
fn a_puzzle_in_place_of_a_date_is_led_to_its_option() {
    for (word, count) in [("soma", "11520\n"), ("data/polyforms/any-fit.toml", "4\n")] {
        let puzzle = advised(run(&["count", word]), "--puzzle");
        assert_eq!(stdout(&with(&["count"], &puzzle)), count);
    }
}
