//! Whole numbers and decimals in words.

use core::fmt::{self, Display, Write};

use super::split_while;

#[rustfmt::skip]
const SMALL: [(&str, &str); 20] = [
    ("zero", "zeroth"), ("one", "first"), ("two", "second"), ("three", "third"),
    ("four", "fourth"), ("five", "fifth"), ("six", "sixth"), ("seven", "seventh"),
    ("eight", "eighth"), ("nine", "ninth"), ("ten", "tenth"), ("eleven", "eleventh"),
    ("twelve", "twelfth"), ("thirteen", "thirteenth"), ("fourteen", "fourteenth"),
    ("fifteen", "fifteenth"), ("sixteen", "sixteenth"), ("seventeen", "seventeenth"),
    ("eighteen", "eighteenth"), ("nineteen", "nineteenth"),
];
/// From twenty, each without its last letter.
const TENS: [&str; 8] = ["twent", "thirt", "fort", "fift", "sixt", "sevent", "eight", "ninet"];
const SCALES: [(u64, &str); 5] = [
    (1_000_000_000_000, "trillion"),
    (1_000_000_000, "billion"),
    (1_000_000, "million"),
    (1_000, "thousand"),
    (100, "hundred"),
];
/// Longer numbers are read digit by digit.
const MAX_DIGITS: usize = 15;

/// A number under a thousand trillion, as an amount.
#[derive(Clone, Copy)]
pub(super) struct Cardinal(pub u64);

/// The same as a rank: *twenty first*.
#[derive(Clone, Copy)]
pub(super) struct Ordinal(pub u64);

impl Display for Cardinal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_number(out, self.0, false, true)
    }
}

impl Display for Ordinal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_number(out, self.0, true, true)
    }
}

fn write_number(out: &mut dyn Write, value: u64, is_rank: bool, leads: bool) -> fmt::Result {
    if let Some(&(size, name)) = SCALES.iter().find(|(size, _)| value >= *size) {
        let (count, rest) = (value / size, value % size);
        match (count, rest) {
            (1, 0) if leads && is_rank => out.write_str("(one|)")?,
            (1, 0..100) if leads => out.write_str("(one|a)")?,
            _ => write_number(out, count, false, leads && count > 1)?,
        }
        write!(out, " {name}")?;
        match rest {
            0 => return out.write_str(if is_rank { "th" } else { "" }),
            1..100 => out.write_str(" (|and) ")?,
            _ => out.write_char(' ')?,
        }
        return write_number(out, rest, is_rank, false);
    }
    let pick = |(amount, rank)| if is_rank { rank } else { amount };
    match (value as usize / 10, value as usize % 10) {
        (0 | 1, _) => out.write_str(pick(SMALL[value as usize])),
        (tens, 0) => write!(out, "{}{}", TENS[tens - 2], pick(("y", "ieth"))),
        (tens, units) => write!(out, "{}y {}", TENS[tens - 2], pick(SMALL[units])),
    }
}

/// Two digits as the second half of a year, a time or a price: *oh five*, *fifty*.
pub(super) struct Pair(pub u64);

impl Display for Pair {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", if self.0 < 10 { "oh " } else { "" }, Cardinal(self.0))
    }
}

/// Digits one by one, as in a telephone number.
struct Digits<'a>(&'a str);

impl Display for Digits<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.0.as_bytes();
        let has_double = digits.len() > 2 && digits.windows(2).any(|pair| pair[0] == pair[1]);
        // A long run is only ever read plainly, and its other readings would not fit a pattern.
        let is_short = digits.len() <= MAX_DIGITS;
        let styles = [
            ("zero", false, true),
            ("oh", false, is_short && digits.contains(&b'0')),
            ("oh", true, is_short && has_double),
        ];
        for (index, (zero, doubles, _)) in styles.iter().filter(|style| style.2).enumerate() {
            out.write_char(if index == 0 { '(' } else { '|' })?;
            for run in digits.chunk_by(|one, next| *doubles && one == next) {
                let Some(digit) = char::from(run[0]).to_digit(10) else { continue };
                let name = if digit == 0 { zero } else { SMALL[digit as usize].0 };
                match run.len() {
                    2 => write!(out, "double {name} ")?,
                    3 => write!(out, "triple {name} ")?,
                    count => (0..count).try_for_each(|_| write!(out, "{name} "))?,
                }
            }
        }
        out.write_char(')')
    }
}

