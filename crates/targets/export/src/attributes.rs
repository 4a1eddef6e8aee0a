//! The attributes of functions, calls and parameters. Each is written in place, with a space before it.

use mlirs_dialects_llvm::llvm::{FramePointerKind, ModRefInfo};
use mlirs_ir::{Attribute, Dictionary, Op};

use crate::Outcome;
use crate::record::{Record, items, number};
use crate::text::{Quoted, put, when};
use crate::writer::Writer;

/// The function attributes that LLVM knows and that take no value. Any other is a string attribute.
const KEYWORDS: &str = "alwaysinline builtin cold convergent coro_elide_safe coro_only_destroy_when_complete \
    disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize \
    mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree \
    noimplicitfloat noinline nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds \
    nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize \
    presplitcoroutine readnone readonly returns_twice safestack sanitize_address sanitize_alloc_token \
    sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime \
    sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile speculatable \
    speculative_load_hardening ssp sspreq sspstrong strictfp willreturn writeonly";

fn is_keyword(key: &[u8]) -> bool {
    static SORTED: std::sync::LazyLock<Vec<&[u8]>> = std::sync::LazyLock::new(|| {
        let mut words: Vec<_> = KEYWORDS.split(' ').map(str::as_bytes).collect();
        words.sort_unstable();
        words
    });
    SORTED.binary_search_by(|word| (**word).cmp(key)).is_ok()
}

/// Writes a calling convention and a space, unless it is C's.
pub(crate) fn convention(out: &mut Vec<u8>, number: u64) {
    match number {
        0 => {}
        8 => put!(*out, "fastcc "),
        9 => put!(*out, "coldcc "),
        _ => put!(*out, "cc ", number, " "),
    }
}

fn properties(op: Op<'_>) -> impl Iterator<Item = (&'static str, Attribute)> {
    let all = op.name().property_names().iter().zip(op.properties());
    all.filter_map(|(name, value)| value.map(|value| (name.as_str(), value)))
}

/// Writes the attributes of a function. If one is given twice, LLVM keeps the later.
pub(crate) fn of_function(out: &mut Vec<u8>, op: Op<'_>) -> Outcome {
    of_callee(out, op);
    op.attribute("passthrough").map_or(Ok(()), |list| passthrough(out, list))?;
    if !op.region(0).is_empty() {
        of_body(out, op);
    }
    Ok(())
}

/// Writes what a function, or a call, says about the code that is called.
pub(crate) fn of_callee(out: &mut Vec<u8>, op: Op<'_>) {
    for (name, value) in properties(op) {
        match name {
            "convergent" => put!(*out, " convergent"),
            "no_inline" => put!(*out, " noinline"),
            "always_inline" => put!(*out, " alwaysinline"),
            "inline_hint" => put!(*out, " inlinehint"),
            "no_unwind" => put!(*out, " nounwind"),
            "will_return" => put!(*out, " willreturn"),
            "optimize_none" => put!(*out, " optnone"),
            "memory_effects" => {
                let kinds = ["argMem", "inaccessibleMem", "errnoMem", "other", "targetMem0", "targetMem1"];
                memory(out, kinds.map(|kind| Record(value).number(kind) as u64));
            }
            "uwtable_kind" => unwind_table(out, number(value)),
            "frame_pointer" => {
                let kind = FramePointerKind::from_value(number(value)).map_or("none", |kind| kind.as_str());
                put!(*out, " \"frame-pointer\"=\"", kind, "\"");
            }
            "target_features" => {
                let features: Vec<_> = Record(value).items("features").iter().filter_map(|f| f.as_bytes()).collect();
                put!(*out, " \"target-features\"=", Quoted(&features.join(&b',')));
            }
            "arm_streaming" => put!(*out, " \"aarch64_pstate_sm_enabled\""),
            "arm_locally_streaming" => put!(*out, " \"aarch64_pstate_sm_body\""),
            "arm_streaming_compatible" => put!(*out, " \"aarch64_pstate_sm_compatible\""),
            name @ ("arm_new_za" | "arm_in_za" | "arm_out_za" | "arm_inout_za" | "arm_preserves_za") => {
                put!(*out, " \"aarch64", &name["arm".len()..], "\"");
            }
            _ => {}
        }
    }
}

/// Writes how a function's own body is to be compiled.
fn of_body(out: &mut Vec<u8>, op: Op<'_>) {
    for (name, value) in properties(op) {
        match name {
            "vscale_range" => {
                let range = Record(value);
                put!(*out, " vscale_range(", range.number("minRange"), ",", range.number("maxRange"), ")");
            }
            "target_cpu"
            | "tune_cpu"
            | "reciprocal_estimates"
            | "prefer_vector_width"
            | "no_infs_fp_math"
            | "no_nans_fp_math"
            | "no_signed_zeros_fp_math"
            | "denormal_fp_math"
            | "denormal_fp_math_f32"
            | "fp_contract"
            | "instrument_function_entry"
            | "instrument_function_exit" => {
                let truth = if value == Attribute::TRUE { "true" } else { "false" };
                put!(*out, " \"");
                out.extend(name.bytes().map(|byte| if byte == b'_' { b'-' } else { byte }));
                put!(*out, "\"=", Quoted(value.as_bytes().unwrap_or(truth.as_bytes())));
            }
            _ => {}
        }
    }
}

fn unwind_table(out: &mut Vec<u8>, kind: u64) {
    put!(*out, when(kind != 0, " uwtable"), when(kind == 1, "(sync)"));
}

