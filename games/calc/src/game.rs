use arcade_game::screen::{Banner, Choice, Choices, Key, Keypad, Press, Role, Screen, Tone};
use arcade_game::{Game, Info, NoOptions, Refusal, Rng, Seat, Status, Table, Viewer};
use serde::{Deserialize, Serialize};

use crate::parser::in_full;
use crate::{Decimal, Number, evaluate};

/// The operations that take a second number, as `(line, label)`.
const BINARY: [(&str, &str); 5] = [
    ("+", "add"),
    ("-", "subtract"),
    ("*", "multiply"),
    ("/", "divide"),
    ("^", "power"),
];
/// No expression starts with one of these keys. A letter would fire in a typed word.
const UNARY: [(&str, char); 5] = [
    ("negate", '~'),
    ("sqrt", '@'),
    ("square", '"'),
    ("abs", '|'),
    ("clear", '#'),
];
const LONGEST_ECHO: usize = 60;

/// The calculator, for the arcade.
#[derive(Clone, Debug)]
pub struct Calc {
    value: Number,
}

#[derive(Serialize, Deserialize)]
pub struct Calculation {
    line: String,
    result: Number,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum News {
    Value(Decimal),
}

impl Game for Calc {
    const INFO: Info = Info::new("calc", "Calculator", "Exact arithmetic, with undo.")
        .with_emblem("M11 5h26v38H11zM16 10h16v8H16zM17 25h1M23.5 25h1M30 25h1M17 31h1M23.5 31h1M17 37h1M23.5 37h1M30.5 31v6")
        .solo()
        .unrated();

    type Options = NoOptions;
    type Setup = ();
    type Event = Calculation;
    type News = News;
    type View = Decimal;

    fn prepare(_: NoOptions, _: &Table) -> Result<(), Refusal> {
        Ok(())
    }

    fn new((): &()) -> Result<Self, Refusal> {
        Ok(Self {
            value: Number::ZERO,
        })
    }

    fn decide(&self, _: Seat, line: &str, _: &mut Rng) -> Result<Vec<Calculation>, Refusal> {
        let result = evaluate(line, &self.value)?;
        Ok(vec![Calculation {
            line: shortened(&in_full(line, &self.value), LONGEST_ECHO),
            result,
        }])
    }

    fn apply(&mut self, calculation: &Calculation) -> Result<(), Refusal> {
        self.value = calculation.result.clone();
        Ok(())
    }

    fn status(&self) -> Status {
        Status::Turn(Seat::First)
    }

    fn tell(&self, calculation: &Calculation, _: &Viewer) -> Vec<(News, String)> {
        let decimal = self.value.decimal();
        let sign = if decimal.exact { "= " } else { "" };
        let text = format!(
            "{} {sign}{decimal}",
            calculation.line.trim_matches(['=', ' '])
        );
        vec![(News::Value(decimal), text)]
    }

    fn view(&self, _: &Viewer) -> Decimal {
        self.value.decimal()
    }

    fn draw(value: &Decimal, _: &Viewer) -> Screen {
        let binary = BINARY.map(|(sign, name)| {
            let key = sign.chars().next().unwrap_or_default();
            Choice::new(format!("{sign} "))
                .label(name)
                .key(key)
                .partial()
        });
        let is_negative = value.value.starts_with('-');
        let unary = UNARY.map(|(line, key)| {
            Choice::new(line)
                .key(key)
                .enabled(line != "sqrt" || !is_negative)
        });
        Screen::new("Type a number, a sum or an operation.")
            .status(format!("Value {}", shortened(&value.to_string(), 24)))
            .with(Banner::new(Tone::Strong.on(value.to_string())))
            .with(Choices::new(binary.into_iter().chain(unary)).keypad(keypad(value)))
    }

    fn rules(&self) -> String {
        "Type an expression, such as (1+2)^3, 2pi, 17 mod 5 or 200+10%, and it becomes the current value. `ans` \
         stands for that value.\nA line that starts with + - * / or ^ goes on from the current \
         value, so a negative number is typed as = -3. negate, sqrt, square and abs alone on a \
         line apply to the value, and clear sets it to 0.\nArithmetic is exact wherever the result \
         is a fraction. A value that is shown rounded is marked with ≈."
            .to_owned()
    }

    fn free_to_undo(_: &Calculation) -> bool {
        true
    }

    fn is_endless(&self) -> bool {
        true
    }
}

fn keypad(value: &Decimal) -> Keypad {
    // Turning the sign of 0 would do nothing, so there the key starts a negative number.
    let negate = if value.value == "0" { "" } else { "negate" };
    let digits = |row: &'static str| row.chars().map(|digit| Key::new(Press::Type, digit));
    let operator = |line, sign, name| Key::new(Press::Start, line).label(sign, name);
    let function = |line, sign, name| Key::new(Press::Apply, line).label(sign, name);
    let row = |first, numbers, last| {
        [first]
            .into_iter()
            .chain(digits(numbers))
            .chain([last])
            .collect()
    };
    Keypad::new([
        vec![
            Key::new(Press::Type, "(").label("(", "open bracket"),
            Key::new(Press::Type, ")").label(")", "close bracket"),
            Key::new(Press::Type, "%").role(Role::Suffix),
            Key::new(Press::Reset, "clear").label("C", "clear"),
            Key::new(Press::Erase, "").label("⌫", "erase"),
        ],
        row(
            function("sqrt", "√", "square root"),
            "789",
            operator("/ ", "÷", "divide"),
        ),
        row(
            function("square", "x²", "square"),
            "456",
            operator("* ", "×", "multiply"),
        ),
        row(
            operator("^ ", "xʸ", "power"),
            "123",
            operator("- ", "−", "subtract"),
        ),
        vec![
            function("abs", "|x|", "absolute value"),
            function(negate, "±", "negate").role(Role::Sign),
            Key::new(Press::Type, "0"),
            Key::new(Press::Type, ".").role(Role::Point),
            operator("+ ", "+", "add"),
        ],
        vec![Key::new(Press::Enter, "").label("=", "equals")],
    ])
    .with_current("ans")
}

fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
