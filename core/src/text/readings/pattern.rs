//! Expands a pattern such as `(a|one) hundred (|and) five` into its readings.

use core::fmt::Write;

const MAX_READINGS: usize = 20;
/// The most groups in which one reading departs from the first choice.
const MAX_DEPARTURES: usize = 5;
/// Each group takes a frame of the stack, so later ones keep their first choice.
const MAX_DEPTH: usize = 12;

pub(super) type Pattern = heapless::String<1024>;
type Reading = heapless::String<320>;
pub(in crate::text) type Readings = heapless::Vec<Reading, MAX_READINGS>;

/// The readings that take the fewest later choices come first.
pub(super) fn expand(pattern: &Pattern) -> Readings {
    let mut readings = Readings::new();
    for departures in 0..=MAX_DEPARTURES {
        choose(pattern.clone(), departures, 0, &mut readings);
    }
    readings
}

/// Adds the readings that take exactly so many later choices.
fn choose(mut pattern: Pattern, departures: usize, mut depth: usize, readings: &mut Readings) {
    while let Some((before, group, after)) = first_group(&pattern) {
        let with = |choice: &str| {
            let mut chosen = Pattern::new();
            // It fits, being shorter than the pattern.
            let _ = write!(chosen, "{before}{choice}{after}");
            chosen
        };
        if departures > 0 && depth < MAX_DEPTH {
            for choice in choices(group).skip(1) {
                if !readings.is_full() {
                    choose(with(choice), departures - 1, depth + 1, readings);
                }
            }
        }
        let usual = with(choices(group).next().unwrap_or_default());
        pattern = usual;
        depth += 1;
    }
    if departures == 0
        && let Some(reading) = tidied(&pattern).filter(|reading| !readings.contains(reading))
    {
        // A full list has lost only the rarest.
        let _ = readings.push(reading);
    }
}

fn tidied(words: &str) -> Option<Reading> {
    let mut reading = Reading::new();
    for word in words.split_ascii_whitespace() {
        write!(reading, "{}{word}", if reading.is_empty() { "" } else { " " }).ok()?;
    }
    reading.make_ascii_lowercase();
    Some(reading).filter(|reading| !reading.is_empty())
}

/// A test for a sign outside all brackets, to be shown each character in order.
fn outermost(wanted: char) -> impl FnMut(char) -> bool {
    let mut depth = 0;
    move |sign| {
        let is_wanted = depth == 0 && sign == wanted;
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        is_wanted
    }
}

fn first_group(pattern: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = pattern.split_once('(')?;
    let (group, after) = rest.split_once(outermost(')'))?;
    Some((before, group, after))
}

fn choices(group: &str) -> impl Iterator<Item = &str> {
    group.split(outermost('|'))
}
