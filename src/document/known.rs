//! The directives and roles of docutils, Sphinx and common extensions.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    None,
    Optional,
    Required,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OptionSpec {
    None,
    Any,
    /// Lists of `name` or `name=form`. `signature::expectation` knows the forms. The first entry for a name counts.
    Only(&'static [&'static str]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BodyKind {
    None,
    Opaque,
    Unknown,
    Blocks,
    Inline,
    Glossary,
    ListTable,
    Csv,
    Include,
}

/// What a directive accepts.
#[derive(Clone, Copy)]
pub struct Signature {
    pub argument: Argument,
    pub has_markup_argument: bool,
    pub has_one_word_argument: bool,
    pub options: OptionSpec,
    pub body: BodyKind,
    pub needs_body: bool,
    /// Of docutils or Sphinx, so that whatever departs from this signature is a fault.
    pub is_standard: bool,
    /// Projects use its name for a directive of their own too, such as a type of need.
    pub may_be_redefined: bool,
}

const fn extension(argument: Argument, body: BodyKind) -> Signature {
    let options = OptionSpec::Any;
    Signature {
        argument,
        has_markup_argument: false,
        has_one_word_argument: false,
        options,
        body,
        needs_body: false,
        is_standard: false,
        may_be_redefined: false,
    }
}

const fn standard(argument: Argument, body: BodyKind, options: &'static [&'static str]) -> Signature {
    let options = if options.is_empty() { OptionSpec::None } else { OptionSpec::Only(options) };
    Signature { options, is_standard: true, ..extension(argument, body) }
}

impl Signature {
    const fn titled(self) -> Self {
        Self { has_markup_argument: true, ..self }
    }

    const fn redefinable(self) -> Self {
        Self { may_be_redefined: true, ..self }
    }

    const fn filled(self) -> Self {
        Self { needs_body: true, ..self }
    }

    const fn one_word(self) -> Self {
        Self { has_one_word_argument: true, ..self }
    }
}

pub static CONTAINER: Signature = extension(Argument::Optional, BodyKind::Blocks);
pub static UNKNOWN: Signature = extension(Argument::Optional, BodyKind::Unknown).redefinable();

/// The options of standard directives whose values are inline markup.
pub const MARKUP_OPTIONS: [&str; 2] = ["caption", "subtitle"];

const COMMON: &str = "class=text name";
const COLLAPSIBLE: &str = "collapsible=open|closed?";
const IMAGE: &str = "alt height=length width=length scale=percentage align=top|middle|bottom|left|center|right \
    target=text loading=embed|link|lazy";
const TABLE: &str = "align=left|center|right width=length widths=text";
const TABLE_HEADS: &str = "header-rows=count stub-columns=count";
const CSV: &str = "header file=text url=text encoding=text delim=text keepspace=flag quote=text escape=text";
const CODE: &str = "force=flag linenos=flag dedent=count? lineno-start=integer emphasize-lines=text caption";
const CLIPPING: &str = "encoding=text tab-width=integer start-after end-before";
const INCLUDE: &str = "literal=flag code parser=text start-line=integer end-line=integer number-lines";
const LITERAL_INCLUDE: &str = "lineno-match=flag language=text pyobject=text lines=text start-at=text end-at=text \
    prepend=text append=text diff=text";
const TOCTREE: &str = "maxdepth=integer caption=text glob=flag hidden=flag includehidden=flag numbered=count? \
    titlesonly=flag reversed=flag";
const INDEXING: &str = "no-index=flag no-index-entry=flag no-contents-entry=flag no-typesetting=flag noindex=flag \
    noindexentry=flag nocontentsentry=flag";
/// Those of all domains together, since the default domain decides what `function` means.
const OBJECT: &str = "single-line-parameter-list=flag single-line-type-parameter-list=flag tparam-line-spec=flag \
    module canonical annotation type value default required async=flag abstract=flag abstractmethod=flag final=flag \
    classmethod=flag staticmethod=flag property=flag maxdepth=count noroot=flag";

