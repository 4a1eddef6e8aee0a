//! The `.td` files of `prelude/`, embedded so that a dialect loads with no LLVM installed.
//!
//! Those under `mlir/` answer to MLIR's include paths, with its names and include guards. Those under `mlirs/` are
//! their parts and their shorthand, which a file found through `-I` never replaces by accident.

macro_rules! files {
    ($($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../prelude/", $path))),)*]
    };
}

/// Include paths with their text, sorted by path.
const FILES: &[(&str, &str)] = files![
    "mlir/Bytecode/BytecodeOpInterface.td",
    "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.td",
    "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.td",
    "mlir/Dialect/Bufferization/IR/AllocationOpInterface.td",
    "mlir/Dialect/Bufferization/IR/BufferViewFlowOpInterface.td",
    "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.td",
    "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.td",
    "mlir/Dialect/EmitC/IR/EmitCBase.td",
    "mlir/Dialect/EmitC/IR/EmitCTypes.td",
    "mlir/Dialect/Linalg/IR/LinalgInterfaces.td",
    "mlir/Dialect/SMT/IR/SMTDialect.td",
    "mlir/Dialect/SMT/IR/SMTTypes.td",
    "mlir/Dialect/Transform/IR/TransformAttrs.td",
    "mlir/Dialect/Transform/IR/TransformDialect.td",
    "mlir/Dialect/Transform/IR/TransformTypes.td",
    "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td",
    "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td",
    "mlir/Dialect/Utils/StructuredOpsUtils.td",
    "mlir/IR/AttrTypeBase.td",
    "mlir/IR/BuiltinAttributeInterfaces.td",
    "mlir/IR/BuiltinAttributes.td",
    "mlir/IR/BuiltinDialect.td",
    "mlir/IR/BuiltinDialectBytecode.td",
    "mlir/IR/BuiltinLocationAttributes.td",
    "mlir/IR/BuiltinOps.td",
    "mlir/IR/BuiltinTypeInterfaces.td",
    "mlir/IR/BuiltinTypes.td",
    "mlir/IR/BytecodeBase.td",
    "mlir/IR/CommonAttrConstraints.td",
    "mlir/IR/CommonTypeConstraints.td",
    "mlir/IR/Constraints.td",
    "mlir/IR/DialectBase.td",
    "mlir/IR/EnumAttr.td",
    "mlir/IR/Interfaces.td",
    "mlir/IR/OpAsmInterface.td",
    "mlir/IR/OpBase.td",
    "mlir/IR/PatternBase.td",
    "mlir/IR/Properties.td",
    "mlir/IR/RegionKindInterface.td",
    "mlir/IR/SymbolInterfaces.td",
    "mlir/IR/TensorEncoding.td",
    "mlir/IR/Traits.td",
    "mlir/IR/Utils.td",
    "mlir/Interfaces/AlignmentAttrInterface.td",
    "mlir/Interfaces/CallInterfaces.td",
    "mlir/Interfaces/CastInterfaces.td",
    "mlir/Interfaces/ControlFlowInterfaces.td",
    "mlir/Interfaces/DataLayoutInterfaces.td",
    "mlir/Interfaces/DerivedAttributeOpInterface.td",
    "mlir/Interfaces/DestinationStyleOpInterface.td",
    "mlir/Interfaces/FunctionInterfaces.td",
    "mlir/Interfaces/IndexingMapOpInterface.td",
    "mlir/Interfaces/InferIntRangeInterface.td",
    "mlir/Interfaces/InferStridedMetadataInterface.td",
    "mlir/Interfaces/InferTypeOpInterface.td",
    "mlir/Interfaces/LoopLikeInterface.td",
    "mlir/Interfaces/MemOpInterfaces.td",
    "mlir/Interfaces/MemorySlotInterfaces.td",
    "mlir/Interfaces/ParallelCombiningOpInterface.td",
    "mlir/Interfaces/RuntimeVerifiableOpInterface.td",
    "mlir/Interfaces/ShapedOpInterfaces.td",
    "mlir/Interfaces/SideEffectInterfaceBase.td",
    "mlir/Interfaces/SideEffectInterfaces.td",
    "mlir/Interfaces/SubsetOpInterface.td",
    "mlir/Interfaces/TilingInterface.td",
    "mlir/Interfaces/ValueBoundsOpInterface.td",
    "mlir/Interfaces/VectorInterfaces.td",
    "mlir/Interfaces/ViewLikeInterface.td",
    "mlir/Pass/PassBase.td",
    "mlir/Rewrite/PassUtil.td",
    "mlir/Transforms/DialectInlinerInterface.td",
    "mlirs/AggregateAttrs.td",
    "mlirs/AttrBounds.td",
    "mlirs/EnumCases.td",
    "mlirs/Methods.td",
    "mlirs/OpRelations.td",
    "mlirs/OpTraits.td",
    "mlirs/Overlay.td",
    "mlirs/Predicates.td",
    "mlirs/ScalarAttrs.td",
    "mlirs/ScalarTypes.td",
    "mlirs/ShapedTypes.td",
    "mlirs/Traits.td",
    "mlirs/VectorTypes.td",
];

/// The text of the embedded file with this include path, such as `mlir/IR/OpBase.td`.
pub fn embedded(path: &str) -> Option<&'static str> {
    let index = FILES.binary_search_by_key(&path, |&(path, _)| path).ok()?;
    Some(FILES[index].1)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::Loader;

    fn list(root: &Path, folder: &Path, paths: &mut Vec<String>) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                list(root, &path, paths);
            } else {
                paths.push(path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/"));
            }
        }
    }

    #[test]
    fn the_table_is_the_folder_in_order() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("prelude");
        let mut paths = Vec::new();
        list(&root, &root, &mut paths);
        paths.sort();
        assert_eq!(FILES.iter().map(|&(path, _)| path).collect::<Vec<_>>(), paths);
        assert_eq!(embedded("mlir/IR/Absent.td"), None);
    }

    #[test]
    fn each_public_file_loads_alone_and_twice() {
        for (path, _) in FILES.iter().filter(|(path, _)| path.starts_with("mlir/")) {
            let text = format!("include \"{path}\"\n").repeat(2);
            if let Err(error) = Loader::new().text("user.td", &text).load() {
                panic!("{path}: {error}");
            }
        }
    }
}
