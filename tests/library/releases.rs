//! A program that uses the whole documented library of the releases: commit 78ecfb2, and in its last test 741baf8.
//!
//! If it fails here, mend the library and not this file.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::ParseIntError;
use std::ops::ControlFlow::{Break, Continue};
use std::panic::{RefUnwindSafe, UnwindSafe};

use dlx_calendar::cover::{
    Count, Engine, Error, ItemId, Monitor, OptionId, ParseError, Problem, ProblemBuilder, Solver,
};
use dlx_calendar::puzzle::{self, PlacedPiece, Puzzle, Solution};
use serde::Serialize;

type Outcome = Result<(), Box<dyn StdError + Send + Sync>>;

/// The traits of each type, which the compiler checks.
const _: () = {
    const fn shared<T: Clone + Debug + Send + Sync + Unpin>() {}
    const fn data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn key<T: Ord + Hash>() {}
    const fn copy<T: Copy>() {}
    const fn equal<T: Eq>() {}
    const fn default<T: Default>() {}
    const fn display<T: Display>() {}
    const fn serialize<T: Serialize>() {}
    const fn error<T: StdError + Eq + 'static>() {}

    let _ = [shared::<Solver>(), default::<Solver>(), data::<Monitor>(), default::<Monitor>()];
    let _ = [data::<Engine>(), copy::<Engine>(), equal::<Engine>(), default::<Engine>()];
    let _ = [data::<Problem>(), data::<ProblemBuilder>(), data::<Puzzle>(), equal::<Puzzle>()];
    let _ = [data::<ItemId>(), key::<ItemId>(), copy::<ItemId>()];
    let _ = [data::<OptionId>(), key::<OptionId>(), copy::<OptionId>()];
    let _ = [data::<Count>(), key::<Count>(), default::<Count>(), display::<Count>()];
    let _ = [data::<Error>(), error::<Error>(), data::<ParseError>(), error::<ParseError>()];
    let _ = [data::<puzzle::Error>(), error::<puzzle::Error>()];
    let _ = [data::<Solution>(), display::<Solution>(), serialize::<Solution>()];
    let _ = [data::<PlacedPiece>(), copy::<PlacedPiece>(), serialize::<PlacedPiece>()];
};

/// The example of Knuth's "Dancing links", with one more option that makes a second solution.
const SEVEN_ITEMS: &str = "a b c d e f g\nc e f\na d g\nb c f\na d\nb g\nd e g\ne\n";

fn solutions(solver: &Solver, problem: &Problem) -> Result<Vec<Vec<usize>>, Error> {
    let mut found = Vec::new();
    solver.visit(problem, |options: &[OptionId]| {
        found.push(options.iter().map(|option| option.index()).collect());
        Continue(())
    })?;
    found.sort();
    Ok(found)
}

#[test]
fn a_problem_is_built_written_and_read() -> Outcome {
    let mut builder: ProblemBuilder = Problem::builder();
    let a: ItemId = builder.primary("a");
    let b: ItemId = builder.bounded(String::from("b"), 1..=2);
    let x: ItemId = builder.secondary("x");
    let first: OptionId = builder.option([a, b])?;
    let second: OptionId = builder.coloured_option(vec![(b, None), (x, Some(7))])?;
    builder.coloured_option([(a, None), (x, Some(8))])?;
    assert_eq!([a.index(), x.index(), first.index(), second.index()], [0, 2, 0, 1]);

    let problem: Problem = builder.build();
    assert_eq!((problem.item_count(), problem.option_count()), (3, 3));
    assert_eq!(solutions(&Solver::default(), &problem)?, [vec![0], vec![0, 1]]);
    let mut text = Vec::new();
    let written: std::io::Result<()> = problem.write_dlx(&mut text);
    written?;
    assert_eq!(text, b"a 1:2|b | x\na b\nb x:a\na x:b\n");
    assert_eq!(Solver::new().count(&str::from_utf8(&text)?.parse()?)?, 2);

    let fault: ParseError = "a b\n\na c".parse::<Problem>().unwrap_err();
    assert_eq!(fault.line(), 3);
    assert!(fault.to_string().starts_with("line 3: "));
    Ok(())
}

#[test]
fn every_engine_and_setting_gives_the_same_solutions() -> Outcome {
    let problem: Problem = SEVEN_ITEMS.parse()?;
    assert_eq!(Engine::default(), Engine::Auto);
    for engine in [Engine::Auto, Engine::Sweep, Engine::Dlx, Engine::DlxRs] {
        for (threads, bytes) in [(0, 1 << 30), (1, 0), (3, 1 << 10)] {
            let solver = Solver::new().engine(engine).threads(threads).memory_limit(bytes);
            assert_eq!(solver.count(&problem)?, 2);
            assert_eq!(solutions(&solver, &problem)?, [[0, 3, 4], [1, 2, 6]]);
        }
    }
    // A visitor need not be `Send`.
    let mut visits = std::rc::Rc::new(0);
    Solver::new().visit(&problem, |_| {
        visits = (*visits + 1).into();
        Break(())
    })?;
    assert_eq!(*visits, 1);
    Ok(())
}

#[test]
fn a_monitor_reports_and_cancels() -> Outcome {
    let (problem, monitor) = (SEVEN_ITEMS.parse()?, Monitor::new());
    assert_eq!((monitor.progress(), monitor.nodes(), monitor.updates()), (0f64, 0u64, 0u64));
    let solver = Solver::new().engine(Engine::Dlx).monitor(&monitor);
    assert_eq!(solver.count(&problem)?, 2);
    assert!(monitor.progress() > 0.99 && monitor.nodes() > 0 && monitor.updates() > 0);
    monitor.clone().cancel();
    assert_eq!(solver.count(&problem), Err(Error::Cancelled));
    let counted = Puzzle::load("dragonfjord")?.count("Oct 6", &solver);
    assert_eq!(counted, Err(puzzle::Error::from(Error::Cancelled)));
    Ok(())
}