/// `access` is in the order in which LLVM packs the kinds of memory.
fn memory(out: &mut Vec<u8>, access: [u64; 6]) {
    let word = |access| ModRefInfo::from_value(access).map_or("readwrite", |access| access.as_str());
    let other = access[3];
    put!(*out, " memory(", word(other));
    for (kind, own) in ["argmem", "inaccessiblemem", "errnomem", "", "target_mem0", "target_mem1"].iter().zip(access) {
        if own != other {
            put!(*out, ", ", *kind, ": ", word(own));
        }
    }
    put!(*out, ")");
}

/// Writes a list whose items are `"key"` or `["key", "value"]`.
pub(crate) fn passthrough(out: &mut Vec<u8>, list: Attribute) -> Outcome {
    for &item in items(Some(list)) {
        let pair = match item.as_array() {
            Some([key, value]) => key.as_bytes().zip(value.as_bytes()),
            _ => item.as_bytes().map(|key| (key, b"".as_slice())),
        };
        let (key, value) = pair.ok_or_else(|| format!("the attribute {item} is not a string or a pair of strings"))?;
        if matches!(key, b"alignstack" | b"allockind" | b"allocsize" | b"memory" | b"uwtable" | b"vscale_range") {
            let value = str::from_utf8(value).ok().and_then(|text| text.parse::<i128>().ok());
            packed(out, key, value.ok_or_else(|| format!("the attribute {item} needs an integer value"))? as u64);
        } else if is_keyword(key) && !value.is_empty() {
            return Err(format!("the attribute {item} takes no value"));
        } else if is_keyword(key) {
            put!(*out, " ", key);
        } else if value.is_empty() {
            put!(*out, " ", Quoted(key));
        } else {
            put!(*out, " ", Quoted(key), "=", Quoted(value));
        }
    }
    Ok(())
}

/// Writes an attribute whose arguments LLVM packs into one integer.
fn packed(out: &mut Vec<u8>, key: &[u8], value: u64) {
    let (high, low) = ((value >> 32) as u32, value as u32);
    match key {
        b"memory" => memory(out, std::array::from_fn(|kind| value >> (2 * kind) & 3)),
        b"uwtable" => unwind_table(out, value),
        b"allocsize" if low == u32::MAX => put!(*out, " allocsize(", high, ")"),
        b"allocsize" | b"vscale_range" => put!(*out, " ", key, "(", high, ",", low, ")"),
        b"allockind" => {
            let kinds = ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"].into_iter().enumerate();
            let kinds: Vec<_> = kinds.filter(|(bit, _)| value >> bit & 1 != 0).map(|(_, kind)| kind).collect();
            put!(*out, " allockind(\"", kinds.join(",").as_str(), "\")");
        }
        _ => put!(*out, " ", key, "(", value, ")"),
    }
}

impl Writer<'_, '_> {
    /// Writes the attributes at `index` of `arg_attrs` or `res_attrs`. Those of other dialects mean nothing to LLVM.
    pub fn parameter_attributes(&mut self, all: &[Attribute], index: usize) -> Outcome {
        let Some(dictionary) = all.get(index).and_then(|own| own.downcast::<Dictionary>()) else { return Ok(()) };
        for entry in dictionary.entries() {
            let Some(name) = entry.name.as_str().strip_prefix("llvm.") else { continue };
            match name {
                "noundef" | "nonnull" | "noalias" | "signext" | "zeroext" | "readonly" | "readnone" | "writeonly"
                | "returned" | "inreg" | "nest" | "nofree" | "allocalign" | "allocptr" | "noext" | "immarg"
                | "writable" | "dead_on_unwind" | "dead_on_return" | "swiftself" | "swiftasync" | "swifterror" => {
                    put!(self.out, " ", name)
                }
                "nocapture" => put!(self.out, " captures(none)"),
                "align" => put!(self.out, " align ", number(entry.value)),
                "alignstack" | "dereferenceable" | "dereferenceable_or_null" if number(entry.value) != 0 => {
                    put!(self.out, " ", name, "(", number(entry.value), ")");
                }
                "byval" | "byref" | "sret" | "inalloca" | "preallocated" | "elementtype" => {
                    let ty = entry.value.as_type().ok_or_else(|| format!("'llvm.{name}' needs a type"))?;
                    put!(self.out, " ", name, "(", self.types.get(ty)?, ")");
                }
                "range" => {
                    let bound = |name| Record(entry.value).attribute(name)?.as_wide_int();
                    let (lower, upper) = bound("lower").zip(bound("upper")).ok_or("'llvm.range' needs a range")?;
                    put!(self.out, " range(i", lower.width(), " ");
                    lower.print(true, &mut self.out);
                    put!(self.out, ", ");
                    upper.print(true, &mut self.out);
                    put!(self.out, ")");
                }
                // Zero bytes promise nothing, and the last is a note from one lowering to another.
                "alignstack" | "dereferenceable" | "dereferenceable_or_null" | "workgroup_attribution" => {}
                _ => return Err(format!("the parameter attribute 'llvm.{name}' is unknown")),
            }
        }
        Ok(())
    }

    /// Writes the attributes of a result, with a space after each.
    pub fn result_attributes(&mut self, all: Option<Attribute>) -> Outcome {
        let start = self.out.len();
        self.parameter_attributes(items(all), 0)?;
        if self.out.len() > start {
            self.out[start..].rotate_left(1);
        }
        Ok(())
    }
}
