//! The judge for Rust, by syn.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use serde_json::{Map, Value, json};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, ExprLit, Lit, Pat};

#[derive(Default)]
struct Judge(Map<String, Value>);

impl Judge {
    fn add(&mut self, key: &str, value: Value) {
        if let Value::Array(values) = self.0.entry(key).or_insert(json!([])) {
            values.push(value);
        }
    }

    fn add_words(&mut self, key: &str, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Ident(word) => self.add(key, json!(word.to_string().trim_start_matches("r#"))),
                TokenTree::Group(group) => self.add_words(key, group.stream()),
                _ => {}
            }
        }
    }

    fn raise(&mut self, error: &Expr) {
        self.add_words("doubtful", error.to_token_stream());
        let path = match error {
            Expr::Call(call) => return self.raise(&call.func),
            Expr::MethodCall(call) if call.method == "into" => return self.raise(&call.receiver),
            Expr::Closure(closure) => return self.raise(&closure.body),
            Expr::Struct(literal) => &literal.path,
            Expr::Path(path) => &path.path,
            _ => return,
        };
        for segment in path.segments.iter().rev().take(2).filter(|it| it.ident != "Self") {
            self.add("raises", json!(segment.ident.to_string()));
        }
    }

    fn compare(&mut self, field: &Expr, operator: &str, literal: &Lit) {
        if let Lit::Str(value) = literal {
            self.add("compares", json!([name(field), operator, value.value()]));
        }
    }

    fn arm(&mut self, field: &Expr, pattern: &Pat) {
        match pattern {
            Pat::Lit(literal) => self.compare(field, "==", &literal.lit),
            Pat::Or(choice) => choice.cases.iter().for_each(|case| self.arm(field, case)),
            _ => {}
        }
    }
}

fn name(expression: &Expr) -> String {
    match expression {
        Expr::Path(path) => path.path.segments.last().map(|it| it.ident.to_string()).unwrap_or_default(),
        Expr::Field(field) => field.member.to_token_stream().to_string(),
        Expr::MethodCall(call) if call.method == "as_str" || call.method == "as_ref" => name(&call.receiver),
        Expr::Reference(reference) => name(&reference.expr),
        _ => String::new(),
    }
}

impl Visit<'_> for Judge {
    fn visit_signature(&mut self, it: &syn::Signature) {
        self.add("functions", json!([it.ident.to_string(), it.ident.span().start().line]));
    }

    fn visit_item_struct(&mut self, it: &syn::ItemStruct) {
        self.add("types", json!(it.ident.to_string()));
    }

    fn visit_item_enum(&mut self, it: &syn::ItemEnum) {
        self.add("types", json!(it.ident.to_string()));
    }

    fn visit_local(&mut self, it: &syn::Local) {
        self.add_words("doubtful", it.to_token_stream());
        visit::visit_local(self, it);
    }

    fn visit_macro(&mut self, it: &syn::Macro) {
        self.add_words("doubtful", it.tokens.clone());
        if it.path.is_ident("bail") || it.path.is_ident("tri") || it.path.is_ident("vec") || it.path.is_ident("write") {
            let arguments =
                it.parse_body_with(Punctuated::<Expr, syn::Token![,]>::parse_terminated).unwrap_or_default();
            arguments.iter().for_each(|argument| self.visit_expr(argument));
            arguments.iter().take(usize::from(it.path.is_ident("bail"))).for_each(|error| self.raise(error));
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Call(call) => {
                self.add("calls", json!(name(&call.func)));
                call.args.iter().filter(|_| name(&call.func) == "Err").for_each(|error| self.raise(error));
            }
            Expr::MethodCall(call) => {
                self.add("calls", json!(call.method.to_string()));
                let raises = ["ok_or", "ok_or_else", "map_err"].iter().any(|it| call.method == it);
                call.args.iter().filter(|_| raises).for_each(|error| self.raise(error));
            }
            Expr::Binary(binary) if matches!(binary.op, BinOp::Eq(_) | BinOp::Ne(_)) => {
                for (field, other) in [(&binary.left, &binary.right), (&binary.right, &binary.left)] {
                    if let Expr::Lit(ExprLit { lit, .. }) = &**other {
                        self.compare(field, &binary.op.to_token_stream().to_string(), lit);
                    }
                }
            }
            Expr::Match(choice) => choice.arms.iter().for_each(|arm| self.arm(&choice.expr, &arm.pat)),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}

fn main() {
    for path in std::env::args().skip(1) {
        let Some(file) = std::fs::read_to_string(&path).ok().and_then(|text| syn::parse_file(&text).ok()) else {
            continue;
        };
        let mut judge = Judge::default();
        judge.visit_file(&file);
        judge.add_words("words", file.to_token_stream());
        judge.0.insert("path".to_owned(), json!(path));
        println!("{}", Value::Object(judge.0));
    }
}
