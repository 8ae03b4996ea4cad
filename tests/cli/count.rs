//! The modes, formats and summaries of `count`.

use crate::common::{
    Run, Scratch, assert_refused, last_field, program, read, reference, run, stdout,
};

const L: &str = "L=Jan,Feb,Mar,Apr,Jul";

/// Runs `count` on a puzzle file with this text.
fn count(file: &str, args: &[&str]) -> Run {
    let scratch = Scratch::new();
    run(&[&["count", "--puzzle", &scratch.file("my.toml", file)], args].concat())
}

#[test]
fn the_summary_goes_to_stderr_unless_quiet() {
    let summary = run(&["count", "--all-pairs"]).stderr;
    for words in [
        "59,787 solutions for 903 pairs",
        "24,405 solutions for 366",
        "unsolvable: 7 pairs",
        "hardest date: Oct 6 with 7 ",
        "easiest date: Jan 25 with 216 ",
    ] {
        assert!(summary.contains(words), "{summary}");
    }
    assert!(!summary.contains(['\r', '\x1b']), "no bar or colour in a pipe");
    assert_eq!(run(&["count", "--all", "--quiet"]).stderr, "");
}

#[test]
fn a_table_comes_in_every_format() {
    let file = "board = '1 Jan x'\npieces.A = '#'";
    let table = |args: &[&str]| count(file, &[&["--all"], args].concat()).success();
    let csv = "cell_a,cell_b,kind,solutions\n1,Jan,date,1\n1,x,day-other,1\nJan,x,month-other,1\n";
    assert_eq!(table(&[]), csv);
    assert_eq!(table(&["--format", "tsv"]), csv.replace(',', "\t"));
    assert_eq!(table(&["--delimiter", ";", "--bom"]), format!("\u{feff}{}", csv.replace(',', ";")));
    let json: serde_json::Value = serde_json::from_str(&table(&["--format", "json"])).unwrap();
    let first = serde_json::json!({"cell_a": "1", "cell_b": "Jan", "kind": "date", "solutions": 1});
    assert_eq!((&json[0], json.as_array().unwrap().len()), (&first, 3));
    let markdown = table(&["--format", "markdown"]).replace(' ', "");
    assert!(markdown.contains("\n|1|Jan|date|1|\n"), "{markdown}");
}

#[test]
fn labels_stay_text() {
    let file = "board = '''\n=1+1 <b> a,\"b\" '''\npieces.A = '#'";
    let csv = count(file, &["--all"]).success();
    assert!(csv.contains("\n'=1+1,\"a,\"\"b\"\"\",other-other,1\n"), "{csv}");
    assert!(!count(file, &["--all", "--format", "markdown"]).success().contains(" <b>"));
    assert_eq!(count(file, &["--cells", "=1+1,a,\"b\""]).success(), "1\n");
}

#[test]
fn sets_of_different_sizes_share_a_table() {
    let table = count("board = 'a W W b _ _'\npieces.A = { shape = '##', copies = 2 }", &["--all"]);
    assert_eq!(table.success(), "cell_a,cell_b,kind,solutions\na,b,other-other,1\nW,,other,0\n");
}

#[test]
fn a_puzzle_without_open_cells_has_one_total() {
    let file = "board = \"_ _ _\\n_ _ _\"\npieces.A = { shape = '##', copies = 3 }";
    assert_eq!(count(file, &[]).success(), "3\n");
    assert_eq!(count(file, &["--all"]).success(), "kind,solutions\n,3\n");
    count(file, &["--dates"]).fails_with(2, &["no months"]);
    count(file, &["Oct", "6"]).fails_with(2, &["no labels"]);
}

#[test]
fn the_grid_has_months_by_days() {
    let (grid, dates) =
        (stdout(&["count", "--dates", "--grid"]), reference("dragonfjord-dates.csv"));
    let rows: Vec<Vec<&str>> = grid.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!((rows.len(), rows[0][0], rows[0][31], rows[2][31]), (13, "month", "31", ""));
    let mut unrolled = String::from("month,day,solutions\n");
    for row in &rows[1..] {
        for (day, count) in rows[0].iter().zip(row).skip(1).filter(|(_, count)| !count.is_empty()) {
            unrolled += &format!("{},{day},{count}\n", row[0]);
        }
    }
    assert!(unrolled == dates);
}

#[test]
fn the_grid_of_a_weekday_board_has_a_row_for_each_weekday() {
    let grid = stdout(&["count", "--grid", "--puzzle", "calendarium"]);
    assert!(grid.starts_with("month,weekday,1,2,"));
    assert!(grid.lines().nth(2).unwrap().starts_with("Jan,Tue,18,"));
    assert_eq!(grid.lines().count(), 1 + 12 * 7);
}

