//! The options of `--one-shot-bufferize`.

use mlirs::Result;
use mlirs::pass::{PassContext, PassInfo, PassOptions};

use super::super::buffers::DEFAULT_ALIGNMENT;

/// The layout of a buffer for which no op decides one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutChoice {
    /// Row-major. A buffer that may not be so is copied.
    Identity,
    /// Any offset and strides.
    FullyDynamic,
    /// For a function's results, the layout of what it returns. Otherwise as `FullyDynamic`.
    Inferred,
}

/// How [`one_shot_bufferize`](super::one_shot_bufferize) works. Each field is an option of the pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OneShotOptions {
    /// Whether a loop may yield another buffer than it was given.
    pub allow_return_allocs_from_loops: bool,
    /// Whether ops that cannot be bufferized may stay.
    pub allow_unknown_ops: bool,
    /// Whether earlier ops, rather than later ones, get the first chance to work in place.
    pub is_top_down: bool,
    /// Whether functions and calls take and return buffers.
    pub bufferize_function_boundaries: bool,
    /// Whether each thread of a parallel region gets its own copy of what it writes.
    pub check_parallel_regions: bool,
    /// Whether every write is to a copy, with no analysis.
    pub copy_before_write: bool,
    /// The dialects whose ops are bufferized; all if it is empty.
    pub dialect_filter: Vec<String>,
    /// The functions in which every write is to a copy.
    pub no_analysis_func_filter: Vec<String>,
    /// The layout of the arguments and results of functions.
    pub function_boundary_type_conversion: LayoutChoice,
    /// The layout of the results of ops that are not bufferized.
    pub unknown_type_conversion: LayoutChoice,
    /// Whether it is an error if nothing gives a buffer's memory space.
    pub must_infer_memory_space: bool,
    /// Whether a tensor's encoding is its memory space.
    pub use_encoding_for_memory_space: bool,
    /// Whether the decisions are written as attributes, and nothing is bufferized.
    pub test_analysis_only: bool,
    /// The alignment of new buffers, in bytes; 0 for none.
    pub buffer_alignment: u32,
}

impl Default for OneShotOptions {
    fn default() -> Self {
        Self {
            allow_return_allocs_from_loops: false,
            allow_unknown_ops: false,
            is_top_down: false,
            bufferize_function_boundaries: false,
            check_parallel_regions: true,
            copy_before_write: false,
            dialect_filter: Vec::new(),
            no_analysis_func_filter: Vec::new(),
            function_boundary_type_conversion: LayoutChoice::Inferred,
            unknown_type_conversion: LayoutChoice::FullyDynamic,
            must_infer_memory_space: false,
            use_encoding_for_memory_space: false,
            test_analysis_only: false,
            buffer_alignment: DEFAULT_ALIGNMENT,
        }
    }
}

fn layout(options: &PassOptions<'_>, name: &str, default: LayoutChoice) -> Result<LayoutChoice> {
    match options.text(name) {
        None => Ok(default),
        Some("identity-layout-map") => Ok(LayoutChoice::Identity),
        Some("fully-dynamic-layout-map") => Ok(LayoutChoice::FullyDynamic),
        Some("infer-layout-map") if default == LayoutChoice::Inferred => Ok(default),
        Some(_) => Err(options.invalid(name, "expected identity-layout-map or fully-dynamic-layout-map")),
    }
}

fn read(options: &PassOptions<'_>) -> Result<OneShotOptions> {
    let flag = |name| options.flag(name).map(Option::unwrap_or_default);
    let list = |name| options.list(name).map(|items| items.into_iter().map(String::from).collect());
    let read = OneShotOptions {
        allow_return_allocs_from_loops: flag("allow-return-allocs-from-loops")?,
        allow_unknown_ops: flag("allow-unknown-ops")?,
        is_top_down: match options.text("analysis-heuristic") {
            None | Some("bottom-up") => false,
            Some("top-down") => true,
            Some(_) => return Err(options.invalid("analysis-heuristic", "expected bottom-up or top-down")),
        },
        bufferize_function_boundaries: flag("bufferize-function-boundaries")?,
        check_parallel_regions: options.flag("check-parallel-regions")?.unwrap_or(true),
        copy_before_write: flag("copy-before-write")?,
        dialect_filter: list("dialect-filter")?,
        no_analysis_func_filter: list("no-analysis-func-filter")?,
        function_boundary_type_conversion: layout(
            options,
            "function-boundary-type-conversion",
            LayoutChoice::Inferred,
        )?,
        unknown_type_conversion: layout(options, "unknown-type-conversion", LayoutChoice::FullyDynamic)?,
        must_infer_memory_space: flag("must-infer-memory-space")?,
        use_encoding_for_memory_space: flag("use-encoding-for-memory-space")?,
        test_analysis_only: flag("test-analysis-only")?,
        buffer_alignment: options.value("buffer-alignment")?.unwrap_or(DEFAULT_ALIGNMENT),
    };
    if read.must_infer_memory_space && read.use_encoding_for_memory_space {
        return Err(options.invalid("must-infer-memory-space", "it cannot be used with use-encoding-for-memory-space"));
    }
    if read.copy_before_write && read.test_analysis_only {
        return Err(options.invalid("copy-before-write", "it cannot be used with test-analysis-only"));
    }
    if !read.no_analysis_func_filter.is_empty() && !read.bufferize_function_boundaries {
        return Err(options.invalid("no-analysis-func-filter", "it requires bufferize-function-boundaries"));
    }
    Ok(read)
}

pub(crate) fn info() -> PassInfo {
    let make = |options: &PassOptions<'_>| {
        let options = read(options)?;
        Ok(move |cx: &mut PassContext<'_>| {
            let (module, op) = cx.edit();
            super::one_shot_bufferize(module, op, &options)
        })
    };
    PassInfo::configurable("one-shot-bufferize", "Give tensors buffers, with as few copies as it can", make)
        .titled("OneShotBufferizePass")
        .on("builtin.module")
        .option("allow-return-allocs-from-loops", "Let a loop yield another buffer than it was given")
        .option("allow-unknown-ops", "Let ops that cannot be bufferized stay")
        .option("analysis-heuristic", "Which ops first try to work in place: bottom-up (the default) or top-down")
        .option("buffer-alignment", "The alignment of new buffers in bytes; 64 by default")
        .option("bufferize-function-boundaries", "Make functions and calls take and return buffers")
        .option("check-parallel-regions", "Give each thread a copy of what it writes; true by default")
        .option("copy-before-write", "Make every write to a copy, with no analysis")
        .option("dialect-filter", "Bufferize only the ops of these dialects")
        .option(
            "function-boundary-type-conversion",
            "The layout in signatures: infer-layout-map (the default), identity-layout-map or fully-dynamic-layout-map",
        )
        .option("must-infer-memory-space", "Fail if nothing gives a buffer's memory space")
        .option("no-analysis-func-filter", "Make every write to a copy in these functions")
        .option("test-analysis-only", "Only write the decisions, as attributes")
        .option(
            "unknown-type-conversion",
            "The layout of other ops' results: fully-dynamic-layout-map (the default) or identity-layout-map",
        )
        .option("use-encoding-for-memory-space", "Take a tensor's encoding as its memory space")
}
