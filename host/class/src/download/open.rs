//! Finds the students in a download, and says how sure that is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use agon_base::{Error, LoadError, RealPath, Result, text};
use agon_league::Site;

use super::gradescope::METADATA;
use super::plain::{self, is_paperwork};
use super::record::read_record;
use super::sites::{self, site_of};
use crate::archive::{Limits, Tally};
use crate::item::Item;
use crate::litter::{BUILD_RECORD, has_extension, is_archive, is_document, stem};
use crate::submission::Submission;

const MOST_SUBMISSIONS: usize = 5000;
const MOST_ENCLOSING_FOLDERS: usize = 8;
/// These show that a folder is one project, and not a folder of students.
const PROJECT_SIGNS: [&str; 7] =
    ["Cargo.toml", "Makefile", "CMakeLists.txt", "src", "course.toml", "rule.txt", BUILD_RECORD];

#[derive(Clone, Default)]
pub struct Download {
    pub site: Site,
    pub submissions: Vec<Submission>,
    /// Why it could be read another way. The user should agree before it is used.
    pub doubts: Vec<String>,
}

impl Download {
    /// Reads only the names in an archive or folder, and a few small files. `layout` overrules what
    /// those names suggest.
    pub fn open(path: &Path, layout: Option<Site>) -> Result<Self> {
        Self::open_without(path, layout, None)
    }

    /// Like [`open`](Self::open), for a folder that may hold the folder `output`.
    pub fn open_without(path: &Path, layout: Option<Site>, output: Option<&Path>) -> Result<Self> {
        let skip = output.and_then(|output| output.real_path().ok());
        let download = Self::read(path, layout, skip).map_err(|why| why.at(path))?;
        if download.submissions.is_empty() {
            return Err(Error::file(path, "it holds no submissions"));
        }
        Ok(download)
    }

    /// The plugin folders as a class. It may have nobody in it.
    pub fn of_folders(folders: &[PathBuf]) -> Result<Self> {
        let mut all = Self::default();
        for folder in folders.iter().filter(|folder| folder.exists()) {
            let found = if folder.is_dir() {
                Self::read(folder, None, None).map_err(|why| why.at(folder))?
            } else {
                Self::of_one(folder)?
            };
            all.submissions.extend(found.submissions);
        }
        Ok(all)
    }

    /// One student's zip, folder or file, which may be named in a site's way, or be a site's
    /// download with only that student in it.
    pub fn of_one(path: &Path) -> Result<Self> {
        let read = || {
            let item = Item::at(path)?;
            let site = site_of(&item);
            if site == Site::Plain
                && let Ok(whole) = Self::read(path, None, None)
                && whole.site != Site::Plain
                && whole.doubts.is_empty()
            {
                return match whole.submissions.len() {
                    1 => Ok(whole),
                    _ => {
                        Err(LoadError::Rejected(format!("it is {}, and not one", whole.summary())))
                    }
                };
            }
            let mut items = vec![item];
            let mut submissions = sites::take(site, &mut items)?;
            submissions.extend(plain::gather(items, &mut Vec::new())?);
            if submissions.is_empty() {
                return Err(LoadError::rejected("it is not source, a plugin or an archive"));
            }
            Ok(Self { site, submissions, doubts: Vec::new() })
        };
        read().map_err(|why| why.at(path))
    }

    /// Whether a file that was dropped on the window could be a class.
    pub fn could_be(path: &Path) -> bool {
        path.is_dir() || is_archive(&path.to_string_lossy())
    }

    /// Whether it can be nothing else. A plain folder may as well be one author's.
    pub fn is_surely(path: &Path) -> bool {
        if path.is_dir() {
            Self::open(path, None).is_ok_and(|download| download.site != Site::Plain)
        } else {
            Self::could_be(path)
        }
    }

    /// "a Moodle download with 30 students".
    pub fn summary(&self) -> String {
        let students = text::count(self.submissions.len() as u64, "student");
        match self.site {
            Site::Plain => format!("a plain folder with {students}"),
            site => format!("a {site:?} download with {students}"),
        }
    }