#[rustfmt::skip]
static DIRECTIVES: &[(&str, Signature)] = {
    use Argument::{None as NoArgument, Optional, Required};
    use BodyKind::{Blocks, Csv, Glossary, Include, Inline, ListTable, None as NoBody, Opaque};
    &[
        // docutils
        ("attention caution danger error hint important note tip warning seealso todo",
            standard(NoArgument, Blocks, &[COMMON, COLLAPSIBLE]).filled()),
        ("admonition", standard(Required, Blocks, &[COMMON, COLLAPSIBLE]).titled().filled()),
        ("topic", standard(Required, Blocks, &[COMMON]).titled().filled()),
        ("sidebar", standard(Optional, Blocks, &[COMMON, "subtitle=text"]).titled().filled()),
        ("rubric", standard(Required, NoBody, &[COMMON, "heading-level=1|2|3|4|5|6"]).titled()),
        ("compound", standard(NoArgument, Blocks, &[COMMON]).filled()),
        ("container", standard(Optional, Blocks, &["name"]).filled()),
        ("epigraph highlights pull-quote header footer replace acks", standard(NoArgument, Blocks, &[]).filled()),
        ("line-block parsed-literal", standard(NoArgument, Inline, &[COMMON]).filled()),
        ("code", standard(Optional, Opaque, &[COMMON, "force=flag number-lines=count?"]).one_word().filled()),
        ("math", standard(Optional, Opaque, &[COMMON, "label nowrap=flag no-wrap=flag"])),
        ("raw", standard(Required, Opaque, &["class=text file=text url=text encoding=text"])),
        ("image", standard(Required, NoBody, &[COMMON, IMAGE])),
        ("figure", standard(Required, Blocks, &[COMMON, "align=left|center|right", IMAGE, "figwidth=text figclass=text figname"])),
        ("table", standard(Optional, Blocks, &[COMMON, TABLE]).titled().filled()),
        ("list-table", standard(Optional, ListTable, &[COMMON, TABLE, TABLE_HEADS]).titled().filled()),
        ("csv-table", standard(Optional, Csv, &[COMMON, TABLE, TABLE_HEADS, CSV]).titled().filled()),
        ("contents",
            standard(Optional, NoBody, &["class=text depth=count local=flag backlinks=top|entry|none"]).titled()),
        ("sectnum section-numbering", standard(NoArgument, NoBody, &["depth=integer start=integer prefix suffix"])),
        ("target-notes", standard(NoArgument, NoBody, &[COMMON])),
        ("include", standard(Required, Include, &[COMMON, CLIPPING, INCLUDE])),
        ("unicode", standard(Required, NoBody, &["trim=flag ltrim=flag rtrim=flag"])),
        ("meta date", standard(NoArgument, Opaque, &[])),
        ("role", extension(Required, Opaque).redefinable()),
        ("default-role", standard(Optional, NoBody, &[])),
        // Sphinx
        ("toctree", standard(NoArgument, Opaque, &[COMMON, TOCTREE])),
        ("code-block sourcecode", standard(Optional, Opaque, &[COMMON, CODE]).one_word()),
        ("literalinclude", standard(Required, NoBody, &[COMMON, CODE, CLIPPING, LITERAL_INCLUDE])),
        ("highlight", standard(Required, NoBody, &["force=flag linenothreshold=count"]).one_word()),
        ("only ifconfig rst-class cssclass", standard(Required, Blocks, &[])),
        ("versionadded versionchanged versionremoved deprecated version-added version-changed version-removed \
          version-deprecated", standard(Required, Blocks, &[]).titled()),
        ("centered sectionauthor moduleauthor codeauthor", standard(Required, NoBody, &[]).titled()),
        ("title tabularcolumns default-domain currentmodule program productionlist namespace namespace-push",
            standard(Required, NoBody, &[])),
        ("index", standard(Required, NoBody, &["name"])),
        ("hlist", standard(NoArgument, Blocks, &["columns=integer"])),
        ("glossary", standard(NoArgument, Glossary, &["sorted=flag"])),
        ("module", standard(Required, Blocks, &[INDEXING, "platform synopsis deprecated=flag"]).redefinable()),
        ("describe object option cmdoption envvar confval function data class exception method classmethod \
          staticmethod attribute property type decorator decoratormethod rst:role",
            standard(Required, Blocks, &[INDEXING, OBJECT]).redefinable()),
        // Without their domain these are unknown to most projects, so an extension may have taken the name.
        ("member var macro struct union enum enum-struct enum-class enumerator concept alias directive directive:option",
            extension(Required, Blocks).redefinable()),
        // Extensions that come with Sphinx
        ("automodule autoclass autoexception autofunction autodecorator automethod autoproperty autoattribute \
          autodata autotype", extension(Required, Blocks)),
        ("autosummary todolist namespace-pop", extension(NoArgument, Opaque)),
        ("doctest testcode testoutput testsetup testcleanup graphviz graph digraph inheritance-diagram",
            extension(Optional, Opaque)),
        // Sphinx-Needs and Sphinx-CodeLinks
        ("needextend needimport needtable needlist needflow needpie needbar needgantt needsequence needextract \
          needfilter needreport needuml needarch src-trace", extension(Optional, Opaque)),
        ("list2need", extension(NoArgument, Opaque)),
        ("needservice if when", extension(Optional, Blocks)),
        ("choose otherwise", extension(NoArgument, Blocks)),
        // sphinx-design, the tab extensions, and other containers
        ("card grid-item-card dropdown tab-item tab group-tab aside collapse toggle margin",
            extension(Optional, Blocks).titled()),
        ("step", extension(Optional, Blocks).titled().redefinable()),
        ("grid div card-carousel button-link button-ref", extension(Optional, Blocks)),
        ("grid-item tab-set tab-set-code tabs card-header card-footer accordion steps", extension(NoArgument, Blocks)),
        // myst-parser and MyST-NB
        ("figure-md", extension(Optional, Blocks)),
        ("eval-rst code-cell raw-cell", extension(Optional, Opaque)),
        // Other languages
        ("code-tab article-info uml plantuml mermaid plot ipython jupyter-execute program-output command-output \
          prompt tikz wavedrom blockdiag seqdiag drawio-image data-viewer jinja bibliography argparse click \
          doxygenfile doxygenclass doxygenfunction doxygenindex", extension(Optional, Opaque)),
    ]
};

