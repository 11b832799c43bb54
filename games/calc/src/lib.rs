//! A calculator that is exact wherever the result is rational.
//!
//! [`evaluate`] works out an expression as a [`Number`], and [`Calc`] is the game for the arcade.
//!
//! ```
//! use arcade_calc::{Number, evaluate};
//!
//! let third = evaluate("0.1 / 0.3", &Number::ZERO)?;
//! assert!(!third.decimal().exact);
//! assert_eq!(evaluate("ans * 3", &third)?.to_string(), "1");
//! # Ok::<(), arcade_game::Refusal>(())
//! ```

mod decimal;
mod game;
mod number;
mod numerals;
mod parser;
mod pasted;
mod power;
mod tokens;

pub use decimal::Decimal;
pub use game::Calc;
pub use number::Number;
pub use parser::evaluate;
