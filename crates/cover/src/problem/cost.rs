//! The costs of options: decimal numbers, whose sums are exact.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::format::printable;
use crate::{Error, OptionId};

/// The most digits in a cost, and in the sum of a problem's costs. Any sum then fits in an `i128`.
const MAX_DIGITS: u32 = 36;
/// Enough for any `f64`.
const MAX_DECIMALS: u32 = 400;
const TOO_LARGE: u128 = 10u128.pow(MAX_DIGITS);

/// An exact decimal number of up to 36 significant digits.
///
/// ```
/// use dlx_cover::Cost;
///
/// let cost: Cost = "-12.50".parse()?;
/// assert_eq!(cost.to_string(), "-12.5");
/// assert!(cost < Cost::from(-12));
/// assert_eq!(Cost::try_from(0.1)?, "1e-1".parse()?);
/// # Ok::<(), dlx_cover::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    /// The value is `units / 10^decimals`, with as few decimals as possible.
    units: i128,
    decimals: u32,
}

impl Cost {
    fn new(mut units: i128, mut decimals: u32) -> Self {
        while decimals > 0 && units % 10 == 0 {
            (units, decimals) = (units / 10, decimals - 1);
        }
        Cost { units, decimals }
    }

    /// The cost, rounded.
    pub fn to_f64(self) -> f64 {
        self.to_string().parse().expect("a cost prints as a number")
    }

    /// The value times `10^decimals`, where `decimals` is at least its own.
    fn units_in(self, decimals: u32) -> Result<i128, Error> {
        let size = shifted(self.units.unsigned_abs(), (decimals - self.decimals).into())?;
        Ok(self.units.signum() * size as i128)
    }

    /// The same for any `decimals`, rounded to the nearest.
    fn rounded_to(self, decimals: u32) -> Result<i128, Error> {
        let Some(fewer @ 1..) = self.decimals.checked_sub(decimals) else {
            return self.units_in(decimals);
        };
        let unit = 10i128.pow(fewer.min(MAX_DIGITS + 1));
        Ok((self.units + self.units.signum() * (unit / 2)) / unit)
    }

    pub(super) fn plus(self, other: Cost) -> Result<Cost, Error> {
        let decimals = self.decimals.max(other.decimals);
        Ok(Cost::new(self.units_in(decimals)? + other.units_in(decimals)?, decimals))
    }
}

macro_rules! whole_costs {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Cost {
            fn from(number: $whole) -> Self {
                Cost { units: number.into(), decimals: 0 }
            }
        }
    )*};
}

whole_costs!(i32, u32, i64, u64);

/// The shortest decimal that rounds to the number, which is what Rust prints for it.
impl TryFrom<f64> for Cost {
    type Error = Error;

    fn try_from(number: f64) -> Result<Self, Error> {
        format!("{number:e}").parse()
    }
}

/// Reads `30`, `-2.5` or `1.2e3`.
impl FromStr for Cost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_digits = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
        let unsigned = text.strip_prefix(['+', '-', '\u{2212}']).unwrap_or(text);
        let (number, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let power = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        let is_empty = whole.len() + fraction.len() == 0 || power.is_empty();
        if is_empty || ![whole, fraction, power].into_iter().all(is_digits) {
            let start: String = text.chars().take(40).collect();
            return Err(Error::MalformedCost(printable(&start).into()));
        }
        // Zeros wait until another digit follows, so that those at the end take no room.
        let (mut units, mut zeros) = (0u128, 0i64);
        for digit in whole.bytes().chain(fraction.bytes()).map(|byte| u128::from(byte - b'0')) {
            zeros += 1;
            if digit > 0 {
                units = shifted(units, std::mem::take(&mut zeros))? + digit;
            }
        }
        if units == 0 {
            return Ok(Cost::default());
        }
        let exponent: i32 = exponent.parse().map_err(|_| Error::CostTooLong)?;
        let shift = zeros + i64::from(exponent) - fraction.len() as i64;
        if shift < -i64::from(MAX_DECIMALS) {
            return Err(Error::CostTooLong);
        }
        let units = shifted(units, shift.max(0))? as i128;
        let is_negative = text.starts_with(['-', '\u{2212}']);
        Ok(Cost { units: if is_negative { -units } else { units }, decimals: -shift.min(0) as u32 })
    }
}

/// `number * 10^zeros`, unless that has too many digits.
fn shifted(number: u128, zeros: i64) -> Result<u128, Error> {
    let shifted = number.checked_mul(10u128.pow(zeros.min(MAX_DIGITS.into()) as u32));
    shifted.filter(|&shifted| shifted < TOO_LARGE).ok_or(Error::CostTooLong)
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = self.decimals as usize;
        let mut digits = format!("{:01$}", self.units.unsigned_abs(), decimals + 1);
        if decimals > 0 {
            digits.insert(digits.len() - decimals, '.');
        }
        f.pad_integral(self.units >= 0, "", &digits)
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        // A number that is too large in the other's unit is the further from 0.
        let decimals = self.decimals.max(other.decimals);
        let units =
            |cost: &Cost| cost.units_in(decimals).unwrap_or(cost.units.signum() * i128::MAX);
        units(self).cmp(&units(other))
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The costs of a problem's options.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    /// By option, up to the last that was given one.
    given: Vec<Cost>,
    /// The sum of their whole parts, without signs.
    total: u128,
}

impl Costs {
    pub fn are_given(&self) -> bool {
        !self.given.is_empty()
    }

    pub fn of(&self, option: OptionId) -> Cost {
        self.given.get(option.index()).copied().unwrap_or(i32::from(!self.are_given()).into())
    }

    /// The finest unit in which any sum of the costs fits.
    pub fn unit(&self) -> Unit {
        let fits = |&decimals: &u32| {
            let add = |sum: u128, cost: &Cost| {
                shifted(sum + cost.rounded_to(decimals)?.unsigned_abs(), 0)
            };
            self.given.iter().try_fold(0, add).is_ok()
        };
        Unit((0..=self.decimals()).rev().find(fits).unwrap_or(0))
    }

    fn decimals(&self) -> u32 {
        self.given.iter().map(|cost| cost.decimals).max().unwrap_or(0)
    }

    pub(super) fn rounding(&self) -> Option<u32> {
        Some(self.unit().0).filter(|&decimals| decimals < self.decimals())
    }

    /// Changes nothing if it fails.
    pub(super) fn set(&mut self, option: OptionId, cost: Cost) -> Result<(), Error> {
        let whole = |cost: &Cost| cost.rounded_to(0).map(i128::unsigned_abs);
        let old = self.given.get(option.index()).map_or(Ok(0), whole)?;
        self.total = shifted(self.total - old + whole(&cost)?, 0)?;
        self.given.resize(self.given.len().max(option.index() + 1), Cost::default());
        self.given[option.index()] = cost;
        Ok(())
    }
}

/// A search adds costs as integers, in units of ten to the minus this.
#[derive(Clone, Copy)]
pub(crate) struct Unit(u32);

impl Unit {
    pub fn of(self, cost: Cost) -> i128 {
        cost.rounded_to(self.0).expect("the unit suits every cost")
    }

    pub fn cost(self, units: i128) -> Cost {
        Cost::new(units, self.0)
    }
}