#[test]
fn each_fault_has_its_variant() -> Outcome {
    let (mut builder, mut large) = (Problem::builder(), Problem::builder());
    let a = builder.primary("a");
    let foreign = (0..=1_000_000).map(|_| large.secondary("")).max().unwrap();
    assert_eq!(builder.option([a, a]), Err(Error::RepeatedItem("a".to_owned())));
    assert_eq!(builder.coloured_option([(a, Some(1))]), Err(Error::ColouredPrimary("a".into())));
    assert_eq!(builder.option([foreign]), Err(Error::ForeignItem));
    assert_eq!(builder.build().option_count(), 0);
    let fault = large.option([foreign]);
    assert!(matches!(fault, Err(Error::TooLarge { what: "items", limit: 1_000_000usize, .. })));

    let coloured: Problem = "2|a | x\na x:red\na x:red\na x:blue".parse()?;
    match Solver::new().engine(Engine::DlxRs).count(&coloured) {
        Err(Error::Unsupported { engine: "dlx-rs", what, .. }) => assert_ne!(what, ""),
        other => panic!("{other:?}"),
    }
    Ok(())
}

#[test]
fn counts_are_numbers_of_any_size() -> Outcome {
    let mut count = Count::default();
    assert!(count.is_zero() && count == 0);
    count += &Count::from(7u64);
    assert_eq!((count.to_u64(), count.to_u128(), count.to_f64()), (Some(7), Some(7), 7.0));
    assert_eq!(format!("{count:>3} {count:?}"), "  7 7");
    let sum: Count = [count.clone(), Count::from(u128::MAX)].iter().sum();
    assert_eq!((sum.to_u64(), sum.to_u128(), sum.to_f64()), (None, None, 2f64.powi(128)));
    assert_eq!(sum, "340282366920938463463374607431768211462".parse::<Count>()?);
    let no_number: Result<Count, ParseIntError> = "many".parse();
    assert!(sum > count && no_number.is_err());
    Ok(())
}

#[test]
fn puzzles_are_loaded_and_counted() -> Outcome {
    let (puzzle, solver) = (Puzzle::load("dragonfjord")?, Solver::new());
    assert_eq!(puzzle.name(), "A-Puzzle-A-Day");
    assert_eq!(puzzle.count("Oct 6", &solver)?, 7);
    assert_eq!(puzzle.count("2026-01-25", &solver)?, 216);
    assert!(!puzzle.count("", &solver)?.is_zero());
    assert!(puzzle.count("Smarch 1", &solver).unwrap_err().to_string().contains("Smarch"));
    let rows: Vec<(Vec<&str>, Count)> = puzzle.count_all(&solver)?;
    assert_eq!((rows.len(), &rows[0].0[..]), (903, &["Jan", "Feb"][..]));
    assert_eq!(rows.iter().map(|(_, count)| count).sum::<Count>(), 59_787);

    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    assert_eq!(Puzzle::load(root.join("data/puzzles/dragonfjord.toml"))?, puzzle);
    assert!(Puzzle::load("no-such-file.toml").is_err() && Puzzle::from_toml("board = 1").is_err());
    Ok(())
}

#[test]
fn solutions_outlive_the_visit() -> Outcome {
    let puzzle = Puzzle::from_toml("board = '''\na . _\n_ _ _\n'''\npieces.L = '#../###'")?;
    let mut kept: Vec<Solution> = Vec::new();
    for when in ["a", ""] {
        let visited = puzzle.visit(when, &Solver::new(), |solution| {
            kept.push(solution.clone());
            Continue(())
        });
        assert_eq!(visited.is_ok(), when == "a");
    }
    let [solution] = &kept[..] else { panic!("{kept:?}") };
    assert_eq!(solution.to_string(), "[a]   .   L\n  L   L   L");
    let open: Vec<&str> = solution.open().collect();
    let [piece]: [PlacedPiece; 1] = solution.pieces().try_into()?;
    drop(kept);
    let cells: Vec<(usize, usize)> = piece.cells().collect();
    assert_eq!((open, piece.name(), piece.is_flipped()), (vec!["a"], "L", true));
    assert_eq!(cells, [(0, 2), (1, 0), (1, 1), (1, 2)]);
    Ok(())
}

#[test]
fn solutions_are_priced_drawn_and_told_apart() -> Outcome {
    let mut builder = Problem::builder();
    let [a, b] = ["a", "b"].map(|name| builder.primary(name));
    let options = [builder.option([a, b])?, builder.option([a])?, builder.option([b])?];
    options.iter().zip([5, 1, 2]).try_for_each(|(&option, cost)| builder.cost(option, cost))?;
    let (problem, solver) = (builder.build(), Solver::new());
    let solutions = solver.solutions(&problem)?;
    assert_eq!(solutions.count()?, 2);
    assert_eq!(solutions.usage()?, [1, 1, 1]);
    assert_eq!(solutions.cheapest(1)?, [(3.into(), options[1..].to_vec())]);
    let drawn = solutions.sample(20, 1)?;
    assert!(drawn.contains(&options[..1].to_vec()) && drawn.contains(&options[1..].to_vec()));

    let (soma, mut seen) = (Puzzle::load("soma")?, 0);
    assert_eq!(soma.count_distinct("", &solver)?, 240);
    soma.visit_distinct("", &solver, |_| {
        seen += 1;
        Continue(())
    })?;
    assert_eq!(seen, 240);
    Ok(())
}
