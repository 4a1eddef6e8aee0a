use std::path::Path;

use mlirs::SourceFile;
use mlirs::bytecode::{self, LazyModule, WriteOptions};
use mlirs::prelude::*;

use crate::random::{context, everything, module_text};

fn encode(module: &Module, version: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    assert_eq!(bytecode::write(module, &WriteOptions::new().version(version), &mut bytes).unwrap(), []);
    bytes
}

fn decode(bytes: impl Into<Vec<u8>>) -> Result<Module, Diagnostic> {
    Module::parse_source(&context(), &SourceFile::new("test.mlirbc", bytes))
}

/// Each value's uses, as positions in the module.
fn use_lists(module: &Module) -> Vec<Vec<(usize, usize)>> {
    let ops: Vec<Op<'_>> = module.walk().collect();
    let arguments =
        ops.iter().flat_map(|op| op.regions()).flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
    let position = |user: Op<'_>| ops.iter().position(|op| op.id() == user.id()).unwrap();
    let values = ops.iter().flat_map(|op| op.results()).chain(arguments);
    values.map(|value| value.uses().map(|edge| (position(edge.user()), edge.index())).collect()).collect()
}

#[test]
fn every_version_gives_back_the_same_module() {
    for seed in 0..140 {
        let (module, version) = (Module::parse(&context(), &module_text(seed)).unwrap(), seed % 7);
        let bytes = encode(&module, version);
        let again = decode(bytes.clone()).unwrap();
        assert_eq!(everything(&again), everything(&module), "seed {seed}");
        if version >= 3 {
            assert_eq!(use_lists(&again), use_lists(&module), "seed {seed}");
            assert!(encode(&again, version) == bytes, "seed {seed}");
        }
    }
}

#[test]
fn a_damaged_file_is_read_or_refused() {
    let mut rng = fastrand::Rng::with_seed(2);
    for seed in 0..14 {
        let whole = encode(&Module::parse(&context(), &module_text(seed)).unwrap(), seed % 7);
        let error = decode(&whole[..rng.usize(5..whole.len() / 2)]).unwrap_err();
        assert!(error.message().starts_with("at byte ") && error.message().contains("expected"), "{error}");
        for _ in 0..100 {
            let mut bytes = whole.clone();
            bytes[rng.usize(4..whole.len())] ^= rng.u8(1..);
            if let Ok(module) = decode(bytes) {
                assert!(!module.to_string().is_empty());
            }
        }
    }
}

#[test]
fn a_newer_version_is_refused() {
    let error = decode(*b"ML\xefR\x0ffuture\0").unwrap_err();
    assert_eq!(
        error.to_string(),
        "test.mlirbc:0:0: error: at byte 4: bytecode version 7 is newer than the current version 6"
    );
}

#[test]
fn an_op_name_that_text_cannot_hold_is_refused() {
    let mut bytes = encode(&Module::parse(&context(), r#""my.marked"() : () -> ()"#).unwrap(), 6);
    let name = bytes.windows(6).position(|window| window == b"marked").unwrap();
    bytes[name + 2] = 0;
    assert!(decode(bytes).unwrap_err().message().contains("an op name that is not empty and has no null character"));
}

#[test]
fn a_long_chain_of_locations_needs_no_deep_stack() {
    let point = |line| Location::file("chain.c", line, 1);
    let chain = (2..20_000).fold(point(1), |callee, line| Location::call_site(callee, point(line)));
    assert!(decode(encode(&Module::new(&context(), chain), 6)).unwrap().root().location() == chain);
}

#[test]
fn one_function_loads_without_the_rest() {
    let cx = context();
    let module =
        Module::parse(&cx, "func.func @a() { return }\nfunc.func @b() { call @a() : () -> ()\nreturn }").unwrap();
    let file = SourceFile::new("two.mlirbc", encode(&module, 6));
    let mut lazy = LazyModule::open(&cx, &file).unwrap();
    let [a, b] = lazy.module().body().ops().map(|op| op.id()).collect::<Vec<_>>()[..] else { panic!("two functions") };
    lazy.load(b).unwrap();
    assert_eq!((lazy.is_loaded(a), lazy.is_loaded(b), lazy.module().walk().count()), (false, true, 5));
    assert_eq!(everything(&lazy.load_all().unwrap()), everything(&module));
}

/// These files stand for what users have saved. Add to them; never change one.
#[test]
fn what_each_release_wrote_still_opens() {
    let mut count = 0;
    for release in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")).unwrap() {
        let folder = release.unwrap().path();
        let expected = everything(&Module::parse_file(&context(), folder.join("custom.mlir")).unwrap());
        for file in std::fs::read_dir(&folder).unwrap() {
            let path = file.unwrap().path();
            assert_eq!(everything(&Module::parse_file(&context(), &path).unwrap()), expected, "{}", path.display());
            count += 1;
        }
    }
    assert!(count >= 9);
}
