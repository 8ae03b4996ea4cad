//! `cover` on 0/1 matrices saved from spreadsheets.

use crate::common::{Scratch, read, stdout, utf16};
use crate::cover::{cover_file, sorted_lines};

const BARE: &str = "1,0,0\n0,1,1\n1,1,0\n0,0,1\n";
const HEADED: &str = "a,b,c\n1,0,0\n0,1,1\n1,1,0\n0,0,1\n";
const NAMED: &str = "p,1,0,0\nq,0,1,1\nr,1,1,0\ns,0,0,1\n";

/// Lays the matrix out in each way that people do.
fn layouts() -> Vec<String> {
    let numbered = "0,1,0,0\n1,0,1,1\n2,1,1,0\n3,0,0,1\n";
    let offset: String = HEADED.lines().map(|line| format!(",{line},\n")).collect();
    vec![
        BARE.into(),
        HEADED.into(),
        NAMED.into(),
        format!(",a,b,c\n{NAMED}"),
        format!("option,a,b,c\n{NAMED}"),
        format!("a,b,c\n{NAMED}"),
        format!("1,2,3\n{BARE}"),
        format!(",0,1,2\n{numbered}"),
        format!("id,1,2,3\n{NAMED}"),
        numbered.into(),
        format!("Matrix\n{BARE}"),
        format!("Matrix,,\n,,\n{HEADED}"),
        format!("Matrix,,,,\n{offset}"),
    ]
}

#[track_caller]
fn assert_solved(name: &str, text: impl AsRef<[u8]>) {
    let run = cover_file(name, &text, &["--list"]);
    let shown = String::from_utf8_lossy(text.as_ref());
    assert_eq!(sorted_lines(&run.stdout), ["1 2", "3 4"], "{shown}\n{}", run.stderr);
}

#[test]
fn every_layout_with_every_separator() {
    for layout in layouts() {
        for separator in [",", ";", "\t", "|", ", "] {
            assert_solved("m.csv", layout.replace(',', separator));
        }
    }
    for layout in [BARE, HEADED, NAMED, &format!("a,b,c\n{NAMED}")] {
        assert_solved("m.TSV", layout.replace(',', "  "));
    }
}

#[test]
fn empty_cells_are_zeros() {
    for layout in layouts().iter().filter(|layout| !layout.contains("\n2,")) {
        assert_solved("m.csv", layout.replace('0', ""));
        assert_solved("m.tsv", layout.replace('0', "").replace(',', "\t"));
    }
    assert_solved("m.csv", "a,b,c\n1\n,1,1\n1,1\n,,1\n");
    assert_solved("m.csv", "a,b,c\n1,,0\n0,1,1\n1,1,\n,0,1\n");
}

#[test]
fn every_way_of_saving() {
    let quoted: String =
        HEADED.lines().map(|l| format!("\"{}\"\n", l.replace(',', "\",\""))).collect();
    for text in [
        format!("\u{feff}{}", HEADED.replace('\n', "\r\n")),
        HEADED.replace('\n', "\n\n"),
        HEADED.replace('\n', "\n,,\n"),
        HEADED.replace('\n', ",,\n"),
        HEADED.replace('0', "0.0").replace('1', "1.000e+00").replace("+0.0", "+0"),
        HEADED.replace(',', ";").replace('0', "0,00").replace('1', "1,00"),
        HEADED.replace('0', "FALSE").replace('1', "TRUE"),
        format!("sep=;\n{}", HEADED.replace(',', ";")),
        format!("Tilings, second draft\nExported 2026-01-02\n\n{HEADED}\nSource: my notes\n"),
        format!("\"first\nitem\",\"b, or c\",c\n{BARE}"),
        format!("```csv\n{HEADED}```\n"),
        quoted,
    ] {
        assert_solved("m.csv", text);
    }
    assert_solved("m.csv", [b"\xe4,\xf6,\xfc\n", BARE.as_bytes()].concat());
    assert_solved("m.csv", utf16(&HEADED.replace(',', "\t")));
}

#[test]
fn names_are_shown_and_the_guess_is_stated() {
    let run = cover_file("m.csv", "Title\n,a,b\nboth,1,1\n", &["--show"]);
    run.says(&["a header on line 2, row names in column 1"]);
    assert_eq!(run.success(), "both: a b\n");
    assert_eq!(cover_file("m.csv", "p,1,0\nq,0,1\n", &["--show"]).success(), "p: 1; q: 2\n");
}

