//! The markers of enumerated lists: `1.`, `b)`, `(iv)`, `#.`.

#[rustfmt::skip]
const ROMAN_DIGITS: [(&str, u64); 13] = [
    ("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50),
    ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1),
];

/// The grammar takes any word for an ordinal: `mix.` is one, `mild.` is not.
pub(super) fn is_valid(marker: &str) -> bool {
    let ordinal = ordinal(marker);
    ordinal == "#" || readings(ordinal).iter().any(Option::is_some)
}

pub(super) fn follows(marker: &str, next: &str) -> bool {
    let form = |marker: &str| (marker.starts_with('('), marker.chars().last());
    let is_upper = |ordinal: &str| ordinal.starts_with(|it: char| it.is_ascii_uppercase());
    let (first, second) = (ordinal(marker), ordinal(next));
    let counts_on = || {
        let mut pairs = readings(first).into_iter().zip(readings(second));
        is_upper(first) == is_upper(second)
            && pairs.any(|(first, second)| first.is_some() && first == second.and_then(|it| it.checked_sub(1)))
    };
    form(marker) == form(next) && (second == "#" || counts_on())
}

fn ordinal(marker: &str) -> &str {
    let marker = marker.strip_prefix('(').unwrap_or(marker);
    marker.strip_suffix(['.', ')']).unwrap_or(marker)
}

/// The value as a number, as a letter and as a Roman number.
fn readings(ordinal: &str) -> [Option<u64>; 3] {
    let letter = match ordinal.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(u64::from(*letter)),
        _ => None,
    };
    [ordinal.parse().ok(), letter, roman(&ordinal.to_ascii_lowercase())]
}

fn roman(numeral: &str) -> Option<u64> {
    let (mut rest, mut value) = (numeral, 0);
    for (digit, worth) in ROMAN_DIGITS {
        while let Some(shorter) = rest.strip_prefix(digit).filter(|_| value < 5000) {
            (rest, value) = (shorter, value + worth);
        }
    }
    // Only the shortest spelling counts: `iv`, not `iiii`.
    let mut left = value;
    let shortest = ROMAN_DIGITS.map(|(digit, worth)| {
        let times = left / worth;
        left %= worth;
        digit.len() * times as usize
    });
    (value > 0 && rest.is_empty() && shortest.iter().sum::<usize>() == numeral.len()).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_follows_in_its_own_form_and_sequence() {
        for (marker, next) in [("1.", "2."), ("h)", "i)"), ("(i)", "(ii)"), ("IV.", "V."), ("3.", "#."), ("#.", "#.")] {
            assert!(follows(marker, next), "{marker} {next}");
        }
        for (marker, next) in [("1.", "3."), ("1.", "2)"), ("a.", "B."), ("#.", "2."), ("iii.", "iiii.")] {
            assert!(!follows(marker, next), "{marker} {next}");
        }
        assert!(is_valid("mix.") && !is_valid("mild."));
    }
}
