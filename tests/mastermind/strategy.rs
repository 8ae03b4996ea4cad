use crate::{mastermind, reference, run, stdout};

#[test]
fn reproduces_every_reference_row() {
    let rows = reference::<7>("strategies-4x6");
    assert_eq!(rows.len(), 80);
    for group in rows.chunk_by(|a, b| a[..3] == b[..3]) {
        let [heuristic, guesses, tie, ..] = &group[0];
        let args = format!(
            "strategy --distribution --heuristic {heuristic} --guesses {guesses} --tie {tie}"
        );
        let expected: String = group.iter().map(|row| row[3..].join(",") + "\n").collect();
        assert_eq!(run(&args), format!("opener,total,worst,distribution\n{expected}"), "{args}");
    }
}

#[test]
fn the_default_is_knuths_strategy() {
    assert_eq!(run("strategy --opener 1122"), "opener,total,worst\n1122,5801,5\n");
}

#[test]
fn five_slots_and_eight_colours() {
    assert_eq!(run("strategy -s5 -c8 --opener 11223"), "opener,total,worst\n11223,183775,7\n");
}

/// The figures are those of mikemag/Mastermind.
#[test]
fn many_colours_and_many_slots() {
    assert!(run("strategy -s3 -c15 --opener 123").ends_with("\n123,23627,9\n"));
    assert!(run("strategy -s8 -c2 --opener 11111222").ends_with("\n11111222,1126,6\n"));
}

/// The figure is that of mikemag/Mastermind.
#[test]
#[ignore = "slow: 117,649 secrets"]
fn six_slots_and_seven_colours() {
    assert!(run("strategy -s6 -c7 --opener 112234").ends_with("\n112234,672380,8\n"));
}

#[test]
fn colours_past_nine_are_letters_in_either_case() {
    assert_eq!(run("strategy -s1 -c12 --opener c"), "opener,total,worst\nC,78,12\n");
}

#[test]
fn the_tree_is_that_of_the_best_opener() {
    let folder = tempfile::tempdir().unwrap();
    stdout(mastermind("strategy --heuristic most-parts --tree tree.json").current_dir(&folder));
    assert_eq!(stdout(mastermind("check tree.json").current_dir(&folder)), "total,worst\n5668,6\n");
}
