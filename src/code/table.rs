//! Compiles a language's `*.facts` files into a table: for each kind of node, the patterns to try on it.

use pest::Parser;
use pest::iterators::Pair;
use rustc_hash::FxHashMap;

use super::fact::FactKind;
use super::pattern::{Child, LazyRegex, SyntaxPattern, SyntaxSlot};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/facts.pest"]
struct FactsParser;

/// What a match means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Fact(FactKind),
    /// Holds members of the type `name`, which is defined elsewhere.
    Extension,
    /// Owns what is defined in it, without being part of qualified names.
    Namespace,
    /// What follows in the same type or namespace is not public, or is so again.
    Hide,
    Show,
    /// The top-level function `symbol` is public.
    Export,
    /// `symbol` stands for the string `value`.
    Constant,
    /// The variable `symbol` is given the error `name`.
    Error,
    /// Tokens to parse again as code, with `symbol` left out.
    Code,
    /// With all that is in it, it belongs to the definition that follows.
    Preamble,
    /// A comment above it is above what it starts with.
    Wrapper,
}

impl Effect {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "extension" => Self::Extension,
            "namespace" => Self::Namespace,
            "hide" => Self::Hide,
            "show" => Self::Show,
            "export" => Self::Export,
            "constant" => Self::Constant,
            "error" => Self::Error,
            "code" => Self::Code,
            "preamble" => Self::Preamble,
            "wrapper" => Self::Wrapper,
            fact => Self::Fact(FactKind::named(fact)?),
        })
    }
}

pub struct Production {
    pub effect: Effect,
    pub pattern: SyntaxPattern,
}

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error(transparent)]
    Syntax(#[from] Box<pest::error::Error<Rule>>),
    #[error("unknown {0} `{1}`")]
    Unknown(&'static str, &'static str),
    #[error("`{0}` does not say which kinds of node it applies to")]
    Unanchored(&'static str),
}

#[derive(Default)]
pub struct Table {
    pub definitions: Vec<SyntaxPattern>,
    /// The first group of each match is blanked before the file is parsed.
    pub masks: Vec<LazyRegex>,
    productions: Vec<Production>,
    by_kind: Vec<Vec<usize>>,
    /// For each kind of node, whether it is an identifier.
    identifier_kinds: Vec<bool>,
}

impl Table {
    /// A later file builds on an earlier one: a definition that it repeats is tried before the earlier one.
    pub fn compile(grammar: &tree_sitter::Language, files: &[&'static str]) -> Result<Self, TableError> {
        let mut statements = Vec::new();
        for file in files {
            statements.extend(FactsParser::parse(Rule::file, file).map_err(Box::new)?);
        }
        let mut compiler = TableCompiler { grammar, names: FxHashMap::default() };
        for statement in statements.iter().filter(|it| it.as_rule() == Rule::definition) {
            let index = compiler.names.len();
            compiler.names.entry(first_word(statement)).or_insert(index);
        }
        let mut alternatives: Vec<Vec<SyntaxPattern>> = (0..compiler.names.len()).map(|_| Vec::new()).collect();
        let (mut table, mut sources) = (Self::default(), Vec::new());
        for statement in statements {
            let (rule, word, source) = (statement.as_rule(), first_word(&statement), statement.as_str());
            let Some(body) = statement.into_inner().last() else { continue };
            match rule {
                Rule::mask => table.masks.push(LazyRegex::new(undelimited(&body))),
                Rule::definition => alternatives[compiler.names[word]].insert(0, compiler.pattern(body)?),
                _ => {
                    let effect = Effect::named(word).ok_or(TableError::Unknown("kind of fact", word))?;
                    table.productions.push(Production { effect, pattern: compiler.pattern(body)? });
                    sources.push(source);
                }
            }
        }
        table.definitions = alternatives.into_iter().map(|all| joined(all, SyntaxPattern::First)).collect();
        // Every grammar has the word in the names of such kinds, as in `field_identifier`.
        let is_identifier = |kind| grammar.node_kind_for_id(kind).is_some_and(|name| name.contains("identifier"));
        table.identifier_kinds = (0..grammar.node_kind_count() as u16).map(is_identifier).collect();
        table.by_kind = vec![Vec::new(); grammar.node_kind_count()];
        for (index, source) in sources.into_iter().enumerate() {
            let mut kinds = table.kinds(&table.productions[index].pattern).ok_or(TableError::Unanchored(source))?;
            kinds.sort_unstable();
            kinds.dedup();
            kinds.into_iter().for_each(|kind| table.by_kind[usize::from(kind)].push(index));
        }
        Ok(table)
    }

    pub fn is_identifier(&self, kind: u16) -> bool {
        self.identifier_kinds.get(usize::from(kind)) == Some(&true)
    }

    pub fn productions_for(&self, kind: u16) -> impl Iterator<Item = &Production> {
        self.by_kind.get(usize::from(kind)).into_iter().flatten().map(|&index| &self.productions[index])
    }

    /// The kinds of node that a pattern can match. `None` is any.
    fn kinds(&self, pattern: &SyntaxPattern) -> Option<Vec<u16>> {
        match pattern {
            SyntaxPattern::Kind(kind) => Some(kind.iter().copied().collect()),
            SyntaxPattern::All(all) => all.iter().find_map(|part| self.kinds(part)),
            SyntaxPattern::First(choices) | SyntaxPattern::Each(choices) => {
                choices.iter().map(|choice| self.kinds(choice)).collect::<Option<Vec<_>>>().map(|all| all.concat())
            }
            SyntaxPattern::Reference(index) => self.kinds(&self.definitions[*index]),
            _ => None,
        }
    }
}

type ParsedProduction = Pair<'static, Rule>;

struct TableCompiler<'a> {
    grammar: &'a tree_sitter::Language,
    names: FxHashMap<&'static str, usize>,
}

impl TableCompiler<'_> {
    fn pattern(&self, pair: ParsedProduction) -> Result<SyntaxPattern, TableError> {
        let parts =
            |pair: ParsedProduction| pair.into_inner().map(|part| self.pattern(part)).collect::<Result<Vec<_>, _>>();
        let inner = |pair: ParsedProduction| parts(pair).map(|all| joined(all, SyntaxPattern::All));
        let word = pair.as_str();
        Ok(match pair.as_rule() {
            Rule::first => joined(parts(pair)?, SyntaxPattern::First),
            Rule::each => joined(parts(pair)?, SyntaxPattern::Each),
            Rule::not => SyntaxPattern::Not(Box::new(inner(pair)?)),
            Rule::parent => SyntaxPattern::Parent(Box::new(inner(pair)?)),
            Rule::children => SyntaxPattern::Children(self.children(pair)?),
            Rule::text => SyntaxPattern::Text(undelimited(&pair)),
            Rule::regex => SyntaxPattern::Regex(LazyRegex::new(undelimited(&pair))),
            Rule::word if word == "_" => SyntaxPattern::Any,
            Rule::word => SyntaxPattern::Kind(Some(self.grammar.id_for_node_kind(word, true)).filter(|&id| id != 0)),
            Rule::capture => {
                SyntaxPattern::Capture(SyntaxSlot::named(&word[1..]).ok_or(TableError::Unknown("capture", word))?)
            }
            Rule::reference => {
                SyntaxPattern::Reference(*self.names.get(&word[1..]).ok_or(TableError::Unknown("definition", word))?)
            }
            _ => inner(pair)?,
        })
    }

    fn children(&self, pair: ParsedProduction) -> Result<Vec<Child>, TableError> {
        let (mut children, mut adjacent) = (Vec::new(), false);
        for part in pair.into_inner() {
            if part.as_rule() == Rule::adjacent {
                adjacent = true;
                continue;
            }
            if let (Rule::last, Some(Child { last, .. })) = (part.as_rule(), children.last_mut()) {
                *last = true;
                continue;
            }
            let adjacent = std::mem::take(&mut adjacent);
            let mut child = Child { field: None, pattern: SyntaxPattern::Any, adjacent, last: false, optional: false };
            for piece in part.into_inner() {
                match piece.as_rule() {
                    Rule::word => {
                        child.field = Some(self.grammar.field_id_for_name(piece.as_str()).map_or(0, u16::from))
                    }
                    Rule::optional => child.optional = true,
                    _ => child.pattern = self.pattern(piece)?,
                }
            }
            children.push(child);
        }
        Ok(children)
    }
}