#[test]
fn a_run_of_days_follows_the_real_calendar() {
    let dates = reference("calendarium-dates.csv");
    let rows = [("02-28", "Feb,28,Wed,"), ("02-29", "Feb,29,Thu,"), ("03-01", "Mar,1,Fri,")];
    let rows = rows.map(|(day, row)| format!("2024-{day},{}\n", last_field(&dates, row)));
    let args =
        ["count", "--dates", "--from", "2024-02-28", "--to", "Mar 1", "--puzzle", "calendarium"];
    assert_eq!(stdout(&args), format!("date,solutions\n{}", rows.concat()));

    let years = stdout(&["count", "--from", "2025-01-01", "--to", "2026-01-01", "--stats"]);
    assert!(
        years.contains("\n2025-01-01,64,2,0,96\n") && years.ends_with("\n2026-01-01,64,2,0,96\n")
    );
    assert_eq!(years.lines().count(), 367);
    assert_refused(&["count", "--from", "2026-02-01", "--to", "2026-01-01"], &["before"]);
    assert_refused(
        &["count", "--from", "0001-01-01", "--to", "9999-01-01", "--format=xlsx"],
        &["rows"],
    );
}

#[test]
fn statistics_cover_pairs_and_single_dates() {
    let pairs = stdout(&["count", "--all-pairs", "--stats"]);
    assert!(
        pairs.contains("\nFeb,Jul,month-month,0,0,,0\n")
            && pairs.contains("\nJan,1,date,64,2,0,96\n")
    );
    let one = stdout(&["count", "Jan 1", "--stats"]);
    assert_eq!(one, "solutions,face_up,min_flips,forcing_placements\n64,2,0,96\n");
}

#[test]
fn flip_options_replace_the_file() {
    // L and J are one piece exactly when both may flip.
    let file =
        "board = \"_ _ _ _\\n_ _ _ _\"\nflip = false\npieces = { L = '###/#', J = '###/..#' }";
    let total = |args: &[&str]| count(file, args).success();
    assert_eq!([total(&[]), total(&["--no-flip"])], ["0\n", "0\n"]);
    assert_eq!([total(&["--flip", "j"]), total(&["--flip", "L"])], ["2\n", "2\n"]);
    assert_eq!(total(&["--flip", "all", "--stats"]).lines().last(), Some("2,0,1,4"));
    assert_eq!(total(&["--flip", "L,J"]), total(&["--flip", "L", "--flip", "J"]));
    count(file, &["--flip", "Q"]).fails_with(2, &["no piece `Q`", "L and J"]);
    assert_eq!(total(&["--flip", "L", "--no-flip"]), "2\n");

    let one_sided = "board = \"_ _ _\\n_ . .\"\nflip = false\npieces.J = '###/..#'";
    let none = count(one_sided, &[]);
    none.says(&["`J` fits nowhere", "turned over"]);
    assert_eq!(none.success(), "0\n");
    assert_eq!(count(one_sided, &["--flip", "all"]).success(), "1\n");
}

#[test]
fn the_environment_may_choose_the_puzzle() {
    let with = |puzzle, args| Run::of(program(args).env("DLX_CALENDAR_PUZZLE", puzzle)).success();
    assert_eq!(with("therammer", &["count", "Jan 1"]), "1095\n");
    assert_eq!(with("therammer", &["count", "Jan 1", "--puzzle", "dragonfjord"]), "64\n");
    assert_eq!(with("", &["count", "Jan 1"]), "64\n");
    let stale = Run::of(program(&["count"]).env("DLX_CALENDAR_PUZZLE", "gone.toml"));
    stale.fails_with(2, &["DLX_CALENDAR_PUZZLE", "`gone.toml`"]);
}

#[test]
fn a_placed_piece_counts_like_a_board_without_it() {
    let cut = read("data/puzzles/dragonfjord.toml").replace("L = \"####/#...\"\n", "");
    let cut = cut.replace("Jan Feb Mar Apr", "  .   .   .   .").replace("Jul", "  .");
    let wanted = count(&cut, &["Dec 25"]).success();
    assert_ne!(wanted, "0\n");
    assert_eq!(stdout(&["count", "Dec 25", "--with", L]), wanted);
    assert_eq!(stdout(&["count", "Dec 25", "--with", "l = r1c0 april mar feb jan"]), wanted);
    let table = stdout(&["count", "--dates", "--with", L]);
    assert_eq!([last_field(&table, "Dec,25,"), last_field(&table, "Jan,1,")], [wanted.trim(), "0"]);
}

