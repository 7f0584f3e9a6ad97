//! Gives `f32::sin`, `f64::powf` and their kin the same bits on every platform. Games use it
//! through the `portable-math` feature of `forerun`.
//!
//! Those methods call functions of the platform's C library, which disagree in the last place. This
//! crate defines the same C names over the [`libm`] crate, and the linker prefers them. That reaches
//! every crate in the program, and C code that is linked statically. They do not set `errno`.
//!
//! Functions with only one right answer, such as `sqrt`, `floor`, `fmod` and `fma`, are left alone.

#![no_std]
#![allow(unsafe_code, reason = "taking over C names is this crate's purpose")]

/// Defines C functions.
macro_rules! define {
    ($(fn $name:ident($($argument:ident: $type:ty),+) $(-> $result:ty)? $body:block)+) => {$(
        // SAFETY: each has the signature and the meaning of the C function that it replaces.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $type),+) $(-> $result)? $body

        // C code that is built with `/MD` calls through this pointer. If it came from the C library,
        // it would bring a second definition of the function with it.
        #[cfg(target_env = "msvc")]
        const _: () = {
            // SAFETY: it points to the function, as the C library's does. On x86 the compiler puts
            // one more underscore before each name.
            #[cfg_attr(target_arch = "x86", unsafe(export_name = concat!("_imp__", stringify!($name))))]
            #[cfg_attr(not(target_arch = "x86"), unsafe(export_name = concat!("__imp_", stringify!($name))))]
            static POINTER: extern "C" fn($($type),+) $(-> $result)? = $name;
        };

        // In ELF the first library to export a name supplies it to all. Without this, a game built
        // as a shared library would get its host's functions, and a driver would get the game's.
        #[cfg(all(
            any(target_os = "linux", target_os = "android", target_os = "freebsd"),
            any(
                target_arch = "x86",
                target_arch = "x86_64",
                target_arch = "arm",
                target_arch = "aarch64",
                target_arch = "riscv64"
            )
        ))]
        core::arch::global_asm!(concat!(".hidden ", stringify!($name)));
    )+};
}

/// Defines the `f32` and the `f64` function as those of the same names in `libm`.
macro_rules! forward {
    ($($single:ident, $double:ident($($argument:ident),+);)+) => {define! {$(
        fn $single($($argument: f32),+) -> f32 { libm::$single($($argument),+) }
        fn $double($($argument: f64),+) -> f64 { libm::$double($($argument),+) }
    )+}};
}

forward! {
    sinf, sin(x);
    cosf, cos(x);
    tanf, tan(x);
    asinf, asin(x);
    acosf, acos(x);
    atanf, atan(x);
    atan2f, atan2(y, x);
    sinhf, sinh(x);
    coshf, cosh(x);
    tanhf, tanh(x);
    asinhf, asinh(x);
    acoshf, acosh(x);
    atanhf, atanh(x);
    expf, exp(x);
    expm1f, expm1(x);
    logf, log(x);
    log2f, log2(x);
    log10f, log10(x);
    log1pf, log1p(x);
    powf, pow(base, exponent);
    cbrtf, cbrt(x);
    hypotf, hypot(x, y);
    erff, erf(x);
    erfcf, erfc(x);
    tgammaf, tgamma(x);
}

// The optimiser puts these in place of `pow` with a constant base, and of a `sin` beside a `cos`, but
// only on some platforms and at some levels. So each gives the bits of the calls that it stands for.
define! {
    fn exp2f(x: f32) -> f32 { libm::powf(2.0, x) }
    fn exp2(x: f64) -> f64 { libm::pow(2.0, x) }
    fn exp10f(x: f32) -> f32 { libm::powf(10.0, x) }
    fn exp10(x: f64) -> f64 { libm::pow(10.0, x) }
    fn sincosf(x: f32, sin: Out<f32>, cos: Out<f32>) {
        sin.write(libm::sinf(x));
        cos.write(libm::cosf(x));
    }
    fn sincos(x: f64, sin: Out<f64>, cos: Out<f64>) {
        sin.write(libm::sin(x));
        cos.write(libm::cos(x));
    }
}

define! {
    fn lgammaf_r(x: f32, sign: Out<i32>) -> f32 {
        let result = libm::lgammaf_r(x);
        sign.write(result.1);
        result.0
    }
    fn lgamma_r(x: f64, sign: Out<i32>) -> f64 {
        let result = libm::lgamma_r(x);
        sign.write(result.1);
        result.0
    }
}

/// A C pointer to where a result goes.
type Out<'a, T> = &'a mut core::mem::MaybeUninit<T>;

/// Apple's names for the optimiser's substitutes.
#[cfg(target_vendor = "apple")]
mod apple {
    #[repr(C)]
    struct SinCos<T>(T, T);

    define! {
        fn __exp10f(x: f32) -> f32 { super::exp10f(x) }
        fn __exp10(x: f64) -> f64 { super::exp10(x) }
        fn __sincosf_stret(x: f32) -> SinCos<f32> { SinCos(libm::sinf(x), libm::cosf(x)) }
        fn __sincos_stret(x: f64) -> SinCos<f64> { SinCos(libm::sin(x), libm::cos(x)) }
    }
}

// The names by which the standard library calls `hypot` there.
#[cfg(target_env = "msvc")]
define! {
    fn _hypotf(x: f32, y: f32) -> f32 { libm::hypotf(x, y) }
    fn _hypot(x: f64, y: f64) -> f64 { libm::hypot(x, y) }
}