static ROLES: &str = "\
    abbreviation acronym code emphasis literal math pep-reference raw rfc-reference strong sub subscript sup \
    superscript title title-reference ab ac t \
    abbr any command confval cve cwe dfn doc download envvar eq file guilabel index kbd keyword mailheader makevar \
    manpage menuselection mimetype newsgroup numref option pep program ref regexp rfc samp term token \
    attr class concept const data deco dir enum enumerator exc expr func macro member meth mod obj role struct \
    texpr type union var autolink external \
    need need_count need_func need_incoming need_outgoing need_part ndf np variant \
    octicon bdg fa fab far fas cite footcite";

const DOMAINS: [&str; 7] = ["py", "c", "cpp", "js", "rst", "std", "math"];

static DIRECTIVE_INDEX: LazyLock<FxHashMap<&str, &Signature>> = LazyLock::new(|| {
    DIRECTIVES.iter().flat_map(|(names, signature)| names.split(' ').map(move |name| (name, signature))).collect()
});
static ROLE_INDEX: LazyLock<FxHashSet<&str>> = LazyLock::new(|| role_names().iter().copied().collect());

/// A name as its standard domain, with the colon, and the rest.
pub fn split_domain(name: &str) -> (&str, &str) {
    let domain = name.split_once(':').filter(|(domain, _)| DOMAINS.contains(domain));
    name.split_at(domain.map_or(0, |(domain, _)| domain.len() + 1))
}

pub fn directive(name: &str) -> Option<&'static Signature> {
    let find = |name: &str| DIRECTIVE_INDEX.get(name).or_else(|| DIRECTIVE_INDEX.get(split_domain(name).1)).copied();
    find(name).or_else(|| name.contains(char::is_uppercase).then(|| find(&name.to_lowercase()))?)
}

/// In the order of the table, which has the standard ones first.
pub fn directive_names() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> =
        LazyLock::new(|| DIRECTIVES.iter().flat_map(|(names, _)| names.split(' ')).collect());
    &NAMES
}

pub fn role_names() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| ROLES.split(' ').collect());
    &NAMES
}

pub fn is_known_directive(name: &str) -> bool {
    directive(name).is_some()
}

pub fn is_known_role(name: &str) -> bool {
    let find = |name: &str| ROLE_INDEX.contains(name) || ROLE_INDEX.contains(split_domain(name).1);
    find(name) || (name.contains(char::is_uppercase) && find(&name.to_lowercase()))
}
