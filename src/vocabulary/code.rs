//! Source files and the facts in them.

use std::borrow::Cow;
use std::sync::Arc;

use super::needs::NEED;
use super::verification::TEST;
use super::{Field, Kind, Object, Passage, Value};
use crate::code::{Fact, FactKind, Operand, Relation, Source, literal_key, result_keys};
use crate::files::ReadError;
use crate::needs::body::Body;
use crate::needs::{Need, Provenance, TestResult, TieKind, Verified};
use crate::text::{Place, Span, words};

/// The fields of a project that are the same for all projects of a root.
pub const ROOT_WIDE_FIELDS: [&str; 3] = ["all_needs", "files", "code_files"];

pub static PROJECT_FIELDS: [Field; 3] = [
    Field::objects(
        "all_needs",
        &NEED,
        "The own needs of every project under the root, which share its code.",
        |_, scope| Some(Value::objects(&NEED, scope.corpus.projects.iter().flat_map(|project| &project.needs.local))),
    ),
    Field::objects("files", &SOURCE, "Every file of the project, code or not.", |_, scope| {
        Some(sources(scope.corpus.sources.all()))
    }),
    Field::objects(
        "code_files",
        &SOURCE,
        "The files that match the setting `sources` or, without it, those in a language with a grammar.",
        |_, scope| Some(sources(scope.corpus.workspace.settings.code_files(&scope.corpus.sources))),
    ),
];

pub static NEED_FIELDS: [Field; 6] = [
    Field::plain("code_paths", "The files that it cites, that mark it as implemented, or that declare it.", |it, _| {
        let need = it.data::<Need>()?;
        let declaring = (need.provenance == Provenance::Comment).then(|| need.place.path());
        Some(Value::texts(implementations(need).map(|(source, _)| source.path.as_str()).chain(declaring)))
    }),
    Field::plain(
        "code_names",
        "The words of its title and body, and the functions that are cited or marked.",
        |it, scope| {
            let need = it.data::<Need>()?;
            let texts = [Some(need.title.as_str()), need.body.as_ref().map(Body::text)].into_iter().flatten();
            let functions = implementations(need).filter_map(|(_, function)| function);
            let mut names: Vec<Cow<str>> =
                texts.chain(functions).flat_map(words).map(|(_, word)| word.into()).collect();
            if need.provenance == Provenance::Comment {
                let source = scope.corpus.sources.get(need.place.path());
                let function = source.function_of_comment(need.place.span).unwrap_or_default();
                names.extend(words(function).map(|(_, word)| word.to_owned().into()));
            }
            Some(Value::Texts(names))
        },
    ),
    Field::objects("tests", &TEST, "The tests that name it, and those of the test needs linked with it.", |it, _| {
        Some(Value::objects(&TEST, &it.data::<Need>()?.tests))
    }),
    Field::choice("test_result", TestResult::NAMES, "Preview. How its tests ended. Absent without a test.", |it, _| {
        Some(it.data::<Need>()?.test_result()?.name().into())
    }),
    Field::choice("verified", Verified::NAMES, "Preview. How far its tests verify it.", |it, _| {
        Some(it.data::<Need>()?.verified().name().into())
    }),
    Field::plain("implementations", "Preview. The code, and the other needs, that implement it.", |it, scope| {
        Some(Value::texts(scope.project.needs.implementations(it.data()?, &scope.corpus.workspace.settings.trace)))
    }),
];

