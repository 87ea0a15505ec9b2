//! Layout and export, of ordinary diagrams and of whatever an agent may send.

use agon_abi::record::{Diagram, DiagramState, DiagramTransition};
use agon_games::Seed;
use egui::{Pos2, Rect, vec2};

use super::export;
use super::graph::Graph;
use super::layout::{Layout, Spacing};

fn diagram(states: &[(&str, Option<u32>)], transitions: &[(Option<u32>, Option<u32>)]) -> Diagram {
    let state =
        |&(name, parent): &(&str, _)| DiagramState { name: name.into(), color: [9; 4], parent };
    let transition = |&(from, to): &(_, _)| DiagramTransition { from, to, label: "when".into() };
    Diagram {
        machine: "m".into(),
        states: states.iter().map(state).collect(),
        transitions: transitions.iter().map(transition).collect(),
    }
}

#[test]
fn states_never_overlap_and_each_arrow_ends_at_its_target() {
    let mut random = Seed(1).for_rules();
    for _ in 0..30 {
        let count = 1 + random.below(9);
        let parent = |at| (at > 0 && random.chance(0.3)).then(|| random.below(at) as u32);
        let states: Vec<_> = (0..count).map(parent).map(|parent| ("State", parent)).collect();
        let mut end = || random.chance(0.9).then(|| random.below(count) as u32);
        let transitions: Vec<_> = (0..count).map(|_| (end(), end())).collect();
        let graph = Graph::of(&diagram(&states, &transitions)).unwrap();
        let layout =
            Layout::new(&graph, 258.0, Spacing { pill_width: 90.0, gap: vec2(26.0, 26.0) });

        for (a, first) in layout.boxes.iter().enumerate() {
            assert!(Rect::from_min_size(Pos2::ZERO, layout.size).contains_rect(*first));
            for (b, second) in layout.boxes.iter().enumerate().skip(a + 1) {
                assert_eq!(first.contains_rect(*second), graph.contains(a, b), "{graph:?}");
                assert_eq!(first.intersects(*second), graph.contains(a, b), "{graph:?}");
            }
        }
        for (edge, curve) in graph.edges.iter().zip(&layout.curves) {
            assert!(layout.boxes[edge.from].distance_to_pos(curve[0]) < 4.0, "{graph:?}");
            assert!(
                layout.boxes[edge.to].distance_to_pos(curve[curve.len() - 1]) < 4.0,
                "{graph:?}"
            );
        }
    }
}

#[test]
fn a_diagram_that_makes_no_sense_is_refused_with_a_reason() {
    let nested: Vec<_> = (0..9u32).map(|at| ("Deep", at.checked_sub(1))).collect();
    for (bad, reason) in [
        (diagram(&[], &[]), "1 to 64 states"),
        (diagram(&[("Loop", Some(0))], &[]), "before its parent"),
        (diagram(&nested, &[]), "too deeply"),
        (diagram(&[("A", None)], &[(Some(0), Some(1))]), "not declared"),
    ] {
        assert!(Graph::of(&bad).unwrap_err().contains(reason), "{reason}");
    }
}

#[test]
fn exports_hold_every_state_and_transition_and_keep_names_as_text() {
    let states = [("<b>&\"\\", None), ("Outer", None), ("Inner", Some(1))];
    let graph = Graph::of(&diagram(&states, &[(None, Some(1)), (Some(2), None)])).unwrap();
    let svg = export::svg(&graph);
    for name in ["&lt;b&gt;&amp;\"\\", "Outer", "Inner", "any state", "previous"] {
        assert!(svg.contains(&format!(">{name}</text>")), "{name} in {svg}");
    }
    assert_eq!((svg.matches("<polyline").count(), svg.matches(">when<").count()), (2, 2));

    let dot = export::dot(&graph);
    assert!(dot.contains(r#"s0 [label="<b>&amp;\"\\","#), "{dot}");
    assert!(dot.contains("s3 -> s2 [label=\"when\", lhead=cluster1]"), "{dot}");
}
