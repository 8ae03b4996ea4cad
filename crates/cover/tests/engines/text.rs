//! Knuth's format, through the library: what is written reads back with the same solutions.

use dlx_cover::{Problem, Solver};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::random::mixed_matrix;
use crate::visited;

fn written(problem: &Problem) -> String {
    let mut bytes = Vec::new();
    problem.write_dlx(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn any_problem_keeps_its_solutions_and_their_numbers() {
    for seed in 0..1000 {
        let matrix = mixed_matrix(&mut Random::seed_from_u64(seed));
        let text = written(&matrix.problem());
        let found = visited(&Solver::new(), &text.parse().expect(&text));
        assert_eq!(found, matrix.solutions(), "{text}");
    }
}

#[test]
fn names_that_knuths_programs_cannot_read_are_replaced() {
    let mut builder = Problem::builder();
    let names =
        ["12345678", "123456789", "a b", "a:b", "a|b", "", "//", "März", "#2", "#2", "x\ny"];
    let items = names.map(|name| builder.primary(name));
    builder.option(items).unwrap();
    let text = written(&builder.build());
    let (comments, lines): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.starts_with('|'));
    assert_eq!(lines, ["12345678 #1 #3 #4 #5 #6 #7 #8 #2 #9 #10"; 2]);
    assert_eq!([comments[0], comments[8]], ["| #1 is 123456789", "| #10 is x\\ny"]);
}

#[test]
fn an_item_with_too_many_colours_is_refused_before_writing() {
    let with_colours = |n: usize| {
        let options: String = (0..n).map(|colour| format!("a x:c{colour}\n")).collect();
        format!("2|a | x\n{options}").parse::<Problem>().unwrap()
    };
    assert_eq!(Solver::new().count(&written(&with_colours(92)).parse().unwrap()).unwrap(), 0);
    let mut bytes = Vec::new();
    let error = with_colours(93).write_dlx(&mut bytes).unwrap_err();
    assert!(error.to_string().contains("`x` has more than the 92 colours") && bytes.is_empty());
}

#[test]
fn a_fault_spells_out_the_control_characters_of_a_name() {
    for (text, cause) in
        [("\x1bc\n\x1bc \x1bc", "appears twice"), ("\x1bc\n\x1bc:red", "is primary")]
    {
        let message = text.parse::<Problem>().unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("line 2: the item `\\u{{1b}}c` {cause}")),
            "{message}"
        );
    }
}
