use mlirs_playground::{Graph, Playground};

use crate::{files, run};

fn graph(program: &str, index: usize) -> Graph {
    let files = files(program, "");
    Playground::default().graph(&files, run(&files).steps[0].ir.as_ref().unwrap(), index).unwrap()
}

fn edges(graph: &Graph) -> Vec<String> {
    let title = |node: usize| &graph.nodes[node].title;
    let arrow = |control| if control { "..>" } else { "-->" };
    graph.edges.iter().map(|edge| format!("{} {} {}", title(edge.from), arrow(edge.control), title(edge.to))).collect()
}

#[test]
fn values_and_control_are_edges() {
    let program = "func.func @other() { return }
        func.func @f(%x: i32) { cf.br ^loop(%x : i32)
        ^loop(%y: i32): %z = arith.addi %y, %y : i32  cf.br ^loop(%z : i32) }";
    let graph = graph(program, 7);
    assert_eq!((&graph.choices[..], graph.index), (&["@other".to_owned(), "@f".to_owned()][..], 1));
    let expected = [
        "func.func ..> ^bb0",
        "^bb0 ..> %arg0",
        "^bb1 ..> %0",
        "%arg0 --> cf.br",
        "cf.br ..> ^bb1",
        "%0 --> %1 = arith.addi",
        "%1 = arith.addi --> cf.br",
        "cf.br ..> ^bb1",
    ];
    assert_eq!(edges(&graph), expected);
}

#[test]
fn a_region_that_the_text_leaves_out_is_not_drawn() {
    let program =
        "func.func @f(%x: f32, %m: memref<4xf32>) { linalg.fill ins(%x : f32) outs(%m : memref<4xf32>) return }";
    let titles: Vec<_> = graph(program, 0).nodes.into_iter().map(|node| node.title).collect();
    assert_eq!(titles, ["func.func", "%arg0", "%arg1", "linalg.fill", "func.return"]);
}

#[test]
fn a_large_graph_is_refused_and_the_others_stay() {
    let constants: String = (0..500).map(|index| format!("%c{index} = arith.constant {index} : i32\n")).collect();
    let graph = graph(&format!("func.func @large() {{ {constants} return }} func.func @small() {{ return }}"), 0);
    assert_eq!(graph.refusal.as_deref(), Some("the graph is larger than the limit of 400 nodes"));
    assert_eq!(graph.choices.len(), 2);
}
