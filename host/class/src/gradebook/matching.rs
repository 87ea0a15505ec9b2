//! Tells which row of a roster is which student of a download.

use std::collections::{BTreeMap, BTreeSet};

use agon_league::{Site, Student};

/// Fewer digits than this may be a year or a course's number.
const LEAST_ID_DIGITS: usize = 5;

/// A student as a roster lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    /// Among all the file's rows, from 0.
    pub row: usize,
    /// Empty in a list of ids.
    pub name: String,
    /// The first is the one that the site goes by. The others may be a login or an address.
    pub ids: Vec<String>,
    pub late: bool,
}

/// Lower case and without accents, so that any way of typing a name gives the same words.
pub(super) fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// A spreadsheet drops an id's leading zeros.
pub(super) fn id_key(id: &str) -> String {
    id.trim_start_matches('0').to_lowercase()
}

/// One way to compare: a student and a person match if they have a key in common.
type Comparison = (fn(&Student) -> Vec<String>, fn(&Person) -> Vec<String>);

/// For each student, their place among `people`. Surer comparisons come first, and one that fits
/// two students or two people decides nothing.
pub(super) fn match_up(site: Site, people: &[Person], students: &[Student]) -> Vec<Option<usize>> {
    let comparisons: [Comparison; 7] = [
        (own_id, |person| person.ids.iter().take(1).map(|id| id_key(id)).collect()),
        (own_id, all_ids),
        (|student| vec![student.name.clone()], |person| vec![person.name.clone()]),
        (ids_in_name, all_ids),
        (
            |student| long_numbers(std::slice::from_ref(&student.id)),
            |person| long_numbers(&person.ids),
        ),
        (|student| spellings(&student.name), |person| spellings(&person.name)),
        (runs_of_words, |person| spellings(&person.name)),
    ];
    let mut places = vec![None; students.len()];
    for (number, (of_student, of_person)) in comparisons.into_iter().enumerate() {
        let taken: BTreeSet<usize> = places.iter().flatten().copied().collect();
        let mut owners = BTreeMap::<String, BTreeSet<usize>>::new();
        for place in (0..people.len()).filter(|place| !taken.contains(place)) {
            for key in of_person(&people[place]).into_iter().filter(|key| !key.is_empty()) {
                owners.entry(key).or_default().insert(place);
            }
        }
        let mut claims = BTreeMap::<usize, Vec<usize>>::new();
        for (index, student) in students.iter().enumerate() {
            // These sites' ids are exact, so a namesake with another id is another person.
            let is_settled = number > 1 && student.site == site && site == Site::Canvas;
            if places[index].is_some() || is_settled {
                continue;
            }
            let keys = of_student(student);
            let fits: BTreeSet<_> =
                keys.iter().filter_map(|key| owners.get(key)).flatten().collect();
            if let (Some(&&place), 1) = (fits.first(), fits.len()) {
                claims.entry(place).or_default().push(index);
            }
        }
        for (place, claimants) in claims {
            if let [only] = claimants[..] {
                places[only] = Some(place);
            }
        }
    }
    places
}

fn own_id(student: &Student) -> Vec<String> {
    vec![id_key(&student.id)]
}

/// An address also stands for the login before its `@`.
fn all_ids(person: &Person) -> Vec<String> {
    let forms = person.ids.iter().flat_map(|id| [id, id.split('@').next().unwrap_or(id)]);
    forms.map(id_key).collect()
}

/// A file's name may be a login, or hold one: `week-9-login`.
fn ids_in_name(student: &Student) -> Vec<String> {
    if student.site != Site::Plain {
        return Vec::new();
    }
    let name = &student.name;
    let separators = ['-', '_', ' '];
    let endings = name.match_indices(separators).map(|(at, _)| &name[at + 1..]);
    let parts = name.split(separators).chain(endings).filter(|part| part.len() >= 3);
    parts.chain([name.as_str()]).map(id_key).collect()
}

/// `s1234567` is `1234567`.
fn long_numbers(ids: &[String]) -> Vec<String> {
    let numbers = ids.iter().flat_map(|id| id.split(|c: char| !c.is_ascii_digit()));
    numbers.filter(|number| number.len() >= LEAST_ID_DIGITS).map(id_key).collect()
}

/// A name run together, starting from each of its words, since the family name may come first.
fn spellings(name: &str) -> Vec<String> {
    let words = words(name);
    (0..words.len()).map(|start| [&words[start..], &words[..start]].concat().concat()).collect()
}

/// A file's name may hold more than the student's: `first_last_final`.
fn runs_of_words(student: &Student) -> Vec<String> {
    if student.site != Site::Plain {
        return Vec::new();
    }
    let words = words(&student.name);
    (1..=4).flat_map(|len| words.windows(len).map(<[String]>::concat)).collect()
}
