//! Stands in for `native` on a host whose calling convention is not implemented.

use std::env::consts::{ARCH, OS};

use mlirs_ir::{Diagnostic, Module, Result};

use crate::Compiler;

pub(crate) enum Image {}

impl Image {
    pub(crate) unsafe fn load(_module: &Module, _options: &Compiler) -> Result<Self> {
        Err(Diagnostic::error(format!("running code needs x86-64 Linux, but this host is {ARCH} {OS}")))
    }

    pub(crate) unsafe fn start(&self) {
        match *self {}
    }

    pub(crate) fn address(&self, _name: &str) -> Option<usize> {
        match *self {}
    }
}

pub(crate) fn take_profile() -> Vec<crate::profile::Line> {
    Vec::new()
}

pub(crate) fn live_objects() -> usize {
    0
}

pub(crate) fn wait_until_idle() {}

pub(crate) fn start_team() {}

pub(crate) fn set_thread_count(_count: usize) {}

pub(crate) fn reset_signals() {}

pub(crate) fn on_exit(_handler: impl FnOnce() -> bool) {}

pub(crate) fn exit() -> ! {
    std::process::exit(0)
}

pub(crate) fn has_lost_output() -> bool {
    false
}

pub(crate) extern "C" fn abort() -> ! {
    std::process::abort()
}

pub(crate) struct Heap;

impl Heap {
    pub(crate) fn enter(_recovers: bool) -> Self {
        Self
    }

    pub(crate) fn jump_buffer(&self) -> *mut std::ffi::c_void {
        std::ptr::null_mut()
    }

    pub(crate) unsafe fn release(&self, _buffers: &[usize]) {}

    pub(crate) unsafe fn abandon(&self) -> Option<crate::failure::Failure> {
        None
    }
}
