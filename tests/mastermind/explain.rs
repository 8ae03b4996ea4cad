use crate::{assert_refused, mastermind, run};

#[test]
fn a_new_game_has_every_code_of_the_pattern_1122_as_best() {
    let text = run("explain");
    assert!(text.starts_with("Codes left: 1296\n"));
    assert!(text.contains("  and 1236 more\nBest guesses by minimax that can win: 90\n"));
    assert!(text.contains("Play 1122.\n"));
    assert!(run("explain --all").contains(" 6666\nBest"));
}

#[test]
fn follows_the_rule_it_is_given() {
    let advice = |options: &str| run(&format!("explain 1122=1,0 1344=0,1 {options}"));
    assert!(advice("--guesses no-preference").contains("Play 1525.\n"));
    assert!(advice("--tie greatest").contains("Play 6452.\n"));
    assert!(advice("--heuristic first-possible").contains("Play 3523.\n"));
    assert!(
        advice("--compare 1111")
            .contains("black,white  3526  1525  1111\n0,0             0     0    36\n")
    );
}

#[test]
fn the_last_code_is_played_and_a_win_ends_the_game() {
    assert!(run("explain -s2 -c3 12=0,2").contains("Play 21.\n"));
    assert!(run("explain 1122=1,0 3526=4,0").ends_with("The game is won: the secret is 3526.\n"));
}

#[test]
fn a_format_gives_a_row_for_each_best_guess() {
    assert_eq!(
        run("explain -s1 -c3 1=0,0 --compare 1 --format csv"),
        "guess,best,possible,largest,parts,b0w0,b0w1,b1w0\n\
         2,1,1,1,2,1,0,1\n3,1,1,1,2,1,0,1\n1,0,0,2,1,2,0,0\n"
    );
}

#[test]
fn blames_only_the_answers_that_contradict_each_other() {
    assert_refused(
        &mut mastermind("explain 1122=0,0 3456=1,1 1111=1,0 3333=1,0"),
        "contradict each other: no code of 4 slots and 6 colours gives 1122=0,0 and 1111=1,0;",
    );
}

#[test]
fn refuses_malformed_clues() {
    for (clue, cause) in [
        ("1122", "has no answer"),
        ("112=1,0", "it has 3 pegs"),
        ("1127=1,0", "there is no colour '7'; codes run from 1111 to 6666"),
        ("0011=1,0", "colours count from 1"),
        ("11é2=1,0", "there is no colour 'é'"),
        ("1122=1", "write BLACK,WHITE"),
        ("1122=-1,0", "write BLACK,WHITE"),
        ("1122=3,2", "a code has only 4 pegs"),
        ("1122=18446744073709551615,1", "a code has only 4 pegs"),
        ("1122=3,1", "the last has nowhere else to go"),
        ("1111=0,1", "an answer is impossible: no code of 4 slots and 6 colours gives 1111=0,1"),
    ] {
        assert_refused(mastermind("explain").arg(clue), cause);
    }
}
