//! Guesses how a build puts the documents of a root together.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::config::sphinx::SphinxConfig;
use crate::corpus::{Corpus, Project};
use crate::files::paths;
use crate::needs::{Need, Needs};
use crate::refs::{TargetKind, TargetStatus};

/// One `[[sphinx]]` table.
#[derive(Serialize)]
struct SourceFolder<'a> {
    conf: &'a str,
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mount_at: Option<String>,
}

/// The `[[sphinx]]` tables that bring the files outside any project into the one that they belong to.
pub fn source_folders(corpus: &Corpus) -> String {
    let Some(loose) = corpus.projects.last().filter(|it| it.sphinx.conf_path.is_none()) else { return String::new() };
    let trees = DocumentTrees::of(corpus, loose);
    let tables = match (&empty_projects(corpus)[..], Vec::from_iter(&trees.tops).as_slice()) {
        ([conf], [source]) => vec![SourceFolder { conf, source, mount_at: None }],
        _ => mounts(corpus, loose, &trees),
    };
    let table = |it: &SourceFolder| format!("[[sphinx]]\n{}", toml::to_string(it).expect("it holds only text"));
    Vec::from_iter(tables.iter().map(table)).join("\n")
}

/// The `conf.py` files that are plainly Sphinx's, and yield no documents.
fn empty_projects(corpus: &Corpus) -> Vec<&str> {
    let (files, settings) = (&corpus.workspace.files, &corpus.workspace.settings);
    let with_documents = FxHashSet::from_iter(corpus.projects.iter().filter_map(|it| it.sphinx.conf_path.as_deref()));
    let mut confs = files.all();
    confs.retain(|path| paths::file_name(path) == "conf.py" && !with_documents.contains(path));
    confs.retain(|conf| SphinxConfig::read(files, conf, settings, &[]).is_some_and(|it| it.is_certainly_sphinx()));
    confs
}

/// The lines of `[ids.complete]` for the prefixes that only other projects' needs have.
pub fn external_prefixes(corpus: &Corpus) -> String {
    let all = corpus.projects.iter().map(|project| &project.needs);
    let prefixes = all.clone().flat_map(|needs| needs.references().filter_map(|it| needs.external_prefix(it)));
    let mut prefixes = BTreeMap::from_iter(prefixes.map(|prefix| (prefix, false)));
    // The setting holds for all projects, and one of them may declare such IDs.
    let declared = BTreeSet::from_iter(all.flat_map(|needs| &needs.local).map(|need| need.id.as_str()));
    prefixes.retain(|prefix, _| declared.range(*prefix..).next().is_none_or(|id| !id.starts_with(prefix)));
    toml::to_string(&prefixes).expect("it holds only text")
}

/// The folders that the files outside any project are gathered in.
struct DocumentTrees<'a> {
    /// The outermost ones with an `index`.
    tops: BTreeSet<&'a str>,
    /// The folders around a Sphinx project, which cannot be mounted in it.
    around_projects: FxHashSet<&'a str>,
}

impl<'a> DocumentTrees<'a> {
    fn of(corpus: &'a Corpus, loose: &'a Project) -> Self {
        let confs = corpus.projects.iter().filter_map(|project| project.sphinx.conf_path.as_deref());
        let around_projects: FxHashSet<&str> = confs.flat_map(folders_around).chain([""]).collect();
        let indexes = loose.documents.iter().filter(|it| paths::file_name(&it.docname) == "index");
        let indexed = indexes.map(|it| paths::parent(&it.tree.files[0].path));
        let indexed = BTreeSet::from_iter(indexed.filter(|folder| !around_projects.contains(folder)));
        let tops = indexed.iter().copied().filter(|it| !folders_around(it).any(|outer| indexed.contains(outer)));
        Self { tops: tops.collect(), around_projects }
    }

    fn folder_of(&self, path: &'a str) -> Option<&'a str> {
        let own = Some(paths::parent(path)).filter(|folder| !self.around_projects.contains(folder));
        folders_around(path).find(|folder| self.tops.contains(folder)).or(own)
    }
}

/// Outermost first, and without the root.
fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// Each folder with needs, if there is one project that may mount folders and is linked with any of them.
fn mounts<'a>(corpus: &'a Corpus, loose: &'a Project, trees: &DocumentTrees<'a>) -> Vec<SourceFolder<'a>> {
    let is_linked = |host: &&Project| links_to(&host.needs, &loose.needs) || links_to(&loose.needs, &host.needs);
    let hosts = Vec::from_iter(corpus.projects.iter().filter(|it| it.sphinx.may_mount()).filter(is_linked));
    let ([host], Some(conf)) = (&hosts[..], hosts.first().and_then(|it| it.sphinx.conf_path.as_deref())) else {
        return Vec::new();
    };
    let mut folders = BTreeSet::from_iter(loose.needs.local.iter().filter_map(|it| trees.folder_of(it.place.path())));
    let nested = folders.clone();
    folders.retain(|folder| !folders_around(folder).any(|outer| nested.contains(outer)));
    let awaited = awaited_folders(corpus, host);
    let mount = |&source: &&'a str| {
        let is_named = |at: &&String| source.split('/').any(|part| part == paths::file_name(at));
        let only = awaited.first().filter(|_| awaited.len() == 1 && folders.len() == 1);
        SourceFolder { conf, source, mount_at: awaited.iter().find(is_named).or(only).cloned() }
    };
    let main = Some(host.sphinx.source_folder.as_str()).filter(|it| !it.is_empty()).unwrap_or(".");
    let main = (!folders.is_empty()).then_some(SourceFolder { conf, source: main, mount_at: None });
    main.into_iter().chain(folders.iter().map(mount)).collect()
}

fn links_to(from: &Needs, to: &Needs) -> bool {
    let is_declared = |needs: &Needs, id| needs.find(id).is_some_and(|need: &Need| !need.is_external());
    from.references().any(|it| is_declared(to, it.id()) && !is_declared(from, it.id()))
}

/// The folders whose `index` a toctree lists, although it is not on disk.
fn awaited_folders(corpus: &Corpus, host: &Project) -> BTreeSet<String> {
    let references = host.references(corpus).all.iter();
    let absent = references.filter(|it| it.kind == TargetKind::ToctreeEntry && it.standing != TargetStatus::Found);
    let names = absent.filter_map(|entry| {
        let holder = host.sphinx.seen_as(&corpus.workspace.files, entry.place.path())?;
        Some(paths::join(if entry.name.starts_with('/') { "" } else { paths::parent(&holder) }, &entry.name))
    });
    names.filter_map(|name| Some(name.trim_end_matches(".rst").strip_suffix("/index")?.to_owned())).collect()
}
