//! What this processor can do, and Cranelift's view of it.

use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};

use super::Attempt;
use super::backend::Effort;
use crate::InstructionSet;

/// Cranelift's flags for what each instruction set adds to the one before.
const FEATURES: [(InstructionSet, &[&str]); 3] = [
    (InstructionSet::Sse4, &["has_sse3", "has_ssse3", "has_sse41", "has_sse42", "has_popcnt"]),
    (InstructionSet::Avx2, &["has_avx", "has_avx2", "has_fma", "has_bmi1", "has_bmi2", "has_lzcnt"]),
    (InstructionSet::Avx512, &["has_avx512f", "has_avx512vl", "has_avx512dq", "has_avx512bitalg", "has_avx512vbmi"]),
];

macro_rules! has_all {
    ($($feature:tt)*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
}

pub(super) fn instruction_set() -> InstructionSet {
    if !has_all!("ssse3" "sse4.1" "sse4.2") {
        InstructionSet::Sse2
    } else if !has_all!("avx2" "fma" "bmi1" "bmi2" "lzcnt" "popcnt" "f16c") {
        InstructionSet::Sse4
    } else if !has_all!("avx512f" "avx512vl" "avx512dq" "avx512bw") {
        InstructionSet::Avx2
    } else {
        InstructionSet::Avx512
    }
}

/// For this processor, without what is newer than `limit`.
pub(super) fn isa(effort: Effort, limit: InstructionSet) -> Attempt<OwnedTargetIsa> {
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", if effort == Effort::Optimizing { "speed" } else { "none" }),
        ("regalloc_algorithm", if effort == Effort::SinglePass { "single_pass" } else { "backtracking" }),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        // Arguments on the stack are read through the frame pointer.
        ("preserve_frame_pointers", "true"),
        ("enable_llvm_abi_extensions", "true"),
        // A large frame must not step over the guard page.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).map_err(|error| error.to_string())?;
    }
    let mut isa = cranelift_native::builder()?;
    for feature in FEATURES.into_iter().filter(|&(set, _)| set > limit).flat_map(|(_, features)| features) {
        isa.set(feature, "false").map_err(|error| error.to_string())?;
    }
    isa.finish(settings::Flags::new(flags)).map_err(|error| error.to_string())
}
