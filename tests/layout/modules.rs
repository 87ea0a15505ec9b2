//! Reads a crate's source into modules: the names that each one declares, and the paths that it mentions.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Spacing, Span, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Ident, Item, Lit, Meta, MetaList, Token, UseTree, Visibility};

/// A position in the list that [`read`] returns. The crate's root is 0.
pub type ModuleId = usize;

#[derive(Default)]
pub struct Module {
    /// Relative to the repository. An inline module has its parent's file.
    pub file: PathBuf,
    pub parent: Option<ModuleId>,
    pub declarations: Vec<Declaration>,
    pub mentions: Vec<Mention>,
}

pub struct Declaration {
    pub name: String,
    pub is_private: bool,
    pub meaning: Meaning,
}

pub enum Meaning {
    Module(ModuleId),
    /// A type, function, constant or the like, defined right here.
    Item,
    Import(Vec<String>),
    Glob(Vec<String>),
}

/// A path in a private `use` item or in code.
pub struct Mention {
    pub path: Vec<String>,
    pub line: usize,
}

/// Every module of the crate that starts at `root_file`, for all platforms at once and without the tests.
pub fn read(repository: &Path, root_file: &Path) -> Vec<Module> {
    let mut reader = Reader {
        repository,
        modules: vec![Module { file: root_file.to_owned(), ..Module::default() }],
        current: 0,
        child_folder: folder_of(root_file),
        variables: BTreeSet::new(),
    };
    reader.read_file();
    reader.modules
}

struct Reader<'a> {
    repository: &'a Path,
    modules: Vec<Module>,
    current: ModuleId,
    /// Where the files of the current module's children are.
    child_folder: PathBuf,
    /// The variables met so far in the current function, which hide items of the same name.
    variables: BTreeSet<String>,
}

impl Reader<'_> {
    fn read_file(&mut self) {
        let file = &self.modules[self.current].file;
        let text = fs::read_to_string(self.repository.join(file))
            .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        let syntax = syn::parse_file(&text).unwrap_or_else(|error| {
            panic!("{}:{}: {error}", file.display(), error.span().start().line)
        });
        if !is_for_tests(&syntax.attrs) {
            self.visit_file(&syntax);
        }
    }

    fn read_child(&mut self, item: &syn::ItemMod, file: PathBuf, child_folder: PathBuf) {
        let (parent, child) = (self.current, self.modules.len());
        self.declare(item.ident.to_string(), &item.vis, Meaning::Module(child));
        self.modules.push(Module { file, parent: Some(parent), ..Module::default() });
        self.current = child;
        let parent_folder = std::mem::replace(&mut self.child_folder, child_folder);
        if let Some((_, items)) = &item.content {
            for item in items {
                self.visit_item(item);
            }
        } else {
            self.read_file();
        }
        self.current = parent;
        self.child_folder = parent_folder;
    }

    fn declare(&mut self, name: String, visibility: &Visibility, meaning: Meaning) {
        let is_private = matches!(visibility, Visibility::Inherited);
        self.modules[self.current].declarations.push(Declaration { name, is_private, meaning });
    }

    fn mention(&mut self, path: Vec<String>, place: Span) {
        self.modules[self.current].mentions.push(Mention { path, line: place.start().line });
    }

    fn mention_in_code(&mut self, path: &[&Ident]) {
        let names: Vec<String> = path.iter().map(ToString::to_string).collect();
        if names.len() > 1 || !self.variables.contains(&names[0]) {
            self.mention(names, path[0].span());
        }
    }

    fn read_use(&mut self, tree: &UseTree, mut path: Vec<String>, visibility: &Visibility) {
        let (last, alias) = match tree {
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
            UseTree::Glob(glob) => {
                // `use Enum::*` imports the enum. A glob of a module counts only through the names that are used.
                if matches!(visibility, Visibility::Inherited) {
                    self.mention(path.clone(), glob.star_token.span);
                }
                return self.declare("*".to_owned(), visibility, Meaning::Glob(path));
            }
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(&step.tree, path, visibility);
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.read_use(branch, path.clone(), visibility);
                }
                return;
            }
        };
        let name = alias.or_else(|| path.last().filter(|_| last == "self").cloned());
        path.push(last.to_string());
        if matches!(visibility, Visibility::Inherited) {
            self.mention(path.clone(), last.span());
        }
        self.declare(name.unwrap_or_else(|| last.to_string()), visibility, Meaning::Import(path));
    }

    /// The arguments of a macro or an attribute have no fixed grammar, so whatever looks like a path counts.
    fn read_tokens(&mut self, stream: &TokenStream) {
        let tokens: Vec<TokenTree> = stream.clone().into_iter().collect();
        let mut rest = tokens.as_slice();
        while let [first, after @ ..] = rest {
            rest = after;
            match first {
                TokenTree::Group(group) => self.read_tokens(&group.stream()),
                TokenTree::Punct(dot) if dot.as_char() == '.' => match rest {
                    [TokenTree::Ident(_), after @ ..] if dot.spacing() == Spacing::Alone => {
                        rest = after
                    }
                    [second, after @ ..] if is_mark(second, '.') => rest = after,
                    _ => {}
                },
                TokenTree::Ident(start) => {
                    let mut path = vec![start];
                    while let [one, two, TokenTree::Ident(next), after @ ..] = rest
                        && is_mark(one, ':')
                        && is_mark(two, ':')
                    {
                        path.push(next);
                        rest = after;
                    }
                    self.mention_in_code(&path);
                }
                _ => {}
            }
        }
    }
}

