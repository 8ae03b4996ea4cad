//! `cover` on what Knuth's programs read beyond the usual, and on other solvers' dialects.

use crate::common::run;
use crate::cover::{cover_file, sorted_lines};

#[test]
fn a_bar_needs_no_space_after_it() {
    let list =
        |items| cover_file("p", format!("{items}\na x\nb x\na y\nb\n"), &["--list"]).success();
    assert_eq!(sorted_lines(&list("a b |x y")), ["1 4", "2 3", "3 4"]);
    assert_eq!(sorted_lines(&list("a b | x y")), ["1 4", "2 3", "3 4"]);
}

#[test]
fn what_may_be_meant_otherwise_gets_a_warning() {
    for (text, count, warning) in [
        (
            "a //b\na //b\na\n",
            "2\n",
            "line 1: `//` begins a comment, so the items end before `//b`",
        ),
        ("# a b\na b\na\nb\n", "0\n", "no option covers the item `#`"),
    ] {
        let run = cover_file("p", text, &[]);
        run.says(&[warning]);
        assert_eq!(run.success(), count);
    }
    assert!(!cover_file("p", "// a\na 0:1|b | x\na // b\n", &[]).stderr.contains("warning"));
}

#[test]
fn each_dialect_is_read_and_named() {
    for (file, solutions, feature) in [
        ("sizes-first.ec", &["1 2", "3"][..], "a first line of sizes"),
        ("dimacs-style.ec", &["1 2", "3"], "DIMACS-style"),
        ("angle-brackets.xc", &["1 2", "3"], "items between `<` and `>`"),
        ("continued-line.xc", &["1 2", "3"], "lines continued by `\\`"),
        ("bracket-bounds.mcc", &["1 2", "1 3", "2"], "bounds in brackets"),
    ] {
        let run = run(&["cover", &format!("tests/cases/{file}"), "--list"]);
        run.says(&[&format!("a dialect with {feature}")]);
        assert_eq!(sorted_lines(&run.success()), solutions, "{file}");
    }
}

#[test]
fn dialects_keep_secondary_items_and_colours() {
    for text in [
        "a b | x\na x:1\nb x:1\nb x:2\n",
        "< a b >\n[ x ]\na x:1;\nb x:1;\nb x:2;\n",
        "<a\nb> [x] a x:1; b\nx:1 ; b x:2;",
        "a b \\\n| x\na \\\n  x:1\nb x:1\nb x:2\n",
        "3 3\na b | x\na x:1\nb x:1\nb x:2\n",
        "# two items\n% and a colour\na[1:1] \\\nb | x\na x:1\n#b\nb x:1\nb x:2\n",
        "```\na b | x\na x:1\nb x:1\nb x:2\n```\n",
    ] {
        assert_eq!(cover_file("p", text, &["--list"]).success(), "1 2\n", "{text}");
    }
}

#[test]
fn a_file_in_knuths_format_is_never_taken_for_a_dialect() {
    for text in [
        "< a >\n< a\n>\n",
        "a \\\na\n\\\n",
        "2 1\n2\n1\n",
        "c p ec 2\np ec 2\nc\n",
        "# a[1]\n#\na[1]\n",
    ] {
        let run = cover_file("p", text, &["--list"]);
        assert!(!run.stderr.contains("dialect"), "{run:?}");
        assert_eq!(run.success(), "1 2\n", "{text}");
    }
}

#[test]
fn a_fault_in_a_dialect_names_its_line_and_the_dialect() {
    for (text, words) in [
        ("< u v >\nu;\nw;\n", ["line 3: unknown item `w`", "items between `<` and `>`"]),
        ("< u v >\nu;\nv\n", ["line 3", "every option ends in `;`"]),
        ("<u v>\nu\nv\n", ["line 2", "every option ends in `;`"]),
        ("c two\np ec 2\ns 1\ns 3\n", ["line 4: unknown item `3`", "DIMACS-style"]),
        ("p xcc 2 1\n1 0\n", ["line 1", "only `p ec N`"]),
        ("p ec 2\n1 2\n", ["line 2", "only `p ec N`"]),
        ("p ec 99999999999\ns 1\n", ["line 1", "more than 1000000 items"]),
        ("2 4\nu v\nu\nv\n", ["line 1: these numbers are not the sizes", "add `u`"]),
        ("u \\\nv\nu\nw\n", ["line 4: unknown item `w`", "continued by"]),
        ("u[2:1] v\nu\n", ["lower bound above", "bounds in brackets"]),
    ] {
        cover_file("p", text, &[]).fails_with(2, &words);
    }
}
