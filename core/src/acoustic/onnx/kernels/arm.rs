//! The kernels for NEON, with and without `sdot`.

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected as has};

use super::registers::{self, Bits};
use super::{Instructions, Kernels, Lanes, STRIP, Task};

/// The standard library asks the kernel on Android too, where tract's own probe never finds `sdot`.
pub(super) fn detect() -> [Option<Kernels>; 2] {
    [
        (has!("neon") && has!("dotprod")).then_some(Kernels { entry: run_sdot }),
        has!("neon").then_some(Kernels { entry: run_neon }),
    ]
}

#[target_feature(enable = "neon,dotprod")]
fn run_sdot(task: Task, block: &mut [Lanes]) {
    task.run::<_, 4, 1>(Sdot, block);
}

#[target_feature(enable = "neon")]
fn run_neon(task: Task, block: &mut [Lanes]) {
    task.run::<_, 4, 1>(Neon, block);
}

// SAFETY: a register of plain numbers.
unsafe impl Bits for float32x4_t {}
// SAFETY: a register of plain numbers.
unsafe impl Bits for int32x4_t {}

#[derive(Clone, Copy)]
struct Sdot;

impl Instructions for Sdot {
    const UNSIGNED_LEVELS: bool = false;

    #[inline(always)]
    fn dot(self, sums: &mut [i32; STRIP], levels: &[u32; STRIP], weights: [u8; 4]) {
        // SAFETY: `self` is made only where `sdot` is enabled.
        registers::update::<_, 4>(
            sums,
            levels,
            #[inline(always)]
            |sums, levels| unsafe { sdot(sums, levels, f32::from_le_bytes(weights)) },
        );
    }

    #[inline(always)]
    fn multiply_add(self, sums: &mut [f32; STRIP], factors: &[f32; STRIP], scalar: f32) {
        // NEON is enabled wherever `self` is made.
        Neon.multiply_add(sums, factors, scalar);
    }
}

/// Stable Rust has no intrinsic for it. As a float, the weights load straight into a vector register.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn sdot(mut sums: int32x4_t, levels: int32x4_t, weights: f32) -> int32x4_t {
    // SAFETY: the instruction is enabled here, and touches only these registers.
    unsafe {
        asm!(
            "sdot {sums:v}.4s, {levels:v}.16b, {weights:v}.4b[0]",
            sums = inout(vreg) sums,
            levels = in(vreg) levels,
            weights = in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

#[derive(Clone, Copy)]
struct Neon;

impl Instructions for Neon {
    const UNSIGNED_LEVELS: bool = false;

    /// Two products fit in 16 bits, since no level is -128.
    #[inline(always)]
    fn dot(self, sums: &mut [i32; STRIP], levels: &[u32; STRIP], weights: [u8; 4]) {
        // SAFETY: `self` is made only where NEON is enabled.
        registers::update::<_, 4>(
            sums,
            levels,
            #[inline(always)]
            |sums, levels| unsafe {
                let weights = vreinterpretq_s8_s32(vdupq_n_s32(i32::from_le_bytes(weights)));
                let levels = vreinterpretq_s8_s32(levels);
                let low = vmull_s8(vget_low_s8(levels), vget_low_s8(weights));
                vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(levels, weights)))
            },
        );
    }

    #[inline(always)]
    fn multiply_add(self, sums: &mut [f32; STRIP], factors: &[f32; STRIP], scalar: f32) {
        // SAFETY: `self` is made only where NEON is enabled.
        registers::update::<_, 4>(
            sums,
            factors,
            #[inline(always)]
            |sums, factors| unsafe { vfmaq_n_f32(sums, factors, scalar) },
        );
    }
}
