//! A launch as a call of the runtime, with the kernel's arguments in a struct.

use mlirs::dialects::{func, gpu, llvm};
use mlirs::lower::{BuildLlvm, BuildOps};
use mlirs::pass::Rewriter;
use mlirs::{OpId, Result, Type, ValueId};

use super::runtime::{cast, widen, word};
use super::{Lowered, Lowering};

impl Lowering {
    pub(super) fn lower_launch(&mut self, rewriter: &mut Rewriter<'_>, id: OpId) -> Lowered {
        let Some(op) = rewriter.view::<gpu::LaunchFuncOp>(id) else { return Ok(None) };
        let kernel = op.kernel().as_flat_symbol_ref().expect("the kernel is in the host's module");
        let (sizes, arguments) = (op.sizes(), op.kernel_operands().ids());
        let types: Vec<Type> = op.kernel_operands().types().collect();
        let function = self.runtime.symbols.get(kernel).and_then(|function| rewriter.view::<func::FuncOp>(function));
        if function.is_none_or(|function| function.function_type() != Type::function(&types, &[])) {
            return Err(op.error("must name a gpu.func or func.func that takes its operands, to run on the CPU"));
        }
        let cluster = sizes.cluster.map_or([None; 3], |sizes| sizes.map(Some));
        let given = sizes.grid.into_iter().chain(sizes.block).map(Some).chain(cluster);
        let given: Vec<Option<ValueId>> = given.map(|size| size.map(ValueId::from)).collect();
        let shared_bytes = sizes.shared_bytes.map(ValueId::from);
        let stored = types.iter().map(|&ty| self.runtime.stored_type(rewriter, id, ty)).collect::<Result<Vec<_>>>()?;
        let record: Type = llvm::StructType::literal(rewriter.context(), &stored, false)?.into();

        // The fields of the runtime's `Request`.
        let mut number = |value: Option<ValueId>, default: i64| match value {
            Some(value) => widen(rewriter, value),
            None => word(rewriter, default),
        };
        let mut request: Vec<ValueId> = given.into_iter().map(|size| number(size, 1)).collect();
        request.extend(self.promises.get(&kernel).unwrap_or(&[0; 9]).map(|size| number(None, size)));
        request.extend([number(shared_bytes, 0), number(None, self.printers.contains(&kernel).into())]);
        let request_type: Type = llvm::ArrayType::get(Type::I64, request.len() as u64)?.into();

        // A function of its own has the structs on its stack, whichever loop or task the launch is in.
        let operands = [&arguments[..], &request].concat();
        let inputs: Vec<Type> = operands.iter().map(|&operand| rewriter.type_of(operand)).collect();
        let launcher = self.runtime.procedure(rewriter, "gpu_launch", &inputs, |runtime, rewriter, parameters| {
            let thread = runtime.callback(rewriter, "gpu_thread", 1, |_, rewriter, address| {
                let packed = rewriter.load(address[0], record);
                let unpack = |(index, (&stored, &ty))| {
                    let field = rewriter.extract(packed, &[index as i64], stored);
                    cast(rewriter, field, ty)
                };
                let arguments: Vec<ValueId> = stored.iter().zip(&types).enumerate().map(unpack).collect();
                func::CallOp::build(rewriter, &[], kernel, &arguments);
                Ok(())
            })?;
            let (arguments, request) = parameters.split_at(types.len());
            let fields: Vec<ValueId> =
                arguments.iter().zip(&stored).map(|(&value, &ty)| cast(rewriter, value, ty)).collect();
            let [arguments, request] = [rewriter.pack(record, &fields), rewriter.pack(request_type, request)];
            let operands = [runtime.site(rewriter, id)?, thread, rewriter.spill(arguments), rewriter.spill(request)];
            runtime.call(rewriter, "Launch", &operands, None).map(drop)
        })?;
        func::CallOp::build(rewriter, &[], launcher, &operands);
        Ok(Some(Vec::new()))
    }
}
