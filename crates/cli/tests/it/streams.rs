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
