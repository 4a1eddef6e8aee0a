//! A stack that holds the deepest nesting that the limits allow.

/// It is only reserved: pages are touched as they are used.
pub const STACK_BYTES: usize = 256 << 20;

/// Runs `work` with [`STACK_BYTES`] of stack, or with this thread's own if there is no room for that.
pub fn with_large_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    // Switching stacks is quicker than starting a thread.
    #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
    if let Ok(stack) = corosensei::stack::DefaultStack::new(STACK_BYTES) {
        return corosensei::on_stack(stack, work);
    }
    std::thread::scope(|scope| match std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}
