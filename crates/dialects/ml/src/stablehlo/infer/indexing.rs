//! Gathers and scatters, whose dimension numbers differ only in their names.

use mlirs::{DYNAMIC, Op, Result, Type};

use super::Infer;
use super::reductions::accumulated_elements;
use crate::stablehlo::checks::*;
use crate::stablehlo::types::*;
use crate::stablehlo::*;

/// A list of dimensions, and its name in the attribute.
type Named = (&'static str, &'static [i64]);

struct Indexing {
    /// Of the result or the updates: those that run within a slice.
    window: Named,
    /// Of the operand: those of which a slice has one position, and no dimension.
    collapsed: Named,
    operand_batching: Named,
    indices_batching: Named,
    /// The operand's dimension for each entry of an index vector.
    index_map: Named,
    index_vector_dim: i64,
}

/// How the tensor of slices is laid out.
struct Slices {
    /// The dimensions that run over the index vectors.
    batch: Vec<Dim>,
    is_window: Vec<bool>,
    /// For each dimension of the operand, whether a slice lacks it.
    is_dropped: Vec<bool>,
}

impl Slices {
    fn dims(&self, window: Vec<Dim>) -> Vec<Dim> {
        let mut window = window.into_iter();
        let mut batch = self.batch.iter().copied();
        self.is_window.iter().filter_map(|&is_window| if is_window { window.next() } else { batch.next() }).collect()
    }
}

impl Indexing {
    fn check(&self, op: Op<'_>, operand: Type, indices: Type) -> Result<Slices> {
        let vector_axis = axis(op, "index_vector_dim", self.index_vector_dim, rank(indices) + 1)?;
        let mut batch = dims(indices);
        let vector_length = if vector_axis < batch.len() { batch.remove(vector_axis).size } else { 1 };
        let (name, index_map) = self.index_map;
        require!(
            op,
            sizes_agree(vector_length, index_map.len() as i64),
            "{name} size ({}) is not equal to size of index dimension ({vector_axis}) of the indices ({vector_length})",
            index_map.len()
        );
        for (name, dimensions) in [self.window, self.collapsed, self.operand_batching] {
            require!(op, dimensions.is_sorted(), "expects {name} to be sorted, got: {dimensions:?}");
        }
        let beside_batching = |(name, dimensions): Named| {
            let name = format!("{name} and {}", self.operand_batching.0);
            axis_set(op, &name, &[dimensions, self.operand_batching.1].concat(), rank(operand))
        };
        let is_dropped = beside_batching(self.collapsed)?;
        beside_batching(self.index_map)?;
        let count = self.window.1.len() + self.collapsed.1.len() + self.operand_batching.1.len();
        require!(
            op,
            count == rank(operand),
            "expects the operand's rank ({}) to match the sizes of {}, {} and {} together ({count})",
            rank(operand),
            self.window.0,
            self.collapsed.0,
            self.operand_batching.0
        );
        self.check_batching(op, operand, indices)?;
        let is_window = axis_set(op, self.window.0, self.window.1, batch.len() + self.window.1.len())?;
        Ok(Slices { batch, is_window, is_dropped })
    }

    fn check_batching(&self, op: Op<'_>, operand: Type, indices: Type) -> Result {
        let ((operand_name, in_operand), (indices_name, in_indices)) = (self.operand_batching, self.indices_batching);
        axis_set(op, indices_name, in_indices, rank(indices))?;
        require!(
            op,
            !in_indices.contains(&self.index_vector_dim),
            "expects {indices_name} not to include index_vector_dim {}",
            self.index_vector_dim
        );
        require!(
            op,
            in_operand.len() == in_indices.len(),
            "{operand_name} and {indices_name} should have the same size"
        );
        for (index, (&left, &right)) in in_operand.iter().zip(in_indices).enumerate() {
            let (left, right) = (shape(operand)[left as usize], shape(indices)[right as usize]);
            require!(
                op,
                sizes_agree(left, right),
                "{operand_name}[{index}] and {indices_name}[{index}] must have compatible sizes, but got {left} and \
                 {right}"
            );
        }
        Ok(())
    }
}

