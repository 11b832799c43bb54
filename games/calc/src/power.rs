//! Powers and roots.

use arcade_game::Refusal;
use dashu::base::{Abs, BitTest, UnsignedAbs};
use dashu::float::FBig;
use dashu::float::round::mode::HalfEven;
use dashu::integer::{IBig, UBig};
use dashu::rational::RBig;

use crate::Number;
use crate::number::{MOST_DIGITS, PRECISION, magnitude, out_of_range};

type Float = FBig<HalfEven>;

/// A digit is 3.33 bits. The rest covers what `exp` loses on an argument of up to 23,000.
const FLOAT_BITS: usize = PRECISION as usize * 10 / 3 + 48;
/// A whole power is worked out exactly while it stays under about this length.
const MOST_EXACT_BITS: usize = 2 * MOST_DIGITS as usize * 10 / 3;

impl Number {
    pub(crate) fn square_root(&self) -> Result<Self, Refusal> {
        self.power(&Self {
            value: RBig::from_parts(IBig::ONE, UBig::from(2_u8)),
            error: None,
        })
    }

    pub(crate) fn power(&self, exponent: &Self) -> Result<Self, Refusal> {
        if *exponent == Self::ZERO || *self == Self::ONE {
            return Ok(Self::ONE);
        }
        if self.value.is_zero() {
            return match exponent.value.is_zero() {
                true => Self::new(RBig::ONE, Some(-PRECISION)),
                false if exponent.is_negative() => Self::ONE.over(self),
                false => Ok(self.clone()),
            };
        }
        if self.is_negative() {
            let (odd_power, odd_root) = (
                exponent.value.numerator().unsigned_abs().bit(0),
                exponent.value.denominator().bit(0),
            );
            return match (exponent.is_exact(), odd_root) {
                (false, _) => {
                    Err("A negative number has no real power with an approximate exponent.".into())
                }
                (true, false) => Err("An even root of a negative number is not real.".into()),
                (true, true) if odd_power => Ok(self.absolute().power(exponent)?.negated()),
                (true, true) => self.absolute().power(exponent),
            };
        }
        let is_exact = self.is_exact() && exponent.is_exact();
        match is_exact
            .then(|| exact_power(&self.value, &exponent.value))
            .flatten()
        {
            Some(value) => Self::new(value, None),
            None => approximate_power(self, exponent),
        }
    }
}

/// `None` where the result is irrational, or too long to hold.
fn exact_power(base: &RBig, exponent: &RBig) -> Option<RBig> {
    let degree = usize::try_from(exponent.denominator()).ok()?;
    let times = usize::try_from(exponent.numerator().unsigned_abs()).ok()?;
    let raised = |part: &UBig| {
        let root = exact_root(part, degree)?;
        ((root.bit_len() - 1).checked_mul(times)? <= MOST_EXACT_BITS).then(|| root.pow(times))
    };
    let (above, below) = (
        raised(&base.numerator().unsigned_abs())?,
        raised(base.denominator())?,
    );
    let (above, below) = if *exponent < RBig::ZERO {
        (below, above)
    } else {
        (above, below)
    };
    Some(RBig::from_parts(above.into(), below))
}

/// Newton's method from just above the root. From a rough start, which is what dashu's own
/// `nth_root` takes, a high degree needs millions of steps.
fn exact_root(number: &UBig, degree: usize) -> Option<UBig> {
    if degree == 1 || number.is_one() {
        return Some(number.clone());
    }
    if degree >= number.bit_len() {
        return None;
    }
    let logarithm = float(&number.clone().into()).ln() / Float::from(degree);
    let estimate = logarithm.exp().to_int().value().unsigned_abs();
    let mut root = (&estimate >> 64) + estimate + UBig::ONE;
    loop {
        let next = (&root * (degree - 1) + number / root.pow(degree - 1)) / degree;
        if next >= root {
            return (root.pow(degree) == *number).then_some(root);
        }
        root = next;
    }
}

/// `exp(exponent * ln(base))`, for a positive base.
fn approximate_power(base: &Number, exponent: &Number) -> Result<Number, Refusal> {
    let from_one = &base.value - RBig::ONE;
    // Near 1, rounding the base would lose the digits that matter.
    let is_near_one = from_one.clone().abs() * RBig::from(2) < RBig::ONE;
    let logarithm = if is_near_one {
        float(&from_one).ln_1p()
    } else {
        float(&base.value).ln()
    };
    let product = &logarithm * float(&exponent.value);
    // ln(10) is a little over 2.3.
    if product.clone().abs() > Float::from(MOST_DIGITS * 24 / 10) {
        return Err(out_of_range(product > Float::ZERO));
    }
    let value = fraction(product.exp())?;

    let logarithm = Number {
        value: fraction(logarithm)?,
        error: base.error,
    };
    let from_base = base
        .error
        .map(|error| error - base.size() + exponent.size() + 1);
    let from_exponent = exponent.error.map(|error| error + logarithm.size() + 1);
    let relative = from_base
        .max(from_exponent)
        .unwrap_or(-PRECISION)
        .max(-PRECISION);
    if relative > -10 {
        return Err("Too few digits of that power are known.".into());
    }
    let error = magnitude(&value) + relative + 1;
    Number::new(value, Some(error))
}

fn float(value: &RBig) -> Float {
    value.to_float(FLOAT_BITS).value()
}

fn fraction(value: Float) -> Result<RBig, Refusal> {
    RBig::try_from(value).map_err(|_| out_of_range(true))
}
