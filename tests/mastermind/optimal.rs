use crate::{mastermind, reference, run, stdout};

/// Asserts that the search gives `least`, and that its tree replays to the same figure.
fn assert_optimum(objective: &str, slots: &str, colours: &str, least: &str) {
    let folder = tempfile::tempdir().unwrap();
    let args = format!("optimal -s{slots} -c{colours} --objective {objective} --tree tree.json");
    let table = stdout(mastermind(&args).current_dir(&folder));
    assert_eq!(table, format!("slots,colours,{objective}\n{slots},{colours},{least}\n"));
    let replayed = stdout(mastermind("check tree.json").current_dir(&folder));
    let (total, worst) = replayed.lines().nth(1).unwrap().split_once(',').unwrap();
    assert_eq!(if objective == "total" { total } else { worst }, least, "{args}");
}

#[test]
fn reproduces_every_reference_worst_case() {
    for [slots, colours, _, worst, _] in reference("sizes") {
        assert_optimum("worst", &slots, &colours, &worst);
    }
}

#[test]
fn reproduces_every_reference_total() {
    for [slots, colours, _, _, total] in reference("sizes") {
        if !total.is_empty() {
            assert_optimum("total", &slots, &colours, &total);
        }
    }
}

#[test]
fn a_range_gives_a_row_a_size() {
    assert_eq!(run("optimal -s2,3 -c4,5"), "slots,colours,worst\n2,4,4\n2,5,4\n3,4,4\n3,5,5\n");
}

#[test]
fn an_opener_binds_the_total_too() {
    // All nine secrets take 11; then {12, 13, 21, 31} takes 7 more and {22, 23, 32, 33} takes 8.
    assert_eq!(
        run("optimal -s2 -c3 --objective total --opener 11"),
        "slots,colours,total\n2,3,24\n"
    );
}

#[test]
fn the_tree_depends_on_neither_threads_nor_processor() {
    for objective in ["worst", "total"] {
        let args = format!("optimal -s4 -c5 --objective {objective} --tree - --threads");
        let portable = stdout(mastermind(&args).arg("1").env("DLX_CALENDAR_PORTABLE", "1"));
        assert!(portable.contains("\"strategy\""));
        for threads in ["2", "7"] {
            assert_eq!(stdout(mastermind(&args).arg(threads)), portable);
        }
    }
}

#[test]
fn a_time_limit_keeps_the_rows_that_are_finished() {
    let limited =
        |args: &str| crate::mastermind(&format!("{args} -q --time-limit 500ms")).output().unwrap();
    let cut = limited("optimal -s5 -c1,9 --objective total");
    assert!(cut.status.success() && cut.stdout.starts_with(b"slots,colours,total\n5,1,1\n"));
    assert_eq!(cut.stderr, b"warning: time ran out, so the result is cut short\n");
    assert_eq!(limited("optimal -s5 -c9").status.code(), Some(1));
}