impl<'ast> Visit<'ast> for Reader<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        let (attributes, defined) = match item {
            Item::Const(item) => (&item.attrs, Some((&item.ident, &item.vis))),
            Item::Enum(item) => (&item.attrs, Some((&item.ident, &item.vis))),
            Item::Fn(item) => (&item.attrs, Some((&item.sig.ident, &item.vis))),
            Item::Static(item) => (&item.attrs, Some((&item.ident, &item.vis))),
            Item::Struct(item) => (&item.attrs, Some((&item.ident, &item.vis))),
            Item::Trait(item) => (&item.attrs, Some((&item.ident, &item.vis))),
            Item::Type(item) => (&item.attrs, Some((&item.ident, &item.vis))),
            Item::Union(item) => (&item.attrs, Some((&item.ident, &item.vis))),
            Item::Macro(item) => {
                (&item.attrs, item.ident.as_ref().map(|name| (name, &Visibility::Inherited)))
            }
            Item::ForeignMod(item) => (&item.attrs, None),
            Item::Impl(item) => (&item.attrs, None),
            Item::Mod(item) => (&item.attrs, None),
            Item::Use(item) => (&item.attrs, None),
            _ => return,
        };
        if is_for_tests(attributes) {
            return;
        }
        if let Some((name, visibility)) = defined {
            self.declare(name.to_string(), visibility, Meaning::Item);
        }
        let outer_variables = std::mem::take(&mut self.variables);
        visit::visit_item(self, item);
        self.variables = outer_variables;
    }

    fn visit_impl_item_fn(&mut self, method: &'ast syn::ImplItemFn) {
        if !is_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
            self.variables.clear();
        }
    }

    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        let own_file = self.modules[self.current].file.clone();
        let folder = self.child_folder.join(item.ident.to_string());
        if item.content.is_some() {
            return self.read_child(item, own_file, folder);
        }
        let stated: Vec<String> =
            item.attrs.iter().flat_map(|attribute| stated_paths(&attribute.meta)).collect();
        for path in &stated {
            let file = folder_of(&own_file).join(path);
            let folder = folder_of(&file);
            self.read_child(item, file, folder);
        }
        if item.attrs.iter().any(|attribute| attribute.path().is_ident("path")) {
            return;
        }
        let usual = [folder.with_extension("rs"), folder.join("mod.rs")];
        match usual.into_iter().find(|file| self.repository.join(file).is_file()) {
            Some(file) => self.read_child(item, file, folder),
            None => assert!(
                !stated.is_empty(),
                "{}: module {} has no file",
                own_file.display(),
                item.ident
            ),
        }
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        if item.leading_colon.is_none() {
            self.read_use(&item.tree, Vec::new(), &item.vis);
        }
    }

    fn visit_pat_ident(&mut self, pattern: &'ast syn::PatIdent) {
        let name = pattern.ident.to_string();
        if name.starts_with(char::is_uppercase) {
            self.mention_in_code(&[&pattern.ident]);
        } else {
            self.variables.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        if path.leading_colon.is_none() {
            self.mention_in_code(
                &path.segments.iter().map(|segment| &segment.ident).collect::<Vec<_>>(),
            );
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.visit_path(&call.path);
        self.read_tokens(&call.tokens);
    }

    fn visit_meta_list(&mut self, attribute: &'ast MetaList) {
        self.read_tokens(&attribute.tokens);
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().expect("a file is in a folder").to_owned()
}

fn arguments(list: &MetaList) -> Vec<Meta> {
    list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
        .into_iter()
        .flatten()
        .collect()
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes
        .iter()
        .any(|attribute| attribute.path().is_ident("cfg") && needs_test(&attribute.meta))
}

fn needs_test(condition: &Meta) -> bool {
    match condition {
        Meta::Path(name) => name.is_ident("test"),
        Meta::List(list) if list.path.is_ident("cfg") || list.path.is_ident("all") => {
            arguments(list).iter().any(needs_test)
        }
        _ => false,
    }
}

/// The files named by `path = ".."`, alone or inside `cfg_attr`.
fn stated_paths(attribute: &Meta) -> Vec<String> {
    match attribute {
        Meta::NameValue(pair) if pair.path.is_ident("path") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(path), .. }) => vec![path.value()],
            _ => Vec::new(),
        },
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            arguments(list).iter().flat_map(stated_paths).collect()
        }
        _ => Vec::new(),
    }
}