#[test]
fn empty_rows_keep_their_numbers_and_empty_columns_count() {
    for text in ["1,0\n0,0\n0,1\n", "1,\n,\n,1\n", "p,1,\nq,,\nr,,1\n"] {
        let run = cover_file("m.csv", text, &["--list"]);
        run.says(&["line 2: this option has no item"]);
        assert_eq!(run.success(), "1 3\n");
    }
    for text in ["a,b\n1,\n", "a,b\n1\n", "1,0\n", "1,,1\n", "a,b\n"] {
        let run = cover_file("m.csv", text, &[]);
        assert!(run.stderr.contains("no option covers the item"), "{text}\n{}", run.stderr);
        assert_eq!(run.success(), "0\n");
    }
    for text in ["1\n1\n", "a\n1\n0\n1\n", "My title\na\n1\n1\n"] {
        assert_eq!(cover_file("m.csv", text, &[]).success(), "2\n");
    }
}

#[test]
fn options_override_the_guesses() {
    let count = |name, text, args: &[&str]| cover_file(name, text, args).success();
    let numbered = "0,1\n1,0\n0,1\n";
    assert_eq!(count("m.csv", numbered, &[]), "2\n");
    assert_eq!(count("m.csv", numbered, &["--header"]), "1\n");
    assert_eq!(count("m.csv", numbered, &["--header", "yes"]), "1\n");
    assert_eq!(count("m.csv", numbered, &["--header=no"]), "2\n");
    assert_eq!(count("m.csv", "0,1\n1,1\n", &["--row-names"]), "2\n");
    assert_eq!(count("m.txt", HEADED, &["--input-format=csv"]), "2\n");
    assert_eq!(count("m.csv", "a\na\na\na\n", &["--input-format=dlx"]), "3\n");
    let scratch = Scratch::new();
    assert_eq!(stdout(&["cover", "--header", &scratch.file("m.csv", numbered)]), "1\n");
    cover_file("m.csv", HEADED, &["--no-header"]).fails_with(2, &["line 1: column 1 has `a`"]);
    cover_file("m.csv", NAMED, &["--no-row-names"]).fails_with(2, &["line 1: column 1 has `p`"]);
}

#[test]
fn a_slip_is_refused_and_never_taken_for_a_name() {
    let cases = [
        ("a,b,c\n1,2,0\n0,1,1\n", "line 2: column 2 (`b`) has `2`"),
        ("1,O,0\n0,1,1\n", "line 1: column 2 has `O`"),
        ("a,b,c\n1,0,0\n\n\nx,1,1\n0,0,1\n", "line 5: column 1 (`a`) has `x`"),
        ("a,b,c\n2,,\n,1,1\n1,,\n", "line 2: column 1 (`a`) has `2`"),
        ("a,b,c\n1,0,0\n0,1\n0,0,1\n", "line 3: this row has 2 cells"),
        ("1,0,0\n0,1,1,0\n0,0,1\n", "line 1: this row has 3 cells"),
        ("a,b\n1,0\n0,1,1\n", "line 3: this row has 3 cells"),
        ("a,b,c\n1,0\n0,1\n", "line 1: this header has 3 cells"),
        (",0,1\np,1,0\nq,0,1\n", "line 1: this row has no name"),
        ("a,b\np,1\n\"q,1\nr,1\n", "line 3: a quote is never closed"),
        ("a,b\nx,\n,x\n", "line 3: column 2 (`b`) has `x`"),
        ("a,b\nx,y\nu,v\n", "line 3: column 2 has `v`"),
        ("a,b,c\n1,0,yes\n0,1,no\n", "line 2: column 3 (`c`) has `yes`"),
        ("a,b,c\n1,0,ja\n0,1,nein\n1,1,ja\n", "line 2: column 3 (`c`) has `ja`"),
        ("a,b,c\n1,,x\n,1,\n", "line 2: column 3 (`c`) has `x`"),
        ("#N/A,0,1\n1,1,0\n0,0,1\n", "line 1: column 1 has `#N/A`"),
        ("a,b\n#1,1,0\n#2,1,x\n#3,0,1\n", "line 3: column 3 (`b`) has `x`"),
        ("# note\n1 0\n0 2\n", "line 3: column 2 has `2`"),
        (",a,b\np,1,0\nq,1,1\nsum,2,1\n", "remove the row if it holds totals"),
        (",a,b\np,2,\nq,1,1\nr,1,\n", "line 2: column 2 (`a`) has `2`"),
        ("p,O,1\nq,1,1\nr,1,0\n", "line 1: column 2 has `O`"),
        ("a,b,c\n1,0,0\n0,1,1\n1,1,2\n", "line 4: column 3 (`c`) has `2`"),
        ("", "zeros and ones"),
        ("PK\x03\x04", "save its matrix as CSV"),
    ];
    for (text, message) in cases {
        let run = cover_file("m.csv", text, &[]);
        assert!(run.status == Some(2) && run.stderr.contains(message), "{text}\n{run:?}");
    }
}

