//! The calculator's arithmetic and its parser.

use arcade_calc::{Calc, Number, evaluate};
use arcade_game::Conformance;
use proptest::prelude::*;

#[test]
fn conforms() {
    Conformance::strict::<Calc>()
        .typing(&["7", "/ 3", "2^0.5", "* 1e40", "= -1.5", "^ 3"])
        .run();
}

/// Works out lines that are joined by `;`.
fn shown(lines: &str) -> String {
    let value = lines
        .split(';')
        .try_fold(Number::ZERO, |ans, line| evaluate(line, &ans));
    value.map_or_else(|refusal| refusal.to_string(), |value| value.to_string())
}

#[test]
fn results_are_right_and_marked_where_they_are_rounded() {
    for (lines, expected) in [
        ("0.1+0.2", "0.3"),
        ("1/3*3", "1"),
        ("8^(1/3)", "2"),
        ("(-8)^(1/3)", "-2"),
        ("(-8)^(-2/3)", "0.25"),
        ("0^0", "1"),
        ("=-2^2", "-4"),
        ("2^3^2", "512"),
        ("2 power -2", "0.25"),
        ("6×7÷2−1**9", "20"),
        (".5+1e3+1_000", "2000.5"),
        ("10; -25; abs; square; negate", "-225"),
        ("9; clear; +2", "2"),
        ("(-1)^(10^30+1)", "-1"),
        ("(7^9000)^(1/3000)", "343"),
        ("1e5000", "1e5000"),
        ("2/3", "≈ 0.6666666666666667"),
        ("1-1/3e30", "≈ 1.000000000000000"),
        ("2; SQRT", "≈ 1.414213562373095"),
        ("sqrt(2)^2-2", "≈ 0"),
        ("sqrt(2)+1e200-1e200", "≈ 1.414213562373095"),
        ("2^sqrt(2)", "≈ 2.665144142690225"),
        ("(1+1e-500)^1e500", "≈ 2.718281828459045"),
        ("2^4000", "≈ 1.318204093430943e1204"),
    ] {
        assert_eq!(shown(lines), expected, "{lines}");
    }
    assert_eq!(shown("2^3000").len(), 904);
}

#[test]
fn sums_are_read_as_people_write_them() {
    for (lines, expected) in [
        ("4(5)", "20"),
        ("(1+1)(3+4)2", "28"),
        ("2pi", "≈ 6.283185307179586"),
        ("3π mod π", "≈ 0"),
        ("80x40; X 2", "6400"),
        ("17 mod 5", "2"),
        ("=-17 mod 5; mod 2", "1"),
        ("50%", "0.5"),
        ("200+10%; -25%", "165"),
        ("10% + 20%", "0.3"),
        ("200 + 10% of 50", "205"),
        ("1,5", "1.5"),
        ("0,125 + 1234,500", "1234.625"),
        ("1,234,567.5", "1234567.5"),
        ("1.234.567,5", "1234567.5"),
        ("12,34,567", "1234567"),
        ("1\u{202f}234,5 + 1 000 + 1’000", "3234.5"),
        ("1.000", "1"),
        ("1.000 + 2,5", "1002.5"),
        ("1,000 + 2.5", "1002.5"),
        ("€3,50 ⋅ 2 =", "7"),
        ("2³ + 10⁻² — 12 : 4", "5.01"),
        ("1½ + ¼", "1.75"),
        ("（１２＋３）× [٢]", "30"),
    ] {
        assert_eq!(shown(lines), expected, "{lines}");
    }
}

#[test]
fn the_echo_is_the_sum_that_was_worked() {
    use arcade_game::engine::{Cabinet, Terms};
    use arcade_game::{Player, Seat, Table, Venue};
    let table = Table::new(vec![Player::person("Ada")], Venue::Local);
    let mut game = Cabinet::of::<Calc>()
        .start(&table, Terms::new("id".into(), 1, Vec::new()))
        .unwrap();
    for (line, echo) in [
        ("5", "5 = 5"),
        ("-1/2", "5 - 1/2 = 4.5"),
        ("=-3", "-3 = -3"),
        ("^ 2", "(-3) ^ 2 = 9"),
        ("sqrt", "sqrt(9) = 3"),
        ("mod 2", "3 mod 2 = 1"),
    ] {
        game.play(Seat::First, line).unwrap();
        assert_eq!(game.take_news().take(None)[0].text, echo);
    }
}

#[test]
fn refusals_name_their_cause() {
    let nested = |depth: usize| "(".repeat(depth) + "1" + &")".repeat(depth);
    assert_eq!(shown(&nested(200)), "1");
    for (line, cause) in [
        ("1/0", "zero"),
        ("0^-1", "zero"),
        ("1/(sqrt(2)^2-2)", "zero"),
        ("sqrt(-4)", "negative"),
        ("9^9^9", "large"),
        ("1e10000", "large"),
        ("0.5^1e9", "small"),
        ("1e999999999999", "large"),
        ("1,000", "decimal comma"),
        ("1,5 + 2.5 + 1.000", "ambiguous"),
        ("6/2(1+2)", "ambiguous"),
        ("17 % 5", "mod"),
        ("1,23,4", "not a number"),
        ("0x10", "hexadecimal"),
        ("$5 + €3", "currencies"),
        ("1 1/2", "operator"),
        ("1.5½", "operator"),
        ("5 mod 0", "zero"),
        ("(1+2", "bracket"),
        ("1+2)", "bracket"),
        ("2 3", "operator"),
        ("1.2.3", "not a number"),
        ("banana", "banana"),
        (&nested(201), "200"),
        (&("2^".repeat(30_000) + "2"), "200"),
        (&("2^0.3+".repeat(9000) + "1"), "too much"),
    ] {
        assert!(shown(line).contains(cause), "{}", shown(line));
    }
}

/// An expression with brackets only where they are needed, its value, and how tightly it binds.
fn expression() -> impl Strategy<Value = (String, i128, u8)> {
    let leaf = (0..50_i128).prop_map(|number| (number.to_string(), number, 3));
    leaf.prop_recursive(4, 12, 2, |inner| {
        (inner.clone(), 0..3_u8, inner).prop_map(|(left, operator, right)| {
            let side = |(text, _, binds): &(String, i128, u8), least| {
                if *binds < least {
                    format!("({text})")
                } else {
                    text.clone()
                }
            };
            match operator {
                0 => (
                    format!("{}+{}", side(&left, 1), side(&right, 1)),
                    left.1 + right.1,
                    1,
                ),
                1 => (
                    format!("{} - {}", side(&left, 1), side(&right, 2)),
                    left.1 - right.1,
                    1,
                ),
                _ => (
                    format!("{}*{}", side(&left, 2), side(&right, 2)),
                    left.1 * right.1,
                    2,
                ),
            }
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn precedence_agrees_with_integer_arithmetic((text, value, _) in expression()) {
        prop_assert_eq!(shown(&format!("({text})/7*7")), value.to_string());
    }

    #[test]
    fn whatever_is_shown_exactly_reads_back(line in "([0-9.]{1,3}|[-+*/^()e_ ,%x²½]|sqrt|ans|mod|pi){1,12}") {
        if let Some(value) = evaluate(&line, &Number::ZERO)
            .ok()
            .filter(|it| it.decimal().exact)
        {
            prop_assert_eq!(evaluate(&format!("={value}"), &Number::ZERO), Ok(value));
        }
    }
}
