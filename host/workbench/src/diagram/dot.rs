//! A state diagram in Graphviz's DOT language.

use super::graph::Graph;

pub fn dot(graph: &Graph) -> String {
    let mut dot = format!(
        "digraph {} {{\n  compound=true\n  node [shape=box, style=\"rounded,filled\"]\n",
        quoted(&graph.name)
    );
    dot += &dot_nodes(graph, None, "  ");
    // DOT joins only nodes, so an edge runs to a cluster's first state and is cut at the frame.
    let first_inside = |&at: &usize| graph.children(Some(at)).next();
    let innermost = |node| std::iter::successors(Some(node), first_inside).last().unwrap_or(node);
    for edge in &graph.edges {
        let mut attributes = format!("label={}", quoted(&edge.label));
        for (key, node, other) in [("ltail", edge.from, edge.to), ("lhead", edge.to, edge.from)] {
            if graph.is_group(node) && !graph.contains(node, other) {
                attributes += &format!(", {key}=cluster{node}");
            }
        }
        dot += &format!("  s{} -> s{} [{attributes}]\n", innermost(edge.from), innermost(edge.to));
    }
    dot + "}\n"
}

fn dot_nodes(graph: &Graph, parent: Option<usize>, indent: &str) -> String {
    let statement = |index: usize| {
        let (node, pen) = (&graph.nodes[index], if graph.is_initial(index) { 2.5 } else { 1.0 });
        let label = format!("label={}", quoted(&node.name));
        match node.color {
            _ if graph.is_group(index) => format!(
                "{indent}subgraph cluster{index} {{\n{indent}  graph [{label}, style=rounded]\n{}{indent}}}\n",
                dot_nodes(graph, Some(index), &format!("{indent}  ")),
            ),
            Some([red, green, blue, _]) => {
                let fill = format!("#{red:02x}{green:02x}{blue:02x}73");
                format!("{indent}s{index} [{label}, fillcolor=\"{fill}\", penwidth={pen}]\n")
            }
            None => format!("{indent}s{index} [{label}, style=\"rounded,dashed\"]\n"),
        }
    };
    graph.children(parent).map(statement).collect()
}

/// Graphviz reads entities even in a quoted string.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}