#[test]
fn comment_lines_are_no_part_of_the_matrix() {
    assert_eq!(stdout(&["cover", "tests/cases/hash-comment.csv"]), "2\n");
    for comment in
        ["# a small test matrix", "# a b c", "#made by NumPy", "# 1 0 1", "# one, two, 3, 4\n#"]
    {
        for layout in [BARE, HEADED, NAMED, &BARE.replace('0', "")] {
            for separator in [",", "\t"].into_iter().chain(layout.contains('0').then_some(" ")) {
                let text = format!("{comment}\n{}", layout.replace(',', separator));
                let run = cover_file("m.csv", &text, &[]);
                // Beside row names, `#` could be one more.
                if (comment, layout, separator) == ("# 1 0 1", NAMED, " ") {
                    run.says(&["the row `#` may be a comment"]);
                } else {
                    assert_eq!(run.stdout, "2\n", "{text}\n{run:?}");
                }
            }
        }
    }
    assert_solved("m.csv", "1 0 0\n0 1 1\n# the other half\n1 1 0\n0 0 1\n# end\n");
    assert_solved("m.csv", "#,a,b,c\n1,1,0,0\n2,0,1,1\n3,1,1,0\n4,0,0,1\n");
}

#[test]
fn columns_of_text_are_names_or_notes() {
    let last = "1,0,0,Ana\n0,1,1,Ben\n1,1,0,Cy\n0,0,1,Di\n";
    for text in [
        last.to_owned(),
        format!("a,b,c,name\n{last}"),
        format!("1,2,3,name\n{last}"),
        format!("# rota\na,b,c,name\n{}", last.replace('0', "")),
        "Ana,red,1,0,0\nBen,blue,0,1,1\nCy,red,1,1,0\nDi,green,0,0,1\n".into(),
        "1,Ana,,\n,Ben,1,1\n1,Cy,1,\n,Di,,1\n".into(),
    ] {
        for separator in [",", ";", "\t"] {
            assert_solved("m.csv", text.replace(',', separator));
        }
    }
    assert_solved("m.csv", last.replace(',', " "));
    let run = cover_file("m.csv", "a,b,who\n1,0,Ana\n0,1,Ben\n", &["--show"]);
    run.says(&["column 3 (`who`) holds text, so it is no item"]);
    assert_eq!(run.success(), "Ana: a; Ben: b\n");
}

#[test]
fn one_remark_on_every_row_is_a_note_and_names_no_row() {
    let text = "a,b,who,cost,Remarks\n1,0,Ana,3,checked\n0,1,Ben,4,checked\n1,1,Cy,9,checked\n";
    let run = cover_file("m.csv", text, &["--cost-column=cost", "--cheapest", "--show"]);
    run.says(&["column 5 (`Remarks`) holds text, so it is no item"]);
    assert!(run.success().contains("Ana: a; Ben: b"));
    cover_file("m.csv", text, &[]).fails_with(2, &["column 4 (`cost`)", "--cost-column cost"]);
    assert_eq!(cover_file("m.csv", "1,0,ok\n0,1,ok\n", &["--show"]).success(), "1; 2\n");
    // These may be ticks.
    for text in ["a,b,c\n1,0,checked\n0,1,\n", "a,b,c\n1,0,x\n0,1,x\n"] {
        cover_file("m.csv", text, &[]).fails_with(2, &["column 3 (`c`)", "remove the column"]);
    }
}

#[test]
fn a_column_of_other_numbers_is_blamed_where_it_starts() {
    let costs = read("tests/cases/shifts-cost.csv");
    for text in [
        costs.clone(),
        costs.replace(",0", ","),
        costs.replace(",9", ",1"),
        costs.replace(',', ";"),
    ] {
        cover_file("m.csv", text, &[])
            .fails_with(2, &["line 2: column 5 (`cost`) has `30`", "--cost-column cost"]);
    }
}
