//! Layout and export, of ordinary diagrams and of whatever an agent may send.

use agon_abi::record::{Diagram, DiagramState, DiagramTransition};
use agon_games::{Random, Seed};

use super::{DiagramFormat, Graph, Layout, flaws};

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

const WORDS: [&str; 8] = [
    "hit",
    "sees the hero",
    "",
    "a",
    "energy is low and the gun is hot",
    "WWWWWWWWWWWWWW",
    "逃げる",
    "clear",
];

fn random_diagram(random: &mut Random) -> Diagram {
    let count = 1 + random.below(10);
    let nesting = if random.chance(0.5) { 0.0 } else { 0.4 };
    let parent =
        |at: usize| (at > 0 && random.chance(nesting)).then(|| random.below(at.min(4)) as u32);
    let states: Vec<_> = (0..count).map(parent).map(|parent| ("", parent)).collect();
    let mut ends = Vec::new();
    for _ in 0..random.below(2 * count + 1) {
        let [from, to] = [(); 2].map(|()| random.chance(0.9).then(|| random.below(count) as u32));
        match random.below(6) {
            0 => ends.push((from, from)),
            1 => ends.extend([(from, to), (to, from)]),
            2 => ends.extend([(from, to), (from, to)]),
            _ => ends.push((from, to)),
        }
    }
    let mut diagram = diagram(&states, &ends);
    let names = diagram.states.iter_mut().map(|state| &mut state.name);
    for text in names.chain(diagram.transitions.iter_mut().map(|edge| &mut edge.label)) {
        *text = WORDS[random.below(WORDS.len())].to_owned();
    }
    diagram
}

#[test]
fn nothing_overlaps_in_random_diagrams() {
    for seed in 0..300 {
        let graph = Graph::of(&random_diagram(&mut Seed(seed).for_rules())).unwrap();
        let layout = Layout::of(&graph).unwrap();
        assert_eq!(flaws(&graph, &layout), Vec::<String>::new(), "seed {seed}: {graph:?}");
    }
}

#[test]
fn the_search_for_flaws_finds_a_label_that_is_moved_onto_an_arrow() {
    let graph = Graph::of(&diagram(&[("A", None), ("B", None)], &[(Some(0), Some(1))])).unwrap();
    let mut layout = Layout::of(&graph).unwrap();
    let place = &mut layout.labels[0].place;
    *place = *place - kurbo::Vec2::new(place.width() / 2.0, 0.0);
    assert_eq!(flaws(&graph, &layout), ["an arrow runs through `when`"]);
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
    let text = |format: DiagramFormat| String::from_utf8(format.encode(&graph).unwrap()).unwrap();
    let svg = text(DiagramFormat::Svg);
    for name in ["&lt;b&gt;&amp;\"\\", "Outer", "Inner", "any state", "previous"] {
        assert!(svg.contains(&format!(">{name}</text>")), "{name} in {svg}");
    }
    assert_eq!(svg.matches(">when<").count(), 2);

    let dot = text(DiagramFormat::Dot);
    assert!(dot.contains(r#"s0 [label="<b>&amp;\"\\","#), "{dot}");
    assert!(dot.contains("s3 -> s2 [label=\"when\", lhead=cluster1]"), "{dot}");
}