    fn read(path: &Path, layout: Option<Site>, skip: Option<PathBuf>) -> Result<Self, LoadError> {
        let mut top = Item::at(path)?;
        let mut tally = Tally::new(Limits::DOWNLOAD);
        if !top.is_folder {
            if !is_archive(&top.name) && top.name.contains('.') {
                return Err(LoadError::rejected("it is not a folder, a zip or a tar file"));
            }
            top = top.opened(&mut tally)?;
        }
        let mut finder = Finder { tally, skip, sections: Vec::new() };
        finder.search(top, 0)?;

        let mut download = Self::default();
        let has_sections = finder.sections.len() > 1;
        if has_sections {
            let folders: Vec<_> =
                finder.sections.iter().map(|(folder, _)| folder.clone()).collect();
            download
                .doubts
                .push(format!("it has students in several folders: {}", some_of(&folders)));
        }
        for (folder, items) in finder.sections {
            let first = download.submissions.len();
            download.add_section(&folder, items, layout)?;
            for submission in download.submissions[first..].iter_mut().filter(|_| has_sections) {
                if submission.student.site == Site::Plain && folder.on_disk() != Some(path) {
                    submission.student.submission.insert_str(0, &format!("{}/", folder.title()));
                }
            }
        }
        download.submissions.sort_by(|a, b| a.student.submission.cmp(&b.student.submission));
        let mut taken = BTreeSet::new();
        for submission in &mut download.submissions {
            let name = submission.folder_name.clone();
            let mut names = (2..).map(|number| format!("{name} ({number})"));
            while !taken.insert(submission.folder_name.to_lowercase()) {
                submission.folder_name = names.next().unwrap_or_default();
            }
        }
        if layout.is_some() {
            download.doubts.clear();
        }
        Ok(download)
    }

    fn add_section(
        &mut self,
        folder: &Item,
        mut items: Vec<Item>,
        layout: Option<Site>,
    ) -> Result<(), LoadError> {
        if self.submissions.len() + items.len() > 20 * MOST_SUBMISSIONS {
            return Err(too_many());
        }
        let record = folder.on_disk().map(read_record).transpose()?.unwrap_or_default();
        for item in items.extract_if(.., |item| record.contains_key(&item.name)) {
            let built = record[&item.name].clone();
            self.site = built.student.site;
            self.submissions.push(Submission {
                student: built.student,
                preferred: built.plugins,
                folder_name: item.name.clone(),
                uploads: vec![item],
            });
        }
        let site = layout.unwrap_or_else(|| likeliest_site(&items));
        if site == Site::Gradescope && items.iter().all(|item| item.name != METADATA) {
            self.doubts.push(format!("it has no {METADATA}, so its students have no names"));
        }
        let named = sites::take(site, &mut items)?;
        if site != Site::Plain {
            if named.is_empty() {
                return Err(LoadError::Rejected(format!(
                    "nothing in it is named in {site:?}'s way"
                )));
            }
            self.site = site;
            items.retain(|item| !is_paperwork(item) && !is_document(&item.name));
            if !items.is_empty() {
                self.doubts.push(format!(
                    "these are not named in {site:?}'s way, and are taken for more students: {}",
                    some_of(&items)
                ));
            }
        } else if items.iter().any(|item| PROJECT_SIGNS[..4].contains(&item.name.as_str())) {
            self.doubts
                .push("it looks like one student's project, and not like a class".to_owned());
        }
        self.submissions.extend(named);
        self.submissions.extend(plain::gather(items, &mut self.doubts)?);
        if self.submissions.len() > MOST_SUBMISSIONS { Err(too_many()) } else { Ok(()) }
    }
}

fn too_many() -> LoadError {
    let most = text::count(MOST_SUBMISSIONS as u64, "student");
    LoadError::Rejected(format!("it has more than the limit of {most}"))
}

