use crate::{mastermind, stdout};

/// The replies to `input`, without the greeting.
fn replies(args: &str, input: impl Into<Vec<u8>>) -> Vec<String> {
    stdout(mastermind(args).write_stdin(input)).lines().skip(3).map(String::from).collect()
}

#[test]
fn the_codemaker_concedes_only_the_last_code() {
    assert_eq!(
        replies("play -s1 -c2", "2\n1\n"),
        ["2: 0 black, 0 white; 1 code left", "1: 1 black, 0 white. You win in 2 guesses."]
    );
}

#[test]
fn undo_takes_back_one_guess() {
    assert_eq!(
        replies("play -s1 -c3", "undo\n1\n2\nundo\nleft\n")[..],
        [
            "There is no guess to take back.",
            "1: 0 black, 0 white; 2 codes left",
            "2: 0 black, 0 white; 1 code left",
            "Guess 2 is taken back.",
            "  2 3",
            "Stopped with 2 codes left.",
        ]
    );
}

#[test]
fn a_typing_error_costs_no_turn() {
    let replies = replies("play -s2 -c1", b"\xef\xbb\xbf\r\n111\r\n\xff\x1b\n 1 1 \r\n".as_slice());
    assert!(replies[0].contains("it has 3 pegs"));
    assert!(!replies.concat().contains('\x1b'));
    assert_eq!(replies.last().unwrap(), "11: 2 black, 0 white. You win in 1 guess.");
}

#[test]
fn quit_ends_the_game() {
    assert_eq!(replies("play", "QUIT\n1122\n"), ["Stopped with 1296 codes left."]);
}
