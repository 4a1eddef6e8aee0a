//! The parts of kernels and launches that are not declared one by one.

use mlirs::{Attribute, Op, Region, Value, Values};

use super::{FuncOp, LaunchFuncOp, LaunchOp};

/// The unit attribute of a `builtin.module` whose functions may launch kernels by name.
pub const CONTAINER_MODULE: &str = "gpu.container_module";
/// The unit attribute of a function that can be launched.
pub const KERNEL: &str = "gpu.kernel";
/// The attribute that counts the workgroup buffers of a `gpu.func` or `gpu.launch`.
pub const WORKGROUP_ATTRIBUTIONS: &str = "workgroup_attributions";

/// The attribute of an `scf.parallel` that has a `#gpu.loop_dim_map` for each dimension.
pub const LOOP_MAPPING: &str = "mapping";

/// Whether a function of any dialect is marked as a kernel.
pub fn is_kernel(function: Op<'_>) -> bool {
    function.attribute(KERNEL) == Some(Attribute::UNIT)
}

pub(super) fn workgroup_count(op: Op<'_>) -> usize {
    let count = op.attribute(WORKGROUP_ATTRIBUTIONS).and_then(Attribute::as_i64);
    count.unwrap_or(0) as u32 as usize
}

/// The arguments of the body of a `gpu.func` or `gpu.launch`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct KernelArguments<'a> {
    /// The parameters of a function; the ids and sizes of a launch.
    pub leading: Values<'a>,
    /// The buffers that a block shares.
    pub workgroup: Values<'a>,
    /// The buffers of each thread.
    pub private: Values<'a>,
}

impl<'a> KernelArguments<'a> {
    fn split(op: Op<'a>, body: Region<'a>, leading: usize) -> Self {
        let all = body.arguments();
        let leading = leading.min(all.len());
        let private = (leading + workgroup_count(op)).min(all.len());
        Self { leading: all.slice(0..leading), workgroup: all.slice(leading..private), private: all.after(private) }
    }
}

/// The x, y and z of each size of a launch.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LaunchSizes<'a> {
    /// Blocks in the grid.
    pub grid: [Value<'a>; 3],
    /// Threads in a block.
    pub block: [Value<'a>; 3],
    /// Blocks in a cluster.
    pub cluster: Option<[Value<'a>; 3]>,
    /// Bytes of `gpu.dynamic_shared_memory`.
    pub shared_bytes: Option<Value<'a>>,
}

macro_rules! sizes {
    ($($view:ident),*) => {$(
        impl<'a> $view<'a> {
            /// Its sizes.
            pub fn sizes(self) -> LaunchSizes<'a> {
                let cluster = self.cluster_size_x().zip(self.cluster_size_y()).zip(self.cluster_size_z());
                LaunchSizes {
                    grid: [self.grid_size_x(), self.grid_size_y(), self.grid_size_z()],
                    block: [self.block_size_x(), self.block_size_y(), self.block_size_z()],
                    cluster: cluster.map(|((x, y), z)| [x, y, z]),
                    shared_bytes: self.dynamic_shared_memory_size(),
                }
            }
        }
    )*};
}

sizes!(LaunchOp, LaunchFuncOp);

impl<'a> LaunchOp<'a> {
    /// Where the block's id starts among the body's arguments. Each of these has an x, a y and a z.
    pub const BLOCK_ID: usize = 0;
    /// Where the thread's id starts.
    pub const THREAD_ID: usize = 3;
    /// Where the grid's size starts.
    pub const GRID_SIZE: usize = 6;
    /// Where the block's size starts.
    pub const BLOCK_SIZE: usize = 9;
    /// Where the cluster's id starts, if there is one.
    pub const CLUSTER_ID: usize = 12;
    /// Where the cluster's size starts, if there is one.
    pub const CLUSTER_SIZE: usize = 15;

    /// How many ids and sizes its body takes.
    pub fn index_count(self) -> usize {
        if self.sizes().cluster.is_some() { Self::CLUSTER_SIZE + 3 } else { Self::CLUSTER_ID }
    }

    /// The arguments of its body.
    pub fn kernel_arguments(self) -> KernelArguments<'a> {
        KernelArguments::split(*self, self.body(), self.index_count())
    }
}

impl<'a> FuncOp<'a> {
    /// The arguments of its body.
    pub fn kernel_arguments(self) -> KernelArguments<'a> {
        let (inputs, _) = self.function_type().as_function().unwrap_or_default();
        KernelArguments::split(*self, self.body(), inputs.len())
    }
}
