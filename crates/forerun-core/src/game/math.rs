//! Maths that gives the same bits on every platform.
//!
//! `f32::sin` and similar functions call the platform's C library, and C libraries disagree in the
//! last bit. Use these for anything that feeds game state, and multiply in place of `powi`.
//! Arithmetic, `sqrt`, `abs`, `floor`, `round` and `to_radians` are exact everywhere and need no
//! replacement.

macro_rules! portable {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)+) => {$(
        $(#[$doc])*
        #[inline]
        #[must_use]
        pub fn $name($($argument: f32),+) -> f32 {
            libm::$libm($($argument),+)
        }
    )+};
}

portable! {
    /// The sine.
    sin(radians) = sinf;
    /// The cosine.
    cos(radians) = cosf;
    /// The tangent.
    tan(radians) = tanf;
    /// The arcsine, in radians.
    asin(x) = asinf;
    /// The arccosine, in radians.
    acos(x) = acosf;
    /// The arctangent, in radians.
    atan(x) = atanf;
    /// The angle of the point (`x`, `y`), in radians.
    atan2(y, x) = atan2f;
    /// The hyperbolic tangent.
    tanh(x) = tanhf;
    /// e to the power of `x`.
    exp(x) = expf;
    /// The natural logarithm.
    ln(x) = logf;
    /// `base` to the power of `exponent`.
    powf(base, exponent) = powf;
    /// The cube root.
    cbrt(x) = cbrtf;
    /// The length of the vector (`x`, `y`).
    hypot(x, y) = hypotf;
}