/// Made from a [`Source`].
pub static SOURCE: Kind = Kind {
    name: "source",
    doc: "A file of the project. Its text is its content.",
    fields: &[&[
        Field::choice(
            "state",
            &["read", "empty", "missing", "unreadable"],
            "Whether it could be read. `empty` is only white space.",
            |it, _| Some(state(it.data()?).into()),
        ),
        Field::plain("problem", "Why it could not be read.", |it, _| {
            Some(it.data::<Source>()?.file().err()?.to_string().into())
        }),
        Field::plain(
            "not_checked_out",
            "Preview. Whether a sparse checkout or an uninitialised submodule keeps it off the disk. It is `unreadable` then.",
            |it, _| Some(matches!(it.data::<Source>()?.file(), Err(ReadError::NotCheckedOut)).into()),
        ),
        Field::plain("language", "Such as `Python` or `C++`. Absent when there is no grammar for it.", |it, _| {
            Some(it.data::<Source>()?.language()?.name.into())
        }),
        Field::plain(
            "too_large",
            "Whether it is code of over 4 MiB, which is one `syntax_error` as a whole.",
            |it, _| Some(it.data::<Source>()?.is_too_large().into()),
        ),
        Field::plain("file_name", "The last part of the path.", |it, _| Some(it.data::<Source>()?.file_name().into())),
        Field::plain("folder", "The path without the file name.", |it, _| Some(it.data::<Source>()?.folder().into())),
        Field::plain(
            "package",
            "The top-most folder with `__init__.py` around it, or the nearest with `Cargo.toml`, `package.json` or `go.mod`.",
            |it, _| Some(it.data::<Source>()?.package()?.into()),
        ),
        Field::plain("is_test", "Whether its path marks it as a test.", |it, _| {
            Some(it.data::<Source>()?.is_test().into())
        }),
        Field::plain("is_document", "Whether it is a reStructuredText file.", |it, _| {
            let name = it.data::<Source>()?.file_name().to_ascii_lowercase();
            Some([".rst", ".rest", ".rst.txt", ".rst.inc"].iter().any(|suffix| name.ends_with(suffix)).into())
        }),
    ]],
    passage: |it| it.data::<Source>()?.file().ok().map(|file| Passage::in_file(file, file.whole())),
    place: |it| {
        let source = it.data::<Source>()?;
        Some(source.file().map_or_else(|_| Place::unread(&source.path), |file| Place::new(file, Span::default())))
    },
};

