//! Input and output files under hard conditions. Each test is a shell script, which runs in an empty folder.

#![cfg(target_os = "linux")]

use std::process::Command;

const PRELUDE: &str = r#"set -eu
    mlirs() { "$MLIRS" "$@"; }
    fails() { status=0; "$@" 2> err || status=$?; test $status = 1; grep -qa error: err; }
    seq -f 'func.func private @f%g()' 20000 > a.mlir
"#;

#[track_caller]
fn script(text: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("timeout");
    shell.args(["120", "bash", "-xc", &format!("{PRELUDE}{text}")]).env("MLIRS", env!("CARGO_BIN_EXE_mlirs"));
    let output = shell.current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_hard_link_has_the_new_content_or_the_old() {
    script(
        "mlirs opt a.mlir > expected
         for lines in 1 200000; do
           seq $lines > out; ln -f out link
           (trap '' XFSZ; ulimit -f 64; set +x; fails mlirs opt a.mlir -o out)
           (trap '' XFSZ; ulimit -f 64; set +x; fails mlirs opt a.mlir -o /dev/fd/3 3<> out)
           seq $lines | cmp - link
           mlirs opt a.mlir -o out
           cmp expected link
         done
         ln a.mlir same; mlirs opt a.mlir -o a.mlir; cmp expected same",
    );
}

#[test]
fn a_descriptor_is_replaced_unless_it_appends() {
    script(
        "echo 'module {}' > b.mlir; mlirs opt b.mlir > expected
         seq 99 > out; mlirs opt b.mlir -o /dev/fd/4 4<> out; cmp expected out
         mlirs opt b.mlir -o /dev/stdout >> out; cat expected expected | cmp - out
         mlirs opt b.mlir -o /dev/stdout | cmp - expected",
    );
}

#[test]
fn a_stream_that_is_open_the_wrong_way_is_an_error() {
    script("touch other; fails mlirs opt a.mlir 1< other; fails mlirs opt 0> other");
}

#[test]
fn a_killed_run_leaves_the_folder_as_it_was() {
    script(
        r#"mkdir folder; echo old > folder/out; mkfifo dump
           "$MLIRS" opt a.mlir --cse --mlir-print-ir-before-all -o folder/out 2> dump &
           exec 3< dump; head -c 1 <&3; kill -KILL $!; wait $! || true
           test "$(ls -A folder)" = out; echo old | cmp - folder/out"#,
    );
}

#[test]
fn an_input_that_changes_between_its_parts_is_an_error() {
    // The first byte of output shows that the first part has been read, and the full pipe holds back the second.
    script(
        r#"for change in ': > two.mlir' 'echo >> two.mlir'; do
             { cat a.mlir; echo // -----; cat a.mlir; } > two.mlir
             fails mlirs opt --split-input-file two.mlir > >(head -c 1 > /dev/null; eval "$change"; cat > /dev/null)
             grep 'changed.* while it was being read' err
           done"#,
    );
}

#[test]
fn constants_do_not_point_into_the_input() {
    script(
        r#"echo "module attributes {test.a = dense<[$(seq -s, 200000)]> : tensor<200000xi32>} {}" > big.mlir
           mlirs opt big.mlir --emit-bytecode -o big.bc; mlirs opt big.mlir > expected
           mlirs opt big.bc | { dd bs=1 count=1 status=none; : > big.bc; cat; } | cmp - expected"#,
    );
}

#[test]
fn crlf_is_read_as_lf_however_late_it_starts() {
    script(
        r#"printf '"my.op"() {a = #my.a<1,\n2>} : () -> !my.t<3,\n4>\n// -----\n"my.op\n' > end
           run() { cat a.mlir a.mlir a.mlir | sed 's|^|// |' | cat - $1 > in.mlir
                   mlirs opt in.mlir --allow-unregistered-dialect --split-input-file --mlir-print-debuginfo 2>&1 || true; }
           sed 's/$/\r/' end > crlf; run end > expected; grep '^4>' expected; run crlf | cmp - expected"#,
    );
}

#[test]
fn a_link_with_the_name_of_an_mlir_tool_acts_as_that_tool() {
    script(
        r#"ln -s "$MLIRS" mlir-opt-22; ln -s "$MLIRS" mlir-translate
           echo 'llvm.func @f()' > b.mlir
           ./mlir-opt-22 b.mlir -mlir-print-op-generic | grep '"llvm.func"'
           printf '// -----\n// expected-error @below {{nested}}\nllvm.func @g() module {}\n' >> b.mlir
           ./mlir-translate -mlir-to-llvmir -split-input-file -verify-diagnostics b.mlir | grep 'declare void @f'"#,
    );
}

#[test]
fn a_reproducer_holds_the_input_of_its_pipeline() {
    script(
        r#"echo 'func.func @f() { %0 = arith.constant 7 : i8 return }' > b.mlir
           mlirs opt b.mlir --cse --mlir-generate-reproducer=made --mlir-pass-pipeline-crash-reproducer=crash > expected
           test ! -e crash; grep 'constant 7' made
           mlirs opt made --run-reproducer | cmp - expected
           fails mlirs opt b.mlir --run-reproducer
           failing='--pass-pipeline=builtin.module(cse,func.func(inline{max-iterations=2}))'
           fails mlirs opt b.mlir "$failing" --mlir-pass-pipeline-crash-reproducer=crash
           grep 'constant 7' crash; fails mlirs opt crash --run-reproducer
           fails mlirs opt b.mlir "$failing" --mlir-pass-pipeline-crash-reproducer=crash --mlir-pass-pipeline-local-reproducer
           grep -F '"builtin.module(func.func(inline{max-iterations=2}))"' crash
           test $(grep -c 'constant 7' crash) = 0"#,
    );
}

#[test]
fn dumps_stay_inside_their_folder() {
    script(
        r#"echo 'module @m { func.func @"../../g"() { return } }' > b.mlir
           mlirs opt b.mlir '-p=any(func.func(cse,sccp))' --mlir-print-ir-after-all --mlir-print-ir-tree-dir=tree
           test "$(cd tree/builtin_module_m; echo */*)" = 'func_func_.._.._g/0_0_cse.mlir func_func_.._.._g/0_1_sccp.mlir'
           fails mlirs opt b.mlir --cse --mlir-print-ir-after-all --mlir-print-ir-tree-dir=b.mlir"#,
    );
}
