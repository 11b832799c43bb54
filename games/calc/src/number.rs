use arcade_game::Refusal;
use dashu::base::{Abs, BitTest, Sign, UnsignedAbs};
use dashu::integer::{IBig, UBig};
use dashu::rational::RBig;
use serde::{Deserialize, Serialize};

pub(crate) const MOST_DIGITS: i64 = 10_000;
/// How many digits an irrational result is worked to.
pub(crate) const PRECISION: i64 = 100;

/// A fraction, which is either the true value or close to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Number {
    pub(crate) value: RBig,
    /// The true value is within about `10^error` of `value`. `None` where they are equal.
    /// Tracking it lets `sqrt(2)^2 - 2` be 0, and not the rounding of its last digits.
    pub(crate) error: Option<i64>,
}

impl Number {
    /// Exactly 0.
    pub const ZERO: Self = Self {
        value: RBig::ZERO,
        error: None,
    };
    pub(crate) const ONE: Self = Self {
        value: RBig::ONE,
        error: None,
    };

    /// Whether it is the true value, even if no decimal can show that, as with 1/3.
    pub fn is_exact(&self) -> bool {
        self.error.is_none()
    }

    /// Refuses a value that is out of range, and rounds away the digits that mean nothing.
    pub(crate) fn new(value: RBig, error: Option<i64>) -> Result<Self, Refusal> {
        if value.is_zero() {
            return Ok(Self {
                value,
                error: error.map(|it| it.clamp(-3 * MOST_DIGITS, MOST_DIGITS)),
            });
        }
        let size = magnitude(&value);
        if error.is_some_and(|error| size <= error) {
            return Self::new(RBig::ZERO, error);
        }
        if size.abs() > MOST_DIGITS || size == MOST_DIGITS {
            return Err(out_of_range(size > 0));
        }
        let longest = value
            .numerator()
            .unsigned_abs()
            .max(value.denominator().clone());
        // Four bits are more than a digit, so only a long number has its digits counted.
        let is_short =
            longest.bit_len() < 3 * MOST_DIGITS as usize || longest <= ten_to(MOST_DIGITS);
        let error = match error {
            None if is_short => return Ok(Self { value, error }),
            None => size - PRECISION,
            Some(error) => error.max(size - MOST_DIGITS),
        };
        let unit = scale(error - 3);
        Ok(Self {
            value: RBig::from((value / &unit).round()) * unit,
            error: Some(error),
        })
    }

    pub(crate) fn plus(&self, other: &Self) -> Result<Self, Refusal> {
        Self::new(&self.value + &other.value, self.error.max(other.error))
    }

    pub(crate) fn times(&self, other: &Self) -> Result<Self, Refusal> {
        if *self == Self::ZERO || *other == Self::ZERO {
            return Ok(Self::ZERO);
        }
        let spread = |a: &Self, b: &Self| Some(a.error? + b.size() + 1);
        Self::new(
            &self.value * &other.value,
            spread(self, other).max(spread(other, self)),
        )
    }

    pub(crate) fn over(&self, divisor: &Self) -> Result<Self, Refusal> {
        if divisor.value.is_zero() {
            return Err(match divisor.is_exact() {
                true => "Division by zero has no result.".into(),
                false => "The divisor is zero, or too close to zero to tell.".into(),
            });
        }
        let error = divisor.error.map(|error| error - 2 * divisor.size());
        self.times(&Self {
            value: RBig::ONE / &divisor.value,
            error,
        })
    }

    /// The remainder has the divisor's sign.
    pub(crate) fn modulo(&self, divisor: &Self) -> Result<Self, Refusal> {
        let quotient = self.over(divisor)?;
        if quotient.error.is_some_and(|error| error > -10) {
            return Err("Too few digits of that remainder are known.".into());
        }
        let whole = |times: IBig| Self::new(times.into(), None);
        // A quotient that is whole, as far as is known, mustn't be rounded down from just below.
        let nearest = whole(quotient.value.round())?;
        let times = match quotient.plus(&nearest.negated())?.value.is_zero() {
            true => nearest,
            false => whole(quotient.value.floor())?,
        };
        self.plus(&times.times(divisor)?.negated())
    }

    pub(crate) fn hundredth(&self) -> Result<Self, Refusal> {
        self.times(&Self::new(scale(-2), None)?)
    }

    pub(crate) fn pi() -> Result<Self, Refusal> {
        const DIGITS: &str = "31415926535897932384626433832795028841971693993751\
            058209749445923078164062862089986280348253421170679";
        let digits = DIGITS.parse::<UBig>().unwrap_or_default();
        Self::new(RBig::from(digits) * scale(-PRECISION), Some(-PRECISION))
    }

    pub(crate) fn negated(&self) -> Self {
        Self {
            value: -&self.value,
            error: self.error,
        }
    }

    pub(crate) fn absolute(&self) -> Self {
        Self {
            value: self.value.clone().abs(),
            error: self.error,
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.value.sign() == Sign::Negative
    }

    /// The power of ten of its first digit. For an approximate zero, that of its error.
    pub(crate) fn size(&self) -> i64 {
        if self.value.is_zero() {
            self.error.unwrap_or(0)
        } else {
            magnitude(&self.value)
        }
    }

    /// How long it is in memory, which is what arithmetic on it costs.
    pub(crate) fn bits(&self) -> usize {
        self.value.numerator().bit_len() + self.value.denominator().bit_len()
    }
}

pub(crate) fn out_of_range(large: bool) -> Refusal {
    let size = if large { "large" } else { "small" };
    format!("That is too {size}: the limit is 10,000 digits.").into()
}

pub(crate) fn ten_to(power: i64) -> UBig {
    UBig::from(10_u8).pow(power.unsigned_abs() as usize)
}

/// `10^power`, for a power of either sign.
pub(crate) fn scale(power: i64) -> RBig {
    match power < 0 {
        true => RBig::from_parts(IBig::ONE, ten_to(power)),
        false => ten_to(power).into(),
    }
}

/// The floor of `log10(|value|)`, for a value other than 0.
pub(crate) fn magnitude(value: &RBig) -> i64 {
    let (numerator, denominator) = (value.numerator().unsigned_abs(), value.denominator());
    let bits = numerator.bit_len() as i64 - denominator.bit_len() as i64;
    // 0.30103 is log10(2), so this starts at most two too high.
    let mut power = ((bits + 1) * 30_103).div_euclid(100_000) + 1;
    while match power < 0 {
        true => &numerator * ten_to(power) < *denominator,
        false => numerator < denominator * ten_to(power),
    } {
        power -= 1;
    }
    power
}

/// A number in a save.
#[derive(Serialize, Deserialize)]
struct Stored {
    fraction: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    error: Option<i32>,
}

impl From<Number> for Stored {
    fn from(number: Number) -> Self {
        Self {
            fraction: number.value.to_string(),
            error: number.error.map(|error| error as i32),
        }
    }
}

impl TryFrom<Stored> for Number {
    type Error = Refusal;

    fn try_from(Stored { fraction, error }: Stored) -> Result<Self, Refusal> {
        let (numerator, denominator) = fraction.split_once('/').unwrap_or((&fraction, "1"));
        if fraction.len() > 5 * MOST_DIGITS as usize {
            return Err(out_of_range(true));
        }
        match (numerator.parse::<IBig>(), denominator.parse::<UBig>()) {
            (Ok(numerator), Ok(denominator)) if !denominator.is_zero() => Self::new(
                RBig::from_parts(numerator, denominator),
                error.map(i64::from),
            ),
            _ => Err("That is not a fraction.".into()),
        }
    }
}