fn joined(parts: Vec<SyntaxPattern>, join: fn(Vec<SyntaxPattern>) -> SyntaxPattern) -> SyntaxPattern {
    <[SyntaxPattern; 1]>::try_from(parts).map_or_else(join, |[only]| only)
}

fn first_word(statement: &ParsedProduction) -> &'static str {
    statement.clone().into_inner().next().map_or("", |word| word.as_str())
}

fn undelimited(pair: &ParsedProduction) -> &'static str {
    let text = pair.as_str();
    &text[1..text.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::LANGUAGES;

    #[test]
    fn every_facts_file_compiles_and_names_only_what_one_of_its_grammars_has() {
        for language in &LANGUAGES {
            if let Err(error) = Table::compile(&language.grammar(), language.facts) {
                panic!("{}: {error}", language.name);
            }
            for file in language.facts {
                let users = LANGUAGES.iter().filter(|it| it.facts.contains(file));
                let grammars: Vec<_> = users.map(|it| it.grammar()).collect();
                for pair in FactsParser::parse(Rule::file, file).unwrap().flatten() {
                    let word = pair.clone().into_inner().next().filter(|it| it.as_rule() == Rule::word);
                    let known = |grammar: &tree_sitter::Language| match (pair.as_rule(), &word) {
                        (Rule::node, Some(kind)) => {
                            kind.as_str() == "_" || grammar.id_for_node_kind(kind.as_str(), true) != 0
                        }
                        (Rule::child, Some(field)) => grammar.field_id_for_name(field.as_str()).is_some(),
                        _ => true,
                    };
                    assert!(grammars.iter().any(known), "{} has no {}", language.name, pair.as_str());
                    if pair.as_rule() == Rule::regex {
                        let regex = LazyRegex::new(undelimited(&pair));
                        assert!(regex.get().capture_names().flatten().all(|name| SyntaxSlot::named(name).is_some()));
                    }
                }
            }
        }
    }

    #[test]
    fn mistakes_in_a_facts_file_are_named() {
        let mistake = |file| Table::compile(&LANGUAGES[0].grammar(), &[file]).err().unwrap().to_string();
        assert_eq!(mistake("cal: call;"), "unknown kind of fact `cal`");
        assert_eq!(mistake("call: call($callee);"), "unknown definition `$callee`");
        assert_eq!(mistake("call: call @nam;"), "unknown capture `@nam`");
        assert_eq!(mistake("call: _;"), "`call: _;` does not say which kinds of node it applies to");
    }
}
