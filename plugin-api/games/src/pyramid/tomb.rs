//! The layout of a game before its first tick, and the text files that describe one.

use super::map::Map;
use super::point::Cell;

pub(super) const MOST_MUMMIES: usize = 32;
pub(super) const MOST_ANKHS: usize = 32;
const LONGEST_SIDE: usize = 128;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tomb {
    pub map: Map,
    pub hero: Cell,
    pub exit: Cell,
    pub treasure: Option<Cell>,
    pub mummies: Vec<Cell>,
    pub ankhs: Vec<Cell>,
}

impl Tomb {
    /// Reads a map file. An error names the line and the cause.
    pub fn parse(text: &str) -> Result<Self, String> {
        let drawing = Drawing::read(text)?;
        let map = drawing.map();
        for cell in map.cells() {
            let is_border = [cell.x, cell.y].contains(&0)
                || cell.x == map.width() - 1
                || cell.y == map.height() - 1;
            if is_border && !map.is_wall(cell) {
                return Err(drawing.error(cell, "the border must be all walls (`#`)"));
            }
        }

        let required = |mark, what| {
            let found = drawing.find(mark, what, 1)?.pop();
            found.ok_or_else(|| format!("{}: there is no {what} (`{mark}`)", drawing.lines()))
        };
        let tomb = Self {
            hero: required('H', "hero")?,
            exit: required('E', "exit")?,
            treasure: drawing.find('T', "treasure", 1)?.pop(),
            mummies: drawing.find('M', "mummy", MOST_MUMMIES)?,
            ankhs: drawing.find('A', "ankh", MOST_ANKHS)?,
            map,
        };

        let routes = tomb.map.routes_to(tomb.hero);
        let pickups = tomb.ankhs.iter().map(|&cell| (cell, "ankh"));
        let goals = tomb.treasure.map(|cell| (cell, "treasure")).into_iter().chain(pickups);
        match [(tomb.exit, "exit")].into_iter().chain(goals).find(|it| !routes.reaches(it.0)) {
            Some((cell, what)) => {
                Err(drawing.error(cell, &format!("the hero cannot reach this {what}")))
            }
            None => Ok(tomb),
        }
    }
}

/// A rectangle of known marks. Blank lines and indentation are not part of it.
struct Drawing {
    rows: Vec<Row>,
}

struct Row {
    line: usize,
    indent: usize,
    marks: Vec<char>,
}

impl Drawing {
    fn read(text: &str) -> Result<Self, String> {
        let mut rows: Vec<Row> = Vec::new();
        for (line, typed) in (1..).zip(text.lines()).filter(|(_, it)| !it.trim().is_empty()) {
            let row = Row::read(line, typed)?;
            if rows.len() == LONGEST_SIDE {
                return Err(format!("line {line}: a map has at most {LONGEST_SIDE} rows"));
            }
            if let Some(first) = rows.first().filter(|it| it.marks.len() != row.marks.len()) {
                let (found, wanted) = (row.marks.len(), first.marks.len());
                return Err(format!(
                    "line {line}: this row has {found} cells, but line {} has {wanted}",
                    first.line
                ));
            }
            rows.push(row);
        }
        if rows.is_empty() { Err("line 1: the map is empty".to_owned()) } else { Ok(Self { rows }) }
    }

    fn map(&self) -> Map {
        let (width, height) = (self.rows[0].marks.len() as i32, self.rows.len() as i32);
        Map::from_fn(width, height, |cell| self.rows[cell.y as usize].marks[cell.x as usize] == '#')
    }

    fn find(&self, mark: char, what: &str, most: usize) -> Result<Vec<Cell>, String> {
        let found = (0..).zip(&self.rows).flat_map(|(y, row)| {
            let columns = (0..).zip(&row.marks).filter(move |(_, it)| **it == mark);
            columns.map(move |(x, _)| Cell::new(x, y))
        });
        let found: Vec<Cell> = found.collect();
        match found.get(most) {
            Some(&extra) => {
                Err(self.error(extra, &format!("one {what} too many; a map has at most {most}")))
            }
            None => Ok(found),
        }
    }

    fn lines(&self) -> String {
        format!("lines {} to {}", self.rows[0].line, self.rows[self.rows.len() - 1].line)
    }

    fn error(&self, cell: Cell, cause: &str) -> String {
        self.rows[cell.y as usize].error(cell.x as usize, cause)
    }
}

impl Row {
    fn read(line: usize, typed: &str) -> Result<Self, String> {
        let indent = typed.chars().take_while(|it| it.is_whitespace()).count();
        let mut row = Self { line, indent, marks: Vec::new() };
        for (x, mark) in typed.trim().chars().enumerate() {
            if x == LONGEST_SIDE {
                return Err(row.error(x, &format!("a row has at most {LONGEST_SIDE} cells")));
            }
            row.marks.push(match mark.to_ascii_uppercase() {
                known @ ('#' | 'H' | 'M' | 'A' | 'T' | 'E') => known,
                '.' | ' ' | '\u{a0}' => '.',
                '\t' => return Err(row.error(x, "a tab has no set width; use spaces or `.`")),
                _ => {
                    let cause = format!("{mark:?} is none of `#`, `.`, a space, H, M, A, T and E");
                    return Err(row.error(x, &cause));
                }
            });
        }
        Ok(row)
    }

    fn error(&self, x: usize, cause: &str) -> String {
        format!("line {}, column {}: {cause}", self.line, self.indent + x + 1)
    }
}

#[cfg(test)]
mod tests;