/// A number as typed: digits with commas, and perhaps a decimal point. It displays as an amount.
#[derive(Clone, Copy)]
pub(super) struct Numeral<'a> {
    pub whole: &'a str,
    pub decimals: &'a str,
}

impl<'a> Numeral<'a> {
    /// The numeral at the start of a text, and the rest.
    pub fn split(text: &'a str) -> Option<(Self, &'a str)> {
        let (whole, rest) = split_while(text, |next| next.is_ascii_digit() || next == ',');
        let after_point = rest.strip_prefix('.').unwrap_or_default();
        let (decimals, after) = split_while(after_point, |next| next.is_ascii_digit());
        let rest = if decimals.is_empty() { rest } else { after };
        (rest.len() < text.len()).then_some((Self { whole, decimals }, rest))
    }

    /// The part before the point, unless it is a code such as `007`, or too long.
    pub fn whole_value(self) -> Option<u64> {
        let digits = || self.whole.chars().filter_map(|digit| digit.to_digit(10));
        let is_code = self.whole.len() > 1 && self.whole.starts_with('0');
        (!is_code && digits().count() <= MAX_DIGITS)
            .then(|| digits().fold(0, |value, digit| value * 10 + u64::from(digit)))
    }

    pub fn integer(self) -> Option<u64> {
        self.whole_value().filter(|_| self.decimals.is_empty())
    }

    /// Writes every reading of a numeral with no unit, which may be a year or a code.
    pub fn write_bare(self, out: &mut dyn Write) -> fmt::Result {
        let Some(value) = self.integer().filter(|_| !self.whole.contains(',')) else {
            return write!(out, "{self}");
        };
        let (digits, year) = (Digits(self.whole), Year(value));
        match value {
            0 => out.write_str("(zero|oh|nought)"),
            1..100 => write!(out, "{self}"),
            1100..2000 | 2010..2100 => write!(out, "({year}|{self}|{digits})"),
            100..10_000 if value % 100 != 0 => write!(out, "({self}|{year}|{digits})"),
            _ => write!(out, "({self}|{digits})"),
        }
    }
}

impl Display for Numeral<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.whole_value() {
            None => write!(out, "{}", Digits(self.whole))?,
            Some(0) if self.whole.is_empty() => out.write_str("(|zero|nought)")?,
            Some(0) if !self.decimals.is_empty() => out.write_str("(zero|nought|oh|)")?,
            Some(value @ 1100..10_000) if value / 100 % 10 != 0 => {
                write!(out, "({}|{} hundred", Cardinal(value), Cardinal(value / 100))?;
                match value % 100 {
                    0 => out.write_char(')')?,
                    rest => write!(out, " (|and) {})", Cardinal(rest))?,
                }
            }
            Some(value) => write!(out, "{}", Cardinal(value))?,
        }
        let digits = Digits(self.decimals);
        match (self.decimals.len(), self.decimals.parse()) {
            (0, _) => Ok(()),
            (2, Ok(pair @ 10..)) => write!(out, " point ({digits}|{})", Cardinal(pair)),
            _ => write!(out, " point {digits}"),
        }
    }
}

/// Three or four digits in two halves: *nineteen ninety nine*.
pub(super) struct Year(pub u64);

impl Display for Year {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 100, self.0 % 100) {
            (0, _) => write!(out, "{}", Cardinal(self.0)),
            (century, 0) if century % 10 == 0 => write!(out, "{}", Cardinal(self.0)),
            (century, 0) => write!(out, "{} hundred", Cardinal(century)),
            (century, rest) => write!(out, "{} {}", Cardinal(century), Pair(rest)),
        }
    }
}