/// Made from a [`Source`] and a position in its facts.
pub static FACT: Kind = Kind {
    name: "fact",
    doc: "Something that the syntax tree of a source file shows. Its text is the name, or the comparison.",
    fields: &[&[
        Field::plain("name", "The last part of the name.", |it, _| part(it, |fact| present(fact.name))),
        Field::plain("scope", "The innermost function, as in `Pump.stop`. Absent outside any.", |it, _| {
            let (source, fact) = fact(it)?;
            Some(source.parsed().scope_of(fact)?.into())
        }),
        Field::plain("owner", "The type that a member or method belongs to.", |it, _| {
            parent(it, &[FactKind::Member, FactKind::Function, FactKind::Type, FactKind::Variable])
        }),
        Field::plain("qualifier", "What precedes the last dot of a call, a base class or an error.", |it, _| {
            parent(it, &[FactKind::Call, FactKind::Inherit, FactKind::Raise])
        }),
        Field::plain("module", "Where an import comes from, as written.", |it, _| parent(it, &[FactKind::Import])),
        Field::plain("public", "Whether a function is for use outside its file or type.", |it, _| {
            Some(fact(it)?.1.public.into())
        }),
        Field::plain("has_body", "Whether a function is defined here, and not only declared.", |it, _| {
            Some((!fact(it)?.1.is_declaration).into())
        }),
        Field::choice("op", &["==", "!="], "The operator of a comparison.", |it, _| {
            let (_, fact) = fact(it).filter(|(_, fact)| fact.kind == FactKind::Compare)?;
            Some(if fact.negated { "!=" } else { "==" }.into())
        }),
        Field::plain(
            "value",
            "The literal in a comparison, property or string, without quotes; or an expression.",
            |it, _| part(it, Fact::value),
        ),
        Field::plain("symbol", "The name that a field is compared with, when its value is unknown.", |it, _| {
            part(it, |fact| if let Operand::Symbol(symbol) = fact.operand { Some(symbol) } else { None })
        }),
        Field::plain("lineage", "Its name, what that is an alias of, and its base classes.", |it, scope| {
            fact(it).map(|(source, fact)| Value::texts(scope.claims.linker.lineage(source, source.slice(fact.name))))
        }),
        Field::plain(
            "amount",
            "What a number or a value comes to, or each limit of a bound, with constants looked up. A string or a flag is as in `result`.",
            |it, scope| {
                let ((source, fact), linker) = (fact(it)?, &scope.claims.linker);
                Some(match fact.kind {
                    FactKind::Bound => Value::texts(linker.limits_of(source, fact).into_iter().map(|(_, limit)| limit)),
                    _ => match linker.amount_of(source, fact) {
                        Some(amount) => Value::texts(amount.keys()),
                        None => literal_key(source.slice(fact.value()?))?.into(),
                    },
                })
            },
        ),
        Field::plain(
            "cut",
            "Where a bound divides the numbers: `above 8` for `x > 8` and for `x <= 8`.",
            |it, scope| {
                let (source, fact) = fact(it).filter(|(_, fact)| fact.kind == FactKind::Bound)?;
                Some(Value::texts(
                    scope.claims.linker.limits_of(source, fact).iter().map(|(cut, limit)| cut.key(limit)),
                ))
            },
        ),
        Field::plain("operator", "The operator of a bound, as written.", |it, _| {
            fact(it)
                .filter(|(_, fact)| fact.kind == FactKind::Bound)
                .and_then(|(source, fact)| Some(source.operator_of(fact)?.into()))
        }),
        Field::plain(
            "result",
            "What is returned, in one spelling for all languages, as `null` for `None` and `nil`.",
            |it, _| fact(it).map(|(source, fact)| Value::texts(result_keys(source.slice(fact.span)))),
        ),
        Field::plain("is_literal", "Whether it is a plain number, string, flag or null.", |it, _| {
            fact(it).map(|(source, fact)| literal_key(source.slice(fact.span)).is_some().into())
        }),
        Field::objects("source", &SOURCE, "The file that it is in.", |it, _| {
            Some(Object::new(&SOURCE, it.data::<Source>()?).into())
        }),
    ]],
    passage: |it| fact(it).and_then(|(source, fact)| Some(Passage::in_file(source.file().ok()?, fact.span))),
    place: |it| fact(it).and_then(|(source, fact)| Some(Place::new(source.file().ok()?, fact.span))),
};

/// The files that implement a need, each with its function where that is known.
fn implementations(need: &Need) -> impl Iterator<Item = (&Arc<Source>, Option<&str>)> {
    let marked = need.markers.iter().filter(|marker| marker.relation == Relation::Implements);
    let cited =
        need.ties().filter(|tie| tie.kind != TieKind::CommentNeed).map(|tie| (&tie.source, tie.function.as_deref()));
    cited.chain(marked.map(|marker| (&marker.source, marker.function.as_deref())))
}

fn sources(all: &[Arc<Source>]) -> Value<'_> {
    Value::objects(&SOURCE, all.iter().map(Arc::as_ref))
}

fn state(source: &Source) -> &'static str {
    match source.file() {
        Ok(file) if file.text.trim_start().is_empty() => "empty",
        Ok(_) => "read",
        Err(ReadError::NotFound) => "missing",
        Err(_) => "unreadable",
    }
}

fn fact(it: Object<'_>) -> Option<(&Source, &Fact)> {
    let source = it.data::<Source>()?;
    Some((source, source.facts().get(it.index as usize)?))
}

/// The text of one of a fact's spans.
fn part(it: Object<'_>, span: impl Fn(&Fact) -> Option<Span>) -> Option<Value<'_>> {
    let (source, fact) = fact(it)?;
    Some(source.file().ok()?.slice(span(fact)?).into())
}

fn parent<'a>(it: Object<'a>, kinds: &[FactKind]) -> Option<Value<'a>> {
    part(it, |fact| present(fact.parent).filter(|_| kinds.contains(&fact.kind)))
}

fn present(span: Span) -> Option<Span> {
    (!span.is_empty()).then_some(span)
}
