//! The choices of a lowering for the JIT.

use mlirs::Name;

/// What a lowering may ask of the JIT's runtime. By default, nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct JitOptions {
    /// Whether the allocator reports failure, so that a buffer whose size overflows is one that it cannot give.
    pub checks_sizes: bool,
    /// Whether to use what only the JIT has, such as its threads.
    pub uses_runtime: bool,
    /// Whether structured ops get the default schedule.
    pub schedules: bool,
    /// Whether the schedule's kernels are timed.
    pub profiles: bool,
    /// The function that will be called. It must not write into the buffers of its tensor arguments.
    pub entry: Option<Name>,
}