/// `sizes` is `None` if they are not known.
fn gathered(op: Op<'_>, numbers: GatherDimensionNumbersAttr, sizes: Option<Vec<i64>>) -> Result<Vec<Type>> {
    let operand = op.operand(0).ty();
    let indexing = Indexing {
        window: ("offset_dims", numbers.offset_dims()),
        collapsed: ("collapsed_slice_dims", numbers.collapsed_slice_dims()),
        operand_batching: ("operand_batching_dims", numbers.operand_batching_dims()),
        indices_batching: ("start_indices_batching_dims", numbers.start_indices_batching_dims()),
        index_map: ("start_index_map", numbers.start_index_map()),
        index_vector_dim: numbers.index_vector_dim(),
    };
    let slices = indexing.check(op, operand, op.operand(1).ty())?;
    let Some(sizes) = sizes else {
        return Ok(vec![tensor(&slices.dims(vec![Dim::UNKNOWN; numbers.offset_dims().len()]), element(operand))?]);
    };
    check_length(op, "slice_sizes", sizes.len(), rank(operand))?;
    let mut window = Vec::new();
    for (axis, (&size, &available)) in sizes.iter().zip(shape(operand)).enumerate() {
        require!(
            op,
            size >= 0 && (available == DYNAMIC || size <= available),
            "slice size ({size}) is out of bounds for operand dimension {axis}"
        );
        if slices.is_dropped[axis] {
            require!(op, size <= 1, "slice_sizes should be <= 1 for the dropped dimension {axis}, but got {size}");
        } else {
            window.push(Dim::sized(size));
        }
    }
    Ok(vec![tensor(&slices.dims(window), element(operand))?])
}

impl Infer for GatherOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        gathered(*self, self.dimension_numbers(), Some(list(self.slice_sizes())))
    }
}

impl Infer for DynamicGatherOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        check_length(*self, "slice_sizes", shape(self.slice_sizes().ty())[0] as usize, rank(self.operand().ty()))?;
        gathered(*self, self.dimension_numbers(), constant_integers(self.slice_sizes()))
    }
}

impl Infer for ScatterOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let inputs: Vec<Type> = self.inputs().types().collect();
        let updates: Vec<Type> = self.updates().types().collect();
        let input = common_shape(*self, "inputs", &inputs)?;
        let update = common_shape(*self, "updates", &updates)?;
        let numbers = self.scatter_dimension_numbers();
        let indexing = Indexing {
            window: ("update_window_dims", numbers.update_window_dims()),
            collapsed: ("inserted_window_dims", numbers.inserted_window_dims()),
            operand_batching: ("input_batching_dims", numbers.input_batching_dims()),
            indices_batching: ("scatter_indices_batching_dims", numbers.scatter_indices_batching_dims()),
            index_map: ("scatter_dims_to_operand_dims", numbers.scatter_dims_to_operand_dims()),
            index_vector_dim: numbers.index_vector_dim(),
        };
        let slices = indexing.check(*self, input, self.scatter_indices().ty())?;
        let largest = slices.dims(other_dims(input, &slices.is_dropped));
        require!(self, rank(update) == largest.len(), "expects updates tensor must be of rank {}", largest.len());
        for (axis, (&size, limit)) in shape(update).iter().zip(largest).enumerate() {
            let (fits, expected) = match slices.is_window[axis] {
                true => (size <= limit.size, "not to exceed that of the operand"),
                false => (false, "to be that of the scatter indices"),
            };
            require!(
                self,
                fits || sizes_agree(size, limit.size),
                "expects the size of dimension {axis} of updates ({size}) {expected} ({})",
                limit.size
            );
        }
        let starts = updates.iter().map(|&update| tensor(&[], element(update))).collect::<Result<Vec<_>>>()?;
        let elements = accumulated_elements(*self, self.update_computation(), &inputs, &starts, &[])?;
        inputs.iter().zip(elements).map(|(input, element)| input.with_element_type(element)).collect()
    }
}
