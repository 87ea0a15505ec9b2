//! Finds the names in a compiled class, from its constant pool (chapter 4 of the JVM specification).

use agon_sandbox::is_plain_path;

use super::outline::Outline;

const MAGIC: &[u8] = b"\xca\xfe\xba\xbe";

#[derive(Clone, Copy)]
enum Constant<'a> {
    Text(&'a [u8]),
    /// These two hold the place of a text.
    Class(usize),
    String(usize),
    Other,
}

/// `None` if it is no class.
pub(super) fn outline(bytes: &[u8]) -> Option<Outline> {
    let mut rest = bytes.strip_prefix(MAGIC)?;
    let _version = rest.split_off(..4)?;
    let pool = read_pool(&mut rest)?;
    let text = |place: usize| match pool.get(place)? {
        Constant::Text(text) => Some(String::from_utf8_lossy(text)),
        _ => None,
    };
    let class = |place: usize| match pool.get(place)? {
        Constant::Class(name) => text(*name),
        _ => None,
    };
    let _access = number(&mut rest)?;
    let own = class(number(&mut rest)?).filter(|name| is_plain_path(name))?;
    let extends = class(number(&mut rest)?).is_some_and(|parent| parent != "java/lang/Object");
    let (package, name) = own.rsplit_once('/').unwrap_or(("", &own));
    let mut outline = Outline {
        package: package.to_owned(),
        types: vec![name.to_owned()],
        may_be_agent: extends || number(&mut rest)? > 0,
        ..Outline::default()
    };
    let mut strings = Vec::new();
    for constant in &pool {
        match *constant {
            Constant::Text(text) => note_types(&mut outline, &String::from_utf8_lossy(text)),
            Constant::String(place) => strings.push(place),
            _ => {}
        }
    }
    // Any number of constants may name one long text.
    strings.sort_unstable();
    strings.dedup();
    for string in strings.into_iter().filter_map(text) {
        outline.note_string(&string);
    }
    Some(outline)
}

/// A text may be a type's name, or a descriptor such as `(ILab/Gun;)V`.
fn note_types(outline: &mut Outline, text: &str) {
    let in_descriptor = text.split([';', '<']).filter_map(|part| Some(part.split_once('L')?.1));
    for path in in_descriptor.chain([text]) {
        let (package, name) = path.rsplit_once('/').unwrap_or(("", path));
        outline.words.insert(name.to_owned());
        if is_plain_path(package) {
            outline.packages.insert(package.to_owned());
        }
    }
}

fn read_pool<'a>(rest: &mut &'a [u8]) -> Option<Vec<Constant<'a>>> {
    let count = number(rest)?;
    let mut pool = vec![Constant::Other];
    while pool.len() < count {
        let tag = *rest.split_off_first()?;
        let mut skip = |len: usize| rest.split_off(..len).map(|_| Constant::Other);
        let constant = match tag {
            16 | 19 | 20 => skip(2)?,
            15 => skip(3)?,
            3 | 4 | 9..=12 | 17 | 18 => skip(4)?,
            // A long or a double takes two places.
            5 | 6 => *pool.push_mut(skip(8)?),
            1 => Constant::Text(number(rest).and_then(|len| rest.split_off(..len))?),
            7 => Constant::Class(number(rest)?),
            8 => Constant::String(number(rest)?),
            _ => return None,
        };
        pool.push(constant);
    }
    Some(pool)
}

fn number(rest: &mut &[u8]) -> Option<usize> {
    Some(u16::from_be_bytes(rest.split_off(..2)?.try_into().ok()?).into())
}
