//! Follows a name to what it stands for: a constant to its string, a variable to its error, an export to its function.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fact::{Fact, FactKind, Facts, Operand};
use crate::text::Span;

/// The most values that one name is followed to, so that the facts stay in proportion to the file.
const MAX_VALUES: usize = 256;

/// A name, in the function that binds it.
type BindingKey<'a> = (Option<u32>, &'a str);

struct Constant {
    definition: Span,
    /// Several for a collection, none when two definitions share the name.
    values: Vec<Span>,
}

#[derive(Default)]
pub struct Bindings<'a> {
    constants: FxHashMap<BindingKey<'a>, Constant>,
    errors: FxHashMap<BindingKey<'a>, Vec<Span>>,
    exports: FxHashSet<&'a str>,
}

impl<'a> Bindings<'a> {
    pub fn add_constant(&mut self, scope: Option<u32>, name: &'a str, definition: Span, value: Span) {
        let constant = self.constants.entry((scope, name)).or_insert(Constant { definition, values: Vec::new() });
        if constant.definition == definition { constant.values.push(value) } else { constant.values.clear() }
    }

    pub fn add_error(&mut self, scope: Option<u32>, variable: &'a str, error: Span) {
        self.errors.entry((scope, variable)).or_default().push(error);
    }

    pub fn add_export(&mut self, name: &'a str) {
        self.exports.insert(name);
    }

    /// Adds what the symbols in `facts` stand for. A raised variable is replaced by its errors.
    pub fn resolve(mut self, text: &'a str, facts: &mut Facts) {
        for function in facts.all.iter_mut().filter(|fact| fact.kind == FactKind::Function) {
            function.public |= function.scope.is_some_and(|it| self.exports.contains(&*facts.scopes[it as usize]));
        }
        let mut resolved = Vec::new();
        facts.all.retain(|fact| {
            let Operand::Symbol(symbol) = fact.operand else { return true };
            let symbol = text.get(symbol.range()).unwrap_or_default();
            if fact.kind == FactKind::Raise {
                let errors = self.errors.remove(&(fact.scope, symbol)).unwrap_or_default();
                let raised = |name| Fact { name, scope: fact.scope, ..Fact::new(FactKind::Raise, name) };
                resolved.extend(errors.into_iter().map(raised));
                return false;
            }
            let constant = self.constants.get(&(fact.scope, symbol)).or_else(|| self.constants.get(&(None, symbol)));
            let values = constant.map(|it| it.values.as_slice()).filter(|all| all.len() <= MAX_VALUES);
            let values = values.unwrap_or_default();
            resolved.extend(values.iter().map(|&value| Fact { operand: Operand::Literal(value), ..*fact }));
            values.is_empty()
        });
        facts.all.append(&mut resolved);
    }
}
