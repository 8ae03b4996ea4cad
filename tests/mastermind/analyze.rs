use crate::{mastermind, project_file, reference, run, stdout};

#[test]
fn prints_the_listing_of_the_original() {
    let listing = project_file("tests/reference/mastermind-cheater-4x6.txt");
    for args in ["analyze -s4,4 -c6,6", "analyze -s4,4 -c6,6 -d", "analyze --threads 1"] {
        assert_eq!(run(args), listing, "{args}");
    }
    assert_eq!(stdout(mastermind("analyze").env("DLX_CALENDAR_PORTABLE", "1")), listing);
}

#[test]
fn reproduces_every_reference_size() {
    for [slots, colours, moves, _, _] in reference("sizes") {
        let verdict =
            format!("{slots} slots and {colours} colours, the min moves needed are {moves},");
        assert!(run(&format!("analyze -s{slots} -c{colours}")).contains(&verdict), "{verdict}");
    }
}

#[test]
fn a_range_gives_colours_by_slots() {
    let table = "colours,1,2,3\n4,4,4,4\n5,5,5,4\n6,6,5,5\n";
    assert_eq!(run("analyze -s1,3 -c4,6"), table);
    assert_eq!(run("analyze --slots 1-3 --colors 4..6"), table);
}

#[test]
fn detail_puts_each_listing_before_the_table() {
    let listings = run("analyze -s2 -c5") + &run("analyze -s3 -c5");
    assert_eq!(run("analyze -s2,3 -c5,5 -d"), listings + "\ncolours,2,3\n5,5,4\n");
}

#[test]
fn a_format_gives_a_row_a_move() {
    assert_eq!(
        run("analyze -s1 -c2 --format csv"),
        "slots,colours,opener,move,guess,black,white,left\n1,2,1,1,1,0,0,1\n1,2,1,2,2,1,0,1\n"
    );
}

#[test]
fn long_games_are_played_to_the_end() {
    assert_eq!(run("analyze -s1 -c34,35"), "colours,1\n34,34\n35,35\n");
}