fn some_of(items: &[Item]) -> String {
    let names: Vec<_> = items.iter().take(5).map(Item::title).collect();
    match items.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

/// The site in whose way most items are named. Canvas's way can come about by chance, so a few such
/// names among many are not enough.
fn likeliest_site(items: &[Item]) -> Site {
    let sites: Vec<Site> = items.iter().filter(|item| !is_paperwork(item)).map(site_of).collect();
    let count = |site: &Site| sites.iter().filter(|&other| other == site).count();
    let is_likely = |site: &Site| match site {
        Site::Plain => false,
        Site::Canvas => count(site) > 0 && 3 * count(site) >= sites.len(),
        _ => count(site) > 0,
    };
    Site::ALL.into_iter().filter(is_likely).max_by_key(count).unwrap_or_default()
}

/// Looks through the folders and archives that only enclose the students' own.
struct Finder {
    tally: Tally,
    skip: Option<PathBuf>,
    /// Each folder that has students in it, with its items.
    sections: Vec<(Item, Vec<Item>)>,
}

impl Finder {
    fn search(&mut self, folder: Item, depth: usize) -> Result<(), LoadError> {
        let mut items = folder.children()?;
        items.retain(|item| !self.is_skipped(item));
        let is_work = |item: &&Item| !is_paperwork(item) && !is_document(&item.name);
        let is_alone = items.iter().filter(is_work).count() == 1;
        let is_open = depth < MOST_ENCLOSING_FOLDERS && likeliest_site(&items) == Site::Plain;
        let mut own = Vec::new();
        let mut entered = BTreeSet::new();
        for item in items {
            // A download beside its own unpacked copy counts once.
            if is_archive(&item.name) && entered.contains(stem(&item.name)) {
                continue;
            }
            let inside = if is_open { self.enclosure(&item, is_alone) } else { Ok(None) };
            match inside {
                Ok(Some(inside)) => {
                    entered.insert(item.name.clone());
                    self.search(inside, depth + 1)?;
                }
                // Its student is told when it is unpacked.
                Ok(None) | Err(LoadError::Rejected(_)) => own.push(item),
                Err(failure) => return Err(failure),
            }
        }
        if !entered.is_empty() && !own.iter().any(|item| is_work(&item)) {
            own.clear();
        }
        if !own.is_empty() {
            self.sections.push((folder, own));
        }
        Ok(())
    }

    /// The item as a folder, if it holds students and is not one student's.
    fn enclosure(&mut self, item: &Item, is_alone: bool) -> Result<Option<Item>, LoadError> {
        // A zip on the disk costs nothing to look into.
        let is_cheap = item.on_disk().is_some() && has_extension(&item.name, "zip");
        let folder = if item.is_folder {
            item.clone()
        } else if is_cheap || (is_alone && is_archive(&item.name)) {
            item.opened(&mut self.tally)?
        } else {
            return Ok(None);
        };
        let inside = folder.children()?;
        let is_wrapper = is_alone && (item.is_folder || item.on_disk().is_none());
        Ok((holds_students(&inside)? || (is_wrapper && encloses(&inside))).then_some(folder))
    }

    fn is_skipped(&self, item: &Item) -> bool {
        let real = item.on_disk().filter(|_| self.skip.is_some()).map(Path::real_path);
        real.zip(self.skip.as_ref())
            .is_some_and(|(real, skip)| real.is_ok_and(|it| skip.starts_with(it)))
    }
}

/// Whether these are beyond doubt several students' items.
fn holds_students(items: &[Item]) -> Result<bool, LoadError> {
    if items.iter().any(|item| PROJECT_SIGNS.contains(&item.name.as_str())) {
        return Ok(false);
    }
    let is_built =
        |item: &Item| item.on_disk().is_some_and(|path| path.join(BUILD_RECORD).exists());
    let is_enclosed =
        |only: &Item| only.children().map(|inside| likeliest_site(&inside) != Site::Plain);
    Ok(likeliest_site(items) != Site::Plain
        || items.iter().any(is_built)
        || plain::count_ids(items) >= 3.max(items.len() / 2)
        || (items.len() == 1 && is_enclosed(&items[0])?))
}

/// Whether the only folder in a download is around the students' own.
fn encloses(items: &[Item]) -> bool {
    let is_work = |item: &&Item| {
        !is_paperwork(item) && !is_document(&item.name) && !has_extension(&item.name, "h hpp txt")
    };
    let work: Vec<_> = items.iter().filter(is_work).collect();
    !items.iter().any(|item| PROJECT_SIGNS.contains(&item.name.as_str()))
        && (work.len() > 1 || work.iter().any(|item| item.is_folder))
}