#[test]
fn an_impossible_position_is_refused() {
    let refused = |with: &[&str], words| {
        let with = with.iter().flat_map(|piece| ["--with", piece]);
        assert_refused(&["count", "Dec 25"].into_iter().chain(with).collect::<Vec<_>>(), words);
    };
    refused(&["L"], &["like L=Jan"]);
    refused(&["Q=Jan"], &["no piece `Q`"]);
    refused(&["L=Jan,Feb,Mar,Apr,Foo"], &["no cell `Foo`"]);
    refused(&["L=Jan,Feb"], &["5 cells"]);
    refused(&["L=Jan,Feb,Mar,Apr,May"], &["its shape is ####/#..."]);
    refused(&[L, "O=Jul,Aug,Sep,1,2,3"], &["both cover Jul"]);
    refused(&[L, "L=1,2,3,4,8"], &["placed 2 times"]);
    refused(&["L=22,23,24,25,29"], &["covers 25, which must stay open"]);
    assert_refused(&["count", "Dec 25", "--no-flip", "--with", "L=1,2,3,4,11"], &["turned over"]);
}

#[test]
fn a_piece_on_part_of_a_label_is_found_if_it_lies_one_way() {
    let file = "board = \"W W a\\nW W b\"\npieces.A = { shape = '##', copies = 3 }";
    assert_eq!(count(file, &["--with", "A=W,a"]).success(), "1\n");
    count(file, &["--with", "A=W,W"]).fails_with(2, &["4 ways", "A=r0c0,r0c1"]);
    let all = ["--with", "A=a,b", "--with", "A=r0c0,r0c1", "--with", "A=r1c0,r1c1"];
    assert_eq!(count(file, &all).success(), "1\n");
}

#[test]
fn a_board_that_cannot_show_a_date_says_why() {
    let file = read("data/puzzles/dragonfjord.toml");
    let three_open = file.replace("###/###", "###/##.");
    for args in [&["--dates"][..], &["Oct 6"]] {
        count(&three_open, args).fails_with(2, &["43 cells", "cover 40", "3 open", "needs 2"]);
    }
    count(&file.replace("Oct", "Okt"), &["--dates"]).fails_with(2, &["month `Oct`", "`Okt`"]);
    count(&file.replace(" 13", " 12"), &["--dates"]).fails_with(2, &["day `13`"]);
    count("board = 'a _ _'\npieces.A = '#'", &["--all"]).fails_with(2, &["3 cells", "cover 1"]);
}

#[test]
fn dates_that_cannot_fill_the_open_area_get_a_warning() {
    let wide_june = read("data/puzzles/dragonfjord.toml").replace("Jun", "Jun Jun") + "dot = '#'";
    let table = count(&wide_june, &["--from", "2026-05-31", "--to", "2026-06-01"]);
    table.says(&["cells open than 2026-06-01 would take"]);
    assert!(table.success().ends_with("\n2026-06-01,0\n"));
}

/// A rectangle with a label on every cell.
fn labelled(rows: usize, columns: usize, pieces: &str) -> String {
    let row = |row| (0..columns).map(|at| format!("c{}", row * columns + at)).collect::<Vec<_>>();
    let rows: Vec<String> = (0..rows).map(|at| row(at).join(" ")).collect();
    format!("board = '''\n{}'''\n[pieces]\n{pieces}", rows.join("\n"))
}

#[test]
fn the_largest_boards_and_sets_are_counted() {
    // 64 squares tile 16 by 16 in one way, and 64 dominoes 2 by 64 in a Fibonacci number of ways.
    assert_eq!(
        count(&labelled(16, 16, "O = { shape = '##/##', copies = 64 }"), &[]).success(),
        "1\n"
    );
    let dominoes = labelled(2, 64, "D = { shape = '##', copies = 64 }");
    assert_eq!(count(&dominoes, &[]).success(), "17167680177565\n");
    // Each of these 32 pieces has a gap of its own width, as has one row of the board.
    let gapped =
        |n: usize, mark: &str, gap: &str| format!("{mark}{}{}", gap.repeat(n), mark.repeat(2));
    let rows: String = (0..32).map(|n| gapped(n + 1, "_ ", ". ") + "\n.\n").collect();
    let pieces: String =
        (0..32).map(|n| format!("P{n} = '{}'\n", gapped(n + 1, "#", "."))).collect();
    assert_eq!(count(&format!("board = '''\n{rows}'''\n[pieces]\n{pieces}"), &[]).success(), "1\n");
}

#[test]
fn a_table_too_large_is_refused_before_the_work() {
    let bar = |cells: usize| format!("I = {{ shape = '####', copies = {} }}", cells / 4);
    count(&labelled(16, 16, &bar(128)), &["--all"]).fails_with(2, &["rows", "limit is 20000000"]);
    count(&labelled(1, 200, "I = '###'"), &["--all"]).fails_with(2, &["197 labels", "limit"]);
    let args = ["--all", "--format", "xlsx"];
    count(&labelled(7, 7, &bar(44)), &args).fails_with(2, &["1906884 rows", "sheet"]);
}
