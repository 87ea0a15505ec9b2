use super::*;

const CLEAN: &str = "#######\n#H.M.A#\n#T.#.E#\n#######\n";

#[test]
fn every_mark_is_read() {
    let tomb = Tomb::parse(CLEAN).unwrap();
    assert_eq!((tomb.map.width(), tomb.map.height()), (7, 4));
    assert!(tomb.map.is_wall(Cell::new(3, 2)) && !tomb.map.is_wall(Cell::new(2, 2)));
    assert_eq!([tomb.hero, tomb.exit], [Cell::new(1, 1), Cell::new(5, 2)]);
    assert_eq!([tomb.mummies, tomb.ankhs], [[Cell::new(3, 1)], [Cell::new(5, 1)]]);
    assert_eq!(tomb.treasure, Some(Cell::new(1, 2)));
}

#[test]
fn a_map_as_people_type_it_reads_like_a_clean_one() {
    let typed = "\n  #######  \r\n\t#h m\u{a0}a#\r\n\r\n  #t # e#\t\r\n#######\n\n \n";
    assert_eq!(Tomb::parse(typed), Tomb::parse(CLEAN));
}

#[test]
fn a_bad_map_gets_the_line_and_the_cause() {
    let wide = "#".repeat(1_000_000);
    let tall = "###\n".repeat(1_000_000);
    for (text, error) in [
        (" \n", "line 1: the map is empty"),
        ("\n####\n #H?E#", "line 3, column 4: '?' is none of `#`, `.`, a space, H, M, A, T and E"),
        ("#\u{1b}#", "line 1, column 2: '\\u{1b}' is none of `#`, `.`, a space, H, M, A, T and E"),
        ("#\t#", "line 1, column 2: a tab has no set width; use spaces or `.`"),
        ("####\n#H.E#\n####", "line 2: this row has 5 cells, but line 1 has 4"),
        ("####\n#HE.\n####", "line 2, column 4: the border must be all walls (`#`)"),
        ("####\n#.E#\n####", "lines 1 to 3: there is no hero (`H`)"),
        ("####\n#H.#\n####", "lines 1 to 3: there is no exit (`E`)"),
        ("#####\n#HEH#\n#####", "line 2, column 4: one hero too many; a map has at most 1"),
        ("####\n#H##\n##E#\n####", "line 3, column 3: the hero cannot reach this exit"),
        ("######\n#HE#A#\n######", "line 2, column 5: the hero cannot reach this ankh"),
        ("######\n#HE#T#\n######", "line 2, column 5: the hero cannot reach this treasure"),
        (&wide, "line 1, column 129: a row has at most 128 cells"),
        (&tall, "line 129: a map has at most 128 rows"),
    ] {
        assert_eq!(Tomb::parse(text).unwrap_err(), error);
    }
}
