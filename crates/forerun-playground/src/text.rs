//! Numbers as they are written for the player.

/// `value` with `places` decimals, and no minus sign if that rounds it to zero.
pub(crate) fn decimal(value: f32, places: usize) -> String {
    let text = format!("{value:.places$}");
    match text.strip_prefix('-') {
        Some(digits) if digits.trim_matches(['0', '.']).is_empty() => digits.to_owned(),
        _ => text,
    }
}

/// `noun` as it stands after the number `count`.
pub(crate) fn plural<N: PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{noun}{ending}")
}

/// Such as "1 point" or "2 points".
pub(crate) fn counted<N: PartialEq + From<u8> + ToString>(count: N, noun: &str) -> String {
    format!("{} {}", count.to_string(), plural(count, noun))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_zero_loses_its_minus_sign() {
        for (value, places, text) in [
            (-0.004, 2, "0.00"),
            (-0.0, 1, "0.0"),
            (-0.5, 0, "0"),
            (-0.006, 2, "-0.01"),
            (-100.0, 0, "-100"),
        ] {
            assert_eq!(decimal(value, places), text);
        }
    }
}
