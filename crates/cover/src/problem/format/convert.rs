//! A problem for other kinds of solver: as DIMACS CNF, and in the LP format.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use crate::{Item, Monitor, Problem};

/// Up to this many literals, "at most one" is written as a clause for each pair.
const MOST_IN_PAIRS: usize = 8;
/// The terms on a line of the LP format, whose readers limit its length.
const TERMS_PER_LINE: usize = 8;

/// The options of an item, numbered from 1, in sets that each cover it once: all those of one
/// colour, or a single one without a colour.
fn sharers(column: &[(u32, u32)]) -> Vec<Vec<i64>> {
    let mut sets = BTreeMap::<_, Vec<i64>>::new();
    for &(option, colour) in column {
        let key = if colour == 0 { (0, option) } else { (colour, 0) };
        sets.entry(key).or_default().push(i64::from(option) + 1);
    }
    sets.into_values().collect()
}

/// Clauses in which the options decide every other variable, so that models and solutions correspond.
struct Clauses<'a> {
    variables: i64,
    emit: &'a mut dyn FnMut(&[i64]) -> io::Result<()>,
}

impl Clauses<'_> {
    /// A literal that is equivalent to the disjunction of these.
    fn any(&mut self, literals: &[i64]) -> io::Result<i64> {
        if let [only] = literals {
            return Ok(*only);
        }
        self.variables += 1;
        let new = self.variables;
        literals.iter().try_for_each(|literal| (self.emit)(&[-literal, new]))?;
        (self.emit)(&[literals, &[-new]].concat())?;
        Ok(new)
    }

    /// Sinz's sequential counter, with each of its variables defined in both directions.
    fn between(&mut self, literals: &[i64], least: usize, most: usize) -> io::Result<()> {
        if least > most.min(literals.len()) {
            return self.any(&[]).and_then(|never| (self.emit)(&[never]));
        }
        if least == 1 {
            (self.emit)(literals)?;
        }
        if most == 0 {
            return literals.iter().try_for_each(|literal| (self.emit)(&[-literal]));
        }
        if most == 1 && literals.len() <= MOST_IN_PAIRS {
            let mut pairs = (0..literals.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            return pairs.try_for_each(|(a, b)| (self.emit)(&[-literals[b], -literals[a]]));
        }
        let is_capped = most < literals.len();
        let highest = if is_capped {
            most
        } else if least > 1 {
            least
        } else {
            return Ok(());
        };
        // `over[k]` holds if more than `k` of the literals so far do.
        let mut over: Vec<i64> = Vec::new();
        for &literal in literals {
            if let Some(full) = over.get(most - 1).filter(|_| is_capped) {
                (self.emit)(&[-full, -literal])?;
            }
            let mut next = Vec::new();
            for k in 0..highest.min(over.len() + 1) {
                next.push(match (over.get(k), k.checked_sub(1).map(|below| over[below])) {
                    (None, None) => literal,
                    (Some(&same), None) => self.any(&[same, literal])?,
                    (None, Some(below)) => -self.any(&[-below, -literal])?,
                    (Some(&same), Some(below)) => {
                        self.variables += 1;
                        let new = self.variables;
                        let clauses: [&[i64]; 4] = [
                            &[-same, new],
                            &[-below, -literal, new],
                            &[-new, below],
                            &[-new, same, literal],
                        ];
                        clauses.into_iter().try_for_each(&mut self.emit)?;
                        new
                    }
                });
            }
            over = next;
        }
        if least > 1 { (self.emit)(&[over[least - 1]]) } else { Ok(()) }
    }
}

impl Problem {
    /// Writes a formula in DIMACS CNF that has one model for each solution. Variable `i` is the option with
    /// index `i - 1`, and costs are left out.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a \n a \n a".parse()?;
    /// let mut text = Vec::new();
    /// problem.write_cnf(&mut text)?;
    /// assert_eq!(text, b"p cnf 2 2\n1 2 0\n-1 -2 0\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_cnf(&self, out: impl Write) -> io::Result<()> {
        let (mut out, mut clauses) = (BufWriter::new(out), 0u64);
        let variables = self.clauses(&mut |_| {
            clauses += 1;
            Ok(())
        })?;
        writeln!(out, "p cnf {variables} {clauses}")?;
        self.clauses(&mut |clause| {
            clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
            out.write_all(b"0\n")
        })?;
        out.flush()
    }

    /// Returns the number of variables.
    fn clauses(&self, emit: &mut dyn FnMut(&[i64]) -> io::Result<()>) -> io::Result<i64> {
        self.dropped().try_for_each(|number| emit(&[-number]))?;
        let mut clauses = Clauses { variables: self.option_count() as i64, emit };
        for (item, column) in self.items.iter().zip(self.columns(&Monitor::new()).iter()) {
            let literals = sharers(column)
                .iter()
                .map(|set| clauses.any(set))
                .collect::<io::Result<Vec<_>>>()?;
            clauses.between(&literals, item.least as usize, item.most as usize)?;
        }
        Ok(clauses.variables)
    }

    /// The numbers, from 1, of the options that are in no column.
    fn dropped(&self) -> impl Iterator<Item = i64> {
        let dropped = self.options().filter(|option| self.usable.binary_search(option).is_err());
        dropped.map(|option| option.index() as i64 + 1)
    }

    /// Writes the search for the least cost in the LP format that MIP solvers read. The variable `xi` is the
    /// option with index `i - 1`.
    ///
    /// ```
    /// let problem: dlx_cover::Problem = "a \n a |3 \n a |-2".parse()?;
    /// let mut text = Vec::new();
    /// problem.write_lp(&mut text)?;
    /// assert!(String::from_utf8(text)?.starts_with("Minimize\n cost: 0 zero + 3 x1 - 2 x2\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_lp(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        // A sum needs a term, even that of an item in no option.
        let sum = |terms: &[String]| {
            let lines = terms.chunks(TERMS_PER_LINE).map(|line| line.concat());
            format!("0 zero{}", Vec::from_iter(lines).join("\n  "))
        };
        let costs = self.options().map(|option| {
            let (cost, number) = (self.cost(option).to_string(), option.index() + 1);
            match cost.strip_prefix('-') {
                Some(size) => format!(" - {size} x{number}"),
                None => format!(" + {cost} x{number}"),
            }
        });
        writeln!(out, "Minimize\n cost: {}\nSubject To\n zero = 0", sum(&Vec::from_iter(costs)))?;
        self.dropped().try_for_each(|number| writeln!(out, " x{number} = 0"))?;
        let mut colours = 0;
        for (&Item { least, most, .. }, column) in
            self.items.iter().zip(self.columns(&Monitor::new()).iter())
        {
            let mut terms = Vec::new();
            for set in sharers(column) {
                terms.push(if let [only] = set[..] {
                    format!(" + x{only}")
                } else {
                    colours += 1;
                    set.iter()
                        .try_for_each(|number| writeln!(out, " x{number} - y{colours} <= 0"))?;
                    format!(" + y{colours}")
                });
            }
            let bounds = [
                ("=", least, least == most),
                (">=", least, least != most && least > 0),
                ("<=", most, least != most && (most as usize) < terms.len()),
            ];
            for (relation, bound, _) in bounds.into_iter().filter(|bound| bound.2) {
                writeln!(out, " {} {relation} {bound}", sum(&terms))?;
            }
        }
        writeln!(out, "Binary\n zero")?;
        (1..=self.option_count()).try_for_each(|number| writeln!(out, " x{number}"))?;
        (1..=colours).try_for_each(|number| writeln!(out, " y{number}"))?;
        writeln!(out, "End")?;
        out.flush()
    }
}
